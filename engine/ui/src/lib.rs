//! Menus: layout, focus and hit testing.

mod display;

pub use display::{DisplayList, Draw, Paint, Rect};

pub mod scene;
