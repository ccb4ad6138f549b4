local draft = require("draft")
local model = require("model")

local UNITS = { { "days", 86400 }, { "hours", 3600 }, { "minutes", 60 } } :: { { any } }

-- A translation's key and its number.
local function when(age: number): (string, number?)
	for _, unit in UNITS do
		if age >= 2 * unit[2] then
			return `{unit[1]}_ago`, age // unit[2]
		end
	end
	return "just_now", nil
end

return function()
	local rows = {}
	for index, world in model.shown_worlds() do
		local row: any = table.clone(world)
		row.game = model.pack_name(world.game)
		row.when, row.count = when(world.age)
		row.changed = not world.error and #draft.changes(world) > 0
		row.world = world
		rows[index] = row
	end
	return { worlds = rows }
end
