local matching = {}

-- Whether a map of ids and `#tags` to booleans takes a block. Its own entry wins over its tags.
function matching.block(matches: { [string]: boolean }, block: string): boolean
	if matches[block] ~= nil then
		return matches[block]
	end
	for match, wanted in matches do
		if wanted and string.sub(match, 1, 1) == "#" and content.has_tag("block", block, match) then
			return true
		end
	end
	return false
end

-- The schema of a setting that is such a map.
function matching.setting(description: string): any
	return {
		type = "object",
		propertyNames = { id_of = "block" },
		additionalProperties = { type = "boolean" },
		description = description,
	}
end

return matching
