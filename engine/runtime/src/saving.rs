//! When and how a game is written to its file.

use tilewright_content::Content;
use tilewright_save::{PackVersions, SaveError, Snapshot, WorldFile, WorldInfo};

use crate::{Game, Start, StartError};

fn versions(content: &Content) -> PackVersions {
    content.packs.iter().map(|pack| (pack.id.to_string(), pack.version.to_string())).collect()
}

pub(crate) fn open_file(content: &Content, start: &Start) -> Result<WorldFile, StartError> {
    let game = content.game_pack.as_deref().unwrap_or_default().to_owned();
    let info = WorldInfo { name: start.name.clone(), seed: start.seed, game, packs: versions(content), last_played: 0 };
    let Some(path) = &start.world else { return Ok(WorldFile::temporary(info)) };
    if !path.exists() {
        return Ok(WorldFile::create(path, info)?);
    }
    let saved = WorldInfo::read(path)?.game;
    if saved != info.game {
        return Err(StartError::OtherGame { path: path.clone(), saved, given: info.game });
    }
    Ok(WorldFile::open(path, &info.packs)?)
}

impl Game {
    /// Writes the state of this tick, and waits until it is on disk.
    pub fn save(&mut self) -> Result<(), SaveError> {
        self.commit();
        self.file.flush()
    }

    /// The last phase of a tick.
    pub(crate) fn autosave(&mut self) {
        if self.file.wants_commit() {
            self.commit();
        }
    }

    fn commit(&mut self) {
        self.scripts.capture();
        let mut stage = self.scripts.stage();
        let (header, chunks) = stage.world.snapshot();
        self.file.commit(Snapshot { header, chunks, globals: stage.globals.clone(), packs: versions(&self.content) });
        drop(stage);
        self.collect_problems();
    }
}
