//! When and how a game is written to its file, and what the player is told about that.

use std::fmt;
use std::io::Write;

use tilewright_content::Content;
use tilewright_save::{Notice, PackVersions, SaveError, Snapshot, WorldFile, WorldInfo};
use tilewright_world::TICKS_PER_SECOND;

use crate::{Game, Start, StartError};

/// The most play that a crash can lose, unless the disk is slower than this.
const AUTOSAVE_TICKS: u64 = 10 * TICKS_PER_SECOND as u64;
/// For so many ticks before an autosave, the work that need not wait for it is done in small parts.
const PREPARING_TICKS: u64 = 120;
/// The most notices kept for a caller that never takes them.
const KEPT_NOTICES: usize = 32;

/// Something about the world's file that the player should know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveNotice {
    pub is_warning: bool,
    pub text: String,
}

impl fmt::Display for SaveNotice {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", if self.is_warning { "warning" } else { "note" }, self.text)
    }
}

impl From<Notice> for SaveNotice {
    fn from(notice: Notice) -> SaveNotice {
        let (is_warning, text) = match notice {
            Notice::Failed(error) => (
                true,
                format!(
                    "the world could not be saved: {error}. The last save is whole, and saving will be tried again"
                ),
            ),
            Notice::Resumed => (false, "saving works again, and the world is saved".to_owned()),
            Notice::DamagedChunk(chunk, problem) => {
                let (min, max) = (chunk.rect().min, chunk.rect().max);
                let cells = format!("The cells from {},{} to {},{}", min.x, min.y, max.x, max.y);
                (true, format!("{problem}. {cells} are generated anew, and the damaged data is kept aside in the file"))
            }
            Notice::LostChunks(count) => (
                true,
                format!("the world is damaged: the file has lost {count} of its chunks, which are generated anew"),
            ),
            Notice::Recovered(problem) => {
                (true, format!("{problem}. Its spare copy was used, so nothing is lost, but the disk may be failing"))
            }
            Notice::BackedUp(path) => {
                (false, format!("the world's packs changed, so it was backed up to {}", path.display()))
            }
            Notice::MissingPack(pack) => {
                (true, format!("the pack `{pack}` is not loaded; what it left in this world is kept until it returns"))
            }
        };
        SaveNotice { is_warning, text }
    }
}

#[derive(Default)]
pub(crate) struct Saving {
    ticks_since_commit: u64,
    is_prepared: bool,
    notices: Vec<SaveNotice>,
}

fn versions(content: &Content) -> PackVersions {
    content.packs.iter().map(|pack| (pack.id.to_string(), pack.version.to_string())).collect()
}

pub(crate) fn open_file(content: &Content, start: &Start) -> Result<WorldFile, StartError> {
    let game = content.game_pack.as_deref().unwrap_or_default().to_owned();
    let info = WorldInfo {
        name: start.name.clone(),
        seed: start.seed,
        game,
        packs: versions(content),
        choices: start.choices.clone(),
        last_played: 0,
    };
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
        self.begin_save();
        let saved = self.file.flush();
        // The caller reports a failure, and knows whether there will be another try.
        let notices = self.file.notices().into_iter().filter(|notice| !matches!(notice, Notice::Failed(_)));
        notices.for_each(|notice| self.tell(notice.into()));
        saved
    }

    /// Before a swap to other packs or versions. The next commit begins with a backup, which should hold this tick.
    pub(crate) fn save_before(&mut self, content: &Content) {
        let (old, new) = (versions(&self.content), versions(content));
        if old == new || self.file.path().is_none() {
            return;
        }
        self.begin_save();
        // A failure comes as a notice.
        _ = self.file.flush();
        for pack in old.into_keys().filter(|pack| !new.contains_key(pack)) {
            self.tell(Notice::MissingPack(pack).into());
        }
    }

    /// Takes the state of this tick, and leaves the writing to another thread.
    pub fn begin_save(&mut self) {
        self.scripts.capture();
        self.collect_problems();
        let mut stage = self.scripts.stage();
        let (header, chunks) = stage.world.snapshot();
        self.file.commit(Snapshot { header, chunks, globals: stage.globals.clone(), packs: versions(&self.content) });
        (self.saving.ticks_since_commit, self.saving.is_prepared) = (0, false);
    }

    /// Why the last save failed, until one succeeds.
    pub fn save_failure(&self) -> Option<&SaveError> {
        self.file.failure()
    }

    /// What has happened to the world's file since the last call.
    pub fn take_save_notices(&mut self) -> Vec<SaveNotice> {
        self.collect_save_notices();
        std::mem::take(&mut self.saving.notices)
    }

    /// Saves, and makes a nameless copy of the world.
    pub(crate) fn export(&mut self, to: &std::path::Path) -> Result<(), SaveError> {
        self.save()?;
        self.file.export(to)
    }

    /// The last phase of a tick.
    pub(crate) fn autosave(&mut self) {
        self.saving.ticks_since_commit += 1;
        let is_due_within =
            |ticks| self.saving.ticks_since_commit + ticks >= AUTOSAVE_TICKS && self.file.path().is_some();
        if is_due_within(0) && !self.file.is_busy() || self.file.wants_commit() {
            self.begin_save();
        } else if is_due_within(PREPARING_TICKS) && !self.saving.is_prepared {
            self.saving.is_prepared = !self.scripts.prepare_capture();
        }
    }

    pub(crate) fn collect_save_notices(&mut self) {
        self.file.notices().into_iter().for_each(|notice| self.tell(notice.into()));
    }

    fn tell(&mut self, notice: SaveNotice) {
        if self.start.echo {
            _ = writeln!(std::io::stderr(), "{notice}");
        }
        if self.saving.notices.len() < KEPT_NOTICES {
            self.saving.notices.push(notice);
        }
    }
}
