//! Menus: layout, focus and hit testing.

mod display;
mod menu;
mod text;

pub use display::{DisplayList, Draw, Paint, Rect};
pub use menu::{
    Click, ExactValue, Input, MenuError, MenuEvent, Menus, Modifiers, MouseButton, Response, Target, Viewport,
};
pub use text::{FONT_NOTICE, Face, Typesetter};

pub mod scene;
