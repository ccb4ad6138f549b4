-- Changes a setting.
local form = require("form")

local Settings = {}

function Settings:on_next(event: any)
	local row = event.item
	shell.change_settings({ [row.name] = form.next(row.choices, row.value, event) })
end

function Settings:on_slide(event: any)
	shell.change_settings({ [event.item.name] = event.value })
end

return Settings
