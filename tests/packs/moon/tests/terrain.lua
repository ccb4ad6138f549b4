local function surface(x)
	for y = 60, 30, -1 do
		if world.get(x, y, 0) == "moon:rock" then
			return y + 1
		end
	end
end

test.case("the script makes hills of rock with ice and caves within", function()
	local heights, ice, hollow = {}, 0, 0
	for x = -100, 100 do
		heights[surface(x)] = true
		ice += if world.get(x, 20) == "moon:ice" then 1 else 0
		hollow += if world.get(x, 20) == "air" then 1 else 0
		test.equal(world.get(x, 20, 0), "moon:rock")
	end
	test.equal({ heights[47], heights[49], ice > 0 and ice < 100, hollow > 0 }, { true, true, true, true })
end)

test.case("its structures cross borders whole", function()
	local crossing = 0
	for x = -400, 400 do
		local y = surface(x)
		if world.get(x, y) == "moon:dust" then
			test.equal({ world.is_solid(x - 2, y + 1), world.is_solid(x + 2, y + 1) }, { true, true })
			crossing += if (x - 2) // 32 ~= (x + 2) // 32 then 1 else 0
		end
	end
	test.equal(crossing > 0, true)
end)

test.case("it names biomes and spawns each entity once", function()
	test.equal(world.biome(1e9, 50), "moon:mare")
	test.equal(#entity.near(0, surface(0), 40), 1)
end)

test.case("options have their defaults", function()
	test.equal({ content.option("hills"), content.option("moon:low_gravity") }, { 6, true })
end)
