-- Makes its sound now and then.
local Calls = {
	settings = { sound = { type = "string", id_of = "sound", required = true }, chance = 0.15 },
	interval = 2,
}

function Calls:on_tick()
	if math.random() < self.settings.chance then
		sound.play(self.settings.sound, entity.position(self.id))
	end
end

return Calls
