-- Digs faster the blocks whose `sandbox:material` asks for its kind.
local Tool = {
	settings = {
		kind = { type = "string", required = true, description = "Such as `pickaxe`, `axe` or `shovel`." },
		speed = {
			type = "number",
			exclusiveMinimum = 0,
			default = 2,
			description = "How many times faster than a hand.",
		},
		tier = { type = "integer", default = 1, description = "From 1 for wood to 4 for diamond." },
		damage = 2,
	},
}

Tool["sandbox:describe"] = function(self: Self, event: { lines: { string } })
	table.insert(event.lines, `Digs {self.settings.speed} times as fast`)
end

return Tool
