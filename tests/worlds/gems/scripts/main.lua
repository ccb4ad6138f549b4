local GEODE, CHEST = { x = 1, y = 4 }, { x = 2, y = 4 }

-- What JSON, or a careless format, would change.
local function awkward(): { [any]: any }
	return {
		sparse = { [1] = "a", [3] = "c", [1e9] = "far" },
		mixed = { "first", ["1"] = "text", [1.5] = "half", [true] = false, [-1] = {} },
		empty = { {}, { {} } },
		binary = "\0\255\254 \195\169",
		numbers = { 0.1, 2 ^ 53, -2 ^ 63, 5e-324, math.huge },
	}
end

events.on("world_created", function()
	world.set(GEODE.x, GEODE.y, "gems:geode")
	world.set(CHEST.x, CHEST.y, "vault:chest")
	storage.beetle = entity.spawn("gems:beetle", 5.5, 4.25)
	storage.value = awkward()
	storage.created = (storage.created or 0) + 1
	world.send(GEODE.x, GEODE.y, "gems:remember", { value = awkward() })
	entity.send(storage.beetle, "gems:remember", { value = awkward() })
	inventory.add(CHEST, { item = "gems:gem", count = 3, data = awkward() })
	inventory.add(GEODE, "vault:coin")
	inventory.add(storage.beetle, "gems:gem")
	timer.after(20, "gems:ring", { value = awkward() })
end)

events.on("gems:ring", function(event: { value: any })
	storage.rung = event.value
end)

events.on("gems:awkward", function(event: { value: any })
	event.value = awkward()
end)
