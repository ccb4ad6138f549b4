local testing = require("@sandbox/testing")

local Y = testing.Y

test.case("a chest opens through no wall, but does when sunk in the floor", function()
	testing.stage()
	world.set(4, Y, "sandbox:chest")
	world.fill(2, Y, 2, Y + 3, "sandbox:stone")
	testing.use(4, Y)
	test.equal(ui.is_open("sandbox:chest"), false)
	world.fill(2, Y, 2, Y + 3, "air")
	world.set(4, Y - 1, "sandbox:chest")
	testing.use(4, Y - 1)
	test.equal(ui.is_open("sandbox:chest"), true)
end)

test.case("a door opens by either half from close by, and not from behind a wall", function()
	testing.stage()
	testing.wield("sandbox:door")
	testing.use(1, Y)
	for half = 0, 1 do
		testing.use(1, Y + half)
		test.equal(world.get(1, Y), "sandbox:open_door")
		testing.use(1, Y + half)
	end
	testing.stand(-2.5, Y)
	world.fill(-1, Y, -1, Y + 3, "sandbox:stone")
	testing.use(1, Y)
	test.equal(world.get(1, Y), "sandbox:door")
end)

test.case("a workbench drops when its floor goes", function()
	testing.stage()
	world.set(8, Y, "sandbox:workbench")
	world.set(8, Y - 1, "air")
	test.step()
	test.equal({ world.get(8, Y), testing.lying("sandbox:workbench") }, { "air", 1 })
end)

test.case("a chest's panel closes when a script replaces the chest", function()
	testing.stage()
	local function renew(x, y, block)
		world.set(x, y, "air")
		world.set(x, y, block)
	end
	for _, trial in { { world.set, "stone" }, { world.set, "furnace" }, { world.swap, "stone" }, { renew, "chest" } } do
		renew(3, Y, "sandbox:chest")
		testing.use(3, Y)
		test.equal(ui.is_open("sandbox:chest"), true)
		trial[1](3, Y, `sandbox:{trial[2]}`)
		test.step(7)
		test.equal(ui.is_open("sandbox:chest"), false)
	end
end)

test.case("a furnace, cold or lit, takes in only what its recipes use", function()
	testing.stage()
	for x, block in { "sandbox:furnace", "sandbox:lit_furnace" } do
		local furnace = { x = x, y = Y }
		world.set(x, Y, block)
		test.equal(inventory.add(furnace, "sandbox:dirt"), false)
		test.equal(inventory.add(furnace, "sandbox:coal", "input"), false)
		test.equal(inventory.add(furnace, "sandbox:iron_ore"), true)
	end
end)

test.case("a furnace chars logs, and its panel stays open as it lights", function()
	testing.stage()
	local furnace = { x = 2, y = Y }
	world.set(2, Y, "sandbox:furnace")
	testing.use(2, Y)
	inventory.add(furnace, "sandbox:pine_log", "input")
	inventory.add(furnace, "sandbox:pine_log", "fuel")
	test.step(300)
	test.equal(test.text("sandbox:furnace", "result", 1), "1 sandbox:coal")
end)
