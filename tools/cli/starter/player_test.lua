test.case("the player walks while a key is held", function()
	local player = entity.find(32, 32, 32, { type = "PACK:player" })[1]
	local start = entity.position(player)

	test.press("PACK:right")
	test.step(60)

	assert(entity.position(player) > start + 5)
end)
