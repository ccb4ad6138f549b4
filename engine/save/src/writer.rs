//! The thread that encodes and writes commits, so that no tick waits for the disk.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};

use rusqlite::{Connection, TransactionBehavior};
use tilewright_world::{ChunkPos, EntityId};

use crate::overflow::Overflow;
use crate::store::{Form, Shared, Waiting};
use crate::{Notice, PackVersions, Problem, Saved, WorldInfo, backup, database, format, records};

/// One tick, with every chunk that may differ from the disk's. So a later job makes an earlier one needless.
pub struct Job {
    pub number: u64,
    pub info: WorldInfo,
    pub saved: Saved,
    pub chunks: BTreeMap<ChunkPos, Arc<Waiting>>,
    pub damaged: BTreeMap<ChunkPos, Vec<u8>>,
}

/// A job's number and how it went.
pub type Outcome = (u64, Result<(), Problem>);

pub struct Writer {
    pub shared: Arc<Shared>,
    /// `None` for a temporary world, which is written through the reader's connection.
    pub path: Option<PathBuf>,
    /// What the file's count of commits must be, unless another process has written to it.
    pub commits: i64,
    /// The packs of the last commit, unless there is none or it has been backed up.
    pub packs_on_disk: Option<PackVersions>,
}

impl Writer {
    pub fn run(mut self, jobs: &Receiver<Job>, outcomes: &Sender<Outcome>) {
        // Every version of a chunk up to this serial is on disk, or has been superseded.
        let (mut connection, mut written) = (None, 0);
        while let Ok(job) = jobs.recv() {
            let mut job = jobs.try_iter().last().unwrap_or(job);
            job.chunks.retain(|_, waiting| waiting.serial > written);
            let result = self.commit(&mut connection, &job);
            if result.is_ok() {
                written = job.chunks.values().map(|waiting| waiting.serial).fold(written, u64::max);
                let mut pending = self.shared.pending();
                pending.chunks.retain(|_, waiting| waiting.serial > written);
                pending.damaged.retain(|position, _| !job.damaged.contains_key(position));
            } else {
                // Opened anew, a file that was read-only may no longer be.
                connection = None;
            }
            let _ = outcomes.send((job.number, result));
        }
    }

    fn commit(&mut self, connection: &mut Option<Connection>, job: &Job) -> Result<(), Problem> {
        // Encoding comes first, since a temporary world cannot be read while it is being written.
        let encoded = Encoded::of(job)?;
        match &self.path {
            None => match &mut *self.shared.reader() {
                Some(connection) => write(connection, job, &encoded, self.commits)?,
                empty => write(empty.insert(database::temporary()?), job, &encoded, self.commits)?,
            },
            Some(path) if !path.exists() => return Err(Problem::Missing),
            Some(path) => {
                let connection = match connection {
                    Some(connection) => connection,
                    None => connection.insert(database::open(path)?),
                };
                if self.packs_on_disk.as_ref().is_some_and(|packs| *packs != job.info.packs) {
                    let backup = backup::back_up(connection, path)?;
                    self.shared.pending().notices.push(Notice::BackedUp(backup));
                    self.packs_on_disk = None;
                }
                // With a write-ahead log, the game reads chunks while this thread waits for the disk.
                connection.pragma_update(None, "journal_mode", "WAL")?;
                write(connection, job, &encoded, self.commits)?;
                // The commit stands either way. This makes a copy of the one file a copy of the world.
                let _ = connection.execute_batch("PRAGMA wal_checkpoint(PASSIVE)");
                self.packs_on_disk = Some(job.info.packs.clone());
            }
        }
        self.commits += 1;
        Ok(())
    }
}

fn write(connection: &mut Connection, job: &Job, encoded: &Encoded, commits: i64) -> Result<(), Problem> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    if transaction.execute("UPDATE commits SET count = count + 1 WHERE count = ?", [commits])? != 1 {
        return Err(Problem::ChangedElsewhere);
    }
    let overflow = Overflow::open(&transaction)?;
    for (key, blob) in &encoded.records {
        database::put_record(&transaction, key, overflow.split(key, blob)?)?;
    }
    transaction.execute("DELETE FROM globals", [])?;
    for (key, blob) in job.saved.globals.keys().zip(&encoded.globals) {
        let head = overflow.split(&format::global_key(key), blob)?;
        transaction.prepare("INSERT INTO globals VALUES (?, ?)")?.execute((key, head))?;
    }
    for (position, blob) in &job.damaged {
        let row = (position.x, position.y, blob);
        // An earlier job may have moved it already, and put a good chunk in its place.
        let find = "DELETE FROM chunks WHERE x = ? AND y = ? AND CAST(data AS BLOB) = ?";
        if transaction.execute(find, row)? > 0 {
            transaction.execute("INSERT INTO damaged_chunks VALUES (?, ?, ?)", row)?;
            overflow.set_aside(&format::chunk_key(*position))?;
            list_entities(&transaction, *position, &[])?;
        }
    }
    for (position, waiting) in &job.chunks {
        let blob = match &waiting.form {
            Form::Encoded(blob) => blob,
            Form::Plain(_) => &encoded.chunks[position],
        };
        let mut put = transaction.prepare("INSERT OR REPLACE INTO chunks VALUES (?, ?, ?)")?;
        put.execute((position.x, position.y, overflow.split(&format::chunk_key(*position), blob)?))?;
        list_entities(&transaction, *position, &waiting.entities)?;
    }
    transaction.execute_batch(records::MAKE_SPARES)?;
    Ok(transaction.commit()?)
}

fn list_entities(connection: &Connection, ChunkPos { x, y }: ChunkPos, ids: &[EntityId]) -> rusqlite::Result<()> {
    connection.prepare("DELETE FROM entities WHERE x = ? AND y = ?")?.execute((x, y))?;
    let mut put = connection.prepare("INSERT OR REPLACE INTO entities VALUES (?, ?, ?)")?;
    ids.iter().try_for_each(|id| put.execute((id.0.cast_signed(), x, y)).map(drop))
}

/// The parts of a job that were not bytes yet.
struct Encoded {
    records: [(&'static str, Vec<u8>); 2],
    globals: Vec<Vec<u8>>,
    chunks: BTreeMap<ChunkPos, Vec<u8>>,
}

impl Encoded {
    fn of(job: &Job) -> Result<Encoded, Problem> {
        let chunks = job.chunks.iter().filter_map(|(position, waiting)| match &waiting.form {
            Form::Plain(chunk) => Some(format::encode_chunk(*position, chunk).map(|blob| (*position, blob))),
            Form::Encoded(_) => None,
        });
        let globals = job.saved.globals.iter().map(|(key, value)| format::encode_global(key, value));
        Ok(Encoded {
            records: [
                (format::INFO, format::encode_info(&job.info)?),
                (format::HEADER, format::encode_header(&job.saved.header)?),
            ],
            globals: globals.collect::<Result<_, _>>()?,
            chunks: chunks.collect::<Result<_, _>>()?,
        })
    }
}
