-- What a block sounds like. One without this sounds like stone.
local SOUND = { type = "string", id_of = "sound" }

return { settings = { step = SOUND, dig = SOUND, destroy = SOUND, place = SOUND } }
