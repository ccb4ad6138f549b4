local Feel = { state = { contacts = 0 } }

function Feel:on_contact(event: { other: number })
	if event.other ~= self.id then
		self.state.contacts += 1
	end
end

return Feel
