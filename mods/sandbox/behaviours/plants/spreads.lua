-- Creeps over lit, open soil nearby, and goes back to soil when covered.
local Spreads = {
	settings = { soil = { type = "string", id_of = "block", default = "sandbox:dirt" }, light = 9 },
}

local function is_open(x: number, y: number): boolean
	return not world.is_solid(x, y + 1) and world.level(x, y + 1) == 0
end

function Spreads:on_random_tick()
	local x, y, settings = self.x, self.y, self.settings
	if self.z == 0 then
		return
	elseif not is_open(x, y) then
		world.set(x, y, settings.soil)
		return
	end
	for _, cell in world.find_blocks(x - 1, y - 1, x + 1, y + 1, settings.soil) do
		if is_open(cell.x, cell.y) and world.light(cell.x, cell.y + 1) >= settings.light then
			world.set(cell.x, cell.y, world.get(x, y))
			return
		end
	end
end

return Spreads
