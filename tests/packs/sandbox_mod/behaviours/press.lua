local recipes = require("@core/recipes")

local Press = { state = { made = 0 }, interval = 1 }

function Press:on_tick()
	local recipe = recipes.find(self, "sandbox_mod:press", "input", "result")
	if recipe and recipes.make(self, recipe, { from = "input", to = "result" }) then
		self.state.made += 1
	end
end

Press["sandbox:show"] = function(self, event: { data: any })
	event.data.made = self.state.made
end

return Press
