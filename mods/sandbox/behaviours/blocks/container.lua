-- Opens a panel on the inventories of a block or an entity when used, and spills them when it is removed.
local pickups = require("pickups")
local screen = require("screen")

local Container = {
	settings = {
		menu = { type = "string", id_of = "menu", default = "sandbox:chest" },
		sound = { type = "string", id_of = "sound", default = "sandbox:chest" },
	},
}

Container["sandbox:use"] = function(self: Self, aim: any)
	aim.cancelled = true
	sound.play(self.settings.sound, aim.x, aim.y)
	screen.open(self.settings.menu, self)
end

Container["sandbox:show"] = function(self: Self, event: { data: any })
	local definition = if self.id
		then content.get("entity", entity.type(self.id))
		else content.get("block", world.get(self.x, self.y, self.z))
	event.data.title = definition.name
end

function Container:on_remove(event: { x: number, y: number, items: { pickups.Stack } })
	if not self.id then
		screen.close_at(self.x, self.y, self.z)
	end
	local to_centre = if self.id then 0 else 0.5
	pickups.scatter(event.items, event.x + to_centre, event.y + to_centre)
end

return Container
