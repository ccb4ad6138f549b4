-- Turns an option's JSON Schema into a control, and what the player does with the control into a value.

local form = {}

local function show(value: any): string
	if type(value) ~= "table" then
		return if value == nil then "" else tostring(value)
	end
	local parts = {}
	for _, part in value do
		table.insert(parts, show(part))
	end
	return table.concat(parts, ", ")
end

local function is_numeric(schema: any): boolean
	return schema.type == "number" or schema.type == "integer"
end

local function control_of(schema: any): string
	if schema.enum then
		return "choice"
	elseif schema.type == "boolean" then
		return "switch"
	elseif is_numeric(schema) and schema.minimum and schema.maximum then
		-- Whole numbers are typed, since an arrow key moves a slider by a share and could not reach each of them.
		return if schema.type == "number" and schema.maximum > schema.minimum then "slider" else "entry"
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
		return { control = control, shown = show(value), share = (value - schema.minimum) / (schema.maximum - schema.minimum) }
	end
	return { control = control, shown = if control == "choice" then form.title(show(value)) else show(value) }
end

-- The choice after `value`, or before it for a right click.
function form.next(choices: { any }, value: any, event: any): any
	local step = if event.button == "right" then -1 else 1
	for index, choice in choices do
		if show(choice) == show(value) then
			return choices[(index - 1 + step) % #choices + 1]
		end
	end
	return choices[1]
end

local function parse(schema: any, text: string): any
	if schema.type ~= "array" then
		return if is_numeric(schema) then tonumber(text) or text else text
	end
	local items = {}
	for item in string.gmatch(text, "[^,%s][^,]*") do
		table.insert(items, parse(schema.items or {}, item))
	end
	return items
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
	return parse(schema, event.text)
end

return form
