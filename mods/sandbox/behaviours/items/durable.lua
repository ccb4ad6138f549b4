-- Wears out with use.
local Durable = { settings = { uses = { type = "integer", minimum = 1, default = 100 } }, order = 10 }

Durable["sandbox:describe"] = function(self: Self, event: { stack: any, lines: { string } })
	local uses, data = self.settings.uses, event.stack.data
	local wear = type(data) == "table" and data.wear or 0
	table.insert(event.lines, `{math.round(uses * (1 - wear))} of {uses} uses left`)
end

return Durable
