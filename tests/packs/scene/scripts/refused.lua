-- Checks that a call fails with a message that holds `words`.
return function(words: string, call: (...any) -> ...any, ...: any)
	local ok, message = pcall(call, ...)
	assert(not ok and string.find(tostring(message), words, 1, true), message)
end
