local sandbox = require("@sandbox")
local testing = require("@sandbox/testing")

local Y = testing.Y
local BLOCKS = {
	G = "machines:generator",
	C = "machines:crusher",
	R = "machines:press",
	P = "machines:pump",
	["="] = "machines:pipe",
	["-"] = "machines:cable",
	B = "sandbox:chest",
	F = "sandbox:furnace",
	[" "] = "air",
}

local function at(x, up)
	return { x = x, y = Y + (up or 0) }
end

-- Builds rows of blocks on the stage from x = 1, the last row on the floor.
local function build(...)
	testing.stage()
	local rows = { ... }
	for index, row in rows do
		for x = 1, #row do
			world.set(x, Y + #rows - index, BLOCKS[row:sub(x, x)])
		end
	end
	test.step()
end

local function put(cell, item, count, name)
	assert(inventory.add(cell, { item = item, count = count }, name), `{item} does not fit`)
end

local function wait(seconds)
	test.step(seconds * 60 + 2)
end

test.case("a wired crusher doubles ore, for the energy that its recipe takes", function()
	build("G--C")
	put(at(1), "sandbox:coal", 2)
	put(at(4), "sandbox:iron_ore", 1)
	wait(2.5)
	test.equal(inventory.count(at(4)), 0)
	assert(world.variant(1, Y) > 0 and world.variant(4, Y) > 0, "both look busy")
	wait(2)
	test.equal(inventory.count(at(4), "machines:iron_dust"), 2)
	test.equal(inventory.count(at(1), nil, "fuel"), 1)
	test.equal(world.state(1, Y, "machines:generates").energy, 32 * 2 - 3 * 2)
	test.equal({ world.variant(1, Y), world.variant(4, Y) }, { 0, 0 })
	test.equal(world.state(4, Y, "machines:works").alarm, 0)
end)

test.case("cutting the cable stops a machine, and mending it carries on", function()
	build("G--C")
	put(at(1), "sandbox:coal", 1)
	put(at(4), "sandbox:iron_ore", 1)
	testing.use(4, Y)
	wait(1)
	test.equal(test.text("machines:machine", "status"), "Working")
	world.set(2, Y, "air")
	wait(3)
	test.equal(test.text("machines:machine", "status"), "No power. Wire it to a generator that has fuel.")
	test.equal(inventory.count(at(4)), 0)
	world.set(2, Y, "machines:cable")
	wait(2)
	test.equal(inventory.count(at(4)), 2)
end)

test.case("machines pass power on, and each works only its own recipes", function()
	build("GGCR")
	put(at(1), "sandbox:coal", 1)
	put(at(4), "sandbox:copper_ingot", 1)
	test.equal(inventory.add(at(3), "sandbox:copper_ingot"), false)
	wait(4)
	test.equal(inventory.count(at(4), "machines:cable"), 16)
end)

test.case("a machine with no room waits, and burns nothing", function()
	build("GC")
	put(at(1), "sandbox:coal", 1)
	put(at(2), "sandbox:dirt", 100, "result")
	put(at(2), "sandbox:iron_ore", 1)
	testing.use(2, Y)
	wait(1)
	test.equal(test.text("machines:machine", "status"), "No room for the result")
	test.equal(inventory.count(at(1), nil, "fuel"), 1)
end)

test.case("other packs draw what there is, and no more", function()
	build("G-")
	put(at(1), "sandbox:coal", 2)
	test.equal(require("@machines").draw(at(2), 1000), 128)
	test.equal(require("@machines").draw(at(2), 1), 0)
end)

test.case("a pump fills the nearest block that accepts each item", function()
	build("   G C ", "BP=====B")
	put(at(1), "sandbox:dirt", 3)
	put(at(1), "sandbox:coal", 3)
	put(at(1), "sandbox:iron_ore", 2)
	wait(2)
	test.equal(inventory.count(at(1)), 0)
	test.equal(inventory.count(at(4, 1), "sandbox:coal", "fuel"), 3)
	test.equal(inventory.count(at(6, 1), "sandbox:iron_ore", "input"), 2)
	test.equal(inventory.count(at(8)), 3)
end)

test.case("a sample limits what a pump moves, and stays in it", function()
	build("BP=B")
	put(at(1), "sandbox:dirt", 2)
	put(at(1), "sandbox:coal", 2)
	put(at(2), "sandbox:coal", 1, "filter")
	testing.use(2, Y)
	wait(2)
	test.equal(test.text("machines:pump", "ends"), "Takes from 1, delivers to 1")
	test.equal(inventory.count(at(4)), 2)
	test.equal(inventory.count(at(1), "sandbox:dirt"), 2)
	test.equal(test.text("machines:pump", "filter", 1), "1 sandbox:coal")
end)

test.case("a loop of pipe with nowhere to go loses nothing, until a chest joins it", function()
	build("  ==", "BP==")
	put(at(1), "sandbox:dirt", 9)
	wait(1)
	test.equal(inventory.count(at(1)), 9)
	world.set(5, Y, "sandbox:chest")
	wait(1)
	test.equal({ inventory.count(at(1)), inventory.count(at(5)) }, { 5, 4 })
end)

test.case("a pump put in place of another is no faster", function()
	build("BP=B")
	put(at(1), "sandbox:dirt", 50)
	world.set(2, Y, "air")
	world.set(2, Y, "machines:pump")
	wait(2)
	test.equal(inventory.count(at(4)), 8)
end)

test.case("a whole line turns ore into ingots far from the player, across a save", function()
	-- What a test writes to stays active, so the game builds the line at home, and the player fills it.
	test.step(30)
	local home, y = testing.feet()
	local left = math.floor(home) - 4
	y = math.round(y)
	local function place(x, up, letter)
		sandbox.break_block(left + x, y + up, { harvest = false })
		assert(sandbox.place_block(left + x, y + up, BLOCKS[letter]), `{letter} is placed`)
	end
	local function fill(x, up, item)
		testing.wield(item)
		testing.use(left + x, y + up)
		testing.click("sandbox:inventory", "hotbar", { index = 1, shift = true })
		sandbox.close()
	end
	for x, letter in ("B P = C P = F P = B"):split(" ") do
		place(x, 0, letter)
	end
	place(4, 1, "G")
	fill(4, 1, "sandbox:coal")
	fill(7, 0, "sandbox:coal")
	fill(1, 0, "sandbox:iron_ore")
	testing.stand(2000, world.height(2000, 255))
	test.reload()
	wait(1)
	test.equal(world.is_active(left + 4, y), false)
	wait(11)
	test.equal(inventory.count({ x = left + 10, y = y }, "sandbox:iron_ingot"), 2)
end)

test.case("a player fuels a generator through its menu, and gets the fuel back by breaking it", function()
	build("G")
	testing.wield("sandbox:coal", 5)
	testing.use(1, Y)
	testing.click("sandbox:inventory", "hotbar", { index = 1, shift = true })
	test.step(7)
	test.equal(test.text("machines:generator", "fuel", 1), "5 sandbox:coal")
	sandbox.close()
	testing.dig(1, Y)
	wait(1)
	test.equal({ testing.count("sandbox:coal"), testing.count("machines:generator") }, { 5, 1 })
end)
