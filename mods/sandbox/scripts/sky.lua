-- What is under the open sky.
local sky = {}

-- The y of the world's highest row.
function sky.top(): number
	local _, height = world.size()
	return assert(height, "the sandbox needs a world whose height is not endless") - 1
end

-- The y at which one stands on the highest ground of a column.
function sky.surface(x: number): number
	return world.height(x, sky.top())
end

return sky
