local Map = {}

function Map.on_look(_self: any, event: { x: number, y: number })
	camera.look_at(event.x, event.y)
end

return Map
