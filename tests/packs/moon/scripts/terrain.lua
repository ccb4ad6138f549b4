type Chunk = { x1: number, y1: number, x2: number, y2: number, settings: { hills: number } }

return function(chunk: Chunk)
	local function ground(x: number): number
		return 48 + math.floor(terrain.noise("hills", x, 0, 60, 3) * chunk.settings.hills)
	end

	for x = chunk.x1, chunk.x2 do
		terrain.fill(x, 0, x, ground(x) - 1, "moon:rock", 0)
		terrain.fill(x, 0, x, ground(x) - 1, "moon:rock")
		terrain.set(x, ground(x) - 1, "moon:dust")
	end
	terrain.fill_noise("ice", 12, 0.5, "moon:ice", "moon:rock")
	if chunk.y2 < 32 then
		local caves = {}
		for index, noise in terrain.noise_map("caves", 24) do
			caves[index] = noise > 0.6 and "air"
		end
		terrain.write(caves)
	end

	-- A spire reaches two cells to each side, so those that stand just outside the chunk are drawn too.
	for x = chunk.x1 - 2, chunk.x2 + 2 do
		if terrain.random("spires", x, 0) < 0.05 then
			terrain.place("moon:spire", x, ground(x))
		end
	end
	if terrain.get(0, ground(0)) == "air" then
		terrain.spawn("moon:rover", 0.5, ground(0) + 0.5)
	end
	terrain.set_biome(chunk.x1, chunk.y1, chunk.x2, chunk.y2, "moon:mare")
end
