local testing = require("@sandbox/testing")

local BAR, Y = "watcher:health_bar", testing.Y

local function all(type)
	return entity.find(0, Y, 100, { type = type })
end

local function summon()
	testing.stage()
	testing.wield("watcher:lure", 2)
	testing.use(2, Y)
	return all("watcher:watcher")[1]
end

local function next_volley()
	for _, bolt in all("watcher:bolt") do
		entity.remove(bolt)
	end
	testing.wait(200, function()
		return #all("watcher:bolt") > 0
	end)
	return #all("watcher:bolt")
end

test.case("a lure summons one Watcher, and a second is kept", function()
	summon()
	testing.use(2, Y)
	test.equal({ #all("watcher:watcher"), testing.count("watcher:lure") }, { 1, 1 })
	test.equal(test.text(BAR, "name"), "The Watcher")
end)

test.case("each phase shoots more, and the second brings bats", function()
	local boss = summon()
	test.equal(next_volley(), 1)
	entity.send(boss, "core:damage", { amount = 100 })
	test.equal(#all("sandbox:bat"), 2)
	test.equal(next_volley(), 3)
	entity.send(boss, "core:damage", { amount = 90 })
	test.equal(next_volley(), 5)
	test.equal(test.text(BAR, "phase"), "Frenzied")
end)

test.case("its bolts hurt a player who stands still", function()
	summon()
	testing.wait(300, function()
		return testing.health() < 20
	end)
end)

test.case("the fight and its bar last through a save", function()
	entity.send(summon(), "core:damage", { amount = 100 })
	test.reload()
	test.step(10)
	test.equal({ ui.data(BAR).health, ui.data(BAR).phase }, { 140, "Angry" })
end)

test.case("it leaves its eye when killed", function()
	entity.send(summon(), "core:damage", { amount = 1000 })
	test.step(2)
	test.equal({ testing.lying("watcher:charm"), ui.is_open(BAR) }, { 1, false })
end)

test.case("it gives up on a player who has gone far away", function()
	local boss = summon()
	testing.stand(400, world.height(400, 255))
	test.step(180)
	test.equal({ entity.exists(boss), ui.is_open(BAR) }, { false, false })
end)

test.case("it dives to within reach of a sword", function()
	local boss = summon()
	testing.wield("sandbox:iron_sword")
	test.press("sandbox:attack")
	testing.wait(600, function()
		test.point(entity.position(boss))
		return testing.health(boss) < 240
	end)
end)
