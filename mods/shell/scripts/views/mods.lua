local model = require("model")
local obstacle_lines = require("obstacles")

return function()
	local rows, bundled = {}, {}
	for _, pack in model.packs do
		local needs: { string } = {}
		for id, range in sorted_pairs(pack.depends) do
			table.insert(needs, `{model.pack_name(id)} {range}`)
		end
		table.insert(if pack.origin == "bundled" then bundled else rows, {
			id = pack.id,
			name = pack.name,
			version = pack.version,
			description = pack.description,
			icon = pack.icon or "shell:textures/pack.png",
			origin = `origin_{pack.origin}`,
			needs = table.concat(needs, ", "),
			remarks = obstacle_lines(pack.obstacles),
			removable = pack.origin == "installed" and not model.playing,
		})
	end
	table.move(bundled, 1, #bundled, #rows + 1, rows)
	local library = model.library
	return { packs = rows, folder = library.folder, checked = library.checked, packs_to_check = #model.packs }
end
