//! The view from above.

mod ground;
mod relief;

pub use ground::{add_ground, add_void, height_brightness};
pub use relief::{Overhang, ground_shadow};
