-- Edits the draft of a world.
local draft = require("draft")
local form = require("form")

local Setup = {}

function Setup:on_type(event: any)
	draft.name, draft.seed = event.fields.name, event.fields.seed
end

function Setup:on_game(event: any)
	draft.choose_game(event.item.id)
end

function Setup:on_mod(event: any)
	draft.switch(event.item.id)
end

function Setup:on_option(event: any)
	local option = event.item.option
	draft.set_option(option.pack, option.name, form.answer(option.schema, option.value, event))
end

function Setup:on_start()
	if self.data.ready then
		draft.start()
	end
end

return Setup
