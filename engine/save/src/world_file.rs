//! A world that is open for play.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::SystemTime;

use rusqlite::Connection;
use tilewright_content::Value;
use tilewright_world::{ChunkPos, Header, StoredChunk};

use crate::lock::Lock;
use crate::store::Shared;
use crate::writer::{Job, Outcome, Writer};
use crate::{PackVersions, Problem, SaveError, Store, WorldInfo, backup, database, records};

/// So many stashed chunks call for a commit.
const STASH_LIMIT: usize = 256;
/// A game that gets this many commits ahead of the disk waits for it, so that memory stays flat.
const BACKLOG_LIMIT: u64 = 4;

/// The state that scripts keep outside chunks, such as each pack's storage and the timers.
pub type Globals = BTreeMap<String, Value>;

/// All of a commit but its chunks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Saved {
    pub header: Header,
    pub globals: Globals,
}

/// The state of one tick.
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    pub header: Header,
    /// The loaded chunks that changed since the last snapshot.
    pub chunks: Vec<(ChunkPos, StoredChunk)>,
    /// All of them: a key that is left out is deleted.
    pub globals: Globals,
    pub packs: PackVersions,
}

/// Something that the player should be told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// The last save is whole, and the next commit writes all that this one would have. Given once for a run of
    /// failures with one cause.
    Failed(SaveError),
    /// A commit succeeded after a failure.
    Resumed,
    /// A chunk could not be decoded, so it is kept aside and generated anew.
    DamagedChunk(ChunkPos, Problem),
    /// So many chunks have gone from the file, and will be generated anew.
    LostChunks(u32),
    /// One of the records that a world needs could not be decoded, and its spare was used.
    Recovered(Problem),
    /// The world was copied here because its packs changed.
    BackedUp(PathBuf),
    /// The world was last saved with this pack, and is opened without it.
    MissingPack(String),
}

/// An open world. Dropping it waits for the commits that were begun, and saves nothing more.
pub struct WorldFile {
    /// Absolute, with links resolved; `None` for a temporary world.
    path: Option<PathBuf>,
    info: WorldInfo,
    shared: Arc<Shared>,
    /// The writer, until the first commit starts its thread.
    idle: Option<Writer>,
    running: Option<Running>,
    begun: u64,
    finished: u64,
    failure: Option<SaveError>,
    _lock: Option<Lock>,
}

struct Running {
    jobs: Sender<Job>,
    outcomes: Receiver<Outcome>,
    thread: JoinHandle<()>,
}

impl WorldFile {
    /// A world that leaves nothing behind. It costs nothing until its first commit.
    pub fn temporary(info: WorldInfo) -> WorldFile {
        let shared = Arc::<Shared>::default();
        let idle = Some(Writer { shared: shared.clone(), path: None, commits: 0, packs_on_disk: None });
        let (path, running, failure) = (None, None, None);
        WorldFile { path, info, shared, idle, running, begun: 0, finished: 0, failure, _lock: None }
    }

    /// Makes a new world file, and any folders above it.
    pub fn create(path: &Path, info: WorldInfo) -> Result<WorldFile, SaveError> {
        let create = || {
            let path = std::path::absolute(path)?;
            std::fs::create_dir_all(path.parent().unwrap_or(&path))?;
            let lock = Lock::take(&path)?;
            database::create(&path, &WorldInfo { last_played: now(), ..info.clone() })?;
            WorldFile::read(path.canonicalize()?, database::open(&path)?, lock, &info.packs)
        };
        create().map_err(|problem| problem.at(path))
    }

    /// Opens a world to be played with `packs`, backing it up first if it was saved with others.
    pub fn open(path: &Path, packs: &PackVersions) -> Result<WorldFile, SaveError> {
        let open = || {
            let connection = database::open(path)?;
            let path = path.canonicalize()?;
            let lock = Lock::take(&path)?;
            WorldFile::read(path, connection, lock, packs)
        };
        open().map_err(|problem| records::refusal(problem, path))
    }

    fn read(path: PathBuf, reader: Connection, lock: Option<Lock>, packs: &PackVersions) -> Result<WorldFile, Problem> {
        let (info, damage) = records::info(&reader)?;
        let mut file = WorldFile::temporary(info);
        file.shared.pending().notices.extend(damage.map(Notice::Recovered));
        let lost = records::lost_chunks(&reader);
        file.shared.pending().notices.extend((lost > 0).then_some(Notice::LostChunks(lost)));
        let commits = database::commits(&reader)?;
        let mut packs_on_disk = (commits > 0).then(|| file.info.packs.clone());
        if packs_on_disk.as_ref().is_some_and(|old| old != packs) {
            // Copies of a world that does not open would push out the backups that do.
            records::saved(&reader)?;
            // If the backup fails now the world still opens, but no commit goes ahead until one has been made.
            if let Ok(backup) = backup::back_up(&reader, &path) {
                file.shared.pending().notices.push(Notice::BackedUp(backup));
                packs_on_disk = None;
            }
        }
        let missing = file.info.packs.keys().filter(|pack| !packs.contains_key(*pack));
        file.shared.pending().notices.extend(missing.cloned().map(Notice::MissingPack));
        *file.shared.reader() = Some(reader);
        file.idle = Some(Writer { shared: file.shared.clone(), path: Some(path.clone()), commits, packs_on_disk });
        (file.path, file._lock) = (Some(path), lock);
        Ok(file)
    }

