//! The view from above.

mod ground;
mod relief;

pub use ground::{add_ground, add_void};
pub use relief::{Overhang, ground_shadow};
