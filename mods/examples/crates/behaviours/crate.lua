-- Lights up while it is on a plate.
local Crate = {}

Crate["crates:move"] = function(self: Self, event: { x: number, y: number, at_once: boolean? })
	local is_placed = world.ground(event.x, event.y) == "crates:plate"
	entity.animate(self.id, if is_placed then "placed" else "idle")
	if not event.at_once then
		sound.play(if is_placed then "crates:placed" else "crates:push")
	end
end

return Crate
