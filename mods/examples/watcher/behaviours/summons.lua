-- Using the item calls up an entity overhead, unless there is no room or one is about already.
local sandbox = require("@sandbox")

local Summons = {
	settings = { entity = { type = "string", id_of = "entity", required = true }, height = 8, alone_within = 200 },
}

Summons["sandbox:use"] = function(self: Self, event: { user: number, cancelled: boolean? })
	local settings = self.settings
	local name = content.get("entity", settings.entity).name
	local x, y = entity.position(event.user)
	event.cancelled = true
	if entity.nearest(x, y, settings.alone_within, { type = settings.entity }) then
		sandbox.notify(`{name} is here already`)
	elseif not entity.fits(settings.entity, x, y + settings.height) then
		sandbox.notify(`{name} needs more room overhead`)
	else
		entity.spawn(settings.entity, x, y + settings.height)
		sandbox.consume()
	end
end

Summons["sandbox:describe"] = function(self: Self, event: { lines: { string } })
	table.insert(event.lines, `Summons {content.get("entity", self.settings.entity).name}`)
end

return Summons
