-- Costs only the call.
local Idle = {}

function Idle.on_tick() end

return Idle
