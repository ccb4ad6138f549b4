-- The inventory screen: the player's slots below, and one panel above, such as crafting or a chest.
local material = require("material")
local player = require("player")
local tooltip = require("tooltip")

local screen = {}

export type Screen = { menu: string, holder: any, layout: string? }

type Tab = { menu: string, title: string, order: number, open: boolean }

local INVENTORY = "sandbox:inventory"
screen.HOTBAR_SIZE = 10

-- The panel that is open, and the block or entity whose slots it shows.
function screen.current(): Screen?
	return storage.screen
end

local function slots_of(holder: any, is_own: boolean): { [string]: { any } }
	local all: { [string]: { any } } = {}
	for _, name in inventory.names(holder) do
		-- Each slot gains the keys that the menu shows.
		all[name] = inventory.slots(holder, name) :: { any }
		for _, slot in all[name] do
			slot.own = is_own
			slot.tooltip = slot.item and tooltip.of(slot)
		end
	end
	return all
end

local function tabs(open: string): { Tab }
	local list: { Tab } = {}
	for _, id in content.list("menu") do
		local tab = content.get("menu", id).behaviours["sandbox:tab"]
		if tab and (player.is_creative() or not tab.creative) then
			local shown: Tab = { menu = id, title = tab.title, order = tab.order, open = id == open }
			table.insert(list, shown)
		end
	end
	table.sort(list, function(one: Tab, other: Tab): boolean
		return if one.order == other.order then one.menu < other.menu else one.order < other.order
	end)
	return list
end

-- Sends a message to the block or entity whose panel is open.
function screen.send(holder: any, message: string, event: any): any
	if type(holder) == "number" then
		return entity.send(holder, message, event)
	end
	return world.send(holder.x, holder.y, message, event, holder.z)
end

-- The names of the inventories of a cell's block. They tell a block that changed its look from one that was replaced.
local function layout_of(cell: any): string?
	local block = world.get(cell.x, cell.y, cell.z)
	if block == "air" then
		return nil
	end
	local names: { string } = {}
	for name in material.definition(block).inventories or {} do
		table.insert(names, name)
	end
	table.sort(names)
	return table.concat(names, " ")
end

-- Whether the holder of the open panel, if it has one, is still there.
local function is_there(open: Screen): boolean
	local holder = open.holder
	if type(holder) == "number" then
		return entity.exists(holder)
	end
	return holder == nil or (open.layout ~= nil and layout_of(holder) == open.layout)
end

function screen.refresh_panel()
	local open = screen.current()
	if open and open.holder and is_there(open) then
		local data = { slots = slots_of(open.holder, false), holder = open.holder }
		ui.set(open.menu, screen.send(open.holder, "sandbox:show", { data = data }).data)
	end
end

function screen.refresh()
	local open = screen.current()
	if not open then
		return
	end
	local slots = slots_of(player.id(), true)
	local main, size = slots.main, screen.HOTBAR_SIZE
	ui.set(INVENTORY, {
		slots = slots,
		hotbar = table.move(main, 1, size, 1, {}),
		bag = table.move(main, size + 1, #main, 1, {}),
		carried = slots.cursor[1].item and slots.cursor[1] or false,
		tabs = tabs(open.menu),
	})
	screen.refresh_panel()
	events.emit("sandbox:screen_changed", open)
end

-- Shows what was open before a load or a reload.
function screen.restore()
	local open = screen.current()
	if open and content.get("menu", open.menu) then
		ui.open(INVENTORY)
		if not ui.is_open(open.menu) then
			ui.open(open.menu)
		end
		screen.refresh()
	else
		storage.screen = nil
	end
end

local function close_panel()
	local open = screen.current()
	if open then
		storage.screen = nil
		ui.close(open.menu)
	end
end

-- Opens the screen with a panel. `holder` is an entity's id, a cell or a behaviour's `self`.
function screen.open(menu: string, holder: any)
	close_panel()
	if type(holder) == "table" then
		holder = holder.id or { x = holder.x, y = holder.y, z = holder.z }
	end
	ui.open(menu)
	storage.screen =
		{ menu = menu, holder = holder, layout = if type(holder) == "table" then layout_of(holder) else nil }
	screen.restore()
end

function screen.open_first_tab()
	local first = tabs("")[1]
	if first then
		screen.open(first.menu)
	end
end

function screen.close()
	if screen.current() then
		close_panel()
		ui.close(INVENTORY)
		entity.send(player.id(), "sandbox:screen_closed")
	end
end

-- Closes the screen if it shows the block of a cell.
function screen.close_at(x: number, y: number, z: number)
	local open = screen.current()
	local holder = open and open.holder
	if type(holder) == "table" and holder.x == x and holder.y == y and (holder.z or 1) == z then
		screen.close()
	end
end

-- Closes the screen if its holder has gone, or is further than `reach` from the player.
function screen.close_if_beyond(reach: number)
	local open = screen.current()
	if not open or not open.holder then
		return
	elseif not is_there(open) then
		screen.close()
		return
	end
	local x, y = entity.position(player.id())
	local holder = open.holder
	local distance = if type(holder) == "number"
		then entity.gap(player.id(), holder)
		else math.sqrt((holder.x + 0.5 - x) ^ 2 + (holder.y + 0.5 - y) ^ 2)
	if distance > reach then
		screen.close()
	end
end

return screen
