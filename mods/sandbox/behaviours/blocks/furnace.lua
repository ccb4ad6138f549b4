-- Burns what is in `fuel` to work its station's recipes from `input` to `result`.
-- It runs on timers, and so goes on out of sight and costs nothing when cold.
local alarm = require("@core/alarm")
local items = require("@core/items")
local recipes = require("@core/recipes")

local Furnace = {
	settings = {
		station = {
			type = "string",
			id_of = "block",
			default = "sandbox:furnace",
			description = "Also how it looks cold.",
		},
		lit = { type = "string", id_of = "block", default = "sandbox:lit_furnace" },
		speed = 1,
	},
	state = { recipe = "", worked = 0, heat = 0, full_heat = 1, alarm = 0 },
}

local STEP = 0.25

function Furnace:stoke()
	local state, fuel = self.state, inventory.get(self, "fuel", 1)
	local seconds = if fuel then items.fuel(fuel.item) else 0
	if fuel and seconds > 0 and inventory.take(self, { item = fuel.item, count = 1 }, "fuel") then
		state.heat, state.full_heat = seconds, seconds
	end
end

function Furnace:on_inventory_changed()
	alarm.set(self, STEP, "sandbox:smelt")
end

Furnace["sandbox:smelt"] = function(self: Self, event: alarm.Ring)
	local state, settings = self.state, self.settings
	if not alarm.rang(self, event) then
		return
	end
	local recipe = recipes.find(self, settings.station, "input", "result")
	if recipe and state.heat <= 0 then
		self:stoke()
	end
	local is_lit = state.heat > 0
	if not (is_lit and recipe and recipe.id == state.recipe) then
		state.recipe, state.worked = if recipe then recipe.id else "", 0
	end
	if recipe and is_lit then
		state.worked += STEP * settings.speed
		if state.worked >= recipe.seconds and recipes.make(self, recipe, { from = "input", to = "result" }) then
			state.worked = 0
		end
	end
	state.heat = math.max(0, state.heat - STEP)
	if is_lit then
		alarm.set(self, STEP, "sandbox:smelt")
	end
	local look = if is_lit then settings.lit else settings.station
	if world.get(self.x, self.y, self.z) ~= look then
		world.swap(self.x, self.y, look, self.z)
	end
end

Furnace["sandbox:show"] = function(self: Self, event: { data: any })
	local state = self.state
	local recipe = recipes.get(state.recipe)
	event.data.heat = state.heat / state.full_heat
	event.data.progress = if recipe then state.worked / math.max(recipe.seconds, STEP) else 0
end

return Furnace
