-- Hurts the `sandbox:vulnerable` bodies that are in it, and destroys dropped items.
return { settings = { per_second = 8, kind = "fire" } }
