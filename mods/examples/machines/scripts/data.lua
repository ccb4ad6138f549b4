-- Fits this pack to whichever others are loaded.
local recipes = require("@core/recipes")

for _, id in content.list("block") do
	local block = content.get("block", id)

	-- Pipes join, and deliver to, any block that has slots.
	if next(block.inventories) then
		content.patch({ kind = "block", target = id, merge = { tags = { ["machines:holder"] = true } } })
	end

	-- A machine accepts only what its recipes use, so that a pipe carries the rest past it.
	if block.behaviours["machines:works"] then
		recipes.accept_inputs(id, "input", id)
	end
end
