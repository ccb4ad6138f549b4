local HUD = "crates:hud"
local ACTIONS = { u = "up", d = "down", l = "left", r = "right", z = "undo", x = "restart" }

-- The shortest solution of each yard.
local SOLUTIONS = {
	"rrrlldrr",
	"rrdruruullldldrr",
	"uululddurrrurdddrddlurulddlluuddllulur",
	"uluuurrddululddldrdrrrruurulllluldd",
	"llurrdruuluululddduurrddddlllurrruuurrurrdlllllulddduurrddddlllurrdruuddrudrruuurulllllulddduurrrrrddddllllllurrdru",
}

local function play(keys)
	for key in string.gmatch(keys, ".") do
		test.press(`crates:{ACTIONS[key]}`)
		test.step()
		test.release(`crates:{ACTIONS[key]}`)
		test.step(8)
	end
end

local function click(menu, button)
	test.click(menu, button)
	test.step()
end

test.case("every yard can be solved, and then the game starts afresh", function()
	for number, solution in SOLUTIONS do
		test.equal(test.text(HUD, "yard"), `Yard {number} of 5`)
		play(solution)
		test.equal(ui.data("crates:solved").moves, #solution)
		click("crates:solved", "next")
	end
	test.equal({ test.text(HUD, "yard"), test.text(HUD, "crates") }, { "Yard 1 of 5", "Crates 0/2" })
end)

test.case("walls stop the porter and crates", function()
	play("lll")
	test.equal(test.text(HUD, "moves"), "Moves 1")
	play("xrrrrrr")
	test.equal(test.text(HUD, "moves"), "Moves 4")
end)

test.case("one crate cannot push another", function()
	play("urrd")
	test.equal(test.text(HUD, "moves"), "Moves 3")
end)

test.case("undo and restart take back pushes, also after a save", function()
	play("rrr")
	test.reload()
	test.equal(test.text(HUD, "crates"), "Crates 1/2")
	play("z")
	test.equal({ test.text(HUD, "crates"), test.text(HUD, "moves") }, { "Crates 0/2", "Moves 2" })
	click(HUD, "restart")
	play(SOLUTIONS[1])
	test.equal(ui.is_open("crates:solved"), true)
end)

test.case("a held key keeps walking", function()
	test.press("crates:right")
	test.step(60)
	test.equal(test.text(HUD, "moves"), "Moves 4")
end)
