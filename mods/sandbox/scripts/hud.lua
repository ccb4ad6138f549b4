-- The hotbar, hearts, goal and notices.
local clock = require("clock")

local hud = {}

local MENU = "sandbox:hud"
local NOTICE_SECONDS = 2.5

-- What is on show, so that only changes are sent to the menu.
local shown: { [string]: any } = {}
local notice_ends = 0

function hud.open()
	shown = {}
	ui.open(MENU)
end

-- Sets a field to `build()`, or to `key`, if `key` is not what it was the last time.
function hud.show(field: string, key: any, build: (() -> any)?)
	if shown[field] ~= key then
		shown[field] = key
		ui.set(MENU, { [field] = if build then build() else key })
	end
end

function hud.forget(field: string)
	shown[field] = nil
end

-- Shows a line of text over the hotbar for a moment.
function hud.notify(text: string)
	notice_ends = clock.after(NOTICE_SECONDS)
	hud.show("notice", text)
end

function hud.expire_notice()
	if clock.passed(notice_ends) then
		hud.show("notice", "")
	end
end

return hud
