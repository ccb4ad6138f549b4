test.case("a spring throws a sheep", function()
	world.set(0, 200, "springs:spring")
	local sheep = entity.spawn("sandbox:sheep", 0.5, 201.6)

	test.step(30)

	local _, y = entity.position(sheep)
	assert(y > 204)
end)
