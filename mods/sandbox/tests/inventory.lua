local sandbox = require("@sandbox")
local testing = require("@sandbox/testing")

local Y = testing.Y
local SCREEN = "sandbox:inventory"

local function stack_in(holder, name, slot)
	local stack = inventory.get(holder, name, slot)
	return stack and `{stack.count} {stack.item}`
end

local function open_with(item, count)
	local player = testing.stage()
	testing.wield(item, count)
	testing.hold("sandbox:inventory")
	return player
end

test.case("digits, the wheel and a click choose a slot of the hotbar", function()
	local player = testing.stage()
	inventory.set(player, "main", 10, { item = "sandbox:coal", count = 2 })
	testing.hold("sandbox:previous_slot")
	test.equal(test.text("sandbox:hud", "slot", 10), "2 sandbox:coal")
	test.equal(test.text("sandbox:hud", "notice"), "Coal")
	testing.hold("sandbox:slot_3")
	test.equal(select(2, sandbox.held()), 3)
	testing.click("sandbox:hud", "slot", { index = 7 })
	test.equal(select(2, sandbox.held()), 7)
end)

test.case("a stack is taken, split, dealt out, merged and swapped", function()
	local player = open_with("sandbox:dirt", 9)
	inventory.set(player, "main", 2, "sandbox:coal")
	test.step()
	testing.click(SCREEN, "hotbar", { index = 1, button = "right" })
	test.equal(test.text(SCREEN, "carried"), "5 sandbox:dirt")
	testing.click(SCREEN, "bag", { index = 1, button = "right" })
	test.equal(stack_in(player, "main", 11), "1 sandbox:dirt")
	testing.click(SCREEN, "hotbar", { index = 1 })
	test.equal(stack_in(player, "main", 1), "8 sandbox:dirt")
	testing.click(SCREEN, "hotbar", { index = 1 })
	testing.click(SCREEN, "hotbar", { index = 2 })
	test.equal({ stack_in(player, "main", 2), stack_in(player, "cursor", 1) }, { "8 sandbox:dirt", "1 sandbox:coal" })
	testing.hold("sandbox:inventory")
	test.equal(stack_in(player, "main", 1), "1 sandbox:coal")
	assert(not ui.is_open(SCREEN) and not ui.is_open("sandbox:crafting"), "the screen stayed open")
end)

test.case("Shift sends a stack between hotbar and bag, and armour onto the body", function()
	local player = open_with("sandbox:dirt", 9)
	inventory.set(player, "main", 2, "sandbox:iron_helmet")
	test.step()
	testing.click(SCREEN, "hotbar", { index = 1, shift = true })
	testing.click(SCREEN, "hotbar", { index = 2, shift = true })
	test.equal(
		{ stack_in(player, "main", 11), stack_in(player, "head", 1) },
		{ "9 sandbox:dirt", "1 sandbox:iron_helmet" }
	)
end)

test.case("a tooltip says what a tool does and how worn it is", function()
	local player = open_with()
	inventory.set(player, "main", 1, { item = "sandbox:iron_pickaxe", data = { wear = 0.25 } })
	test.step()
	test.equal(ui.data(SCREEN).hotbar[1].tooltip, "Iron pickaxe\nDigs 5 times as fast\n375 of 500 uses left")
end)

