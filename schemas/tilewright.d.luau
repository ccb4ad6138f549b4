-- Generated from the engine's declarations.

declare camera: {
	--- Keeps an entity in the middle of the screen, trailing it by about `smoothing` seconds.
	follow: (id: number, smoothing: number?) -> (),
	--- Jumps to a point and stays there.
	look_at: (x: number, y: number) -> (),
	--- Stops following, and slides by so many cells over the next tick. It stops at the world's edges.
	move: (dx: number, dy: number) -> (),
	--- Slides at `speed` cells a second while the pointer is at an edge of the window. 0 turns that off.
	scroll_at_edges: (speed: number) -> (),
	--- Lets it see so many cells past the world's edges, so that nothing stays hidden under a menu.
	set_margin: (cells: number) -> (),
	--- Sets how many pixels a pixel of art takes in a window 720 high. It starts at 2.
	set_zoom: (zoom: number) -> (),
	--- Zooms in by some notches, or out if `notches` is negative.
	step_zoom: (notches: number) -> (),
	--- Limits the zoom, for players and scripts alike. The limits start at 0.5 and 8, and can reach 0.25 and 16.
	set_zoom_limits: (widest: number, closest: number) -> (),
	--- Shakes the screen by up to `cells`, dying away over `seconds`.
	shake: (cells: number, seconds: number) -> (),
	--- Shows only what a team knows: what it has not explored is black, and what it does not see now is dim and hides
	--- other teams' entities. Nil shows everything.
	set_team: (team: number?) -> (),
}

declare content: {
	--- A final definition, read-only and with its defaults filled in, or nil if there is none of that id. A block,
	--- entity or item that a missing pack left in the world has an inert one, with `placeholder = true`.
	get: (kind: string, id: string) -> any,
	--- The ids of a kind's definitions, sorted. With a tag, only of those that carry it.
	list: (kind: string, tag: string?) -> { string },
	--- The names of all kinds, built in and declared, sorted.
	kinds: () -> { string },
	--- Whether there is a definition of that id and it carries a tag.
	has_tag: (kind: string, id: string, tag: string) -> boolean,
	--- The value that an option has in this world, by its name in this pack or as `pack:name`. Options are chosen
	--- after the packs have loaded, so `scripts/data.lua` sees only their defaults.
	option: (name: string) -> any,
	--- In `scripts/data.lua`: adds a definition, as if it were a file of this pack called `name`.
	define: (kind: string, name: string, definition: {}) -> (),
	--- In `scripts/data.lua`: adds a patch, as if it were a file in this pack's `patches/`.
	patch: (patch: {}) -> (),
}

