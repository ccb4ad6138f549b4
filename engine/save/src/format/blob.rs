//! The envelope of every stored record: a checksum, the unpacked size, and LZ4-compressed CBOR.

use std::io::Write;

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::value::MAX_DEPTH;
use crate::Problem;

/// The most that one record may unpack to. Nothing larger is written, so all that is written can be read.
const MAX_SIZE: usize = 256 << 20;
/// LZ4 cannot shrink anything by more than this.
const MAX_RATIO: usize = 255;
/// The levels of nesting that a record may add around a value.
const RECORD_DEPTH: usize = 16;

/// `key` names where the record belongs, and is part of the checksum, so a record in the wrong place fails it.
pub fn seal(key: &str, record: &impl Serialize) -> Result<Vec<u8>, Problem> {
    let mut plain = Capped(Vec::new());
    ciborium::into_writer(record, &mut plain).map_err(|error| {
        Problem::TooLarge(match error {
            ciborium::ser::Error::Io(_) => format!("{key} takes more than {} MiB", MAX_SIZE >> 20),
            ciborium::ser::Error::Value(reason) => format!("{key} {reason}"),
        })
    })?;
    let packed = lz4_flex::block::compress_prepend_size(&plain.0);
    Ok([&checksum(key, &packed)[..], &packed].concat())
}

pub fn unseal<T: DeserializeOwned>(key: &str, blob: &[u8]) -> Result<T, Problem> {
    let damaged = |reason: &str| Problem::Damaged(format!("{key} {reason}"));
    let (sum, packed) = blob.split_first_chunk().ok_or_else(|| damaged("is cut short"))?;
    if *sum != checksum(key, packed) {
        return Err(damaged("fails its checksum"));
    }
    let (size, packed) = packed.split_first_chunk().ok_or_else(|| damaged("is cut short"))?;
    let size = u32::from_le_bytes(*size) as usize;
    if size > MAX_SIZE.min(packed.len().saturating_mul(MAX_RATIO)) {
        return Err(damaged("claims an impossible size"));
    }
    let plain = lz4_flex::block::decompress(packed, size).map_err(|_| damaged("does not unpack"))?;
    ciborium::de::from_reader_with_recursion_limit(&plain[..], MAX_DEPTH + RECORD_DEPTH)
        .map_err(|error| damaged(&format!("does not decode ({error})")))
}

fn checksum(key: &str, packed: &[u8]) -> [u8; 8] {
    xxh3_64_with_seed(packed, xxh3_64(key.as_bytes())).to_le_bytes()
}

struct Capped(Vec<u8>);

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_SIZE {
            return Err(std::io::ErrorKind::FileTooLarge.into());
        }
        self.0.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_changed_bit_cut_or_other_key_is_damage() {
        let blob = seal("a", &"some text").unwrap();
        assert_eq!(unseal::<String>("a", &blob).unwrap(), "some text");
        assert!(unseal::<String>("b", &blob).is_err());
        for bit in 0..blob.len() * 8 {
            let mut changed = blob.clone();
            changed[bit / 8] ^= 1 << (bit % 8);
            assert!(unseal::<String>("a", &changed).is_err());
            assert!(unseal::<String>("a", &blob[..bit / 8]).is_err());
        }
    }

    #[test]
    fn a_declared_size_is_not_trusted() {
        let packed = [&(100u32 << 20).to_le_bytes()[..], &[0; 8]].concat();
        let blob = [&checksum("a", &packed)[..], &packed].concat();
        assert_eq!(unseal::<String>("a", &blob), Err(Problem::Damaged("a claims an impossible size".into())));
    }
}
