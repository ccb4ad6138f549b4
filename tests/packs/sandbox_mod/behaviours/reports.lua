-- Passes on what it is told, for the tests to hear.
local Reports = {}

for _, message in { "sandbox:struck", "sandbox:eaten" } do
	Reports[message] = function(self: Self, event: any)
		events.emit("sandbox_mod:heard", { message = message, by = self.item or entity.type(self.id), event = event })
	end
end

return Reports
