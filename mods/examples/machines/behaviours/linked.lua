-- For every block that carries items or power: has networks traced afresh when it or a neighbour changes.
local network = require("network")

return { on_init = network.forget, on_neighbour = network.forget, on_remove = network.forget }
