-- Short messages in a corner, which leave by themselves.

local SECONDS = { plain = 6, long = 15 }
local MOST = 5

local notices = {}

local shown: { any } = {}
local count = 0

-- `notice.key` is a translation, which may use the other fields.
function notices.show(notice: any)
	count += 1
	notice.number = count
	notice.color = if notice.bad then "#ff9a90" else nil
	table.insert(shown, notice)
	if #shown > MOST then
		table.remove(shown, 1)
	end
	ui.open("shell:notices", { notices = shown })
	timer.after(
		if notice.bad or notice.long then SECONDS.long else SECONDS.plain,
		"shell:notice_over",
		{ number = count }
	)
end

events.on("shell:notice", notices.show)

events.on("shell:notice_over", function(event)
	for index, notice in shown do
		if notice.number == event.number then
			table.remove(shown, index)
			break
		end
	end
	ui.set("shell:notices", { notices = shown })
end)

return notices
