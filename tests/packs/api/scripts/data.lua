content.define("item", "pebble", { stack = 5 })
content.patch({ kind = "item", target = "charm", merge = { stack = 1 } })
