//! The chunks of a world file, as the simulation sees them: what is waiting to be written, over what has been.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rusqlite::{Connection, OptionalExtension};
use tilewright_world::{ChunkPos, ChunkStore, EntityId, StoreError, StoredChunk};

use crate::{Notice, Problem, database, format, overflow};

/// A version of a chunk that is not on disk yet.
pub struct Waiting {
    /// Later versions have higher numbers.
    pub serial: u64,
    pub entities: Vec<EntityId>,
    pub form: Form,
}

pub enum Form {
    Plain(StoredChunk),
    Encoded(Vec<u8>),
}

/// All that the next commit must write. A commit that succeeds takes out what it wrote.
#[derive(Default)]
pub struct Pending {
    pub chunks: BTreeMap<ChunkPos, Arc<Waiting>>,
    /// Rows that failed their checksum, to be moved aside.
    pub damaged: BTreeMap<ChunkPos, Vec<u8>>,
    /// How many chunks were stashed since the last commit began.
    pub stashed: usize,
    pub notices: Vec<Notice>,
    serial: u64,
}

impl Pending {
    pub fn insert(&mut self, position: ChunkPos, chunk: StoredChunk, encoded: Option<Vec<u8>>) {
        self.serial += 1;
        let entities = chunk.entities.iter().map(|entity| entity.id).collect();
        let form = encoded.map_or(Form::Plain(chunk), Form::Encoded);
        self.chunks.insert(position, Arc::new(Waiting { serial: self.serial, entities, form }));
    }
}

/// What a world file, its stores and its writer have in common.
#[derive(Default)]
pub struct Shared {
    pending: Mutex<Pending>,
    /// `None` before a temporary world first needs a database, and once a world is closed.
    reader: Mutex<Option<Connection>>,
}

impl Shared {
    pub fn pending(&self) -> MutexGuard<'_, Pending> {
        self.pending.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn reader(&self) -> MutexGuard<'_, Option<Connection>> {
        self.reader.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// With no database there is nothing to find.
    pub fn read<T: Default>(&self, read: impl FnOnce(&Connection) -> Result<T, Problem>) -> Result<T, Problem> {
        self.reader().as_ref().map_or_else(|| Ok(T::default()), read)
    }
}

/// The [`ChunkStore`] of a [`WorldFile`](crate::WorldFile).
pub struct Store(pub(crate) Arc<Shared>);

impl From<Problem> for StoreError {
    fn from(problem: Problem) -> StoreError {
        StoreError(problem.to_string())
    }
}

impl ChunkStore for Store {
    fn load(&mut self, position: ChunkPos) -> Result<Option<StoredChunk>, StoreError> {
        let pending = self.0.pending();
        let (waiting, damaged) = (pending.chunks.get(&position).cloned(), pending.damaged.contains_key(&position));
        drop(pending);
        match waiting.as_deref().map(|waiting| &waiting.form) {
            Some(Form::Plain(chunk)) => return Ok(Some(chunk.clone())),
            Some(Form::Encoded(blob)) => return Ok(Some(format::decode_chunk(position, blob)?)),
            None if damaged => return Ok(None),
            None => {}
        }
        let row = self.0.read(|connection| {
            let mut query = connection.prepare("SELECT data FROM chunks WHERE x = ? AND y = ?")?;
            let head = query.query_row([position.x, position.y], database::blob).optional()?;
            head.map(|head| overflow::join(connection, &format::chunk_key(position), head)).transpose()
        })?;
        let Some(blob) = row else { return Ok(None) };
        let decoded = format::decode_chunk(position, &blob).map_err(|problem| {
            let mut pending = self.0.pending();
            pending.damaged.insert(position, overflow::head(&blob).to_vec());
            pending.notices.push(Notice::DamagedChunk(position, problem));
        });
        Ok(decoded.ok())
    }

    fn stash(&mut self, position: ChunkPos, chunk: StoredChunk) {
        // One that cannot be encoded stays plain, and the commit reports why.
        let encoded = format::encode_chunk(position, &chunk).ok();
        let mut pending = self.0.pending();
        pending.insert(position, chunk, encoded);
        pending.stashed += 1;
    }

    fn positions(&mut self) -> Result<Vec<ChunkPos>, StoreError> {
        // Pending first: a chunk leaves it only once it is on disk.
        let mut positions: Vec<_> = self.0.pending().chunks.keys().copied().collect();
        positions.extend(self.0.read(|connection| {
            let mut query = connection.prepare("SELECT x, y FROM chunks")?;
            Ok(query.query_map([], position)?.collect::<Result<Vec<_>, _>>()?)
        })?);
        positions.sort();
        positions.dedup();
        Ok(positions)
    }

    fn locate(&mut self, entity: EntityId) -> Result<Option<ChunkPos>, StoreError> {
        let pending = self.0.pending();
        let homes = pending.chunks.iter().filter(|(_, waiting)| waiting.entities.binary_search(&entity).is_ok());
        if let Some((position, _)) = homes.max_by_key(|(_, waiting)| waiting.serial) {
            return Ok(Some(*position));
        }
        drop(pending);
        Ok(self.0.read(|connection| {
            let mut query = connection.prepare("SELECT x, y FROM entities WHERE id = ?")?;
            Ok(query.query_row([entity.0.cast_signed()], position).optional()?)
        })?)
    }
}

fn position(row: &rusqlite::Row) -> rusqlite::Result<ChunkPos> {
    Ok(ChunkPos::new(row.get(0)?, row.get(1)?))
}
