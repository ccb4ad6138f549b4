//! What a list of worlds shows of each.

use std::collections::BTreeMap;
use std::path::Path;

use tilewright_content::Choices;

use crate::{SaveError, database, records};

/// Each pack's version, by id.
pub type PackVersions = BTreeMap<String, String>;

/// The facts about a world that can be read without opening it for play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WorldInfo {
    pub name: String,
    pub seed: u64,
    /// The id of the pack that is its game.
    pub game: String,
    /// The packs that it was last saved with.
    pub packs: PackVersions,
    /// The values of its packs' options.
    pub choices: Choices,
    /// When it was last saved, in seconds since 1970.
    pub last_played: u64,
}

impl WorldInfo {
    /// Reads a world's facts, even while it is being played.
    pub fn read(path: &Path) -> Result<WorldInfo, SaveError> {
        let info = database::open(path).and_then(|connection| records::info(&connection));
        info.map(|(info, _)| info).map_err(|problem| records::refusal(problem, path))
    }
}
