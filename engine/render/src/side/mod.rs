//! The view from the side.

mod sky;
mod terrain;

pub use sky::add_sky;
pub use terrain::{add_liquids, add_terrain, wall_shadow};
