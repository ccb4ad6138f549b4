-- Rebinds an action.

local Controls = {}

function Controls:on_rebind(event: any)
	shell.rebind(event.item.id, false)
end

function Controls:on_add(event: any)
	shell.rebind(event.item.id, true)
end

function Controls:on_reset(event: any)
	shell.reset_keys(event.item.id)
end

return Controls
