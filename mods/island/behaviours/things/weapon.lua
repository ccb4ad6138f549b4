-- An item that hits harder and further than a hand.
return { settings = { damage = 3, reach = 3 } }
