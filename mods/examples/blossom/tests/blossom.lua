local sandbox = require("@sandbox")
local testing = require("@sandbox/testing")

local Y = testing.Y

-- Other mods move the biomes, so look for one: 30 columns into the first grove to the east.
local function find_grove()
	for x = 0, 50000, 10 do
		if world.biome(x, 120) == "blossom:grove" then
			return x + 30
		end
	end
	error("there is no grove")
end

local function weather()
	return entity.state(sandbox.player(), "blossom:weather").current
end

test.case("a grove has cherry trees, and weather that stops at its border", function()
	testing.stage()
	local x = find_grove()
	assert(world.count_blocks(x - 30, 110, x + 50, 140, "blossom:log") > 0, "the grove has no trees")
	testing.stand(x, world.height(x, 255))
	test.step(30)
	test.equal(content.get("blossom:weather", weather()).biome, "blossom:grove")
	entity.send(sandbox.player(), "blossom:set_weather", { weather = "blossom:petals" })
	test.step(30)
	assert(test.particles() > 0, "no petals fall")
	testing.stand(0.5, Y)
	test.step(10)
	test.equal(weather(), "")
end)

test.case("a shower grows crops in the open but not under a roof, and lasts through a save", function()
	local player = testing.stage()
	for _, x in { -8, -7, -6, -5, 5 } do
		world.set(x, Y - 1, "sandbox:farmland")
		world.set(x, Y, "sandbox:wheat_crop")
	end
	world.fill(2, Y, 8, Y + 3, "sandbox:stone")
	world.set(5, Y, "sandbox:wheat_crop")
	test.step(10)
	entity.send(player, "blossom:set_weather", { weather = "blossom:shower" })
	test.reload()
	test.equal(weather(), "blossom:shower")
	testing.wait(2000, function()
		return world.count_blocks(-8, Y, -5, Y, "sandbox:wheat_crop", { min_variant = 1 }) > 0
	end)
	test.equal(world.variant(5, Y), 0)
	local _, loops = test.sounds()
	assert(loops["blossom:weather"], "the rain is silent")
end)

test.case("a sapling grows into a cherry tree", function()
	testing.stage()
	world.set(5, Y - 1, "sandbox:dirt")
	world.set(5, Y, "blossom:sapling")
	world.send(5, Y, "sandbox:grow")
	test.equal(world.get(5, Y), "blossom:log")
end)

test.case("the player can climb down into the crypt and out again", function()
	testing.stage()
	sandbox.set_creative(true)
	world.place("blossom:crypt", 60, Y)
	testing.stand(60.5, Y)
	testing.hold("sandbox:down", 200)
	test.near(select(2, testing.feet()), Y - 11, 0.1)
	testing.hold("sandbox:up", 200)
	assert(select(2, testing.feet()) >= Y, "the player is stuck in the shaft")
end)

test.case("the crypt has two wardens, treasure and spikes that hurt", function()
	testing.stage()
	world.place("blossom:crypt", 60, Y)
	test.step()
	test.equal(#entity.find(70, Y - 10, 20, { type = "blossom:warden" }), 2)
	local chest = world.find_blocks(50, Y - 20, 90, Y, "sandbox:chest")[1]
	test.equal(inventory.count(chest, "sandbox:feather_charm"), 1)
	world.set(0, Y, "blossom:spikes")
	test.step(30)
	assert(testing.health() < 20, "the spikes did not hurt")
end)
