local refused = require("refused")

test.case("a look is merged, saved, and put back by false", function()
	local id = entity.spawn("scene:pole", 10, 20)
	local plain = entity.look(id)
	local look = {
		flip = true,
		hidden = true,
		sprite = "scene:flag",
		item = "scene:ground",
		frame = 2,
		rotation = 1,
		facing = -2,
		scale = 0.5,
		offset = { x = 1, y = -2 },
		layer = -1,
		tint = "#102030",
		flash = "#ffffff80",
		team_color = "#0000ff",
		light = 9,
		light_color = "#00ff00",
	}
	for field, value in look do
		entity.set_look(id, { [field] = value })
	end
	test.reload()
	test.equal(entity.look(id), look)
	for field in look do
		look[field] = false
	end
	entity.set_look(id, look)
	test.equal(entity.look(id), plain)
end)

test.case("a light keeps its type's colour", function()
	local id = entity.spawn("scene:pole", 10, 20)
	entity.set_look(id, { light = 12 })
	test.equal(entity.look(id).light_color, "#ff0000")
end)

test.case("a bad look changes nothing", function()
	local id = entity.spawn("scene:pole", 10, 20)
	refused("did you mean `scale`", entity.set_look, id, { flip = true, scael = 2 })
	refused("`tint` must be a colour", entity.set_look, id, { flip = true, tint = "red" })
	refused("`light` must be from 0 to 15", entity.set_look, id, { flip = true, light = 16 })
	test.equal(entity.look(id).flip, false)
end)

test.case("an animation starts again only when told to", function()
	local id = entity.spawn("scene:pole", 10, 20)
	entity.animate(id, "wave")
	test.step(3)
	local before = test.hash()
	entity.animate(id, "wave")
	test.equal(test.hash(), before)
	entity.animate(id, "wave", true)
	assert(test.hash() ~= before, "it did not start again")
	test.equal(entity.look(id).animation, "wave")
	entity.animate(id, nil)
	test.equal(entity.look(id).animation, nil)
end)

test.case("picking finds boxes and visible pixels, the nearest first", function()
	local front, back = entity.spawn("scene:pole", 10, 20), entity.spawn("scene:pole", 10, 22)
	test.equal(entity.pick(10.2, 22), { front, back })
	test.equal(entity.pick(9.8, 22), { back })
	test.equal(entity.pick(9.8, 21), {})
	entity.set_look(back, { layer = 1 })
	test.equal(entity.pick(10.2, 22), { back, front })
	entity.set_look(back, { hidden = true })
	entity.set_look(front, { flip = true })
	test.equal(entity.pick(9.8, 22), { front })
end)
