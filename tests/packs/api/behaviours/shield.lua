local Shield = { order = -1 }

Shield["api:hit"] = function(_, event)
	event.amount -= 1
	event.trail ..= "shield "
	event.cancelled = event.amount <= 0
end

return Shield
