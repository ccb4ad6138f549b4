-- A furnace accepts only what its recipes use, whichever packs they come from, so that nothing can jam it.
local recipes = require("@core/recipes")

for _, id in content.list("block") do
	local furnace = content.get("block", id).behaviours["sandbox:furnace"]
	if furnace then
		recipes.accept_inputs(id, "input", furnace.station)
	end
end
