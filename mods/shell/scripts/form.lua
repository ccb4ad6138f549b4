-- Turns an option's JSON Schema into a control, and what the player does with the control into a value.

local form = {}

local function control_of(schema: any): string
	local least: number?, most: number? = schema.minimum, schema.maximum
	if #schema.enum > 0 then
		return "choice"
	elseif schema.type == "boolean" then
		return "switch"
	elseif schema.type == "number" and least and most then
		-- Whole numbers are typed, since an arrow key moves a slider by a share and could not reach each of them.
		return if most > least then "slider" else "entry"
	end
	return "entry"
end

-- A name such as `tree_density` as words.
function form.title(name: string): string
	return (string.gsub(string.gsub(name, "_", " "), "^%l", string.upper))
end

function form.row(schema: any, value: any): { control: string, shown: string, share: number? }
	local control = control_of(schema)
	if control == "switch" then
		return { control = control, shown = if value then "on" else "off" }
	elseif control == "slider" and type(value) == "number" then
		return {
			control = control,
			shown = tostring(value),
			share = (value - schema.minimum) / (schema.maximum - schema.minimum),
		}
	end
	return { control = control, shown = if control == "choice" then form.title(tostring(value)) else tostring(value) }
end

-- The choice after `value`, or before it for a right click.
function form.next(choices: { any }, value: any, event: any): any
	local step = if event.button == "right" then -1 else 1
	for index, choice in choices do
		if choice == value then
			return choices[(index - 1 + step) % #choices + 1]
		end
	end
	return choices[1]
end

function form.answer(schema: any, value: any, event: any): any
	local control = control_of(schema)
	if control == "switch" then
		return not value
	elseif control == "choice" then
		return form.next(schema.enum, value, event)
	elseif control == "slider" then
		local wanted = schema.minimum + event.value * (schema.maximum - schema.minimum)
		return math.clamp(tonumber(string.format("%.4g", wanted)) :: number, schema.minimum, schema.maximum)
	end
	return event.text
end

return form
