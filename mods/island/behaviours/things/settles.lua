-- Where a plant or an animal is first found, so that adding one needs no patch to any biome.
return {
	settings = {
		biomes = {
			description = "For each biome, about what share of its free cells start with one.",
			type = "object",
			propertyNames = { id_of = "biome", pattern = "^[^#]" },
			additionalProperties = { type = "number", minimum = 0, maximum = 1 },
			required = true,
		},
	},
}
