//! What is particular to a world seen from above: stacks of ground, and walking on them.

mod bodies;
mod stack;

pub(crate) use bodies::move_body;
pub use bodies::{Footing, can_step};
pub use stack::CellStack;
