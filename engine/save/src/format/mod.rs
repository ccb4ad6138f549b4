//! How records become bytes.
//!
//! The types in `v1` are frozen: a field may be added only with a default. Any other change is a new module, a new
//! [`VERSION`] and a conversion from the one before.

mod blob;
mod v1;
mod value;

use tilewright_content::Value;
use tilewright_world::{ChunkPos, Header, StoredChunk};

use self::blob::{seal, unseal};
use self::value::SavedValue;
use crate::{Problem, WorldInfo};

/// The format that this release writes.
pub const VERSION: i64 = 1;

/// The keys of the table `records`.
pub const INFO: &str = "info";
pub const HEADER: &str = "header";

pub fn encode_info(info: &WorldInfo) -> Result<Vec<u8>, Problem> {
    seal(INFO, &v1::Info::from(info))
}

pub fn decode_info(blob: &[u8]) -> Result<WorldInfo, Problem> {
    unseal::<v1::Info>(INFO, blob).map(WorldInfo::from)
}

pub fn encode_header(header: &Header) -> Result<Vec<u8>, Problem> {
    seal(HEADER, &v1::Header::from(header))
}

pub fn decode_header(blob: &[u8]) -> Result<Header, Problem> {
    unseal::<v1::Header>(HEADER, blob).map(Header::from)
}

pub fn encode_global(key: &str, value: &Value) -> Result<Vec<u8>, Problem> {
    seal(&global_key(key), &SavedValue(value.clone()))
}

pub fn decode_global(key: &str, blob: &[u8]) -> Result<Value, Problem> {
    unseal::<SavedValue>(&global_key(key), blob).map(|saved| saved.0)
}

pub fn encode_chunk(position: ChunkPos, chunk: &StoredChunk) -> Result<Vec<u8>, Problem> {
    seal(&chunk_key(position), &v1::Chunk::from(chunk))
}

pub fn decode_chunk(position: ChunkPos, blob: &[u8]) -> Result<StoredChunk, Problem> {
    let key = chunk_key(position);
    unseal::<v1::Chunk>(&key, blob)?.try_into().map_err(|reason| Problem::Damaged(format!("{key} {reason}")))
}

/// The name under which a global is sealed.
pub fn global_key(key: &str) -> String {
    format!("global {key}")
}

/// The name under which a chunk is sealed.
pub fn chunk_key(ChunkPos { x, y }: ChunkPos) -> String {
    format!("chunk {x},{y}")
}
