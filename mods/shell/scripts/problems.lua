-- Diagnostics and faults, shown over the game until they are mended.
local model = require("model")

local problems = {}

local latest: any = { problems = {} }
local folded = false

local function show()
	if #latest.problems == 0 then
		ui.close("shell:problems")
		return
	end
	for _, problem in latest.problems do
		problem.blame = if problem.count > 1 then "blame_repeated" else "blame"
		problem.name = problem.pack and model.pack_name(problem.pack)
	end
	ui.open("shell:problems", {
		problems = latest.problems,
		total = latest.total,
		summary = `problems_{latest.cause}`,
		reportable = latest.cause == "fault" and not model.launch.replaying,
		folded = folded,
		fold = if folded then "show" else "hide",
	})
end

function problems.fold()
	folded = not folded
	show()
end

events.on("shell:problems", function(event)
	folded = folded and event.total <= (latest.total or 0) and event.total > 0
	latest = event
	show()
end)

return problems
