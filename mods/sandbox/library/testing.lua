-- For tests of this game and of its mods: a stage in the sky, and a player to direct on it.
local sandbox = require("@sandbox")

local testing = {}

-- The y of the stage's surface. Its floor runs from x = -20 to 20, and is walled.
testing.Y = 200

-- Builds the stage, stands the player at x = 0.5, and gives their id. Nothing spawns of its own accord.
function testing.stage(): number
	local y = testing.Y
	world.fill(-21, y - 3, 21, y + 3, "sandbox:stone")
	world.fill(-20, y, 20, y + 3, "air")
	events.on("sandbox:spawn", function(event)
		event.cancelled = true
	end)
	testing.stand(0.5, y)
	return sandbox.player()
end

function testing.stand(x: number, y: number)
	local _, height = entity.size(sandbox.player())
	entity.set_position(sandbox.player(), x, y + height / 2)
	entity.set_velocity(sandbox.player(), 0, 0)
	test.step(3)
end

function testing.feet(): (number, number)
	local x, y = entity.position(sandbox.player())
	local _, height = entity.size(sandbox.player())
	return x, y - height / 2
end

-- Holds an action for some ticks, or for one, and then lets go.
function testing.hold(action: string, ticks: number?)
	test.press(action)
	test.step(ticks or 1)
	test.release(action)
	test.step()
end

-- Steps until `done()` holds, and gives how many ticks that took. It fails after `most`.
function testing.wait(most: number, done: () -> any): number
	for ticks = 0, most do
		if done() then
			return ticks
		end
		test.step()
	end
	error(`it did not happen within {most} ticks`, 2)
end

-- Puts a stack, or nothing, in the hand.
function testing.wield(item: string?, count: number?)
	local _, slot = sandbox.held()
	inventory.set(sandbox.player(), "main", slot, if item then { item = item, count = count or 1 } else nil)
end

function testing.count(item: string): number
	return inventory.count(sandbox.player(), item, "main")
end

function testing.health(id: number?): number
	return entity.state(id or sandbox.player(), "core:health").health
end

-- Digs a cell until its block has gone, and gives how many ticks that took.
function testing.dig(x: number, y: number, z: number?): number
	local block = world.get(x, y, z)
	test.point(x + 0.5, y + 0.5)
	test.press("sandbox:attack")
	local ticks = testing.wait(3000, function()
		return world.get(x, y, z) ~= block
	end)
	test.release("sandbox:attack")
	test.step(6)
	return ticks
end

-- Clicks a cell with the right button, and waits until the hands are free.
function testing.use(x: number, y: number)
	test.point(x + 0.5, y + 0.5)
	testing.hold("sandbox:use")
	test.step(10)
end

-- Clicks an element of a menu, and lets the game answer.
function testing.click(menu: string, element: string, options: any)
	test.click(menu, element, options)
	test.step()
end

-- Makes a recipe on the open crafting panel.
function testing.craft(recipe: string, times: number?)
	for index, entry in ui.data("sandbox:crafting").recipes do
		if entry.id == recipe then
			testing.click("sandbox:crafting", "recipe", { index = index })
			for _ = 1, times or 1 do
				testing.click("sandbox:crafting", "craft")
			end
			return
		end
	end
	error(`the crafting panel does not list {recipe}`, 2)
end

-- How many of an item lie within 30 cells of the player.
function testing.lying(item: string): number
	local count = 0
	local x, y = testing.feet()
	for _, id in entity.find(x, y, 30, { type = "sandbox:pickup" }) do
		count += inventory.count(id, item)
	end
	return count
end

return testing
