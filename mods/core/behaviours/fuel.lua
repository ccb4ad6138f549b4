-- How well an item burns. Give it the tag `core:fuel` too, which is what fuel slots accept.
return {
	settings = {
		seconds = { type = "number", exclusiveMinimum = 0, default = 10, description = "How long one burns." },
	},
}
