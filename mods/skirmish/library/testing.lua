-- For tests, this pack's and a mod's: a bare field, and a player's hands.
local testing = {}

local GOLD, WOOD = "skirmish:gold", "skirmish:wood"

function testing.wait(seconds: number)
	test.step(math.round(seconds * 60))
end

-- Waits until a condition holds and gives the seconds that it took. It fails if that does not happen in time.
function testing.wait_for(seconds: number, what: string, condition: () -> any): number
	for tenth = 0, seconds * 10 do
		if condition() then
			return tenth / 10
		end
		test.step(6)
	end
	error(`waited {seconds} seconds in vain for {what}`, 2)
end

-- Puts something on a team, the player's by default, and lets it look round.
function testing.spawn(name: string, x: number, y: number, team: number?): number
	local id = require("@skirmish").spawn(team or 1, if name:find(":") then name else `skirmish:{name}`, x, y)
	test.step(1)
	return id
end

function testing.all(filter: any): { number }
	return entity.in_rect(0, 0, 512, 512, filter)
end

-- Leaves level grass, no computer, and headquarters at 10, 10 and 60, 60, which it gives.
function testing.clear(): (number, number)
	test.step(1)
	require("@skirmish").set_strength(2, nil)
	for _, id in testing.all({}) do
		entity.remove(id)
	end
	for z = 4, 2, -1 do
		world.fill(0, 0, 40, 40, "air", z)
	end
	world.fill(0, 0, 40, 40, "skirmish:grass", 1)
	local spawn = require("@skirmish").spawn
	local own, enemy = spawn(1, "skirmish:headquarters", 10, 10), spawn(2, "skirmish:headquarters", 60, 60)
	test.step(1)
	return own, enemy
end

-- The player's gold and wood.
function testing.stock(): { number }
	local stock = require("@skirmish").team(1).stock
	return { stock[GOLD], stock[WOOD] }
end

function testing.set_stock(gold: number, wood: number)
	local stock = testing.stock()
	require("@skirmish").earn(1, { [GOLD] = gold - stock[1], [WOOD] = wood - stock[2] })
end

function testing.health(id: number): number
	return entity.state(id, "core:health").health
end

function testing.distance(id: number, x: number, y: number): number
	local at_x, at_y = entity.position(id)
	return math.sqrt((at_x - x) ^ 2 + (at_y - y) ^ 2)
end

function testing.tap(action: string)
	test.press(`skirmish:{action}`)
	test.step(1)
	test.release(`skirmish:{action}`)
	test.step(1)
end

function testing.holding(action: string, body: () -> ())
	test.press(`skirmish:{action}`)
	body()
	test.release(`skirmish:{action}`)
	test.step(1)
end

function testing.click(x: number, y: number)
	test.point(x, y)
	testing.tap("select")
end

function testing.right_click(x: number, y: number)
	test.point(x, y)
	testing.tap("order")
end

function testing.drag(x1: number, y1: number, x2: number, y2: number)
	test.point(x1, y1)
	testing.holding("select", function()
		test.step(1)
		test.point(x2, y2)
	end)
end

function testing.select(id: number)
	testing.click(entity.position(id))
end

-- Clicks a button of the panel, once that shows the selection.
function testing.press(element: string, index: number)
	test.step(10)
	test.click("skirmish:hud", element, { index = index })
	test.step(1)
end

return testing
