-- The question or message that is shown above a screen.

local question = {}

local on_confirm: ((answer: string) -> ())? = nil

-- `data.key` and `data.confirm` are translations. With `data.answer`, there is a text to edit.
function question.ask(data: any, confirmed: ((answer: string) -> ())?)
	on_confirm = confirmed
	data.cancel = if confirmed then "cancel" else "back"
	data.width = if data.detail then 440 else 270
	ui.open("shell:question", data)
end

function question.confirm(answer: string)
	ui.close("shell:question")
	if on_confirm then
		on_confirm(answer)
	end
end

return question
