-- For the tests: a bare, level stage.
local arena = {}

export type Needs = { food: number, water: number }

-- Leaves only the player, at 2.5, 2.5, on soil that is 2 high from wall to wall. It gives the player.
function arena.clear(): number
	test.step(1)
	local player = require("@island").player()
	for _, id in entity.in_rect(0, 0, 36, 36, { except = player }) do
		entity.remove(id)
	end
	for z = 8, 2, -1 do
		world.fill(0, 0, 35, 35, "air", z)
	end
	world.fill(0, 0, 35, 35, "island:soil", 1)
	entity.set_position(player, 2.5, 2.5)
	return player
end

function arena.wait(seconds: number)
	test.step(math.round(seconds * 60))
end

-- Waits until a condition holds, and fails if it does not in time.
function arena.wait_for(seconds: number, what: string, condition: () -> any)
	for _ = 1, seconds * 4 do
		if condition() then
			return
		end
		arena.wait(0.25)
	end
	error(`waited {seconds} s in vain for {what}`, 2)
end

function arena.needs(id: number): Needs
	return entity.state(id, "island:needs")
end

function arena.health(id: number): number
	return entity.state(id, "core:health").health
end

function arena.set_needs(id: number, food: number, water: number)
	local needs = arena.needs(id)
	entity.send(id, "island:feed", { food = food - needs.food, water = water - needs.water })
end

-- An animal in the middle of a cell, full unless told otherwise.
function arena.spawn(species: string, x: number, y: number, food: number?, water: number?): number
	local id = entity.spawn(species, x + 0.5, y + 0.5)
	test.step(1)
	arena.set_needs(id, food or 100, water or 100)
	return id
end

-- Presses an action with the pointer on a cell, and waits until the hands are free again.
function arena.act(action: string, x: number?, y: number?)
	if x and y then
		test.point(x + 0.5, y + 0.5)
	end
	test.press(action)
	test.step(1)
	test.release(action)
	test.step(22)
end

-- Puts an item in the player's hand.
function arena.hold(player: number, held: string, count: number?)
	inventory.set(player, "bag", entity.state(player, "island:hotbar").slot, { item = held, count = count or 1 })
end

return arena
