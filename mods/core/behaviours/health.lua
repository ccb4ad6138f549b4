-- Lets an entity or a block be hurt, healed and killed. Behaviours of lower `order` can lessen or cancel damage first.
local Health = {
	settings = {
		max = { type = "number", exclusiveMinimum = 0, default = 10, description = "The health that it starts with." },
		grace = {
			type = "number",
			minimum = 0,
			default = 0,
			description = "Seconds after a hit in which no other lands.",
		},
	},
	state = { health = 0, safe_until = 0 },
}

type Damage = { amount: number, source: number?, kind: string?, ongoing: boolean?, dealt: number?, killed: boolean? }

local function amount_of(event: { amount: number }): number
	local amount = event.amount
	if type(amount) ~= "number" or amount ~= amount then
		error(`the event needs a number as its \`amount\`, but has {amount}`)
	end
	return math.max(0, amount)
end

function Health:tell(message: string, event: any): any
	if self.id then
		return if entity.exists(self.id) then entity.send(self.id, message, event) else event
	end
	return world.send(self.x, self.y, message, event, self.z)
end

function Health:die(cause: Damage)
	local death = { entity = self.id, x = self.x, y = self.y, source = cause.source, kind = cause.kind }
	if entity.exists(self.id) then
		death.x, death.y = entity.position(self.id)
	end
	if self:tell("core:died", death).cancelled then
		return
	end
	events.emit("core:died", death)
	if not self.id then
		world.set(self.x, self.y, "air", self.z)
	elseif entity.exists(self.id) then
		entity.remove(self.id)
	end
end

function Health:on_init()
	self.state.health = self.settings.max
end

Health["core:damage"] = function(self: Self, event: Damage)
	local state = self.state
	local spared = not event.ongoing and world.tick() < state.safe_until
	local dealt = if spared then 0 else math.min(amount_of(event), state.health)
	event.dealt, event.killed = dealt, dealt > 0 and dealt == state.health
	if dealt == 0 then
		return
	end
	state.health -= dealt
	if not event.ongoing then
		state.safe_until = world.tick() + math.round(self.settings.grace * 60)
	end
	self:tell("core:damaged", event)
	if event.killed then
		self:die(event)
	end
end

Health["core:heal"] = function(self: Self, event: { amount: number, healed: number? })
	local healed = math.min(amount_of(event), math.max(0, self.settings.max - self.state.health))
	self.state.health += healed
	event.healed = healed
end

return Health
