//! Finding packs, choosing those of a load, and ordering them.

mod library;
mod manifest;
mod order;
mod select;

pub use library::Library;
pub use manifest::Manifest;
pub(crate) use manifest::{Found, ManifestFile};
pub(crate) use select::{Chosen, Ids, Request, Selection, select};
