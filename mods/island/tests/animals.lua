local arena = require("testing.arena")
local plants = require("@island/plants")

local RABBIT, WOLF = "island:rabbit", "island:wolf"

local function count(species)
	return require("@island").count("entity", species)
end

local function causes_of_death()
	local causes = {}
	events.on("core:died", function(death)
		causes[death.entity] = death.kind
	end)
	return causes
end

-- A tick of five seconds for each behaviour, many times over, with the animal kept as full as given.
local function tempt(id, food)
	for _ = 1, 150 do
		if entity.state(id, "island:ages").age > 1000 then
			entity.send(id, "island:born", {})
		end
		arena.set_needs(id, food, 100)
		entity.send(id, "tick", { dt = 5 })
	end
end

test.case("a hungry herbivore walks to grass and grazes", function()
	arena.clear()
	world.set(20, 15, "island:grass")
	local rabbit = arena.spawn(RABBIT, 15, 15, 40)
	arena.wait_for(10, "the grass to be eaten", function()
		return plants.stock(20, 15) == 0
	end)
	assert(arena.needs(rabbit).food > 65)
end)

test.case("a full one leaves it alone", function()
	arena.clear()
	world.set(15, 15, "island:grass")
	arena.spawn(RABBIT, 15, 15)
	arena.wait(8)
	test.equal(plants.stock(15, 15), plants.FULL)
end)

test.case("a thirsty animal drinks from the lake, not from the nearer sea", function()
	arena.clear()
	world.set(13, 15, "island:sea")
	world.set(24, 15, "island:water")
	for _, species in { RABBIT, WOLF } do
		local animal = arena.spawn(species, 15, 15, 100, 20)
		arena.wait_for(10, "a drink", function()
			return arena.needs(animal).water > 90
		end)
		assert(entity.position(animal) > 22)
		entity.remove(animal)
	end
end)

test.case("with no lake, a herbivore takes water from plants", function()
	arena.clear()
	world.fill(14, 14, 16, 16, "island:grass")
	local rabbit = arena.spawn(RABBIT, 15, 15, 100, 5)
	arena.wait(6)
	assert(arena.needs(rabbit).water > 8)
end)

test.case("soil feeds no animal: it starves, or dies of thirst", function()
	arena.clear()
	local causes = causes_of_death()
	local hungry, thirsty = arena.spawn(RABBIT, 15, 15, 3), arena.spawn(RABBIT, 25, 25, 100, 1)
	arena.wait(40)
	test.equal({ causes[hungry], causes[thirsty] }, { "hunger", "thirst" })
end)

test.case("a herbivore flees from a predator that chases it", function()
	arena.clear()
	local rabbit, wolf = arena.spawn(RABBIT, 18, 15), arena.spawn(WOLF, 15, 15)
	entity.send(wolf, "island:chase", { target = rabbit })
	arena.wait(0.75)
	assert(entity.position(rabbit) > 21)
end)

test.case("it flees along the shore rather than into the sea", function()
	arena.clear()
	world.fill(20, 0, 35, 35, "island:sea")
	local rabbit = arena.spawn(RABBIT, 19, 15)
	entity.send(rabbit, "island:scare", { x = 17, y = 15.5 })
	arena.wait(1)
	local x, y = entity.position(rabbit)
	assert(x < 20 and math.abs(y - 15.5) > 3)
end)

test.case("a starving predator hunts, kills and eats", function()
	arena.clear()
	local causes = causes_of_death()
	local rabbit, wolf = arena.spawn(RABBIT, 18, 15), arena.spawn(WOLF, 15, 15, 10)
	arena.wait_for(20, "a kill", function()
		return causes[rabbit] == "bite"
	end)
	assert(arena.needs(wolf).food > 40)
end)

test.case("a fed predator goes for a herd, and a full one does not", function()
	arena.clear()
	for _ = 1, 40 do
		entity.spawn(RABBIT, 18.5, 15.5)
	end
	local full, fed = arena.spawn(WOLF, 15, 15), arena.spawn(WOLF, 15, 15, 80)
	entity.send(full, "tick", { dt = 1 })
	entity.send(fed, "tick", { dt = 1 })
	test.equal(entity.state(full, "island:chases").target, 0)
	assert(entity.state(fed, "island:chases").target ~= 0)
end)

test.case("well-fed adults breed, at a cost, and their young are small", function()
	arena.clear()
	local births = {}
	events.on("island:born", function(birth)
		table.insert(births, { young = birth.entity, food = arena.needs(birth.parent).food })
	end)
	local mother = arena.spawn(RABBIT, 15, 15)
	arena.spawn(RABBIT, 20, 15)
	tempt(mother, 100)
	assert(#births > 0 and births[1].food < 80)
	test.equal(count(RABBIT), 2 + #births)
	test.equal(entity.state(births[1].young, "island:ages"), { age = 0, adult = false })
	assert(entity.look(births[1].young).scale < 1)
end)

test.case("none breeds alone, hungry, with a child, or in a crowd", function()
	arena.clear()
	local mother = arena.spawn(RABBIT, 15, 15)
	tempt(mother, 100)
	test.equal(count(RABBIT), 1)
	entity.send(arena.spawn(RABBIT, 20, 15), "island:born", {})
	tempt(mother, 100)
	test.equal(count(RABBIT), 2)
	arena.spawn(RABBIT, 20, 15)
	tempt(mother, 40)
	test.equal(count(RABBIT), 3)
	for _ = 1, 8 do
		entity.spawn(RABBIT, entity.position(mother))
	end
	tempt(mother, 100)
	test.equal(count(RABBIT), 11)
end)

test.case("every animal grows up and dies of old age", function()
	arena.clear()
	local causes = causes_of_death()
	for _, species in { RABBIT, WOLF } do
		local life = content.get("entity", species).behaviours["island:ages"]
		local animal = arena.spawn(species, 15, 15)
		entity.send(animal, "island:born", {})
		local age = 0
		while entity.exists(animal) do
			test.equal(entity.state(animal, "island:ages").adult, age >= life.adult_seconds)
			arena.set_needs(animal, 100, 100)
			entity.send(animal, "tick", { dt = 30 })
			age += 30
		end
		test.equal({ causes[animal], age }, { "age", life.life_seconds })
	end
end)

test.case("a wounded animal mends while it is fed", function()
	arena.clear()
	local wolf = arena.spawn(WOLF, 15, 15)
	entity.send(wolf, "core:damage", { amount = 4 })
	arena.wait(10)
	test.near(arena.health(wolf), 4.5)
end)
