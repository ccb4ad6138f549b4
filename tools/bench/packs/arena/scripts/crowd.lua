-- Spreads entities over shelves, and checks on them.
local WIDTH, SHELVES, MARGIN, RADIUS = 192, 96, 48, 8

-- The peers' generator (Park-Miller), so that both sides place their entities alike.
local function random(): number
	storage.seed = (storage.seed or 1) * 16807 % 2147483647
	return storage.seed % 1e4 / 1e4
end

local function everyone(): { number }
	return entity.near(WIDTH / 2, SHELVES, WIDTH)
end

events.on("arena:build_shelves", function()
	world.fill(0, 0, WIDTH - 1, 2 * SHELVES, "arena:stone")
	for shelf = 0, SHELVES - 1 do
		world.fill(1, 2 * shelf + 1, WIDTH - 2, 2 * shelf + 1, "air")
	end
end)

events.on("arena:populate", function(event: { type: string, count: number, width: number, shelves: number })
	for number = 1, event.count do
		local x = MARGIN + random() * event.width
		local shelf = math.floor(random() * event.shelves)
		local id = entity.spawn(event.type, x, 2 * shelf + 1.5)
		entity.set_velocity(id, number % 2 * 4 - 2, 0)
	end
end)

local marks: { [number]: number } = {}

events.on("arena:mark", function()
	for _, id in everyone() do
		marks[id] = entity.position(id)
	end
end)

events.on("arena:count_walking", function(event: { count: number })
	event.count = 0
	for id, mark in marks do
		local x, y = entity.position(id)
		if x ~= mark and math.abs(y % 2 - 1.4) < 0.01 then
			event.count += 1
		end
	end
end)

events.on("arena:total", function(event: { behaviour: string, field: string, sum: number })
	event.sum = 0
	for _, id in everyone() do
		event.sum += entity.state(id, event.behaviour)[event.field]
	end
end)

events.on("arena:check_near", function(event: { wrong: number })
	local all = everyone()
	event.wrong = 0
	for index = 1, #all, 50 do
		local x, y = entity.position(all[index])
		local within = 0
		for _, id in all do
			local other_x, other_y = entity.position(id)
			if (other_x - x) ^ 2 + (other_y - y) ^ 2 <= RADIUS ^ 2 then
				within += 1
			end
		end
		if within ~= #entity.near(x, y, RADIUS) then
			event.wrong += 1
		end
	end
end)

return {}
