-- Fills the parts that `patches/hud.json` adds to the game's HUD.
local effects = require("@vitals/effects")
local hunger = require("@vitals/hunger")
local sandbox = require("@sandbox")

local ShowsVitals = { settings = { icons = 10 }, interval = 0.2 }

function ShowsVitals:food(): { string }
	local food, capacity = hunger.food(self.id)
	local icons = {}
	if food and capacity and not sandbox.is_creative() then
		local halves = math.ceil(food / capacity * self.settings.icons * 2)
		for icon = self.settings.icons, 1, -1 do
			local fill = if halves >= icon * 2 then "full" elseif halves == icon * 2 - 1 then "half" else "empty"
			table.insert(icons, `vitals:textures/food_{fill}.png`)
		end
	end
	return icons
end

function ShowsVitals:effects(): { any }
	local rows = {}
	for id, summary in sorted_pairs(effects.on(self.id)) do
		local effect = effects.get(id)
		if effect then
			table.insert(rows, {
				icon = effect.icon,
				name = if summary.stacks > 1 then `{effect.name} ×{summary.stacks}` else effect.name,
				seconds = effect.timed and math.ceil(summary.seconds),
			})
		end
	end
	return rows
end

function ShowsVitals:on_tick()
	ui.set("sandbox:hud", { vitals_food = self:food(), vitals_effects = self:effects() })
end

ShowsVitals["vitals:show"] = ShowsVitals.on_tick

return ShowsVitals
