-- Grows into a tree, given light and room.
local Sapling = {
	settings = { structure = { type = "string", id_of = "structure", required = true }, chance = 0.15, light = 9 },
}

-- Whether every cell that the tree would fill holds only air, leaves or plants.
function Sapling:has_room(): boolean
	local tree = content.get("structure", self.settings.structure)
	for index, row in tree.rows do
		local y = self.y + #tree.rows - index - tree.origin[2]
		for column = 1, #row do
			local block = world.get(self.x + column - 1 - tree.origin[1], y)
			local yields = block == "air"
				or content.has_tag("block", block, "sandbox:leaves")
				or content.has_tag("block", block, "sandbox:plant")
			if not yields and string.sub(row, column, column) ~= " " then
				return false
			end
		end
	end
	return true
end

function Sapling:on_random_tick()
	if world.light(self.x, self.y) >= self.settings.light and math.random() < self.settings.chance then
		world.send(self.x, self.y, "sandbox:grow")
	end
end

Sapling["sandbox:grow"] = function(self: Self, event: { grew: boolean? })
	if self:has_room() then
		world.place(self.settings.structure, self.x, self.y)
		event.grew = true
	end
end

return Sapling
