//! Menus: layout, focus and hit testing.
