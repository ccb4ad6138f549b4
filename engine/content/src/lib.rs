//! Pack files to one validated, immutable [`Content`], with diagnostics.

mod audio;
mod behaviour;
mod checks;
mod code;
mod content;
mod definition;
pub mod defs;
mod diagnostic;
mod explain;
mod files;
pub mod formats;
mod ids;
mod image;
mod json;
pub mod limits;
mod load;
mod loader;
mod options;
mod pack;
mod pack_code;
mod packs;
mod release;
mod report;
mod schema;
mod source;
mod suggest;
pub mod testing;
mod translations;
mod value;

pub use audio::Audio;
pub use behaviour::BehaviourDecl;
pub use code::Code;
pub use content::{Content, Def, Table};
pub use definition::{Definition, Tags};
pub use diagnostic::{Diagnostic, Severity};
pub use explain::Field;
pub use ids::{AIR, whole_path};
pub use image::Image;
pub use loader::{Loaded, Loader};
pub use options::Choices;
pub use pack::Pack;
pub use pack_code::{Declarations, Emitted, EmittedKind, NoCode, PackCode};
pub use packs::{Library, Manifest};
pub use release::Release;
pub use report::{Format, printable, render};
pub use schema::published_schemas;
pub use source::{SourceFile, Span};
pub use suggest::{did_you_mean, suggest};
pub use translations::Translations;
pub use value::Value;

/// A JSON value whose objects keep the order in which they were written.
pub type Json = serde_json::Value;