declare entity: {
	--- Adds an entity and gives its id. It gets `init` once the running handler returns.
	spawn: (type: string, x: number, y: number) -> number,
	--- Takes an entity out of the world at once. It gets `remove` once the running handler returns.
	remove: (id: number) -> (),
	--- Whether an entity is in the world, loaded or not. It is false for nil.
	exists: (id: number?) -> boolean,
	--- The id of its type.
	type: (id: number) -> string,
	--- The x and y of its centre.
	position: (id: number) -> (number, number),
	--- Moves it at once, through whatever is in the way.
	set_position: (id: number, x: number, y: number) -> (),
	--- Its speed to the right and upwards.
	velocity: (id: number) -> (number, number),
	--- Sets its speed to the right and upwards.
	set_velocity: (id: number, vx: number, vy: number) -> (),
	--- Whether its last move ended on the ground.
	on_ground: (id: number) -> boolean,
	--- The entities whose centre is within a radius of a point, nearest first.
	near: (x: number, y: number, radius: number) -> { number },
	--- Sends a message to its behaviours at once, and gives the event as they left it.
	send: (id: number, name: string, event: {}?) -> any,
	--- A copy of the state that it has for a behaviour, or nil if it does not have that behaviour.
	state: (id: number, behaviour: string) -> any,
	--- Its team, from 1 to 255, or 0 for none.
	team: (id: number) -> number,
	--- Puts it on a team, which from the next tick sees what is within its `sight`.
	set_team: (id: number, team: number) -> (),
	--- As `near`, for those that pass a filter: `type` is an id or a `#tag`, `enemy_of` means on any team but that one,
	--- `seen_by` is a team that must see it, and `except` is an entity to leave out.
	find: (x: number, y: number, radius: number, filter: { type: string?, team: number?, enemy_of: number?, seen_by: number?, except: number? }?) -> { number },
	--- The first that `find` would list and its distance, or nil.
	nearest: (x: number, y: number, radius: number, filter: { type: string?, team: number?, enemy_of: number?, seen_by: number?, except: number? }?) -> (number?, number?),
	--- The entities that pass a filter, as for `find`, and whose box or centre meets the rectangle between two
	--- points, by id.
	in_rect: (x1: number, y1: number, x2: number, y2: number, filter: { type: string?, team: number?, enemy_of: number?, seen_by: number?, except: number? }?) -> { number },
	--- The width and height of its box, which are 0 if it has no body.
	size: (id: number) -> (number, number),
	--- The shortest distance between two entities' boxes. It is 0 when they touch or overlap.
	gap: (id: number, other: number) -> number,
	--- Whether an entity of a type would be clear of solid cells with its centre at a point.
	fits: (type: string, x: number, y: number) -> boolean,
	--- What it is in: the liquid or nil, the share of its height that is under that (0 to 1), and whether its box
	--- touches a climbable block.
	medium: (id: number) -> (string?, number, boolean),
	--- Changes how it moves; what is left out stays as it is. From the side, `gravity` multiplies its gravity, `drop`
	--- lets it fall through platforms, and `climb` has it hold on to climbable blocks. In a crowd, one that is
	--- `anchored` does not make way.
	set_motion: (id: number, changes: { gravity: number?, drop: boolean?, climb: boolean?, anchored: boolean? }) -> (),
	--- What `set_motion` has set.
	motion: (id: number) -> { gravity: number, drop: boolean, climb: boolean, anchored: boolean },
	--- Has it find its own way to a point, at `speed` (3 by default), in place of any earlier order. It gets `arrived`
	--- once its centre is `within` that distance, or else `failed`. With `closest`, it first goes as near as it can
	--- to a goal that is out of reach. Orders given in one tick for one goal share a search.
	go_to: (id: number, x: number, y: number, options: { speed: number?, within: number?, closest: boolean?, range: number?, moves_on: string?, climb: number?, drop: number?, leap: number?, ladders: boolean? }?) -> (),
	--- As `go_to`, for another entity, wherever that goes. `within` is the gap between their boxes.
	go_to_entity: (id: number, target: number, options: { speed: number?, within: number?, closest: boolean?, range: number?, moves_on: string?, climb: number?, drop: number?, leap: number?, ladders: boolean? }?) -> (),
	--- Ends its order, if it has one, and halts it. No message is sent.
	stop: (id: number) -> (),
	--- The x and y that its order takes it to, or nil if it has none.
	destination: (id: number) -> (number?, number?),
	--- Plays one of its sprite's animations, unless that is already playing and `restart` is not true. Nil, or a name
	--- that the sprite lacks, means `idle`, or from above `walk` while it moves.
	animate: (id: number, animation: string?, restart: boolean?) -> (),
	--- Changes the given parts of how it is drawn, and keeps the rest. `false` puts a part back as its type has it.
	--- Angles are in radians, anticlockwise from the right. Its look is saved with it.
	set_look: (id: number, changes: { flip: boolean?, hidden: boolean?, sprite: (string | false)?, item: (string | false)?, frame: (number | false)?, rotation: (number | false)?, facing: (number | false)?, scale: (number | false)?, offset: ({ [any]: number } | false)?, layer: (number | false)?, tint: (string | false)?, flash: (string | false)?, team_color: (string | false)?, light: (number | false)?, light_color: (string | false)? }) -> (),
	--- A copy of what `set_look` and `animate` have set.
	look: (id: number) -> { [string]: any },
	--- The entities whose box or picture is at a point, such as the pointer: the one drawn in front first.
	pick: (x: number, y: number) -> { number },
}

declare events: {
	--- Calls `handler(event)` whenever an event of that name is emitted, until the next reload. Handlers run by
	--- `order`, lowest first and 0 by default, then in the packs' load order.
	on: (name: string, handler: (...any) -> ...any, order: number?) -> (),
	--- Runs the handlers of an event at once, and gives the event as they left it.
	emit: (name: string, event: {}?) -> any,
}

