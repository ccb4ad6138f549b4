local orders = require("@skirmish/orders")
local t = require("@skirmish/testing")

local function set_stance(id, stance)
	entity.send(id, "skirmish:set_stance", { stance = stance })
end

-- The damage of an archer's first arrow at a building that is `gap` away, from `rise` blocks above it.
local function first_hit(gap, rise)
	local house = t.spawn("soldiers_house", 30, 20, 2)
	local x = 29 - gap - 0.35
	if rise > 0 then
		world.raise(x, 20)
	elseif rise < 0 then
		world.raise(30, 20)
	end
	local archer = t.spawn("archer", x, 20.5)
	t.wait_for(2, "a hit", function()
		return t.health(house) < 1000
	end)
	assert(t.distance(archer, x, 20.5) < 0.01, "it shoots from where it stands")
	local damage = 1000 - t.health(house)
	entity.remove(archer)
	entity.remove(house)
	world.fill(20, 20, 30, 20, "air", 2)
	return damage
end

test.case("damage falls with distance, and high ground helps", function()
	t.clear()
	test.equal({ first_hit(0.1, 0), first_hit(4.9, 0) }, { 30, 21 })
	test.equal({ first_hit(4.9, 1), first_hit(4.9, -1), first_hit(6, 1) }, { 26, 16, 26 })
end)

test.case("a unit closes to its range, aims, fires and reloads", function()
	t.clear()
	local house, archer = t.spawn("soldiers_house", 29, 20, 2), t.spawn("archer", 21.5, 20)
	set_stance(archer, "timid")
	t.select(archer)
	t.right_click(29, 20)
	local function until_pose(pose)
		return t.wait_for(3, pose, function()
			return entity.look(archer).animation == pose
		end)
	end
	until_pose("aim")
	test.near(entity.gap(archer, house), 4.5, 0.5)
	test.sounds()
	test.near(until_pose("fire"), 0.4, 0.01)
	test.near(until_pose("aim"), 0.6, 0.01)
	local heard = test.sounds()
	test.equal({ #heard, heard[1].sound }, { 1, "skirmish:bow" })
end)

test.case("a moving target is hit less often", function()
	t.clear()
	local function hits(speed)
		local count = 0
		for _ = 1, 2 do
			local target = t.spawn("soldier", 25, 20, 2)
			for index = 1, 10 do
				require("@skirmish").spawn(1, "skirmish:archer", 21, 16 + index * 0.72)
			end
			for _ = 1, 66 do
				orders.stop(target)
				entity.set_position(target, 23.5, 20)
				entity.set_velocity(target, speed, 0)
				test.step(1)
				count += math.round(entity.send(target, "core:heal", { amount = 350 }).healed / 26)
			end
			for _, id in t.all({ type = "#skirmish:unit" }) do
				entity.remove(id)
			end
		end
		return count
	end
	local still, moving = hits(0), hits(3)
	assert(still >= 19 and moving > 4 and moving < still * 0.85, `{still} hits at rest, {moving} on the move`)
end)

test.case("workers start timid, and the player sets each unit's stance", function()
	t.clear()
	local worker, other, soldier = t.spawn("worker", 14, 14), t.spawn("worker", 16, 14), t.spawn("soldier", 18, 14)
	local function stances()
		local list = {}
		for index, id in { worker, other, soldier } do
			list[index] = entity.state(id, "skirmish:stance").stance
		end
		return list
	end
	test.equal(stances(), { "timid", "timid", "aggressive" })
	t.select(worker)
	t.press("verb", 3)
	t.select(soldier)
	t.tap("stance")
	test.equal(stances(), { "aggressive", "timid", "timid" })
end)

test.case("an aggressive unit returns fire on the march, and then marches on", function()
	t.clear()
	local soldier = t.spawn("soldier", 20, 20)
	t.select(soldier)
	t.right_click(35, 20)
	local archer = t.spawn("archer", 22, 23, 2)
	t.wait_for(2, "it to turn", function()
		return orders.current(soldier).target == archer
	end)
	entity.remove(archer)
	t.wait_for(8, "it to arrive", function()
		return t.distance(soldier, 35, 20) < 0.5
	end)
end)

test.case("a timid unit runs directly away", function()
	t.clear()
	local worker = t.spawn("worker", 25, 25)
	t.spawn("archer", 22, 21, 2)
	t.wait_for(2, "it to run", function()
		return orders.current(worker)
	end)
	local x, y = entity.destination(worker)
	test.near((x - 25) / (y - 25), 3 / 4, 0.01)
	assert(x > 27, "it runs away from the archer")
end)

test.case("an idle aggressive unit soon attacks the nearest enemy that it sees", function()
	t.clear()
	local soldier = t.spawn("soldier", 25, 25)
	t.spawn("worker", 34, 25, 2)
	t.wait(0.5)
	test.equal(orders.current(soldier), nil)
	local near = t.spawn("worker", 25, 21, 2)
	t.spawn("worker", 25, 31, 2)
	t.wait(0.3)
	test.equal(orders.current(soldier).target, near)
end)

test.case("when a target dies its attackers stop, and its pursuers walk on to where it fell", function()
	t.clear()
	local target, attacker, pursuer =
		t.spawn("worker", 25, 20, 2), t.spawn("archer", 22, 20), t.spawn("soldier", 25, 30)
	t.drag(20, 18, 27, 32)
	t.right_click(25, 20)
	t.wait(0.2)
	entity.send(target, "core:damage", { amount = 100 })
	t.wait(4)
	test.equal({ t.distance(attacker, 22, 20), orders.current(attacker) }, { 0 })
	assert(t.distance(pursuer, 25, 20) < 0.5, "the pursuer is where it fell")
end)

test.case("an attack-move fights on the way, and a plain move does not", function()
	t.clear()
	local soldier, house = t.spawn("soldier", 20, 20), t.spawn("soldiers_house", 24, 23, 2)
	t.select(soldier)
	t.right_click(34, 20)
	t.wait(5)
	test.equal(t.health(house), 1000)
	entity.send(house, "core:damage", { amount = 960 })
	t.tap("attack")
	t.click(20, 20)
	t.wait_for(10, "it to arrive", function()
		return t.distance(soldier, 20, 20) < 0.5
	end)
	test.equal(entity.exists(house), false)
end)

test.case("a unit that enemies hold up backs off and tries again", function()
	t.clear()
	world.fill(26, 0, 26, 40, "skirmish:boulder")
	world.set(26, 20, "air")
	local guard, worker = t.spawn("worker", 26.5, 20.5, 2), t.spawn("worker", 24, 20.5)
	orders.give(worker, { kind = "skirmish:move", x = 30, y = 20.5 })
	t.wait_for(9, "it to back off", function()
		return orders.current(worker).automatic
	end)
	entity.remove(guard)
	t.wait_for(6, "it to get through", function()
		return t.distance(worker, 30, 20.5) < 0.5
	end)
end)
