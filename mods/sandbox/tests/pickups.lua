local sandbox = require("@sandbox")

test.case("equal stacks join, even in a large heap of others", function()
	local y = world.height(30, 255) + 1
	for number = 1, 100 do
		sandbox.drop({ item = "sandbox:stone", data = number % 50 }, 30.5, y, 0, 0)
	end
	test.step(15 * 60)
	local counts = {}
	for _, id in entity.find(30.5, y, 3, { type = "sandbox:pickup" }) do
		table.insert(counts, inventory.count(id))
	end
	test.equal(counts, table.create(50, 2))
end)
