-- A save updates the last one's copy of each state in place where it can, and `test.hash` makes such a copy too.
test.case("a copy that was updated many times is the same as a fresh one", function()
	local ids = {}
	for x = 1, 10 do
		world.set(x, 4, "stores:churn")
		ids[x] = entity.spawn("stores:churner", x, 9)
	end
	local function states()
		local all = { test.storage("stores") }
		for x, id in ids do
			table.insert(all, { world.state(x, 4, "stores:churn"), entity.state(id, "stores:churn") })
		end
		return all
	end
	for round = 1, 12 do
		for _ = 1, round do
			test.step(1)
			test.hash()
		end
		test.step(1)
		local before = states()
		test.reload()
		test.equal(states(), before)
	end
end)

test.case("what cannot be saved keeps the value of the last copy, however that was made", function()
	local id = entity.spawn("stores:churner", 1, 9)
	for count = 1, 3 do
		entity.send(id, "stores:put", { count = count, spoiled = count == 3 })
		test.hash()
	end
	test.reload()
	test.equal(entity.state(id, "stores:churn").b.c, { inner = 2, count = 3 })
	test.equal(test.faults()[1].code, "unsavable")
end)
