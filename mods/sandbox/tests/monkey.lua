local sandbox = require("@sandbox")
local testing = require("@sandbox/testing")

local SLOTS = {
	{ "sandbox:inventory", "hotbar", 10 },
	{ "sandbox:inventory", "head", 1 },
	{ "sandbox:inventory", "tab", 1 },
	{ "sandbox:chest", "slot", 3 },
	{ "sandbox:furnace", "fuel", 1 },
	{ "sandbox:furnace", "input", 1 },
	{ "sandbox:furnace", "result", 1 },
	{ "sandbox:crafting", "recipe", 5 },
	{ "sandbox:creative", "stock", 50 },
	{ "sandbox:death", "respawn" },
}

local function any_of(list)
	return list[math.random(#list)]
end

local function click_something()
	local menu, element, count = table.unpack(any_of(SLOTS))
	if ui.is_open(menu) then
		local button = any_of({ "left", "right" })
		test.click(
			menu,
			element,
			{ index = count and math.random(count), button = button, shift = math.random() < 0.3 }
		)
	end
end

test.case("no item, key or click raises a fault", function()
	testing.stage()
	world.set_hour(20)
	local actions, creatures = content.list("action"), content.list("entity", "sandbox:creature")
	for index, item in content.list("item") do
		testing.wield(item)
		if index % 12 == 0 then
			local x, y = testing.feet()
			entity.spawn(any_of(creatures), x + 3, y + 2)
			world.set(x - 1, y, any_of({ "sandbox:chest", "sandbox:furnace" }))
			testing.use(x // 1 - 1, y // 1)
		end
		for _, action in { "sandbox:use", "sandbox:attack", any_of(actions) } do
			local x, y = entity.position(sandbox.player())
			test.point(x + math.random(-3, 3), y + math.random(-2, 1))
			click_something()
			testing.hold(action, 8)
		end
	end
	test.equal(test.faults(), {})
end)

test.case("clicks in slots neither make nor lose an item", function()
	local player, chest = testing.stage(), { x = 2, y = testing.Y }
	local owned = { ["sandbox:coal"] = 250, ["sandbox:dirt"] = 7, ["sandbox:iron_helmet"] = 2 }
	for item, count in sorted_pairs(owned) do
		sandbox.give(player, { item = item, count = count })
	end
	world.set(chest.x, chest.y, "sandbox:chest")
	for _ = 1, 600 do
		if not ui.is_open("sandbox:chest") then
			testing.hold("sandbox:inventory")
			testing.use(chest.x, chest.y)
		end
		click_something()
		test.step()
	end
	local found = {}
	for _, holder in { player, chest } do
		for _, stack in inventory.list(holder) do
			found[stack.item] = (found[stack.item] or 0) + stack.count
		end
	end
	test.equal(found, owned)
end)
