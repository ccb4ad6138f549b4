-- The modder's overlays: console, inspector and profiler.

local KEPT_LINES = 200
local COLORS: { [string]: string? } = { typed = "#a9b2c6", error = "#ff9a90", printed = "#9fd7ff" }

local tools = {}

type Row = { name: string, is_pack: boolean, bytes: number?, memory: string?, color: string? }

local lines: { { text: string, color: string? } } = {}
local open: { [string]: boolean } = {}

local function log(kind: string, text: string)
	table.insert(lines, { text = text, color = COLORS[kind] })
	if #lines > KEPT_LINES then
		table.remove(lines, 1)
	end
	ui.set("shell:console", { lines = lines })
end

function tools.show(name: "console" | "inspector" | "profiler", shown: boolean)
	open[name] = shown
	shell.watch(open.inspector == true, open.profiler == true)
	if shown then
		ui.open(`shell:{name}`, { lines = if name == "console" then lines else nil })
	else
		ui.close(`shell:{name}`)
	end
end

function tools.toggle(name: "console" | "inspector" | "profiler")
	tools.show(name, not open[name])
end

function tools.close_all()
	for name in open do
		tools.show(name :: any, false)
	end
end

function tools.run(code: string)
	log("typed", `> {code}`)
	shell.console(code)
end

events.on("shell:console", function(event)
	log(event.kind, event.text)
end)

events.on("shell:inspected", function(event)
	if open.inspector then
		ui.open("shell:inspector", event)
	end
end)

events.on("shell:profiled", function(event: { rows: { Row } })
	for _, row in event.rows do
		row.memory = if row.bytes then `{math.ceil(row.bytes / 1024)} KiB` else ""
		row.color = if row.is_pack then "#ffd166" else nil
		row.name = if row.is_pack then row.name else `  {row.name}`
	end
	ui.set("shell:profiler", event)
end)

return tools
