-- How a block stands up to tools and blasts.
local DEFAULT = require("material").DEFAULT

return {
	settings = {
		seconds = {
			type = "number",
			minimum = 0,
			default = DEFAULT.seconds,
			description = "How long it takes by hand.",
		},
		tool = { type = "string", description = "The `kind` of tool that digs it faster." },
		tier = {
			type = "integer",
			default = DEFAULT.tier,
			description = "The least `tier` of that tool for it to drop.",
		},
		resistance = {
			type = "number",
			minimum = 0,
			default = DEFAULT.resistance,
			description = "The blast that it withstands.",
		},
		unbreakable = DEFAULT.unbreakable,
	},
}
