-- What a block or a creature leaves behind. The game decides when, and where it goes.
return {
	settings = {
		item = { type = "string", id_of = "item", description = "One of this item." },
		pool = { type = "string", id_of = "drop_pool", description = "A roll of this pool." },
	},
}
