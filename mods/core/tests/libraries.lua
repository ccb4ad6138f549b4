local chance = require("@core/chance")
local items = require("@core/items")

test.case("a count is a number, or any whole number of a range", function()
	local seen = {}
	for _ = 1, 100 do
		seen[chance.count({ 1, 3 })] = true
	end
	test.equal({ chance.count(7), seen }, { 7, { true, true, true } })
end)

test.case("choices are picked in proportion to their weights", function()
	local choices = { never = { weight = 0 }, rare = { weight = 1 }, common = { weight = 3 } }
	local times = { [choices.never] = 0, [choices.rare] = 0, [choices.common] = 0 }
	for _ = 1, 4000 do
		times[chance.pick(choices)] += 1
	end
	test.equal(times[choices.never], 0)
	test.near(times[choices.rare], 1000, 100)
	test.equal(chance.pick({ choices.never }), nil)
end)

test.case("what has no name is called after its id", function()
	test.equal({ items.name("any:odd_thing"), items.name("#any:odd_thing") }, { "Odd thing", "Any odd thing" })
end)
