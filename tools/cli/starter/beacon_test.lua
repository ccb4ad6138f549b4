test.case("a beacon lights up and goes out again", function()
	local _, height = world.size()
	local x, y = 1, (height or 3) - 2
	world.set(x, y, "PACK:beacon")

	test.step(60)
	test.equal(world.get(x, y), "PACK:beacon_lit")

	test.step(60)
	test.equal(world.get(x, y), "PACK:beacon")
	test.equal(world.state(x, y, "PACK:blinks").count, 2)
end)
