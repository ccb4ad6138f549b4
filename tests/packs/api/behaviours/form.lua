local log = require("log")

local Form = {}

function Form:on_opened()
	log(`opened {self.data.name}`)
end

function Form:on_closed()
	log(`closed {self.data.name}`)
end

function Form:on_more(event)
	self.data.clicks += if event.shift then 10 else 1
end

function Form:on_rename(event)
	ui.set(self.menu, { name = event.text })
end

return Form
