local items = require("@core/items")

local tooltip = {}

-- An item's name, and the lines that its behaviours add to `sandbox:describe`.
function tooltip.of(stack: any): string
	local event = item.send(stack.item, "sandbox:describe", { stack = stack, lines = { items.name(stack.item) } })
	return table.concat(event.lines, "\n")
end

return tooltip
