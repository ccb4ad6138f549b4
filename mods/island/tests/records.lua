local arena = require("testing.arena")

test.case("the chart plots each census, and follows new ones", function()
	arena.clear()
	arena.spawn("island:rabbit", 15, 15)
	test.click("island:hud", "chart")
	test.step(1)
	local function rabbits()
		local animals = ui.data("island:chart").plots[1]
		local marks = {}
		for _, mark in animals.marks do
			if mark.color == content.get("entity", "island:rabbit").color then
				table.insert(marks, mark)
			end
		end
		return marks
	end
	test.equal(#rabbits(), 1)
	arena.wait(15)
	test.equal(test.storage("island").census["entity island:rabbit"], { 20, 1 })
	local marks = rabbits()
	assert(#marks == 2 and marks[2].x > marks[1].x and marks[2].height > marks[1].height)
	arena.act("island:chart")
	assert(not ui.is_open("island:chart"))
end)

test.case("the census keeps only the latest counts", function()
	for _ = 1, 110 do
		events.emit("island:census", {})
	end
	test.equal(#test.storage("island").census["block island:grass"], 100)
end)

test.case("a busy island is the same after a reload", function()
	test.press("island:north")
	for _ = 1, 3 do
		arena.wait(7)
		local hash = test.hash()
		test.reload()
		test.equal(test.hash(), hash)
	end
	assert(ui.is_open("island:hud"))
end)
