-- Reads the definitions of items, blocks among them.
local items = {}

local function is_tag(match: string): boolean
	return string.sub(match, 1, 1) == "#"
end

-- The settings that an item has for a behaviour, or nil if it lacks it.
function items.settings(id: string, behaviour: string): any
	local block = content.get("block", id)
	local own = content.get("item", id)
	return own and own.behaviours[behaviour] or block and block.behaviours[behaviour]
end

-- The items that an id or a `#tag` stands for.
function items.matching(match: string): { string }
	return if is_tag(match) then content.list("item", match) else { match }
end

-- The item that stands for an id or a `#tag` in a menu.
function items.example(match: string): string?
	return items.matching(match)[1]
end

-- What players call an item or a `#tag`.
function items.name(match: string): string
	local definition = not is_tag(match) and content.get("item", match)
	local name: string = if definition then definition.name else ""
	if name ~= "" then
		return name
	end
	local words = string.gsub(string.match(match, "[^:]*$") or match, "_", " ")
	return if is_tag(match) then `Any {words}` else (string.gsub(words, "^%l", string.upper))
end

-- How many seconds one burns, or 0.
function items.fuel(id: string): number
	local fuel = items.settings(id, "core:fuel")
	return if fuel then fuel.seconds elseif content.has_tag("item", id, "core:fuel") then 10 else 0
end

return items
