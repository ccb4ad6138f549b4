-- Answers the buttons above the problems.
local problems = require("problems")

local Problems = {}

function Problems:on_report()
	shell.report()
end

function Problems:on_fold()
	problems.fold()
end

return Problems
