//! Tiled's orthogonal maps, as XML or as JSON, turned into a structure with the blocks and sprites that it needs.

mod convert;
mod model;
mod pictures;
mod read;
#[cfg(test)]
mod tests;
mod xml;

pub use self::model::{Layer, Map, Object};
