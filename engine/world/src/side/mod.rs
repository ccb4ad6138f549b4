//! What is particular to a world seen from the side: gravity, for bodies and for blocks.

mod bodies;
mod flow;
mod following;

pub(crate) use bodies::{immersion, move_body};
pub(crate) use following::{starting_cell, steer};
