-- The width and height of a map.
return function(map: any): (number, number)
	local rows: { string }? = map.rows
	if rows then
		return #rows[1], #rows
	end
	return map.size[1], map.size[2]
end
