-- Brings in each species that has `island:settles`, once, when the world is made or the species' pack joins it.
local cells = require("@island/cells")
local plants = require("@island/plants")

local settlers = {}

type Put = (id: string, x: number, y: number) -> ()

local function plant(id: string, x: number, y: number)
	if plants.sow(id, x, y) then
		plants.set_stock(x, y, plants.FULL)
	end
end

local function release(id: string, x: number, y: number)
	local body = content.get("entity", id).body
	local swims = body ~= nil and body.moves_on == "liquid"
	if cells.is_wet(x, y) == swims and entity.fits(id, x + 0.5, y + 0.5) then
		entity.spawn(id, x + 0.5, y + 0.5)
	end
end

local function scatter(id: string, biomes: { [string]: number }, put: Put)
	local width, height = cells.size()
	for biome, share in sorted_pairs(biomes) do
		for _ = 1, math.round(width * height * share) do
			local x, y = math.random(0, width - 1), math.random(0, height - 1)
			if world.biome(x, y) == biome then
				put(id, x, y)
			end
		end
	end
end

local PUT_BY_KIND: { [string]: Put } = { block = plant, entity = release }

function settlers.bring_new()
	storage.settled = storage.settled or {}
	for kind, put in sorted_pairs(PUT_BY_KIND) do
		for _, id in content.list(kind) do
			local settles, key = content.get(kind, id).behaviours["island:settles"], `{kind} {id}`
			if settles and not storage.settled[key] then
				storage.settled[key] = true
				scatter(id, settles.biomes, put)
			end
		end
	end
end

return settlers