declare input: {
	--- Whether a key of an action is down.
	held: (action: string) -> boolean,
	--- The x and y of the point of the world under the pointer.
	pointer: () -> (number, number),
}

declare inventory: {
	--- The names of a holder's inventories. Most blocks and entities have none.
	names: (holder: number | {}) -> { string },
	--- How many slots an inventory has.
	size: (holder: number | {}, name: string) -> number,
	--- A copy of the stack in a slot, or nil.
	get: (holder: number | {}, name: string, slot: number) -> { item: string, count: number, data: any }?,
	--- Replaces the stack in a slot, or with none empties it. False if the stack is too large or not accepted there.
	set: (holder: number | {}, name: string, slot: number, stack: (string | { read item: string, read count: number?, data: any })?) -> boolean,
	--- A copy of every stack in an inventory, or in all of them, each with its `inventory` and `slot`.
	list: (holder: number | {}, name: string?) -> { { item: string, count: number, data: any, inventory: string, slot: number } },
	--- One entry for each slot of an inventory, for a menu's list. An empty slot has only `inventory` and `slot`.
	slots: (holder: number | {}, name: string) -> { { item: string?, count: number?, data: any, inventory: string, slot: number } },
	--- How many items `take` could reach: all of them, or those of an id or a `#tag`.
	count: (holder: number | {}, item: string?, name: string?) -> number,
	--- How many more items like those of a stack would fit.
	room: (holder: number | {}, stack: string | { read item: string, read count: number?, data: any }, name: string?) -> number,
	--- Adds all of a stack, topping up equal stacks first. False, with nothing added, if it does not fit.
	add: (holder: number | {}, stack: string | { read item: string, read count: number?, data: any }, name: string?) -> boolean,
	--- Takes exactly what is wanted and gives the stacks taken, or takes nothing and gives nil. `item` may be a `#tag`,
	--- and without `data` any will do.
	take: (holder: number | {}, wanted: string | { read item: string?, read count: number?, data: any }, name: string?) -> { { item: string, count: number, data: any } }?,
	--- Moves as many items as fit, and gives how many. `item` and `data` choose which, `count` is the most to move, and
	--- with `exact` all of them go or none. `from` and `to` name inventories. The holders may be the same.
	move: (from: number | {}, to: number | {}, options: { item: string?, data: any, count: number?, exact: boolean?, from: string?, to: string?, from_slot: number?, to_slot: number? }?) -> number,
	--- Trades the stacks of two slots. False, with nothing changed, if either slot refuses the other's.
	swap: (holder: number | {}, name: string, slot: number, other: number | {}, other_name: string, other_slot: number) -> boolean,
	--- Takes all of the list `take` and adds all of the list `give`. False, with nothing changed, if anything is
	--- lacking or does not fit. `from` and `to` name inventories, and `dry_run` only asks.
	exchange: (holder: number | {}, exchange: { take: {}?, give: {}?, from: string?, to: string?, dry_run: boolean? }) -> boolean,
}

declare item: {
	--- Sends a message to the behaviours of an item at once, and gives the event as they left it.
	send: (item: string, name: string, event: {}?) -> any,
}

declare overlay: {
	--- Shows an overlay, in place of any other of that name. `{ pointer = true, cell = true }` frames the cell under
	--- the pointer, and `{ entity = id, y = 1, value = 0.5 }` is a bar that follows an entity.
	set: (name: string, overlay: { shape: string?, x: number?, y: number?, entity: number?, pointer: boolean?, cell: boolean?, reach: number?, to: { x: number?, y: number?, entity: number?, pointer: boolean? }?, width: number?, height: number?, thickness: number?, color: string?, team_color: string?, background: string?, value: number?, text: string?, sprite: string?, item: string?, frame: number?, animation: string?, rotation: number?, pivot: { number }?, flip: boolean?, flips_with_entity: boolean?, lit: boolean?, under: boolean?, seconds: number?, rise: number?, order: number? }) -> (),
	--- Takes an overlay away, if it is there.
	remove: (name: string) -> (),
	--- Takes away all of this pack's overlays, or those whose names begin with `prefix`.
	clear: (prefix: string?) -> (),
}

