-- Plays the generated world with keys and clicks only. It reads the world, as a player looks at it, and writes nothing.
local sandbox = require("@sandbox")
local testing = require("@sandbox/testing")

local function feet_cell()
	local x, y = testing.feet()
	return math.floor(x), math.round(y)
end

local function walk_to(x)
	local function gap()
		return x + 0.5 - testing.feet()
	end
	while math.abs(gap()) > 0.14 do
		local side = math.sign(gap())
		local key = if side > 0 then "sandbox:right" else "sandbox:left"
		test.press(key)
		testing.wait(900, function()
			local speed = entity.velocity(sandbox.player())
			return gap() * side <= speed ^ 2 / 120 + 0.1
		end)
		test.release(key)
		test.step(10)
	end
	test.step(20)
end

local function slot_of(item)
	for _, stack in inventory.list(sandbox.player(), "main") do
		if stack.item == item then
			return stack.slot
		end
	end
	error(`the player has no {item}`, 2)
end

local function click_on(item, options)
	local slot = slot_of(item)
	options.index = if slot > 10 then slot - 10 else slot
	testing.click("sandbox:inventory", if slot > 10 then "bag" else "hotbar", options)
end

local function take_in_hand(item)
	if slot_of(item) > 10 then
		testing.hold("sandbox:inventory")
		click_on(item, {})
		testing.click("sandbox:inventory", "hotbar", { index = 10 })
		testing.hold("sandbox:inventory")
	end
	testing.hold(`sandbox:slot_{slot_of(item)}`)
end

local function craft(...)
	testing.hold("sandbox:inventory")
	for _, recipe in { ... } do
		testing.craft(`sandbox:{recipe}`)
	end
	testing.hold("sandbox:inventory")
end

local function clear(x, y)
	while world.get(x, y) ~= "air" and world.level(x, y) == 0 do
		testing.dig(x, y)
		test.step(12)
	end
end

local function put_down(item, x, y)
	clear(x, y)
	take_in_hand(item)
	testing.use(x, y)
	test.equal(world.get(x, y), item)
end

local function dig_down()
	local x, y = feet_cell()
	clear(x, y - 1)
	test.step(20)
end

-- Tunnels along and then down, until the player stands in a cell.
local function tunnel_to(to_x, to_y)
	while true do
		local x, y = feet_cell()
		if x ~= to_x then
			x += math.sign(to_x - x)
			clear(x, y + 1)
			clear(x, y)
			walk_to(x)
		elseif y > to_y then
			dig_down()
		else
			return
		end
	end
end

local function fell_nearest_tree()
	local x = world.nearest_block(testing.feet(), select(2, testing.feet()), 60, "#sandbox:log")
	walk_to(x)
	testing.dig(feet_cell())
	test.step(60)
end

test.case("from bare hands to an iron pickaxe", function()
	test.step(10)
	while testing.count("#sandbox:log") < 9 do
		fell_nearest_tree()
	end
	craft("planks", "planks", "planks", "planks", "planks", "planks", "planks", "planks", "planks")
	craft("stick", "stick", "workbench", "workbench", "workbench")
	put_down("sandbox:workbench", feet_cell())
	craft("wooden_pickaxe")
	clear(feet_cell())

	take_in_hand("sandbox:wooden_pickaxe")
	while testing.count("#sandbox:raw_stone") < 11 do
		dig_down()
	end
	put_down("sandbox:workbench", feet_cell())
	craft("stone_pickaxe", "furnace")
	clear(feet_cell())

	take_in_hand("sandbox:stone_pickaxe")
	while testing.count("sandbox:iron_ore") < 3 do
		local x, y = feet_cell()
		local near_x, near_y = world.nearest_block(x, y, 3, "sandbox:iron_ore")
		if near_x then
			testing.dig(near_x, near_y)
			test.step(60)
		else
			local ores = world.find_blocks(x - 25, y - 25, x + 25, y, "sandbox:iron_ore")
			table.sort(ores, function(one, other)
				return 2 * math.abs(one.x - x) - one.y < 2 * math.abs(other.x - x) - other.y
			end)
			tunnel_to(ores[1].x, ores[1].y)
		end
	end

	local x, y = feet_cell()
	put_down("sandbox:workbench", x, y)
	put_down("sandbox:furnace", x, y + 1)
	testing.use(x, y + 1)
	click_on("sandbox:iron_ore", { shift = true })
	click_on("sandbox:planks", { shift = true })
	test.step(13 * 60)
	testing.click("sandbox:furnace", "result", { index = 1, shift = true })
	testing.hold("sandbox:inventory")
	craft("iron_pickaxe")
	test.equal(testing.count("sandbox:iron_pickaxe"), 1)
end)
