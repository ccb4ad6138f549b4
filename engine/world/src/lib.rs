//! The simulation: terrain, generation, light, bodies and inventories.

pub mod inventory;
