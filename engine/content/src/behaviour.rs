//! What a behaviour's file declares.

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexMap;

use crate::{Json, SourceFile, Value};

/// The table that a file in `behaviours/` returns, without its code.
#[derive(Clone, Debug, PartialEq)]
pub struct BehaviourDecl {
    pub id: Arc<str>,
    pub file: Arc<SourceFile>,
    /// As written: a number, string or boolean is its own default, and an object is a JSON Schema.
    /// Lua cannot tell an empty list from an empty map, so both arrive as `[]`.
    pub settings: IndexMap<String, Json>,
    /// The table that each instance starts with.
    pub state: Value,
    /// Seconds between ticks; `None` is every tick.
    pub interval: Option<f64>,
    pub order: f64,
    /// The messages that it handles: `tick` for `on_tick`, and `core:damage` as it is.
    pub handlers: BTreeSet<String>,
}
