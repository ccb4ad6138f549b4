-- Flies point first, and hurts the first thing that it meets.
local combat = require("combat")
local pickups = require("pickups")
local player = require("player")
local stats = require("@core/stats")

local Projectile = {
	settings = {
		damage = 4,
		knockback = 5,
		item = { type = "string", id_of = "item", description = "What the player's misses leave to pick up." },
	},
	state = { source = 0, damage = 0 },
}

function Projectile:on_init()
	self.state.damage = self.settings.damage
end

Projectile["sandbox:launch"] = function(self: Self, event: { source: number })
	self.state.source = event.source
	self.state.damage = stats.get(event.source, "damage", self.settings.damage)
	self:on_tick()
end

function Projectile:on_tick()
	local vx, vy = entity.velocity(self.id)
	entity.set_look(self.id, { rotation = math.atan2(vy, vx) })
end

function Projectile:on_contact(event: { other: number })
	local source = self.state.source
	if combat.can_hurt(source, event.other) then
		combat.hit(event.other, {
			amount = self.state.damage,
			source = if entity.exists(source) then source else nil,
			kind = "projectile",
			weapon = self.id,
			knockback = self.settings.knockback,
			from_x = entity.position(event.other) - entity.velocity(self.id),
		})
		entity.remove(self.id)
	end
end

function Projectile:on_collide()
	local x, y = entity.position(self.id)
	if self.settings.item and self.state.source == player.id() and not player.is_creative() then
		pickups.drop({ item = self.settings.item }, x, y)
	end
	sound.play("sandbox:dig_wood", x, y)
	entity.remove(self.id)
end

return Projectile
