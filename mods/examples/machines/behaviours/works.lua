-- Draws power to work the recipes whose station is this block, from `input` to `result`.
-- It runs on an alarm, and so goes on out of sight and costs nothing while it has no work.
local alarm = require("@core/alarm")
local power = require("power")
local recipes = require("@core/recipes")

local Works = {
	settings = {
		power = {
			type = "number",
			exclusiveMinimum = 0,
			default = 1,
			description = "The energy that it uses a second.",
		},
		step = { type = "number", minimum = 0.05, default = 0.25, description = "Seconds between its strokes." },
		frames = { type = "integer", minimum = 1, default = 3, description = "How many variants show it at work." },
	},
	state = { recipe = "", worked = 0, powered = true, alarm = 0 },
}

function Works:wake()
	alarm.set(self, self.settings.step, "machines:work")
end

function Works:on_inventory_changed()
	self:wake()
end

function Works:advance(recipe: recipes.Recipe)
	local state, settings = self.state, self.settings
	local drawn = power.draw(self, settings.power * settings.step)
	state.powered = drawn > 0
	state.worked += drawn / settings.power
	if state.worked >= recipe.seconds and recipes.make(self, recipe, { from = "input", to = "result" }) then
		state.worked = 0
	end
end

Works["machines:work"] = function(self: Self, event: alarm.Ring)
	if not alarm.rang(self, event) then
		return
	end
	local state = self.state
	local recipe = recipes.find(self, world.get(self.x, self.y, self.z), "input", "result")
	local id = if recipe then recipe.id else ""
	if id ~= state.recipe then
		state.recipe, state.worked = id, 0
	end
	if recipe then
		self:advance(recipe)
		self:wake()
	end
	local next_frame = world.variant(self.x, self.y, self.z) % self.settings.frames + 1
	world.set_variant(self.x, self.y, if recipe and state.powered then next_frame else 0, self.z)
end

function Works:status(): string
	if self.state.recipe ~= "" then
		return if self.state.powered then "working" else "no_power"
	end
	for _, recipe in recipes.list(world.get(self.x, self.y, self.z)) do
		local has_inputs = inventory.exchange(self, { take = recipe.inputs, from = "input", dry_run = true })
		if has_inputs and not recipes.make(self, recipe, { from = "input", to = "result", dry_run = true }) then
			return "blocked"
		end
	end
	return "idle"
end

Works["sandbox:show"] = function(self: Self, event: { data: any })
	local recipe = recipes.get(self.state.recipe)
	event.data.progress = if recipe then self.state.worked / math.max(recipe.seconds, self.settings.step) else 0
	event.data.status = `machines:{self:status()}`
	event.data.power = self.settings.power
end

return Works
