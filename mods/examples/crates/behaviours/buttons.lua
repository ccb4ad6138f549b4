local yard = require("yard")

return { on_undo = yard.undo, on_restart = yard.restart, on_next = yard.next }
