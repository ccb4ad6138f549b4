local chests = require("chests")

events.on("world_created", function()
	for _, chest in chests do
		world.set(chest.x, chest.y, "vault:chest")
		inventory.add(chest, { item = "vault:coin", count = 100 })
	end
	storage.porter = entity.spawn("vault:porter", chests[1].x + 2, 5)
	storage.seconds = 0
	timer.after(1, "vault:second")
end)

events.on("vault:second", function()
	storage.seconds += 1
	timer.after(1, "vault:second")
end)

events.on("vault:audit", function(event: { coins: number })
	event.coins = inventory.count(storage.porter, "vault:coin")
	for _, chest in chests do
		event.coins += inventory.count(chest, "vault:coin")
	end
end)
