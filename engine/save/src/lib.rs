//! World files: one SQLite database per world, which always holds the state of one tick.

mod backup;
mod database;
mod error;
mod format;
mod info;
mod lock;
mod manage;
mod overflow;
mod records;
mod store;
#[cfg(test)]
mod tests;
mod world_file;
mod writer;

pub use backup::backups;
pub use error::{Problem, SaveError};
pub use info::{PackVersions, WorldInfo};
pub use manage::{copy_world, delete_world, rename_world};
pub use store::Store;
pub use world_file::{Globals, Notice, Saved, Snapshot, WorldFile};