declare particles: {
	--- Throws a handful from a point. `{ item = block }` gives chips in a block's own colours.
	burst: (x: number, y: number, options: { count: number?, color: string?, sprite: string?, item: string?, radius: number?, speed: number?, vx: number?, vy: number?, gravity: number?, seconds: number?, size: number?, glow: boolean?, collide: boolean? }?) -> (),
}

declare sound: {
	--- Plays a sound once.
	play: (sound: string, x: number?, y: number?, options: { volume: number?, pitch: number? }?) -> (),
	--- Repeats a sound until `stop`. Calling it again with the same name moves or changes it without a break.
	loop: (name: string, sound: string, x: number?, y: number?, options: { volume: number?, pitch: number? }?) -> (),
	--- Fades out one of this pack's loops, if it is playing.
	stop: (name: string) -> (),
}

declare shell: {
	--- Lists packs and worlds again, for `shell:library`. With `check`, each pack is then loaded to find its errors.
	refresh: (check: boolean) -> (),
	--- Asks what a world would load, what options it would have and what is in its way, for `shell:reviewed`.
	review: (plan: { file: string?, name: string?, seed: string?, packs: { string }?, options: any? }) -> (),
	--- Creates or continues a world. `shell:world` or `shell:failed` follows.
	play: (plan: { file: string?, name: string?, seed: string?, packs: { string }?, options: any? }) -> (),
	--- Saves and closes the world. If it cannot be saved, it stays open and `shell:unsaved` follows.
	leave: () -> (),
	--- As `leave`, and then closes the window.
	quit: () -> (),
	--- Goes on with `leave` or `quit` without saving.
	abandon: () -> (),
	--- Stops or restarts the world's time.
	pause: (paused: boolean) -> (),
	--- Shows or hides the game's own title menu.
	show_title: (shown: boolean) -> (),
	--- Changes the name that a world shows.
	rename_world: (file: string, name: string) -> (),
	--- Makes a new world from another's last save.
	copy_world: (file: string, name: string) -> (),
	--- Deletes a world and its backups.
	delete_world: (file: string) -> (),
	--- Moves an installed pack out of the folder of mods.
	remove_pack: (id: string) -> (),
	--- Replaces some of the settings, for `shell:settings`.
	change_settings: (changes: {}) -> (),
	--- Binds the next key that is pressed to an action.
	rebind: (action: string, keep_others: boolean) -> (),
	--- Gives an action its default keys.
	reset_keys: (action: string) -> (),
	--- Zooms the world in, or out if `notches` is negative.
	zoom: (notches: number) -> (),
	--- Runs a line of Lua in the world, for `shell:console`.
	console: (line: string) -> (),
	--- Starts or stops `shell:inspected` and `shell:profiled`.
	watch: (inspect: boolean, profile: boolean) -> (),
	--- Whether untouched chunks are generated again, now and after each reload, until the world is closed.
	regenerate: (on: boolean) -> (),
	--- Writes a bug report of the world that is open.
	report: () -> (),
}

declare terrain: {
	--- The block that has been put in a cell of this chunk so far. Outside the chunk it is `"air"`.
	get: (x: number, y: number, z: number?) -> string,
	--- Puts a block in a cell.
	set: (x: number, y: number, block: string, z: number?) -> (),
	--- Puts a block in every cell between two corners, both included.
	fill: (x1: number, y1: number, x2: number, y2: number, block: string, z: number?) -> (),
	--- Writes the whole chunk from a list of 1024 blocks, row by row from the bottom left. `false` or nil leaves a
	--- cell alone.
	write: (blocks: {}, z: number?) -> (),
	--- Puts a block in each cell where a noise is at least `above`. With `replaces`, only in place of that block.
	fill_noise: (name: string, scale: number, above: number, block: string, replaces: string?, z: number?) -> (),
	--- Smooth noise from -1 to 1, which depends only on the world's seed, its name and the point. `scale`, 32 by
	--- default, is about the distance between peaks, and each further octave, up to 8, adds finer detail.
	noise: (name: string, x: number, y: number, scale: number?, octaves: number?) -> number,
	--- The same noise for all 1024 cells of the chunk, in the order of `write`.
	noise_map: (name: string, scale: number?, octaves: number?) -> { number },
	--- A number from 0 up to 1 that depends only on the world's seed, a name and a cell, so that neighbouring chunks
	--- agree on it. `math.random` is each chunk's own.
	random: (name: string, x: number, y: number) -> number,
	--- Draws the part of a structure that falls in this chunk, with its origin at a cell.
	place: (structure: string, x: number, y: number) -> (),
	--- Has the chunk start with an entity whose centre is at a point.
	spawn: (type: string, x: number, y: number) -> (),
	--- Sets what `world.biome` answers between two corners.
	set_biome: (x1: number, y1: number, x2: number, y2: number, biome: string) -> (),
}

