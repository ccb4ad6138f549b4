local orders = require("@skirmish/orders")
local t = require("@skirmish/testing")

local function strokes_heard(name)
	local count = 0
	for _, played in test.sounds() do
		count += if played.sound == name then 1 else 0
	end
	return count
end

test.case("eight strokes load 10 gold, which goes to the nearest headquarters", function()
	t.clear()
	local near = t.spawn("headquarters", 24, 20)
	entity.spawn("skirmish:gold_mine", 20, 20)
	local id = t.spawn("worker", 20, 17.5)
	t.select(id)
	t.right_click(20, 20)
	t.wait_for(7, "a delivery", function()
		return t.stock()[1] > 250
	end)
	test.equal({ t.stock(), strokes_heard("skirmish:mine") }, { { 260, 150 }, 8 })
	assert(entity.gap(id, near) < 1, "it is at the nearer one")
	t.wait_for(6, "a second delivery", function()
		return t.stock()[1] == 270
	end)
end)

test.case("a tree holds 30, and then the worker moves to the next", function()
	t.clear()
	world.set(13, 10, "skirmish:tree")
	world.set(13, 13, "skirmish:tree")
	t.select(t.spawn("worker", 12, 8))
	t.right_click(13.5, 10.5)
	t.wait_for(15, "three loads", function()
		return t.stock()[2] == 180
	end)
	test.equal(world.get(13, 10), "skirmish:stump")
	t.wait_for(6, "a load from the next", function()
		return t.stock()[2] == 190
	end)
	test.equal(world.state(13, 13, "skirmish:deposit").taken, 10)
end)

test.case("twenty workers on one mine keep flowing", function()
	t.clear()
	test.equal({ entity.size(entity.spawn("skirmish:gold_mine", 17, 10)) }, { 2, 2 })
	local loads = {}
	for index = 0, 19 do
		loads[t.spawn("worker", 12 + index % 5, 13 + index // 5)] = { count = 0 }
	end
	t.drag(11, 12, 18, 18)
	t.right_click(17, 10)
	for _ = 1, 60 do
		t.wait(0.5)
		for id, record in loads do
			local is_laden = entity.state(id, "skirmish:gathers").load ~= nil
			record.count += if record.was_laden and not is_laden then 1 else 0
			record.was_laden = is_laden
		end
	end
	for id, record in loads do
		assert(record.count >= 2 and orders.current(id), `worker {id} brought {record.count} loads`)
	end
	assert(t.stock()[1] >= 250 + 600, `only {t.stock()[1]} gold`)
end)

test.case("units have the health, damage and cost that the manual gives", function()
	for name, expected in { worker = { 100, 5, 100 }, soldier = { 350, 20, 200 }, archer = { 200, 30, 500 } } do
		local behaviours = content.get("entity", `skirmish:{name}`).behaviours
		local weapon = content.get("skirmish:weapon", behaviours["skirmish:fights"].weapon)
		local cost = behaviours["skirmish:product"].cost["skirmish:gold"]
		test.equal({ behaviours["core:health"].max, weapon.damage, cost }, expected)
	end
end)

test.case("a building trains from a queue, refunds, and sends units to its rally point", function()
	local hall = t.clear()
	t.select(hall)
	t.right_click(15, 14)
	for _ = 1, 3 do
		t.press("product", 1)
	end
	test.equal({ t.stock()[1], #entity.state(hall, "skirmish:trains").queue }, { 50, 2 })
	test.equal(test.text("skirmish:hud", "message"), "Not enough gold")
	t.press("queued", 2)
	test.equal(t.stock()[1], 150)
	t.wait(10)
	local workers = t.all({ type = "skirmish:worker" })
	test.equal(#workers, 1)
	assert(t.distance(workers[1], 15, 14) < 0.5, "it is at the rally point")
end)

test.case("a rally point on a mine puts new workers to work", function()
	t.select((t.clear()))
	entity.spawn("skirmish:gold_mine", 16, 10)
	t.right_click(16, 10)
	t.press("product", 1)
	t.wait(8.5)
	test.equal(orders.current(t.all({ type = "skirmish:worker" })[1]).kind, "skirmish:gather")
end)

test.case("a click on a tree's crown, or on a mine behind a worker, means gathering", function()
	t.clear()
	world.set(13, 13, "skirmish:tree")
	entity.spawn("skirmish:gold_mine", 16, 10)
	t.spawn("worker", 16, 8.6)
	local id = t.spawn("worker", 12, 8)
	t.select(id)
	t.right_click(13.5, 14.4)
	test.equal(orders.current(id).resource, "skirmish:wood")
	t.right_click(16, 9.1)
	test.equal(orders.current(id).resource, "skirmish:gold")
end)
