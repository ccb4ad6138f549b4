local chests: { { x: number, y: number } } = {}
for number = 1, 20 do
	chests[number] = { x = number * 1000 + 16, y = 4 }
end
return chests
