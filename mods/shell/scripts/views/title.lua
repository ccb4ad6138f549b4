local model = require("model")

return function()
	local latest, game = model.latest_world(), model.launch.game
	return { game = game and model.pack_name(game), latest = latest and latest.name, version = model.launch.version }
end