test.case("what is thrown lies until the player goes to it, and a full bag leaves it there", function()
	local player = testing.stage()
	testing.wield("sandbox:coal", 2)
	test.point(9, Y)
	testing.hold("sandbox:throw")
	testing.hold("sandbox:throw")
	for slot = 1, 40 do
		inventory.set(player, "main", slot, "sandbox:bow")
	end
	testing.stand(3.5, Y)
	test.step(150)
	test.equal(testing.lying("sandbox:coal"), 2)
	test.equal(#entity.find(0, Y, 20, { type = "sandbox:pickup" }), 1)
	testing.wield()
	test.step(30)
	test.equal({ testing.lying("sandbox:coal"), testing.count("sandbox:coal") }, { 0, 2 })
end)

test.case("a recipe takes any item of its tag, and some need their station", function()
	open_with("sandbox:birch_log", 3)
	testing.craft("sandbox:planks", 3)
	test.equal({ testing.count("sandbox:birch_log"), testing.count("sandbox:planks") }, { 0, 12 })
	testing.craft("sandbox:chest", 0)
	test.equal(test.text("sandbox:crafting", "station"), "Needs: Workbench nearby")
	world.set(3, Y, "sandbox:workbench")
	testing.craft("sandbox:chest")
	test.equal({ testing.count("sandbox:chest"), testing.count("sandbox:planks") }, { 1, 4 })
end)

test.case("a clicked recipe stays under the pointer, and shows the ingredient that is held", function()
	open_with("sandbox:pine_log")
	test.equal(ui.data("sandbox:crafting").details.inputs[1].item, "sandbox:pine_log")
	for _ = 1, 2 do
		testing.click("sandbox:crafting", "recipe", { index = 1, button = "right" })
	end
	test.equal(testing.count("sandbox:planks"), 4)
end)

test.case("a chest keeps its stacks through a save, shuts when left, and spills when dug", function()
	testing.stage()
	world.set(4, Y, "sandbox:chest")
	testing.wield("sandbox:gold_ingot", 7)
	testing.use(4, Y)
	testing.click(SCREEN, "hotbar", { index = 1, shift = true })
	test.reload()
	test.equal(test.text("sandbox:chest", "slot", 1), "7 sandbox:gold_ingot")
	testing.hold("sandbox:left", 60)
	assert(not ui.is_open("sandbox:chest"), "the chest stayed open")
	sandbox.break_block(4, Y)
	test.step()
	test.equal({ testing.lying("sandbox:gold_ingot"), testing.lying("sandbox:chest") }, { 7, 1 })
end)

test.case("a ruin's chest holds loot, and a new one none", function()
	testing.stage()
	world.place("sandbox:ruined_tower", 10, Y)
	world.set(-2, Y, "sandbox:chest")
	test.step()
	assert(
		inventory.count(world.find_blocks(0, Y, 20, Y + 12, "sandbox:chest")[1], "sandbox:torch") >= 4,
		"the chest has no torches"
	)
	test.equal(inventory.list({ x = -2, y = Y }), {})
end)

test.case("a furnace smelts while it has fuel, even far from the player", function()
	testing.stage()
	local furnace = { x = 2, y = Y }
	world.set(2, Y, "sandbox:furnace")
	inventory.add(furnace, { item = "sandbox:iron_ore", count = 5 })
	test.step(60)
	test.equal(world.get(2, Y), "sandbox:furnace")
	inventory.add(furnace, { item = "sandbox:planks", count = 2 })
	test.step(60)
	test.equal(world.get(2, Y), "sandbox:lit_furnace")
	testing.stand(900.5, world.height(900, 255))
	test.step(600)
	test.equal(world.get(2, Y), "sandbox:furnace")
	test.equal(
		{ stack_in(furnace, "result", 1), stack_in(furnace, "input", 1) },
		{ "2 sandbox:iron_ingot", "3 sandbox:iron_ore" }
	)
end)

test.case("a furnace wastes no fuel while it has nothing to smelt, and its result takes nothing in", function()
	testing.stage()
	local furnace = { x = 2, y = Y }
	world.set(2, Y, "sandbox:furnace")
	inventory.add(furnace, "sandbox:coal")
	testing.wield("sandbox:sand")
	testing.use(2, Y)
	testing.click(SCREEN, "hotbar", { index = 1 })
	testing.click("sandbox:furnace", "result", { index = 1 })
	test.step(60)
	test.equal({ stack_in(furnace, "fuel", 1), stack_in(furnace, "result", 1) }, { "1 sandbox:coal" })
end)

test.case("worn armour lessens blows and wears, and a charm changes a stat", function()
	local player = testing.stage()
	inventory.set(player, "head", 1, "sandbox:iron_helmet")
	inventory.set(player, "body", 1, "sandbox:iron_chestplate")
	inventory.set(player, "charm", 1, "sandbox:feather_charm")
	test.near(entity.send(player, "core:damage", { amount = 10 }).dealt, 10 * 0.86 * 0.76)
	test.near(inventory.get(player, "head", 1).data.wear, 1 / 250)
	test.equal(entity.send(player, "core:damage", { amount = 2, ongoing = true }).dealt, 2)
	test.press("sandbox:right")
	test.step(20)
	test.near(entity.velocity(player), 7.5 * 1.25)
end)

test.case("the guide moves on when its goal is reached", function()
	testing.stage()
	testing.wield("sandbox:pine_log")
	test.step(31)
	test.equal(test.text("sandbox:hud", "goal_title"), "Make a workbench")
	for _, trial in { { "torch", "Make a workbench" }, { "stone_pickaxe", "Smelt iron" } } do
		testing.wield(`sandbox:{trial[1]}`)
		test.step(31)
		test.equal(test.text("sandbox:hud", "goal_title"), trial[2])
	end
end)

test.case("a stack is dragged into a chest, dealt out by dragging, and thrown by a click outside", function()
	local player, chest = testing.stage(), { x = 2, y = Y }
	world.set(2, Y, "sandbox:chest")
	testing.wield("sandbox:dirt", 9)
	testing.use(2, Y)
	test.drag(SCREEN, "hotbar", { index = 1, to_menu = "sandbox:chest", to_element = "slot", to_index = 5 })
	test.step()
	test.equal(stack_in(chest, "main", 5), "9 sandbox:dirt")
	testing.click("sandbox:chest", "slot", { index = 5 })
	test.drag(SCREEN, "bag", { index = 1, to_index = 2, button = "right" })
	test.step()
	test.equal({ stack_in(player, "main", 11), stack_in(player, "main", 12) }, { "1 sandbox:dirt", "1 sandbox:dirt" })
	test.click_outside(SCREEN)
	test.step()
	test.equal(testing.lying("sandbox:dirt"), 7)
end)
