local count = require("@island").count

test.case("brambles and tortoises settle once, and join the chart", function()
	local brambles, tortoises = count("block", "wildlife:bramble"), count("entity", "wildlife:tortoise")
	assert(brambles > 0 and tortoises > 0)
	for _, tortoise in entity.in_rect(0, 0, 36, 36, { type = "wildlife:tortoise" }) do
		test.equal(world.biome(entity.position(tortoise)), "island:desert")
	end
	test.reload()
	test.equal({ count("block", "wildlife:bramble"), count("entity", "wildlife:tortoise") }, { brambles, tortoises })
	test.step(2)
	test.equal(test.storage("island").census["entity wildlife:tortoise"], { tortoises })
end)

test.case("a hungry tortoise eats a bramble", function()
	local tortoise = entity.spawn("wildlife:tortoise", 8.5, 8.5)
	world.set(8, 8, "wildlife:bramble")
	entity.send(tortoise, "island:feed", { food = -50, water = 0 })
	test.step(120)
	assert(world.variant(8, 8) > 0)
end)
