-- The world that is being set up: its name, game, mods and options.
local model = require("model")
local screens = require("screens")

local draft = {
	-- Nil for a new one.
	world = nil :: model.World?,
	name = "",
	seed = "",
	game = nil :: string?,
	-- The packs that are switched on, as a set.
	chosen = {} :: { [string]: boolean },
	options = {} :: { [string]: { [string]: any } },
	-- The engine's verdict: the `packs` that would load, their `options` and any `obstacles`.
	review = nil :: any,
}

-- The game's name, and the first number that no world has with it.
function draft.default_name(): string
	local taken: { [string]: boolean } = {}
	for _, world in model.worlds do
		taken[world.name] = true
	end
	local game, number = model.pack_name(draft.game or ""), 1
	while taken[`{game} {number}`] do
		number += 1
	end
	return `{game} {number}`
end

type Plan = { file: string?, name: string?, seed: string?, packs: { string }?, options: any }

local function plan(): Plan
	local packs: { string } = if draft.game then { draft.game } else {}
	for id in sorted_pairs(draft.chosen) do
		table.insert(packs, id)
	end
	local name = if string.find(draft.name, "%S") then draft.name else draft.default_name()
	local file = draft.world and draft.world.file
	return { file = file, name = name, seed = draft.seed, packs = packs, options = draft.options }
end

local function begin(world: model.World?, game: string?, options: any)
	draft.world, draft.game, draft.chosen, draft.review = world, game, {}, nil
	draft.options = {}
	for pack, values in options or {} do
		draft.options[pack] = table.clone(values)
	end
	for _, id in model.launch.given do
		draft.chosen[id] = true
	end
	for id in if world then world.packs else {} do
		draft.chosen[id] = model.pack(id) and true
	end
end

function draft.ask_for_review()
	shell.review(plan())
end

function draft.choose_game(game: string?)
	begin(
		nil,
		game,
		if next(model.launch.options) then model.launch.options else model.settings.last_options[game or ""]
	)
	draft.ask_for_review()
end

function draft.of_new_world()
	local game = model.launch.game or (model.pack(model.settings.last_game) and model.settings.last_game)
	for _, pack in model.packs do
		game = game or (if pack.is_game then pack.id else nil)
	end
	draft.name, draft.seed = "", model.launch.seed or ""
	shell.refresh(true)
	draft.choose_game(game)
end

function draft.of_world(world: model.World)
	begin(world, world.game, world.options)
	draft.name = world.name
	shell.refresh(true)
	draft.ask_for_review()
end

local function needs(id: string, dependency: string, seen: { [string]: boolean }): boolean
	local pack = not seen[id] and model.pack(id)
	seen[id] = true
	for other in if pack then pack.depends else {} do
		if other == dependency or needs(other, dependency, seen) then
			return true
		end
	end
	return false
end

function draft.is_on(id: string): boolean
	return draft.chosen[id] or (draft.review ~= nil and table.find(draft.review.packs, id) ~= nil)
end

-- Whether the game or the command needs a pack, so that it cannot be switched off.
function draft.is_fixed(id: string): boolean
	for _, other in { draft.game or "", table.unpack(model.launch.given) } do
		if other == id or needs(other, id, {}) then
			return true
		end
	end
	return false
end

-- Switching a mod off also switches off those that need it.
function draft.switch(id: string)
	if not draft.is_on(id) then
		draft.chosen[id] = true
	else
		for other in draft.chosen do
			if other == id or needs(other, id, {}) then
				draft.chosen[other] = nil
			end
		end
	end
	draft.ask_for_review()
end

function draft.set_option(pack: string, name: string, value: any)
	draft.options[pack] = draft.options[pack] or {}
	draft.options[pack][name] = value
	draft.ask_for_review()
end

-- How a world's packs differ from when it was last played.
function draft.changes(world: model.World): { any }
	local changes = {}
	for id, version in sorted_pairs(world.packs) do
		local pack = model.pack(id)
		if not pack then
			table.insert(changes, { key = "pack_gone", pack = id, was = version })
		elseif pack.version ~= version then
			table.insert(changes, { key = "pack_updated", pack = pack.name, was = version, now = pack.version })
		end
	end
	for _, id in model.launch.given do
		if not world.packs[id] then
			table.insert(changes, { key = "pack_added", pack = model.pack_name(id) })
		end
	end
	return changes
end

function draft.start()
	if draft.game and not draft.world then
		local last_options = table.clone(model.settings.last_options)
		last_options[draft.game] = draft.options
		shell.change_settings({ last_game = draft.game, last_options = last_options })
	end
	shell.play(plan())
end

-- Opens a world at once, unless its packs have changed, which the player is shown first.
function draft.play(world: model.World)
	if #draft.changes(world) > 0 then
		draft.of_world(world)
		screens.push("setup")
	else
		begin(world, world.game, world.options)
		draft.start()
	end
end

return draft
