test.case("definitions are read-only, with defaults filled in", function()
	local clock = content.get("block", "api:clock")
	test.equal({ clock.shape, clock.behaviours["api:counter"].step }, { "solid", 1 })
	assert(not pcall(function()
		clock.shape = "none"
	end))
	test.equal(content.get("block", "api:nothing"), nil)
end)

test.case("kinds and definitions are listed in order, and by tag", function()
	assert(table.find(content.kinds(), "structure"))
	test.equal(content.list("action"), { "api:poke" })
	test.equal(content.list("block", "#api:earth"), { "api:ground" })
	test.equal(content.has_tag("block", "api:lamp", "api:earth"), false)
end)

test.case("the load-time stage defines and patches", function()
	test.equal({ content.get("item", "api:pebble").stack, content.get("item", "api:charm").stack }, { 5, 1 })
end)
