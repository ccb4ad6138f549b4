local arena = require("testing.arena")

local function warmth(player)
	return entity.state(player, "island:chills").warmth
end

local function craft(name)
	arena.wait(0.25)
	for index, offer in ui.data("island:crafting").recipes do
		if offer.item == name and offer.possible then
			test.click("island:crafting", "recipe", { index = index })
			test.step(1)
			return true
		end
	end
	return false
end

-- Whether wolves that stay close bite the player within some seconds.
local function is_bitten(player, seconds)
	local wolves = { arena.spawn("island:wolf", 5, 2), arena.spawn("island:wolf", 2, 5) }
	for _ = 1, seconds / 2 do
		for _, wolf in wolves do
			entity.set_position(wolf, 4.5, 4.5)
		end
		arena.wait(2)
		if arena.health(player) < 20 then
			break
		end
	end
	for _, wolf in wolves do
		entity.remove(wolf)
	end
	return arena.health(player) < 20
end

test.case("a night in the open chills, then hurts, and the day warms again", function()
	local player = arena.clear()
	world.set_hour(20)
	arena.wait(30)
	test.near(warmth(player), 50, 2)
	test.equal(arena.health(player), 20)
	arena.wait(38)
	assert(warmth(player) == 0 and arena.health(player) < 20)
	world.set_hour(8)
	arena.wait(16)
	test.equal(warmth(player), 100)
end)

test.case("wolves attack at night, not by day", function()
	local player = arena.clear()
	assert(not is_bitten(player, 20))
	world.set_hour(21)
	assert(is_bitten(player, 20))
end)

test.case("a fire keeps off cold and wolves", function()
	local player = arena.clear()
	world.set_hour(21)
	world.set(3, 3, "island:campfire")
	assert(not is_bitten(player, 20) and warmth(player) == 100)
	assert(world.light(3, 4) > world.light(30, 30))
end)

test.case("so does a shelter, but only from inside", function()
	local player = arena.clear()
	world.set_hour(21)
	world.set(2, 2, "island:shelter")
	assert(not is_bitten(player, 20) and warmth(player) == 100)
	entity.set_position(player, 4.5, 2.5)
	arena.wait(3)
	assert(warmth(player) < 100)
end)

test.case("a fire is crafted, built, burns out, and is relit with wood", function()
	local player = arena.clear()
	arena.act("island:crafting")
	assert(not craft("island:campfire"))
	inventory.add(player, { item = "island:wood", count = 3 })
	inventory.add(player, { item = "island:straw", count = 3 })
	assert(craft("island:campfire"))
	arena.act("island:slot_2")
	arena.act("island:use", 3, 3)
	test.equal(world.cover(3, 3), "island:campfire")
	world.send(3, 3, "tick", { dt = 120 })
	test.equal(world.cover(3, 3), "island:ashes")
	arena.act("island:slot_1")
	arena.act("island:use", 3, 3)
	test.equal({ world.cover(3, 3), inventory.count(player, "island:wood") }, { "island:campfire", 0 })
	test.near(world.state(3, 3, "island:burns").fuel, 45, 1)
end)

test.case("meat roasts only beside a fire", function()
	local player = arena.clear()
	arena.hold(player, "island:raw_meat")
	arena.act("island:crafting")
	assert(not craft("island:roast"))
	world.set(3, 3, "island:campfire")
	assert(craft("island:roast"))
	test.equal(inventory.count(player, "island:roast"), 1)
end)
