//! A pack that is part of a load.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::SourceFile;

/// What the rest of the engine knows of a loaded pack.
#[derive(Clone, Debug, PartialEq)]
pub struct Pack {
    pub id: Arc<str>,
    pub version: semver::Version,
    pub name: String,
    pub description: String,
    /// The loaded packs that it depends on, directly or not, optional ones included.
    pub dependencies: BTreeSet<Arc<str>>,
    /// The optional dependencies that are not loaded.
    pub absent: BTreeSet<Arc<str>>,
    /// Its Lua files by path, in lower case and without the ending: `scripts/main`, `library/math/vector`.
    /// Behaviours are not here but in `behaviours`.
    pub lua: BTreeMap<String, Arc<SourceFile>>,
    /// The file of each of its behaviours, by whole id. One that a patch replaced belongs to the patching pack,
    /// in whose VM it runs, under the id that it replaced.
    pub behaviours: BTreeMap<Arc<str>, Arc<SourceFile>>,
}

impl Pack {
    /// Whether its files may refer to what another pack defines.
    pub fn sees(&self, pack: &str) -> bool {
        &*self.id == pack || self.dependencies.contains(pack)
    }
}
