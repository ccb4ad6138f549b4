local effects = require("@vitals/effects")
local sandbox = require("@sandbox")
local stats = require("@core/stats")
local testing = require("@sandbox/testing")

local POISON, SLOWNESS = "venom:poison", "venom:slowness"

local function spawn(type, x)
	local id = entity.spawn(type, x, testing.Y + 0.6)
	test.step()
	return id
end

local function dose(id, effect, times)
	for _ = 1, times do
		effects.apply(id, effect)
	end
end

test.case("poison hurts each second for each stack, up to three, and wears off", function()
	local player = testing.stage()
	dose(player, POISON, 5)
	test.step(60)
	test.equal(testing.health(), 18.5)
	test.equal(test.text("sandbox:hud", "vitals_effect", 1), "Poison ×3")
	test.equal(stats.get(player, "hunger", 1), 8)
	test.step(6 * 60)
	test.equal(testing.health(), 20 - 3 * 3)
	test.equal(effects.on(player), {})
end)

test.case("slowness stacks on a running player, and wears off a stack at a time", function()
	local player = testing.stage()
	effects.apply(player, SLOWNESS, { seconds = 0.5 })
	effects.apply(player, SLOWNESS, { seconds = 1 })
	test.press("sandbox:right")
	for _, factor in { 0.64, 0.8, 1 } do
		test.step(25)
		test.near(entity.velocity(player), 7.5 * factor, 0.01)
		test.step(5)
	end
end)

for type, effect in sorted_pairs({ ["venom:bog_slime"] = POISON, ["sandbox:slime"] = SLOWNESS }) do
	test.case(`the bite of {type} gives {effect}`, function()
		local player = testing.stage()
		spawn(type, 0.8)
		testing.wait(60, function()
			return testing.health() < 20
		end)
		test.equal(effects.stacks(player, effect), 1)
	end)
end

for weapon, effect in sorted_pairs({ ["venom:fang"] = POISON, ["venom:gel_club"] = SLOWNESS }) do
	test.case(`a blow of {weapon} gives {effect}`, function()
		local player = testing.stage()
		local sheep = spawn("sandbox:sheep", 2)
		testing.wield(weapon)
		test.point(2, testing.Y + 0.5)
		testing.hold("sandbox:attack")
		test.equal(effects.stacks(sheep, effect), 1)
		test.equal(effects.on(player), {})
	end)
end

test.case("a death by poison is credited to the poisoner", function()
	local player = testing.stage()
	local sheep, death = spawn("sandbox:sheep", 5), nil
	events.on("core:died", function(event)
		death = event
	end)
	entity.send(sheep, "core:damage", { amount = testing.health(sheep) - 0.5 })
	effects.apply(sheep, POISON, { source = player })
	effects.apply(sheep, POISON, { source = player })
	test.step(61)
	test.equal({ death.entity, death.source, death.kind }, { sheep, player, POISON })
end)

test.case("a bog slime is immune to poison, and leaves glands", function()
	testing.stage()
	local slime = spawn("venom:bog_slime", 12)
	test.equal(effects.apply(slime, POISON), false)
	sandbox.hit(slime, { amount = 100 })
	test.step()
	assert(testing.lying("venom:gland") > 0, "it drops one")
end)

test.case("bog armour softens blows, shortens poison and keeps off slowness", function()
	local player = testing.stage()
	inventory.set(player, "head", 1, "venom:bog_mask")
	inventory.set(player, "body", 1, "venom:bog_coat")
	inventory.set(player, "legs", 1, "venom:bog_waders")
	test.near(sandbox.hit(player, { amount = 10, kind = "melee" }), 10 * 0.9 * 0.8 * 0.9)
	effects.apply(player, POISON)
	effects.apply(player, SLOWNESS)
	test.equal(effects.on(player), { [POISON] = { stacks = 1, seconds = 1.5 } })
	assert(sandbox.tooltip({ item = "venom:bog_mask" }):find("Poison lasts 50% less", 1, true), "it says so")
end)

test.case("an antidote ends only poison, even on a full stomach", function()
	local player = testing.stage()
	dose(player, POISON, 3)
	dose(player, SLOWNESS, 1)
	testing.wield("venom:antidote")
	testing.use(3, testing.Y + 2)
	test.equal({ effects.stacks(player, POISON), effects.stacks(player, SLOWNESS) }, { 0, 1 })
	test.equal(testing.count("venom:antidote"), 0)
	test.equal(sandbox.tooltip({ item = "venom:antidote" }), "Antidote\nCures Poison")
end)
