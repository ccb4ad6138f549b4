//! Pack files to one validated, immutable [`Content`], with diagnostics.

mod audio;
mod behaviour;
mod code;
mod content;
pub mod defs;
mod diagnostic;
mod image;
mod pack;
mod pack_code;
mod source;
mod suggest;
mod value;

pub use audio::Audio;
pub use behaviour::BehaviourDecl;
pub use code::Code;
pub use content::{Content, Def, Definition, Table};
pub use diagnostic::{Diagnostic, Severity};
pub use image::Image;
pub use pack::Pack;
pub use pack_code::{Declarations, Emitted, EmittedKind, PackCode};
pub use source::{SourceFile, Span};
pub use suggest::{did_you_mean, suggest};
pub use value::Value;

/// A JSON value whose objects keep the order in which they were written.
pub type Json = serde_json::Value;
