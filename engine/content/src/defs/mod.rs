//! The built-in kinds. Each type's schema is generated from it, and its doc comments are what modders read.

mod action;
mod biome;
mod block;
mod bound;
mod color;
mod deposit;
mod entity;
mod game;
mod generator;
mod interval;
mod item;
mod measure;
mod menu;
mod reference;
mod sky;
mod sound;
mod sprite;
mod structure;

pub use action::*;
pub use biome::*;
pub use block::*;
pub use bound::*;
pub use color::*;
pub use deposit::*;
pub use entity::*;
pub use game::*;
pub use generator::*;
pub use interval::*;
pub use item::*;
pub use measure::*;
pub use menu::*;
pub use reference::*;
pub use sky::*;
pub use sound::*;
pub use sprite::*;
pub use structure::*;
