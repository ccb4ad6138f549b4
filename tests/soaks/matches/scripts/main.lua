-- Records the longest time for which a unit under orders neither got a cell further nor struck a blow.
local orders = require("@skirmish/orders")

type Mark = { x: number, y: number, work: string, tick: number }

-- Changes with every shot and stroke. A builder that waits for resources keeps its beat, as the rules ask.
local function work_done(id: number): string
	local function stroke(behaviour: string): number?
		local state = entity.state(id, behaviour)
		local job: { stroke_at: number? }? = state and state.job
		return job and job.stroke_at
	end
	return `{entity.state(id, "skirmish:fights").loaded_at} {stroke("skirmish:gathers")} {stroke("skirmish:builds")}`
end

local function mark(id: number, last: Mark?): Mark
	local x, y = entity.position(id)
	local work = work_done(id)
	if last and last.work == work and (x - last.x) ^ 2 + (y - last.y) ^ 2 < 1 then
		return last
	end
	return { x = x, y = y, work = work, tick = world.tick() }
end

events.on("world_created", function()
	storage.marks, storage.stall = {}, { seconds = 0, what = "" }
end)

events.on("tick", function()
	if world.tick() % 30 ~= 0 then
		return
	end
	local marks = {}
	for _, id in entity.in_rect(0, 0, 512, 512, { type = "#skirmish:unit" }) do
		local order = orders.current(id)
		if order then
			local last = mark(id, storage.marks[id])
			local seconds = (world.tick() - last.tick) / 60
			if seconds > storage.stall.seconds then
				local what =
					`{entity.type(id)} {id} at {last.x // 1},{last.y // 1} in tick {world.tick()}: {order.kind}`
				storage.stall = { seconds = seconds, what = what }
			end
			marks[id] = last
		end
	end
	storage.marks = marks
end)
