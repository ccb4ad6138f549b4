-- What the player has selected, and the control groups.
local catalogue = require("@skirmish/catalogue")
local marks = require("player.marks")
local teams = require("teams")

local selection = {}

-- Neutral things stay known once they are explored.
local function is_shown(id: number): boolean
	if not entity.exists(id) then
		return false
	end
	local team = entity.team(id)
	local x, y = entity.position(id)
	local is_known = if team == 0 then world.explored(teams.PLAYER, x, y) else world.sees(teams.PLAYER, x, y)
	return team == teams.PLAYER or storage.watching or is_known
end

local function filtered(ids: { number }, keeps: (number) -> boolean): { number }
	local kept = {}
	for _, id in ids do
		if keeps(id) then
			table.insert(kept, id)
		end
	end
	return kept
end

local function is_own(id: number): boolean
	return entity.exists(id) and entity.team(id) == teams.PLAYER
end

function selection.set(ids: { number })
	storage.selection = filtered(ids, is_shown)
	storage.aiming = nil
	overlay.clear("selected/")
	for _, id in storage.selection do
		marks.frame(id)
	end
end

function selection.get(): { number }
	return filtered(storage.selection, is_shown)
end

-- The part of the selection that takes orders.
function selection.own(): { number }
	return if storage.watching then {} else filtered(storage.selection, is_own)
end

function selection.add(ids: { number })
	local all = selection.own()
	for _, id in ids do
		if is_own(id) and not table.find(all, id) then
			table.insert(all, id)
		end
	end
	selection.set(all)
end

function selection.toggle(id: number)
	local index = table.find(storage.selection, id)
	if index then
		table.remove(storage.selection, index)
		selection.set(storage.selection)
	else
		selection.add({ id })
	end
end

-- The unit, building or mine that the player sees at a point.
function selection.at(x: number, y: number, past_own_units: boolean?): number?
	for _, id in entity.pick(x, y) do
		local is_passed = past_own_units and is_own(id) and not catalogue.is_building(id)
		if entity.size(id) > 0 and is_shown(id) and not is_passed then
			return id
		end
	end
	return nil
end

-- The player's units in a box, or else their buildings.
function selection.in_box(x1: number, y1: number, x2: number, y2: number): { number }
	local own = entity.in_rect(x1, y1, x2, y2, { type = "#skirmish:forces", team = teams.PLAYER })
	local units = filtered(own, function(id: number)
		return not catalogue.is_building(id)
	end)
	return if #units > 0 then units else own
end

function selection.store_group(name: string)
	storage.groups[name] = selection.own()
end

-- Recalling the group that is already selected shows it.
function selection.recall_group(name: string, adding: boolean)
	local group = filtered(storage.groups[name] or {}, is_own)
	if adding then
		selection.add(group)
	elseif #group > 0 then
		if table.concat(group, " ") == table.concat(selection.own(), " ") then
			camera.look_at(entity.position(group[1]))
		end
		selection.set(group)
	end
end

-- A finished building takes its site's place in the selection.
function selection.replace(old: number, new: number)
	local index = table.find(storage.selection, old)
	if index then
		storage.selection[index] = new
		marks.frame(new)
	end
end

return selection