declare test: {
	--- Declares a test. Each runs in a fresh world of seed 0, and fails on any error, a pack's included.
	case: (name: string, body: (...any) -> ...any) -> (),
	--- Runs the game for some ticks, or for one.
	step: (ticks: number?) -> (),
	--- Raises an error that shows where two values differ, if they do. Tables are compared by what they hold.
	equal: (actual: any, expected: any) -> (),
	--- Raises an error unless two numbers are within `tolerance`, or a millionth, of each other.
	near: (actual: number, expected: number, tolerance: number?) -> (),
	--- Holds down an action.
	press: (action: string) -> (),
	--- Lets go of an action.
	release: (action: string) -> (),
	--- Moves the pointer to a point of the world.
	point: (x: number, y: number) -> (),
	--- Clicks the element of an open menu that has this id. `index` picks one of a list's, from 1. On a minimap,
	--- `x` and `y` are the point of the world.
	click: (menu: string, element: string, options: { index: number?, button: string?, shift: boolean?, ctrl: boolean?, x: number?, y: number? }?) -> (),
	--- Presses a button on an element, and releases it on `to_element` of `to_menu`, which are the same unless given.
	drag: (menu: string, element: string, options: { index: number?, to_menu: string?, to_element: string?, to_index: number?, button: string?, shift: boolean?, ctrl: boolean? }) -> (),
	--- Clicks beside a modal menu, with the right button if `right`.
	click_outside: (menu: string, right: boolean?) -> (),
	--- Replaces the text of an input, and then presses Enter if `submit`.
	type: (menu: string, element: string, text: string, submit: boolean?) -> (),
	--- What an element of an open menu says. A slot says its count and item, as in `3 ruby:ore`.
	text: (menu: string, element: string, index: number?) -> string,
	--- Saves the world and goes on from the save, as a player who quits and comes back.
	reload: () -> (),
	--- A hash of all the state: terrain, entities, inventories, timers, storage and random streams.
	hash: () -> string,
	--- A copy of a pack's `storage`.
	storage: (pack: string) -> any,
	--- The faults that packs have raised since the last call, which then no longer fail the test or the run.
	faults: () -> { { code: string, message: string, pack: string?, file: string?, line: number? } },
	--- What the camera looked at on the last tick, and its settings.
	camera: () -> { x: number?, y: number?, entity: number?, zoom: number, shake: number, team: number? },
	--- The overlays that are set, each under `pack:name`.
	overlays: () -> { [string]: { [string]: any } },
	--- How many particles are in flight.
	particles: () -> number,
	--- The last 64 sounds played since the last call, and then the loops that are playing, each under `pack:name`.
	sounds: () -> ({ { [string]: any } }, { [string]: { [string]: any } }),
}

