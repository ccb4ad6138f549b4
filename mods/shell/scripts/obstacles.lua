-- Makes what keeps packs from being played into lines for a menu.
local model = require("model")

return function(obstacles: { model.Obstacle }): { any }
	local lines = {}
	for index, obstacle in obstacles do
		local line: any = table.clone(obstacle)
		line.key, line.style = `obstacle_{obstacle.kind}`, "error"
		line.pack = model.pack_name(obstacle.pack)
		line.other = obstacle.other and model.pack_name(obstacle.other)
		lines[index] = line
	end
	return lines
end
