local power = require("power")

-- What `require("@machines")` gives to other packs.
return { draw = power.draw }
