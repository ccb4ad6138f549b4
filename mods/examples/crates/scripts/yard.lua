-- The rules. The map is a row of yards of equal width, each with a `Start`, crates and as many plates.
local yard = {}

type Cell = { x: number, y: number }
-- Where the porter stood before a step, and the crate that the step pushed, if any.
type Move = { from: Cell, crate: number?, crate_from: Cell }

local WIDTH = 24

local function count_yards(): number
	return (world.size() :: number) // WIDTH
end

local function find(kind: string): { number }
	local _, height = world.size()
	return entity.in_rect((storage.yard - 1) * WIDTH, 0, storage.yard * WIDTH, height :: number, { type = kind })
end

local function cell_of(id: number): Cell
	return entity.state(id, "crates:slides")
end

local function move(id: number, to: Cell, at_once: boolean)
	entity.send(id, "crates:move", { x = to.x, y = to.y, at_once = at_once })
end

local function crate_at(at: Cell): number?
	for _, crate in find("crates:crate") do
		local cell = cell_of(crate)
		if cell.x == at.x and cell.y == at.y then
			return crate
		end
	end
	return nil
end

local function status(): any
	local crates, placed = find("crates:crate"), 0
	for _, crate in crates do
		local cell = cell_of(crate)
		placed += if world.ground(cell.x, cell.y) == "crates:plate" then 1 else 0
	end
	return {
		yard = storage.yard,
		yards = count_yards(),
		crates = #crates,
		placed = placed,
		solved = placed == #crates,
		moves = #storage.moves[storage.yard],
		next = if storage.yard < count_yards() then "Next yard" else "Play again",
	}
end

function yard.show()
	local _, height = world.size()
	local data = status()
	camera.look_at((storage.yard - 0.5) * WIDTH, (height :: number) / 2)
	ui.open("crates:hud", data)
	if data.solved then
		ui.open("crates:solved", data)
	else
		ui.close("crates:solved")
	end
end

function yard.step(dx: number, dy: number)
	local from = cell_of(storage.porter)
	local to, beyond = { x = from.x + dx, y = from.y + dy }, { x = from.x + 2 * dx, y = from.y + 2 * dy }
	local crate = crate_at(to)
	local is_stuck = crate ~= nil and (world.is_solid(beyond.x, beyond.y) or crate_at(beyond) ~= nil)
	if is_stuck or world.is_solid(to.x, to.y) or status().solved then
		return
	end
	table.insert(storage.moves[storage.yard], { from = from, crate = crate, crate_from = to })
	move(storage.porter, to, false)
	if crate then
		move(crate, beyond, false)
	end
	if status().solved then
		sound.play("crates:solved")
		particles.burst(beyond.x + 0.5, beyond.y + 0.5, { color = "#ffd166", count = 60, speed = 7, gravity = 4 })
	end
	yard.show()
end

local function take_back(count: number)
	local moves: { Move } = storage.moves[storage.yard]
	for _ = 1, math.min(count, #moves) do
		local last = table.remove(moves) :: Move
		move(storage.porter, last.from, true)
		if last.crate then
			move(last.crate, last.crate_from, true)
		end
	end
end

function yard.undo()
	take_back(1)
	yard.show()
end

function yard.restart()
	take_back(math.huge)
	yard.show()
end

-- Goes on to the next yard, or from the last to the first, and puts back its crates if it was played before.
function yard.next()
	storage.yard = storage.yard % count_yards() + 1
	storage.moves[storage.yard] = storage.moves[storage.yard] or {}
	local x, y = entity.position(find("crates:start")[1])
	move(storage.porter, { x = math.floor(x), y = math.floor(y) }, true)
	yard.restart()
end

return yard
