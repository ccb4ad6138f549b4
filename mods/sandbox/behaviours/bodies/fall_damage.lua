-- Hurts a body that lands too fast.
local FallDamage = { settings = { safe_speed = 26, damage_per_speed = 1.25 } }

function FallDamage:on_land(event: { speed: number })
	local excess = event.speed - self.settings.safe_speed
	if excess > 0 and not entity.medium(self.id) then
		entity.send(
			self.id,
			"core:damage",
			{ amount = math.ceil(excess * self.settings.damage_per_speed), kind = "fall" }
		)
	end
end

return FallDamage
