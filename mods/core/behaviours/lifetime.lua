-- Removes an entity after a while.
local Lifetime = {
	settings = { seconds = { type = "number", minimum = 0, default = 10, description = "How long it lasts." } },
}

function Lifetime:on_init()
	timer.after(self.settings.seconds, "core:expire", {}, self)
end

Lifetime["core:expire"] = function(self: Self)
	entity.remove(self.id)
end

return Lifetime
