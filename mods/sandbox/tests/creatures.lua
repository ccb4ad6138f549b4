local sandbox = require("@sandbox")
local testing = require("@sandbox/testing")

local Y = testing.Y

local function night()
	local player = testing.stage()
	world.set_hour(23)
	return player
end

local function wait_for_a_wound(ticks)
	testing.wait(ticks, function()
		return testing.health() < 20
	end)
end

-- The types that the spawn rules offer over two minutes.
local function offered(hour)
	local types = {}
	events.on("sandbox:spawn", function(event)
		types[event.type] = true
		event.cancelled = true
	end, -1)
	for _ = 1, 12 do
		world.set_hour(hour)
		test.step(600)
	end
	return types
end

local function long_stage()
	world.fill(-45, Y - 1, 45, Y - 1, "sandbox:stone")
	testing.stand(0.5, Y)
end

test.case("the plain has animals by day", function()
	long_stage()
	for _, animal in entity.find(0, Y, 200, { type = "#sandbox:animal" }) do
		entity.remove(animal)
	end
	local types = offered(12)
	assert(types["sandbox:sheep"] or types["sandbox:chicken"], "no animal came")
	assert(
		not types["sandbox:zombie"] and not types["sandbox:skeleton"] and not types["sandbox:bat"],
		"a monster came by day"
	)
end)

test.case("hunters come at night", function()
	long_stage()
	test.equal(offered(0), { ["sandbox:zombie"] = true, ["sandbox:skeleton"] = true })
end)

test.case("torches keep hunters from appearing", function()
	long_stage()
	for x = -45, 45, 9 do
		world.set(x, Y, "sandbox:torch")
	end
	assert(not offered(0)["sandbox:zombie"], "a zombie came")
end)

test.case("bats and slimes come in dark caves, by day too", function()
	world.fill(-70, Y - 25, 70, Y + 25, "sandbox:stone")
	world.fill(-45, Y, 45, Y + 20, "air")
	world.fill(-70, Y - 25, 70, Y + 25, "sandbox:stone", 0)
	testing.stand(0.5, Y)
	local types = offered(12)
	assert(types["sandbox:bat"] and types["sandbox:slime"] and not types["sandbox:sheep"], "the wrong creatures came")
end)

test.case("a struck sheep flees", function()
	testing.stage()
	local sheep = entity.spawn("sandbox:sheep", 2, Y + 0.5)
	test.point(2, Y + 0.5)
	testing.hold("sandbox:attack")
	test.equal(testing.health(sheep), 7)
	test.step(180)
	assert(entity.position(sheep) > 12, "the sheep stayed")
end)

test.case("a rabbit flees before it is touched", function()
	testing.stage()
	local rabbit = entity.spawn("sandbox:rabbit", -2, Y + 0.5)
	test.step(120)
	assert(entity.position(rabbit) < -9, "the rabbit stayed")
end)

test.case("a zombie drops from a ledge, leaps a pit and jumps a wall to reach the player", function()
	night()
	world.fill(14, Y, 18, Y + 3, "sandbox:stone")
	world.fill(9, Y - 3, 9, Y - 1, "air")
	world.fill(4, Y, 4, Y + 1, "sandbox:stone")
	entity.spawn("sandbox:zombie", 16.5, Y + 5)
	wait_for_a_wound(600)
	test.equal(testing.health(), 17)
end)

test.case("a shut room is safe", function()
	night()
	world.fill(-1, Y, 1, Y + 2, "sandbox:planks")
	world.fill(0, Y, 0, Y + 1, "air")
	for _, monster in { "zombie", "skeleton", "slime", "bat" } do
		entity.spawn(`sandbox:{monster}`, 6, Y + 1)
	end
	test.step(600)
	test.equal(testing.health(), 20)
end)

for _, monster in { "skeleton", "slime", "bat" } do
	test.case(`a {monster} wounds the player`, function()
		night()
		entity.spawn(`sandbox:{monster}`, 9, Y + 1)
		wait_for_a_wound(900)
	end)
end

test.case("monsters leave a creative player alone, burn at noon, and go when far away", function()
	night()
	sandbox.set_creative(true)
	local zombie, far = entity.spawn("sandbox:zombie", 15, Y + 1), entity.spawn("sandbox:slime", 90, Y)
	test.step(120)
	assert(entity.position(zombie) > 10 and not entity.exists(far), "the zombie came, or the slime stayed")
	world.set_hour(12)
	test.step(420)
	assert(not entity.exists(zombie), "the zombie outlived noon")
end)

test.case("a sword hits all in front, knocks back, wears, and its kills drop", function()
	testing.stage()
	testing.wield("sandbox:iron_sword")
	local sheep, behind = entity.spawn("sandbox:sheep", 2.2, Y + 0.5), entity.spawn("sandbox:sheep", -1.5, Y + 0.5)
	local chicken = entity.spawn("sandbox:chicken", 2.6, Y + 0.5)
	test.point(9, Y + 1)
	testing.hold("sandbox:attack")
	test.equal({ testing.health(sheep), testing.health(behind), entity.exists(chicken) }, { 2, 8, false })
	assert(entity.velocity(sheep) > 5 and sandbox.held().data.wear > 0, "no knockback, or no wear")
	assert(testing.lying("sandbox:feather") >= 1, "the chicken left no feather")
end)

test.case("a bow needs arrows, hits from afar, and its misses can be picked up", function()
	local player = testing.stage()
	testing.wield("sandbox:bow")
	local sheep = entity.spawn("sandbox:sheep", 8, Y + 0.5)
	test.point(8, Y + 1)
	testing.hold("sandbox:attack")
	test.equal(entity.find(0, Y, 20, { type = "sandbox:arrow" }), {})
	test.step(40)
	sandbox.give(player, { item = "sandbox:arrow", count = 2 })
	entity.set_position(sheep, 8, Y + 0.5)
	entity.stop(sheep)
	testing.hold("sandbox:attack")
	test.step(40)
	test.equal(testing.health(sheep), 4)
	test.point(-9, Y)
	testing.hold("sandbox:attack")
	test.step(40)
	test.equal({ testing.count("sandbox:arrow"), testing.lying("sandbox:arrow") }, { 0, 1 })
end)

test.case("a mod's monster can ask whether the player is prey", function()
	local player = testing.stage()
	test.equal(sandbox.prey(), player)
	sandbox.set_creative(true)
	test.equal(sandbox.prey(), nil)
	sandbox.set_creative(false)
	entity.send(player, "core:damage", { amount = 1000 })
	test.equal(sandbox.prey(), nil)
end)
