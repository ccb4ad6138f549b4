-- Takes the answer to a question.
local question = require("question")

local Question = {}

function Question:on_confirm(event: any)
	question.confirm(event.fields.answer or "")
end

function Question:on_cancel()
	ui.close("shell:question")
end

return Question
