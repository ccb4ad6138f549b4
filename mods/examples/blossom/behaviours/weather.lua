-- Brings the weather of the biome that the player is in, wherever the sky is open.
local chance = require("@core/chance")

local Weather = {
	settings = { half_width = 24, half_height = 14, rain_speed = 22, rain_color = "#3c64b4" },
	state = { biome = "", current = "", seconds_left = 0 },
	interval = 0.1,
}

-- The y of the lowest cell of a column that has no roof.
local function surface(x: number): number
	local _, top = world.size()
	return world.height(x, (top :: number) - 1)
end

function Weather:choose(biome: string)
	local choices = {}
	for _, id in content.list("blossom:weather") do
		local weather = content.get("blossom:weather", id)
		if weather.biome == biome then
			table.insert(choices, { id = id, weight = weather.weight, seconds = weather.seconds })
		end
	end
	local choice = chance.pick(choices) or { id = "", seconds = 0 }
	self.state.biome, self.state.current, self.state.seconds_left = biome, choice.id, choice.seconds
end

function Weather:scatter(weather: any, x: number, y: number)
	local speck = table.clone(weather.speck)
	speck.count = 1
	for _ = 1, weather.specks do
		local at_x = x + chance.between(-1, 1) * self.settings.half_width
		local at_y = y + chance.between(-1, 1) * self.settings.half_height
		if at_y > surface(at_x) then
			speck.color = weather.colors[math.random(#weather.colors)]
			particles.burst(at_x, at_y, speck)
		end
	end
end

-- Particles are square, so a raindrop is an overlay that sinks until it would reach the ground.
function Weather:rain(drops: number, x: number, y: number)
	local settings = self.settings
	for drop = 1, drops do
		local at_x = x + chance.between(-1, 1) * settings.half_width
		local at_y = y + chance.between(0.5, 1) * settings.half_height
		local fall = math.min(at_y - surface(at_x), 2 * settings.half_height)
		if fall > 0 then
			overlay.set(`rain {world.tick()} {drop}`, {
				shape = "fill",
				x = at_x,
				y = at_y,
				width = 1 / 16,
				height = 0.6,
				color = settings.rain_color,
				lit = true,
				rise = -settings.rain_speed,
				seconds = fall / settings.rain_speed,
			})
		end
	end
end

function Weather:water(x: number, odds: number)
	for column = math.floor(x - self.settings.half_width), x + self.settings.half_width do
		if math.random() < odds then
			world.send(column, surface(column), "sandbox:grow")
		end
	end
end

function Weather:on_tick(event: { dt: number })
	local x, y = entity.position(self.id)
	local state, biome = self.state, world.biome(x, y) or ""
	state.seconds_left -= event.dt
	if biome ~= state.biome or (state.current ~= "" and state.seconds_left <= 0) then
		self:choose(biome)
	end
	local current: string = state.current
	local weather = if current ~= "" then content.get("blossom:weather", current) else nil
	local is_in_view = weather ~= nil and y > surface(x) - self.settings.half_height
	if is_in_view and weather.gloom then
		ui.open("blossom:gloom", { color = weather.gloom })
	else
		ui.close("blossom:gloom")
	end
	if is_in_view and weather.sound then
		sound.loop("weather", weather.sound :: string)
	else
		sound.stop("weather")
	end
	if weather then
		self:scatter(weather, x, y)
		self:rain(weather.drops, x, y)
		self:water(x, weather.growth * event.dt)
	end
end

-- Other packs can change the weather: send this to the player.
Weather["blossom:set_weather"] = function(self: Self, event: { weather: string })
	self.state.current = event.weather
	self.state.seconds_left = content.get("blossom:weather", event.weather).seconds
end

return Weather
