local model = require("model")

local SWITCH: { any } = { false, true }
local ROWS: { { name: string, choices: { any }? } } = {
	{ name = "language" },
	{ name = "fullscreen", choices = SWITCH },
	{ name = "vsync", choices = SWITCH },
	{ name = "presenting", choices = { "auto", "gpu", "software" } },
	{ name = "interface_scale", choices = { 0, 1, 2, 3, 4, 5, 6 } },
	{ name = "volume" },
	{ name = "effects_volume" },
	{ name = "music_volume" },
	{ name = "mute", choices = SWITCH },
}

-- The translation that shows a choice.
local function shown(name: string, value: any): string
	if type(value) == "boolean" then
		return if value then "on" else "off"
	elseif type(value) == "number" then
		return if value == 0 then "presenting_auto" else "times"
	end
	return if name == "language" then "language_name" else `{name}_{value}`
end

return function()
	local rows = {}
	for index, row in ROWS do
		local value = model.settings[row.name]
		local choices = if row.name == "language" then model.languages else row.choices
		rows[index] = {
			name = row.name,
			value = value,
			choices = choices,
			shown = choices and shown(row.name, value),
			percent = not choices and math.round(value * 100),
		}
	end
	return { rows = rows }
end
