-- Lets a unit be trained, or a building built. It then appears in its maker's panel, and computers use it.
return {
	settings = {
		made_by = {
			type = "string",
			id_of = "entity",
			description = "The building that trains it or the worker that builds it, or a #tag of them.",
		},
		cost = {
			type = "object",
			propertyNames = { id_of = "skirmish:resource" },
			additionalProperties = { type = "integer", minimum = 0 },
			default = {},
		},
		seconds = { type = "number", exclusiveMinimum = 0, default = 10, description = "With one trainer or builder." },
		site = {
			type = "string",
			id_of = "entity",
			default = "site",
			description = "What stands in a building's place while it rises. It must be as large.",
		},
	},
}
