-- Lets builders mend it, as fast as they built it.
local catalogue = require("@skirmish/catalogue")
local marks = require("player.marks")
local stats = require("@core/stats")
local teams = require("teams")

local Repairable = {
	settings = {
		price = { type = "number", default = 0.5, description = "The share of its cost that a full repair takes." },
	},
	-- How many times over it has been paid for again, so that small repairs add up exactly.
	state = { paid = 0 },
}

Repairable["skirmish:work"] = function(self: Self, work: { seconds: number, needed: boolean?, lacking: string? })
	local health, most = stats.health(self.id)
	work.needed = health < most
	if not work.needed or work.seconds == 0 then
		return
	end
	local product = catalogue.product(entity.type(self.id))
	local amount = math.min(most - health, math.ceil(most * work.seconds / product.seconds))
	local paid = self.state.paid + amount / most * self.settings.price
	work.lacking = teams.pay_part(entity.team(self.id), product.cost, self.state.paid, paid)
	if not work.lacking then
		self.state.paid = paid
		entity.send(self.id, "core:heal", { amount = amount })
		marks.flash_health(self.id)
	end
end

return Repairable
