//! Menus. A definition and its data are built into a tree, which is laid out, then painted and pointed at.

mod build;
mod event;
mod field;
mod keyboard;
mod layout;
mod menus;
mod node;
mod open;
mod paging;
mod paint;
mod pointer;
mod template;
#[cfg(test)]
mod tests;
mod theme;

pub use event::{Click, ExactValue, Input, MenuEvent, Modifiers, MouseButton, Response, Target};
pub use layout::Viewport;
pub use menus::{MenuError, Menus};
