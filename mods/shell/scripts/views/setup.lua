local draft = require("draft")
local form = require("form")
local model = require("model")
local obstacle_lines = require("obstacles")

local function games(): { any }
	local rows = {}
	for _, pack in model.packs do
		if pack.is_game and not draft.world and not model.launch.game then
			local chosen = pack.id == draft.game
			local color = if chosen then "#ffd166" else nil
			table.insert(
				rows,
				{ id = pack.id, name = pack.name, description = pack.description, chosen = chosen, color = color }
			)
		end
	end
	return rows
end

local function mods(): { any }
	local rows = {}
	for _, pack in model.packs do
		local fits = #pack.games == 0 or table.find(pack.games, draft.game :: string) or draft.is_on(pack.id)
		-- A library that comes with the engine is switched on by what needs it.
		local is_library = pack.origin == "bundled" and #pack.games == 0
		if fits and not pack.is_game and not is_library then
			table.insert(rows, {
				id = pack.id,
				name = pack.name,
				version = pack.version,
				description = pack.description,
				icon = pack.icon or "shell:textures/pack.png",
				box = if draft.is_on(pack.id) then "shell:textures/ticked.png" else "shell:textures/unticked.png",
				color = if #pack.obstacles > 0 then "#ff9a90" else nil,
				fixed = draft.is_fixed(pack.id),
			})
		end
	end
	return rows
end

local function options(): { any }
	local rows, last_pack = {}, nil
	for index, option in draft.review and draft.review.options or {} do
		local row: any = form.row(option.schema, option.value)
		row.option = option
		row.title = if option.schema.title ~= "" then option.schema.title else form.title(option.name)
		row.description = option.schema.description
		row.heading = option.pack ~= last_pack and model.pack_name(option.pack)
		rows[index], last_pack = row, option.pack
	end
	return rows
end

return function()
	local remarks = obstacle_lines(draft.review and draft.review.obstacles or {})
	local ready = #remarks == 0
	for _, change in draft.world and draft.changes(draft.world) or {} do
		change.style = "warning"
		table.insert(remarks, change)
	end
	local game = model.pack(draft.game or "")
	return {
		is_new = draft.world == nil,
		name = draft.name,
		unnamed = draft.default_name(),
		seed = draft.seed,
		games = games(),
		about = if game and not draft.world then game.description else "",
		mods = mods(),
		options = options(),
		remarks = remarks,
		ready = ready,
		start = if draft.world then "play" else "create",
	}
end