    /// `None` for a temporary world.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn info(&self) -> &WorldInfo {
        &self.info
    }

    /// Takes effect on disk with the next commit.
    pub fn set_choices(&mut self, choices: tilewright_content::Choices) {
        self.info.choices = choices;
    }

    /// Reads the latest commit from the file, once it is written. A new world has none.
    pub fn load(&mut self) -> Result<Option<Saved>, SaveError> {
        self.flush()?;
        let found = self.shared.read(records::saved).map_err(|problem| records::refusal(problem, self.shown_path()))?;
        let (saved, damage) = found.unzip();
        self.shared.pending().notices.extend(damage.flatten().map(Notice::Recovered));
        Ok(saved)
    }

    /// The store for this file's [`World`](tilewright_world::World).
    pub fn store(&self) -> Store {
        Store(self.shared.clone())
    }

    /// Whether enough chunks have been stashed that it is time to commit.
    pub fn wants_commit(&self) -> bool {
        self.shared.pending().stashed >= STASH_LIMIT
    }

    /// Begins to write a snapshot together with every chunk stashed before it. A failure comes as a [`Notice`].
    pub fn commit(&mut self, Snapshot { header, chunks, globals, packs }: Snapshot) {
        self.wait_until(self.begun.saturating_sub(BACKLOG_LIMIT - 1));
        (self.info.packs, self.info.last_played) = (packs, now());
        self.begun += 1;
        let mut pending = self.shared.pending();
        pending.stashed = 0;
        for (position, chunk) in chunks {
            pending.insert(position, chunk, None);
        }
        let job = Job {
            number: self.begun,
            info: self.info.clone(),
            saved: Saved { header, globals },
            chunks: pending.chunks.clone(),
            damaged: pending.damaged.clone(),
        };
        drop(pending);
        if let Some(writer) = self.idle.take() {
            let ((jobs, job_queue), (outcome_queue, outcomes)) = (channel(), channel());
            let thread = std::thread::Builder::new().name("save".into());
            let thread = thread.spawn(move || writer.run(&job_queue, &outcome_queue));
            self.running = thread.ok().map(|thread| Running { jobs, outcomes, thread });
        }
        if self.running.as_ref().is_none_or(|running| running.jobs.send(job).is_err()) {
            self.finish(self.lost_writer());
        }
    }

    /// Waits for every commit that was begun, and says whether the last one is on disk.
    pub fn flush(&mut self) -> Result<(), SaveError> {
        self.wait_until(self.begun);
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// Makes a nameless world at `to` from the last commit, once that is written.
    pub fn export(&mut self, to: &Path) -> Result<(), SaveError> {
        self.flush()?;
        let copy = |connection: &Connection| crate::manage::copy_as(connection, to, "").map(Some);
        self.shared.read(copy).map(drop).map_err(|problem| problem.at(to))
    }

    /// Whether a commit was still being written when [`WorldFile::notices`] was last called.
    pub fn is_busy(&self) -> bool {
        self.finished < self.begun
    }

    /// Why the last commit that finished failed, if it did.
    pub fn failure(&self) -> Option<&SaveError> {
        self.failure.as_ref()
    }

    /// What has happened since the last call.
    pub fn notices(&mut self) -> Vec<Notice> {
        while let Some(outcome) = self.running.as_ref().and_then(|running| running.outcomes.try_recv().ok()) {
            self.finish(outcome);
        }
        std::mem::take(&mut self.shared.pending().notices)
    }

    fn wait_until(&mut self, number: u64) {
        while self.finished < number {
            let outcome = self.running.as_ref().and_then(|running| running.outcomes.recv().ok());
            self.finish(outcome.unwrap_or_else(|| self.lost_writer()));
        }
    }

    fn lost_writer(&self) -> Outcome {
        (self.begun, Err(Problem::Io("the thread that saves is not running".into())))
    }

    fn finish(&mut self, (number, result): Outcome) {
        let failure = result.err().map(|problem| problem.at(self.shown_path()));
        if failure != self.failure {
            self.shared.pending().notices.push(failure.clone().map_or(Notice::Resumed, Notice::Failed));
        }
        (self.finished, self.failure) = (number, failure);
    }

    fn shown_path(&self) -> &Path {
        self.path().unwrap_or(Path::new("the temporary world"))
    }
}

impl Drop for WorldFile {
    fn drop(&mut self) {
        let Some(Running { jobs, thread, .. }) = self.running.take() else { return };
        drop(jobs);
        let _ = thread.join();
        // At rest a world has no log, so it is one file, and opens in a read-only folder.
        if let Some(reader) = self.shared.reader().take().filter(|_| self.path.is_some()) {
            let _ = database::commits(&reader);
            let _ = reader.pragma_update(None, "journal_mode", "DELETE");
        }
    }
}

fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_secs())
}
