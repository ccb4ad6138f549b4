local game = require("@skirmish")
local orders = require("@skirmish/orders")
local t = require("@skirmish/testing")

-- Has so many workers start a soldiers' house at 16, 14.
local function start_house(builders)
	t.clear()
	for index = 1, builders do
		t.spawn("worker", 14.4, 12.4 + index * 0.8)
	end
	t.drag(13, 12, 15, 18)
	t.press("product", 1)
	t.click(16, 14)
	return t.all({ type = "skirmish:site" })[1]
end

local function progress(site)
	return entity.state(site, "skirmish:rises").progress
end

test.case("the ghost is green only where every cell is free and visible", function()
	t.clear()
	world.set(14, 14, "skirmish:tree")
	world.set(6, 14, "skirmish:water")
	world.raise(6, 6)
	t.select(t.spawn("worker", 14.5, 10.5))
	t.press("product", 1)
	world.reveal(1, 0, 0, 40, 40)
	local refused = { { 14, 14 }, { 7, 15 }, { 6, 6 }, { 11, 11 }, { 15, 11 }, { 30, 30 }, { 0, 10 } }
	for _, place in refused do
		t.click(place[1], place[2])
		test.equal(test.overlays()["skirmish:aim/plot"].color, "#ff584860")
	end
	test.equal(t.all({ type = "skirmish:site" }), {})
	test.point(17.2, 9.8)
	test.step(1)
	test.equal(test.overlays()["skirmish:aim/plot"].color, "#70f07060")
	t.right_click(17, 10)
	test.equal(test.overlays()["skirmish:aim/plot"], nil)
end)

test.case("a building rises through stages and draws its cost as it goes", function()
	local site = start_house(3)
	assert(world.is_solid(15, 13) and world.is_solid(16, 14), "it blocks its cells")
	test.equal({ t.stock(), entity.look(site).frame }, { { 250, 150 }, 0 })
	t.select(site)
	for stage = 1, 2 do
		t.wait_for(5, "the next stage", function()
			return entity.look(site).frame == stage
		end)
		test.near(t.stock()[1], 250 - 100 * stage / 3, 5)
	end
	t.wait(4)
	test.equal(t.stock(), { 150, 50 })
	test.equal(entity.type(game.selection()[1]), "skirmish:soldiers_house")
end)

for builders = 1, 2 do
	test.case(`{builders} at work build {builders} thirtieths a second`, function()
		local site = start_house(builders)
		t.wait(1)
		local before = progress(site)
		t.wait(2)
		test.near(progress(site) - before, 2 * builders / 30)
	end)
end

test.case("work stops when builders leave or resources run out, and resumes", function()
	local site = start_house(1)
	local function gains()
		t.wait(1)
		local before = progress(site)
		t.wait(1)
		return progress(site) > before
	end
	test.equal(gains(), true)
	t.right_click(13, 14)
	test.equal(gains(), false)
	t.right_click(16, 14)
	test.equal(gains(), true)
	t.set_stock(100, 0)
	test.equal(gains(), false)
	t.set_stock(100, 50)
	test.equal(gains(), true)
end)

test.case("giving up a site refunds it", function()
	local site = start_house(1)
	t.wait(2)
	t.select(site)
	t.press("verb", 1)
	test.equal({ entity.exists(site), t.stock() }, { false, { 250, 150 } })
end)

test.case("workers repair, at half the price of building", function()
	local hall = t.clear()
	local id = t.spawn("worker", 12, 10)
	entity.send(hall, "core:damage", { amount = 125 })
	t.select(id)
	t.right_click(10, 10)
	t.wait(5)
	test.equal({ t.health(hall), t.stock(), orders.current(id) }, { 2000, { 237, 142 } })
end)
