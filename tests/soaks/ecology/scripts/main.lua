local plants = require("@island/plants")

local function animals(match: string): { number }
	local width, height = world.size()
	return entity.in_rect(0, 0, width, height, { type = match })
end

local function sample(): { [string]: number }
	local width, height = world.size()
	local grass, stock = world.find_blocks(0, 0, width, height, "island:grass"), 0
	for _, cell in grass do
		stock += plants.stock(cell.x, cell.y)
	end
	return {
		herbivores = #animals("#island:herbivore"),
		predators = #animals("#island:predator"),
		plants = world.count_blocks(0, 0, width, height, "#island:plant"),
		grass = #grass,
		stock = stock,
	}
end

events.on("ecology:minute", function()
	table.insert(storage.log.minutes, sample())
	timer.after(60, "ecology:minute", {})
end)

events.on("ecology:arrived", function()
	if storage.log then
		storage.log.arrivals += 1
	end
end)

events.on("island:born", function(birth: { entity: number, parent: number })
	if storage.log and entity.type(birth.parent) == entity.type(birth.entity) then
		storage.log.births += 1
	end
end)

events.on("core:died", function(death: { entity: number, kind: string })
	if storage.log then
		local cause = `{entity.type(death.entity)} {death.kind}`
		storage.log.deaths[cause] = (storage.log.deaths[cause] or 0) + 1
	end
end)

-- Call it once the first animals are there. The record grows in `storage.log`.
local function watch(with_predators: boolean)
	if not with_predators then
		for _, predator in animals("#island:predator") do
			entity.remove(predator)
		end
	end
	storage.log = { minutes = {}, arrivals = 0, births = 0, deaths = {} }
	timer.after(60, "ecology:minute", {})
end

return { watch = watch }
