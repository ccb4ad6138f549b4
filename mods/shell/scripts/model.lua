-- What the engine has last told the shell.

export type Pack = {
	id: string,
	name: string,
	version: string,
	description: string,
	origin: "bundled" | "installed" | "given",
	is_game: boolean,
	icon: string?,
	depends: { [string]: string },
	-- The games that it depends on, directly or not.
	games: { string },
	obstacles: { Obstacle },
}

-- Why some packs cannot be played together.
export type Obstacle = { kind: string, pack: string, other: string?, wanted: string?, found: string?, detail: string? }

export type World = {
	file: string,
	name: string,
	game: string,
	packs: { [string]: string },
	options: { [string]: { [string]: any } },
	-- Seconds since it was last played.
	age: number,
	thumbnail: string?,
	error: string?,
}

local model = {
	-- From the command: its `game` and `given` packs, `seed`, `options`, `has_title` and `replaying`.
	launch = { given = {}, options = {} } :: any,
	packs = {} :: { Pack },
	-- The latest first.
	worlds = {} :: { World },
	library = {} :: any,
	settings = {} :: any,
	actions = {} :: { any },
	languages = {} :: { string },
	-- The action that the next key will be bound to.
	awaiting_key = nil :: string?,
	playing = false,
}

function model.pack(id: string?): Pack?
	for _, pack in model.packs do
		if pack.id == id then
			return pack
		end
	end
	return nil
end

function model.pack_name(id: string): string
	local pack = model.pack(id)
	return if pack then pack.name else id
end

-- The worlds of the game that the command named, or all of them in the launcher.
function model.shown_worlds(): { World }
	local worlds = {}
	for _, world in model.worlds do
		if world.error or model.launch.game == nil or world.game == model.launch.game then
			table.insert(worlds, world)
		end
	end
	return worlds
end

-- The world that Continue opens: the latest that has every pack that the command named.
function model.latest_world(): World?
	for _, world in model.shown_worlds() do
		local fits = not world.error
		for _, id in model.launch.given do
			fits = fits and world.packs[id] ~= nil
		end
		if fits then
			return world
		end
	end
	return nil
end

return model
