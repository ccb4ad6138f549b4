//! Items in slots, on blocks and entities.
//!
//! [`Inventories`] is only what is held. How many slots there are and what they accept comes from the holder's
//! definition, which a [`Container`] pairs with it, so a reload has nothing to resize and nothing to lose.

mod container;
mod held;
mod journal;
#[cfg(test)]
mod tests;
mod transfer;

pub use container::{Container, Filter, InventoryError, Layout, Place};
pub use held::{Inventories, ItemRenames, Stack};
pub use transfer::Move;
