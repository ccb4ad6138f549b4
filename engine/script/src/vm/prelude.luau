--!strict
-- Mends the parts of Luau's library through which a pack could outlast its budget. Runs before the libraries freeze.
local caught: (any) -> any = ...

local raw_pcall, raw_xpcall, raw_resume, raw_sort = pcall, xpcall, coroutine.resume, table.sort

local function settle(ok: boolean, ...: any): ...any
	if ok then
		return true, ...
	end
	return false, caught((...))
end

local function safe_pcall(...: any): ...any
	return settle(raw_pcall(...))
end

local function safe_xpcall(body: any, handler: (any) -> any, ...: any): ...any
	return settle(raw_xpcall(body, function(problem: any): any
		return handler(caught(problem))
	end, ...))
end

local function safe_resume(...: any): ...any
	return settle(raw_resume(...))
end

-- Native searches cannot be interrupted, and take up to the length of the text times that of the pattern.
local function bounded(search: (...any) -> ...any): (...any) -> ...any
	return function(text: any, pattern: any, ...: any): ...any
		if type(pattern) == "string" and #pattern > 32 and type(text) == "string" and #text * #pattern > 1e9 then
			error("this search is too large: the lengths of the text and the pattern multiply to more than 1e9", 2)
		end
		return search(text, pattern, ...)
	end
end

local function less(a: any, b: any): boolean
	return a < b
end

-- Nor can a native comparison, so long lists and strings are compared in Lua.
local function safe_sort(list: any, comparison: any)
	if comparison == nil and type(list) == "table" and (#list > 100000 or type(list[1]) == "string") then
		comparison = less
	elseif type(comparison) == "function" and debug.info(comparison, "s") == "[C]" then
		local native = comparison
		comparison = function(a: any, b: any): any
			return native(a, b)
		end
	end
	raw_sort(list, comparison)
end

local RANK: { [string]: number } = { boolean = 1, number = 2, string = 3 }

local function key_less(a: any, b: any): boolean
	local rank_a, rank_b = RANK[type(a)], RANK[type(b)]
	if rank_a == nil or rank_b == nil then
		error("sorted_pairs: keys must be strings, numbers or booleans", 0)
	elseif rank_a ~= rank_b then
		return rank_a < rank_b
	elseif rank_a == 1 then
		return b and not a
	end
	return a < b
end

local function sorted_pairs(map: { [any]: any }): () -> (any, any)
	if type(map) ~= "table" then
		error(`sorted_pairs: expected a table, got {type(map)}`, 2)
	end
	local keys = {}
	for key in next, map do
		table.insert(keys, key)
	end
	raw_sort(keys, key_less)
	local index = 0
	return function(): (any, any)
		while index < #keys do
			index += 1
			local key = keys[index]
			if map[key] ~= nil then
				return key, map[key]
			end
		end
		return nil, nil
	end
end

return {
	_G = {
		pcall = safe_pcall,
		xpcall = safe_xpcall,
		sorted_pairs = sorted_pairs,
		-- Libraries written for Lua 5.1 call it, and memory use is not the same on every run.
		collectgarbage = function(): number
			return 0
		end,
	},
	coroutine = { resume = safe_resume },
	table = { sort = safe_sort },
	string = {
		find = bounded(string.find :: any),
		match = bounded(string.match :: any),
		gmatch = bounded(string.gmatch :: any),
		gsub = bounded(string.gsub :: any),
		split = bounded(string.split :: any),
	},
}
