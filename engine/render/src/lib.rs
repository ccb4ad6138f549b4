//! World and menus to pixels.
