return function(line: string)
	storage.log = storage.log or {}
	table.insert(storage.log, line)
end
