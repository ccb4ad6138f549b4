-- Turns the census into the data of the chart menu, which draws each line as a run of small boxes.
local census = require("census")
local clock = require("clock")

local chart = {}

-- As the plots in menus/chart.json.
local WIDTH, HEIGHT = 200, 64
local THICKNESS = 1.5

-- The first of 10, 20, 50, 100, 200 and so on that is not less than a count.
local function round_up(count: number): number
	local scale = 10
	while 5 * scale < count do
		scale *= 10
	end
	return if count <= scale then scale elseif count <= 2 * scale then 2 * scale else 5 * scale
end

local function plot(title: string, kind: census.Kind): any
	local most = 0
	for _, id in census.species(kind) do
		most = math.max(most, table.unpack(census.history(kind, id)))
	end
	local top, step = round_up(most), WIDTH / census.SAMPLES
	local legend, marks = {}, {}
	for _, id in census.species(kind) do
		local definition, history = content.get(kind, id), census.history(kind, id)
		local color = definition.color or "#ffffff"
		table.insert(legend, { name = definition.name, color = color, count = history[#history] or 0 })
		for index, count in history do
			local before = history[index - 1] or count
			table.insert(marks, {
				x = (index - 1) * step,
				y = (1 - math.max(before, count) / top) * (HEIGHT - THICKNESS),
				width = step,
				height = math.abs(count - before) / top * (HEIGHT - THICKNESS) + THICKNESS,
				color = color,
			})
		end
	end
	return { title = title, top = top, legend = legend, marks = marks }
end

function chart.data(): any
	return {
		plots = { plot("Animals", "entity"), plot("Plants", "block") },
		days = clock.days(census.SAMPLES * census.SECONDS),
	}
end

return chart
