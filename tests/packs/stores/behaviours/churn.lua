-- Makes a random change to its state, and to the pack's storage, in every tick.
local Churn = { state = { a = 1, b = { c = {} } } }

local KEYS: { any } = { "a", "b", "c", 1, 2, 1.5, true }

local function anything(): any
	local choices: { any } =
		{ false, true, math.random(3), math.random(), "text", `{math.random(3)}`, {}, { 1, a = {} } }
	return choices[math.random(#choices + 2)]
end

local function change(tree: { [any]: any })
	local key = KEYS[math.random(#KEYS)]
	if type(tree[key]) == "table" and math.random(5) > 1 then
		change(tree[key])
	elseif tree[key] ~= nil or math.random(3) == 1 then
		tree[key] = anything()
	end
end

function Churn:on_tick()
	change(self.state)
	storage.tree = storage.tree or {}
	change(storage.tree)
end

Churn["stores:put"] = function(self, event: { count: number, spoiled: boolean? })
	local inner: any = if event.spoiled then print else event.count
	self.state.b = { c = { inner = inner, count = event.count } }
end

return Churn
