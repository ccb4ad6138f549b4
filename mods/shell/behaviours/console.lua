-- Runs what is typed in the console.
local tools = require("tools")

local Console = {}

function Console:on_run(event: any)
	if event.text ~= "" then
		tools.run(event.text)
	end
end

function Console:on_close()
	tools.show("console", false)
end

return Console
