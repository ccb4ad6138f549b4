-- What a block is like to dig, to blast and to hear. A block that says nothing gets the defaults.
local material = {}

export type Material = {
	seconds: number,
	tool: string?,
	tier: number,
	resistance: number,
	unbreakable: boolean,
}

material.DEFAULT = { seconds = 1, tier = 0, resistance = 1, unbreakable = false } :: Material

local AIR = { name = "Air", shape = "none", behaviours = {} }

function material.definition(block: string): any
	return block ~= "air" and content.get("block", block) or AIR
end

-- A block's settings for a behaviour, or nil.
function material.settings(block: string, behaviour: string): any
	return material.definition(block).behaviours[behaviour]
end

function material.of(block: string): Material
	return material.settings(block, "sandbox:material") or material.DEFAULT
end

-- Whether a block is something to dig or to build on, and neither air nor liquid.
function material.is_tangible(block: string): boolean
	return block ~= "air" and material.definition(block).shape ~= "liquid"
end

function material.play(block: string, event: "step" | "dig" | "destroy" | "place", x: number, y: number)
	if material.is_tangible(block) then
		local sounds = material.settings(block, "sandbox:sounds")
			or material.settings("sandbox:stone", "sandbox:sounds")
		if sounds and sounds[event] then
			sound.play(sounds[event], x, y)
		end
	end
end

return material
