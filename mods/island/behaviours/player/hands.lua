-- The two mouse buttons. Each asks in turn who will take the action, and whoever does cancels the message.
local bag = require("bag")
local creatures = require("@island/creatures")
local drops = require("@core/drops")
local ground = require("ground")
local items = require("@core/items")

local Hands = {
	settings = { reach = 2.5, damage = 1, seconds = 0.35 },
	state = { ready_at = 0, wanted = "" },
}

type Target = { user: number, x: number, y: number, item: string? }

-- How many cells north of its own a tree is drawn over.
local CROWN_HEIGHT = 2

function Hands:can_reach(x: number, y: number, reach: number): boolean
	local at_x, at_y = entity.position(self.id)
	return (x - at_x) ^ 2 + (y - at_y) ^ 2 <= reach ^ 2
end

function Hands:can_touch(target: Target): boolean
	return world.contains(target.x, target.y) and self:can_reach(target.x + 0.5, target.y + 0.5, self.settings.reach)
end

function Hands:strike(held: string?): boolean
	local weapon = held and items.settings(held, "island:weapon") or self.settings
	local x, y = input.pointer()
	local animal = entity.nearest(x, y, 0.9, { type = "#island:animal" })
	if not animal or not self:can_reach(x, y, weapon.reach) then
		return false
	end
	local species = entity.type(animal)
	if entity.send(animal, "core:damage", { amount = weapon.damage, source = self.id, kind = "blow" }).killed then
		bag.give(self.id, drops.of("entity", species) or {})
	end
	return true
end

-- Fruit is drawn in a tree's crown, so that is where people click.
function Hands:pick_from_crown(target: Target): boolean
	for down = CROWN_HEIGHT, 1, -1 do
		local trunk: Target = { user = target.user, x = target.x, y = target.y - down, item = target.item }
		if
			self:can_touch(trunk)
			and content.has_tag("block", world.get(trunk.x, trunk.y), "island:tree")
			and world.send(trunk.x, trunk.y, "island:gather", trunk).cancelled
		then
			return true
		end
	end
	return false
end

-- Hits an animal, or else works with the held tool, or else gathers.
function Hands:work(target: Target)
	sound.play("island:swing")
	local held, is_near = target.item, self:can_touch(target)
	if self:strike(held) or (is_near and held and item.send(held, "island:work", target).cancelled) then
		return
	end
	if not self:pick_from_crown(target) and is_near then
		world.send(target.x, target.y, "island:gather", target)
	end
end

-- Offers the held item to the block, or else uses it, or else puts it down. Any of those uses one up.
function Hands:use(target: Target)
	local held, is_near = target.item, self:can_touch(target)
	if not held then
		return
	end
	if
		(is_near and world.send(target.x, target.y, "island:offer", target).cancelled)
		or item.send(held, "island:use", target).cancelled
		or (is_near and ground.put(held, target.x, target.y))
	then
		bag.spend(self.id)
	end
end

-- A click may be over before the next tick, or come while the hands are busy.
Hands["island:press"] = function(self: Self, event: { action: string })
	if event.action == "island:work" or event.action == "island:use" then
		self.state.wanted = event.action
	end
end

function Hands:on_tick()
	local state = self.state
	if world.tick() < state.ready_at then
		return
	end
	local works = state.wanted == "island:work" or input.held("island:work")
	if not works and state.wanted == "" and not input.held("island:use") then
		return
	end
	state.wanted, state.ready_at = "", creatures.deadline(self.settings.seconds)

	local x, y = input.pointer()
	local at_x, at_y = entity.position(self.id)
	entity.set_look(self.id, { facing = math.atan2(y - at_y, x - at_x) })
	creatures.gesture(self.id, "swing")
	local act = if works then self.work else self.use
	act(self, { user = self.id, x = math.floor(x), y = math.floor(y), item = bag.held(self.id) })
end

return Hands
