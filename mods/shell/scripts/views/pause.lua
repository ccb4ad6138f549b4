local model = require("model")

return function()
	return { replaying = model.launch.replaying, quit = if model.launch.replaying then "quit" else "save_and_quit" }
end
