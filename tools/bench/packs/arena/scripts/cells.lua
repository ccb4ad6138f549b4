-- Reads and writes cells in bulk.
local LAST, CHUNK = 1023, 32

type Request = { block: string, count: number }

events.on("arena:get", function(event: Request)
	local block, count = event.block, 0
	for y = 0, 499 do
		for x = 0, 1999 do
			if world.get(x % 1000, y) == block then
				count += 1
			end
		end
	end
	event.count = count
end)

events.on("arena:set", function(event: Request)
	local block = event.block
	for y = 0, 199 do
		for x = 0, 999 do
			world.set(x, y, block)
		end
	end
end)

events.on("arena:fill", function(event: Request)
	world.fill(0, 0, LAST, LAST, event.block)
end)

-- Light is worked out when it is asked for, a whole chunk at a time, so this asks in every chunk.
events.on("arena:fill_relit", function(event: Request)
	world.fill(0, 0, LAST, LAST, event.block)
	event.count = 0
	for y = CHUNK / 2, LAST, CHUNK do
		for x = CHUNK / 2, LAST, CHUNK do
			if world.light(x, y) > 0 then
				event.count += 1
			end
		end
	end
end)

return {}
