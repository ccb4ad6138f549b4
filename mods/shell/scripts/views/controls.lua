local model = require("model")

return function()
	local rows, last_pack = {}, nil
	for index, action in model.actions do
		local waiting = model.awaiting_key == action.id
		rows[index] = {
			id = action.id,
			name = action.name,
			heading = action.pack ~= last_pack
				and (if action.pack == "shell" then "Tilewright" else model.pack_name(action.pack)),
			keys = table.concat(action.keys, ", "),
			shown = if waiting then "press_a_key" elseif #action.keys == 0 then "no_key" else "keys",
			clashes = table.concat(action.clashes, ", "),
			rebound = action.rebound,
		}
		last_pack = action.pack
	end
	return { actions = rows }
end
