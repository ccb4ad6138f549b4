//! What is particular to a world seen from above: stacks of ground, and walking on them.

mod bodies;
mod crowd;
mod following;
mod stack;

pub(crate) use bodies::move_body;
pub use bodies::{Footing, can_step};
pub(crate) use following::steer;
pub use stack::CellStack;
