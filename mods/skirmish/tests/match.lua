local game = require("@skirmish")
local orders = require("@skirmish/orders")
local t = require("@skirmish/testing")

local function count(team, entity_type)
	return #t.all({ team = team, type = entity_type })
end

local function mind()
	return game.team(2).mind
end

test.case("each side starts with a headquarters, workers, 250 gold and 150 wood, in the fog", function()
	for team = 1, 2 do
		test.equal({ count(team, "skirmish:headquarters"), count(team, "skirmish:worker") }, { 1, 4 })
		test.equal(game.team(team).stock, { ["skirmish:gold"] = 250, ["skirmish:wood"] = 150 })
	end
	test.step(2)
	local enemy = game.team(2).home
	test.equal({ test.camera().team, world.explored(1, enemy.x, enemy.y) }, { 1, false })
end)

for loser, title in { "Defeat", "Victory" } do
	test.case(`{title} comes when the last finished building falls`, function()
		local hall = ({ t.clear() })[loser]
		t.spawn("worker", 30, 30, loser)
		assert(game.found(loser, "skirmish:soldiers_house", 33, 30), "a site does not save it")
		entity.send(hall, "core:damage", { amount = 2000 })
		t.wait(0.6)
		test.reload()
		test.equal(test.text("skirmish:ending", "title"), title)
	end)
end

test.case("the computer gathers, builds, trains and scouts, knowing only what it has seen", function()
	game.set_strength(2, "skirmish:hard")
	t.wait(55)
	test.equal(mind().known, {})
	assert(game.team(2).tally.gathered > 300 and count(2, "skirmish:worker") > 4, "it has an economy")
	test.equal(count(2, "skirmish:soldiers_house"), 1)
	t.wait_for(35, "the scout to find the player", function()
		return mind().known[1]
	end)
	test.equal(mind().known, { game.team(1).home })
end)

test.case("the computer defends its buildings", function()
	local home = game.team(2).home
	local guard = t.spawn("soldier", home.x + 3, home.y, 2)
	local raider = t.spawn("worker", home.x - 8, home.y)
	t.wait_for(5, "the guard to attack", function()
		return (orders.current(guard) or {}).target == raider
	end)
end)

test.case("the computer attacks once it has an army, unless it is still keeping the peace", function()
	game.set_strength(2, "skirmish:easy")
	local home, target = game.team(2).home, game.team(1).home
	for _ = 1, 15 do
		local x, y = world.nearest_free(home.x, home.y, "skirmish:soldier")
		t.spawn("soldier", x, y, 2)
	end
	t.wait(3.1)
	test.equal(mind().raiders, {})
	game.set_strength(2, "skirmish:hard")
	t.wait(1.1)
	test.equal(#mind().raiders, 15)
	test.near(orders.current(mind().raiders[1]).x, target.x, 6)
end)
