local game = require("@skirmish")
local t = require("@skirmish/testing")

local function offered()
	test.step(10)
	local products = {}
	for index, button in ui.data("skirmish:hud").products do
		products[index] = button.product
	end
	return products
end

test.case("each worker's panel offers its own buildings, and the tower", function()
	t.clear()
	t.select(t.spawn("coven:acolyte", 14, 14))
	test.equal(offered(), { "coven:circle", "coven:tower", "coven:sanctum" })
	t.select(t.spawn("worker", 16, 14))
	test.equal(
		offered(),
		{ "skirmish:soldiers_house", "skirmish:archers_house", "coven:tower", "skirmish:headquarters" }
	)
end)

test.case("crystal is gathered and shown", function()
	t.clear()
	entity.spawn("coven:geode", 15, 10)
	t.select(t.spawn("coven:acolyte", 13, 10))
	t.right_click(15, 10)
	t.wait(6)
	test.equal({ game.team(1).stock["coven:crystal"], test.text("skirmish:hud", "stock", 1) }, { 10, "10" })
end)

test.case("a tower shoots what comes near", function()
	t.clear()
	t.spawn("coven:tower", 20, 20)
	local enemy = t.spawn("worker", 24, 20, 2)
	t.wait_for(2, "a hit", function()
		return t.health(enemy) < 100
	end)
end)
