-- The rules of `core`, which has no entities or items of its own to try them on.
local drops = require("@core/drops")
local recipes = require("@core/recipes")
local testing = require("@sandbox/testing")

test.case("health stays between 0 and its most, and a death is announced once", function()
	testing.stage()
	local sheep, deaths = entity.spawn("sandbox:sheep", 9, testing.Y + 0.5), {}
	events.on("core:died", function(event)
		table.insert(deaths, { event.entity, event.kind })
	end)
	test.equal(entity.send(sheep, "core:damage", { amount = 3 }).dealt, 3)
	test.equal(entity.send(sheep, "core:damage", { amount = -3 }).dealt, 0)
	test.equal(entity.send(sheep, "core:heal", { amount = 50 }).healed, 3)
	local last = entity.send(sheep, "core:damage", { amount = 50, kind = "test" })
	test.equal({ last.dealt, last.killed, entity.exists(sheep) }, { 8, true, false })
	test.equal(deaths, { { sheep, "test" } })
end)

test.case("a second blow within the grace does not land", function()
	local player = testing.stage()
	for _, trial in { { 0, 1 }, { 29, 0 }, { 1, 1 } } do
		test.step(trial[1])
		test.equal(entity.send(player, "core:damage", { amount = 1 }).dealt, trial[2])
	end
end)

test.case("damage without an amount is a fault that says so", function()
	entity.send(testing.stage(), "core:damage", { damage = 3 })
	assert(
		string.find(test.faults()[1].message, "needs a number as its `amount`", 1, true),
		"the fault does not name `amount`"
	)
end)

test.case("a pool gives what it always does, and draws the rest by weight", function()
	local totals = {}
	for _ = 1, 1000 do
		for _, pool in { "sandbox:wheat", "sandbox:bush" } do
			for _, stack in drops.roll(pool) do
				totals[stack.item] = (totals[stack.item] or 0) + stack.count
			end
		end
	end
	test.equal(totals["sandbox:wheat"], 1000)
	test.near(totals["sandbox:seeds"], 2000, 100)
	test.near(totals["sandbox:apple"], 200, 50)
	test.near(totals["sandbox:stick"], 600, 80)
end)

test.case("a recipe with no room for its output takes nothing", function()
	local player = testing.stage()
	for slot = 1, 40 do
		inventory.set(player, "main", slot, { item = "sandbox:oak_log", count = 2 })
	end
	test.equal(recipes.make(player, recipes.get("sandbox:planks")), false)
	test.equal(testing.count("sandbox:oak_log"), 80)
end)
