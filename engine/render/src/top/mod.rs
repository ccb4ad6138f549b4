//! The view from above.

mod ground;
mod relief;

pub use ground::{add_cliffs, add_ground, add_void, height_brightness};
pub use relief::{Overhang, foam, ground_shadow};
