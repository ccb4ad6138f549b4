events.on("world_created", function()
	entity.spawn("rambler:rambler", 0, 128)
end)

events.on("rambler:count_marks", function(event: { count: number })
	event.count = 0
	for x = 1000, 100000, 1000 do
		if world.get(x, 250, 0) == "sandbox:stone" then
			event.count += 1
		end
	end
end)
