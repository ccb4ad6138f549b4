-- Gives a panel a tab on the inventory screen.
return {
	settings = {
		title = { type = "string", required = true },
		order = { type = "number", default = 10, description = "The lowest is the one that the screen opens on." },
		creative = { type = "boolean", default = false, description = "Whether only creative mode has it." },
	},
}