declare timer: {
	--- Emits an event after some seconds, and no sooner than the next tick. With `to` (an entity's id, a cell
	--- `{ x =, y = }` or a behaviour's `self`), it is sent to that entity, or to whichever block is there by then.
	after: (seconds: number, name: string, event: {}?, to: (number | {})?) -> (),
}

declare ui: {
	--- Shows a menu, whose behaviours get `opened`. One that is already open takes the new data.
	open: (menu: string, data: {}?) -> (),
	--- Replaces the given fields of a menu's data and keeps the rest. It does nothing if the menu is closed.
	set: (menu: string, data: {}) -> (),
	--- Takes a menu away, if it is open. Its behaviours get `closed`.
	close: (menu: string) -> (),
	--- Whether a menu is open.
	is_open: (menu: string) -> boolean,
	--- A copy of a menu's data, or nil if it is closed.
	data: (menu: string) -> any,
}

declare world: {
	--- The id of the block in a cell. It is `"air"` if the cell is empty or outside the world.
	get: (x: number, y: number, z: number?) -> string,
	--- Replaces the block in a cell. If it differs, the old one gets `remove`, the new one `init` and `place`, and
	--- those around it `neighbour`.
	set: (x: number, y: number, block: string, z: number?) -> (),
	--- As `set`, but the cell keeps its variant, state and inventories, and nothing is sent.
	swap: (x: number, y: number, block: string, z: number?) -> (),
	--- Sets every cell between two corners, both included.
	fill: (x1: number, y1: number, x2: number, y2: number, block: string, z: number?) -> (),
	--- A block's variant, from 0 to 255: its growth stage, or how many sixteenths of a liquid's cell are empty.
	variant: (x: number, y: number, z: number?) -> number,
	--- Changes a block's variant and nothing else.
	set_variant: (x: number, y: number, variant: number, z: number?) -> (),
	--- Whether bodies cannot enter a cell. The wall around the world is solid. From above, only cover counts.
	is_solid: (x: number, y: number) -> boolean,
	--- From above, how many blocks of ground a cell has. From the side, the y of the first top of a solid block or a
	--- platform at or below the cell, or 0.
	height: (x: number, y: number) -> number,
	--- How bright a cell is now, from 0 to 15.
	light: (x: number, y: number) -> number,
	--- The id of the biome at a cell, or nil if the generator has none.
	biome: (x: number, y: number) -> string?,
	--- Places a structure, with its entities, so that its origin is at a cell. `mirrored` flips it left to right.
	place: (structure: string, x: number, y: number, mirrored: boolean?) -> (),
	--- Sends a message to the behaviours of a block at once, and gives the event as they left it.
	send: (x: number, y: number, name: string, event: {}?, z: number?) -> any,
	--- A copy of the state that a block has for a behaviour, or nil if it does not have that behaviour.
	state: (x: number, y: number, behaviour: string, z: number?) -> any,
	--- Keeps the cells between two corners active from the next tick on, in place of this pack's earlier area of that
	--- name. With only the name, it lets go. Areas are saved with the world.
	keep_active: (name: string, x1: number?, y1: number?, x2: number?, y2: number?) -> (),
	--- Whether a cell ticks.
	is_active: (x: number, y: number) -> boolean,
	--- Whether a cell is inside the world's walls.
	contains: (x: number, y: number) -> boolean,
	--- The width and height of the world, where nil is endless.
	size: () -> (number?, number?),
	--- How many ticks the world has run. There are 60 in a second.
	tick: () -> number,
	--- The time of day, from 0 to 24.
	hour: () -> number,
	--- Moves the time of day. The count of ticks stays as it is.
	set_hour: (hour: number) -> (),
	--- From above: the top block of a cell's ground, whatever stands on it.
	ground: (x: number, y: number) -> string,
	--- From above: the block that stands on a cell's ground, or `"air"`.
	cover: (x: number, y: number) -> string,
	--- From above: what the speed of a body in a cell is divided by. It is its ground's walk cost plus its cover's.
	walk_cost: (x: number, y: number) -> number,
	--- From above: adds a block of ground to a cell, by default more of what is on top. Its cover rides up.
	raise: (x: number, y: number, block: string?) -> (),
	--- From above: takes the top block of ground off a cell and gives its id, or `"air"` if there is none. Its cover
	--- rides down.
	lower: (x: number, y: number) -> string,
	--- How full of liquid a cell is, from 1 to 16, or 0 if its block is no liquid.
	level: (x: number, y: number) -> number,
	--- Changes how full a cell of liquid is, up to 16. At 0 the liquid is removed.
	set_level: (x: number, y: number, level: number) -> (),
	--- The cell nearest to a point, within a radius of at most 256, whose block is `block`: an id or a `#tag`.
	--- It gives the cell's x and y, or nil.
	nearest_block: (x: number, y: number, radius: number, block: string, filter: { min_variant: number?, max_variant: number?, z: number? }?) -> (number?, number?),
	--- The cells of a rectangle, corners included, whose block is `block`: an id or a `#tag`. They come row by row
	--- from the bottom left.
	find_blocks: (x1: number, y1: number, x2: number, y2: number, block: string, filter: { min_variant: number?, max_variant: number?, z: number? }?) -> { { x: number, y: number } },
	--- How many cells `find_blocks` would list.
	count_blocks: (x1: number, y1: number, x2: number, y2: number, block: string, filter: { min_variant: number?, max_variant: number?, z: number? }?) -> number,
	--- Where to spawn an entity of a type, or a body of one cell, near a point: the nearest place within 32 cells
	--- that is clear of blocks and bodies, and that it could walk to from there. From above, the point may be inside a
	--- building. It gives the x and y of the centre, or nil.
	nearest_free: (x: number, y: number, type: string?) -> (number?, number?),
	--- Whether setting this block in a cell would put something solid where a body is.
	would_trap: (x: number, y: number, block: string) -> boolean,
	--- Where the line from one point to another first meets a solid cell, or nil if it is clear. The normal points
	--- out of the side that was hit.
	raycast: (x1: number, y1: number, x2: number, y2: number) -> { x: number, y: number, cell_x: number, cell_y: number, normal_x: number, normal_y: number, distance: number }?,
	--- Whether a cell was within the `sight` of one of a team's active entities when bodies last moved.
	sees: (team: number, x: number, y: number) -> boolean,
	--- Whether a team has ever seen a cell, or had it revealed.
	explored: (team: number, x: number, y: number) -> boolean,
	--- Makes a rectangle, corners included, explored for a team.
	reveal: (team: number, x1: number, y1: number, x2: number, y2: number) -> (),
	--- The cheapest path between two cells, both included, then its cost and whether it arrives; or nil if there is
	--- none. From above its cells are neighbours, and a step costs its length times the walk cost of the cell entered.
	--- From the side they are where the feet come to rest after each step, jump or drop.
	--- 
	--- | option | means |
	--- | --- | --- |
	--- | `entity` | The type whose body takes the path. By default a body of one cell. |
	--- | `within` | The path may end this many cells from the goal, along each axis. |
	--- | `closest` | If the goal cannot be reached, the path leads as near as it can, and does not arrive. |
	--- | `range` | How far from its start it may go, up to 1024. By default 128, or 1024 from above in a world of fixed size. |
	--- | `moves_on` | `"land"`, `"liquid"`, `"both"` or `"air"`, in place of the body's. |
	--- | `climb`, `drop` | The most cells up and down in one move: the body's from above, 1 and 4 from the side. |
	--- | `leap`, `ladders` | From the side: the widest gap that it jumps, 1 by default, and whether it climbs. |
	--- | `diagonal` | From above: false for four directions. |
	find_path: (x1: number, y1: number, x2: number, y2: number, options: { entity: string?, within: number?, range: number?, closest: boolean?, diagonal: boolean?, moves_on: string?, climb: number?, drop: number?, leap: number?, ladders: boolean? }?) -> ({ { x: number, y: number } }?, number?, boolean?),
	--- The cheapest path to one cell from each of up to 4096 starts, or `false` where there is none. From above they
	--- share one search. The options are those of `find_path`.
	find_paths: (starts: { { x: number, y: number } }, x: number, y: number, options: { entity: string?, within: number?, range: number?, closest: boolean?, diagonal: boolean?, moves_on: string?, climb: number?, drop: number?, leap: number?, ladders: boolean? }?) -> { { { x: number, y: number } } | false },
	--- The cells between two corners as a structure's definition: their blocks and variants, and the entities there
	--- that have no `keeps_active`. State and inventories are left out, and from above, all ground but the top.
	capture: (x1: number, y1: number, x2: number, y2: number) -> any,
	--- Only in the console: writes what `capture` gives to a new `.json` file in a pack's `structures/`.
	save_structure: (file: string, x1: number, y1: number, x2: number, y2: number) -> (),
}

-- The `self` of a handler. It has those of the named keys that its holder has: `id` for an entity, and so on.
export type Self = {
	id: number, x: number, y: number, z: number, menu: string, item: string,
	data: any, state: any, settings: any, [string]: any,
}

-- The pack's own saved table.
declare storage: { [any]: any }

-- As `pairs`, in the order of the keys, which is the same after a save.
declare function sorted_pairs<K, V>(map: { [K]: V }): () -> (K, V)

declare require: (name: string) -> any
