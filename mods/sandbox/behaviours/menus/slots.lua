-- Lets the player take, split, drag and quick-move the stacks in a menu's slots.
local cursor = require("@core/cursor")
local player = require("player")
local screen = require("screen")

local Slots = {}

type Entry = { own: boolean, inventory: string, slot: number }
type Event = { item: Entry, button: string, shift: boolean, from: any }

local function slot_of(entry: Entry): cursor.Slot?
	local open = screen.current()
	local holder = if entry.own then player.id() else open and open.holder
	if not holder or not table.find(inventory.names(holder), entry.inventory) then
		return nil
	end
	return { holder = holder, inventory = entry.inventory, slot = entry.slot }
end

-- Whether a slot only gives, as a furnace's result does.
local function is_output(slot: cursor.Slot): boolean
	local holder = slot.holder
	local definition = if type(holder) == "number"
		then content.get("entity", entity.type(holder))
		else content.get("block", world.get(holder.x, holder.y, holder.z))
	local declared = definition.inventories[slot.inventory]
	return declared == nil or (declared.output and not declared.input)
end

-- Sends a stack to the other side of the screen, or else onto the body, or between hotbar and bag.
local function quick_move(from: cursor.Slot)
	local id, open = player.id(), screen.current()
	local function move(holder: any, name: string?, slot: number?): boolean
		inventory.move(from.holder, holder, { from = from.inventory, from_slot = from.slot, to = name, to_slot = slot })
		return inventory.get(from.holder, from.inventory, from.slot) == nil
	end
	if from.holder ~= id or from.inventory ~= "main" then
		move(id, "main")
		return
	elseif open and open.holder then
		move(open.holder)
		return
	end
	for _, name in inventory.names(id) do
		if name ~= "main" and name ~= "cursor" and move(id, name) then
			return
		end
	end
	local in_hotbar = from.slot <= screen.HOTBAR_SIZE
	for slot = if in_hotbar then screen.HOTBAR_SIZE + 1 else 1, if in_hotbar then inventory.size(id, "main") else screen.HOTBAR_SIZE do
		if move(id, "main", slot) then
			return
		end
	end
end

function Slots.on_press_slot(_self, event: Event)
	local id, slot = player.id(), slot_of(event.item)
	storage.dragging = nil
	if not slot then
		return
	elseif event.shift then
		quick_move(slot)
	elseif not cursor.stack(id) or is_output(slot) then
		cursor.lift(id, slot, event.button == "right")
		-- Letting go over another slot, even of another menu, then puts it there.
		storage.dragging = true
	elseif event.button == "right" then
		cursor.put_one(id, slot)
	else
		cursor.put(id, slot)
	end
	screen.refresh_panel()
end

function Slots.on_drag_slot(_self, event: Event)
	local slot = slot_of(event.item)
	if slot and event.shift then
		quick_move(slot)
	elseif slot and event.button == "right" and not storage.dragging and not is_output(slot) then
		cursor.put_one(player.id(), slot)
	end
end

function Slots.on_release_slot(_self, event: Event)
	local slot, entry, start = slot_of(event.item), event.item, event.from and event.from.item or event.item
	local has_moved = entry.own ~= start.own or entry.inventory ~= start.inventory or entry.slot ~= start.slot
	if slot and storage.dragging and has_moved and not is_output(slot) then
		cursor.put(player.id(), slot)
		screen.refresh_panel()
	end
	storage.dragging = nil
end

return Slots
