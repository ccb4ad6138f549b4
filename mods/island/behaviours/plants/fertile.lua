-- What ground gives to the plants on it. Creatures get nothing from it.
return {
	settings = {
		nutrient = { type = "number", minimum = 0, default = 100 },
		water = { type = "number", minimum = 0, default = 100 },
	},
}
