//! The envelope of every stored record: a checksum, the unpacked size, and LZ4-compressed CBOR.

use std::io::Write;

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::value::MAX_DEPTH;
use crate::Problem;

/// The most that one block unpacks to. A larger record is a series of blocks.
const MAX_BLOCK: usize = if cfg!(test) { 1 << 16 } else { 256 << 20 };
/// Stands where a lone block's size would, and says that blocks follow, each after its packed length.
const SERIES: [u8; 4] = [0xff; 4];
/// LZ4 cannot shrink anything by more than this.
const MAX_RATIO: usize = 255;
/// The levels of nesting that a record may add around a value.
const RECORD_DEPTH: usize = 16;

/// `key` names where the record belongs, and is part of the checksum, so a record in the wrong place fails it.
pub fn seal(key: &str, record: &impl Serialize) -> Result<Vec<u8>, Problem> {
    let mut packer = Packer::default();
    ciborium::into_writer(record, &mut packer).map_err(|error| match error {
        ciborium::ser::Error::Io(error) => error.into(),
        ciborium::ser::Error::Value(reason) => Problem::TooLarge(format!("{key} {reason}")),
    })?;
    let packed = packer.finish();
    Ok([&checksum(key, &packed)[..], &packed].concat())
}

pub fn unseal<T: DeserializeOwned>(key: &str, blob: &[u8]) -> Result<T, Problem> {
    let damaged = |reason: &str| Problem::Damaged(format!("{key} {reason}"));
    let (sum, packed) = blob.split_first_chunk().ok_or_else(|| damaged(CUT_SHORT))?;
    if *sum != checksum(key, packed) {
        return Err(damaged("fails its checksum"));
    }
    let plain = packed.strip_prefix(&SERIES).map_or_else(|| unpack(packed), unpack_series).map_err(damaged)?;
    ciborium::de::from_reader_with_recursion_limit(&plain[..], MAX_DEPTH + RECORD_DEPTH)
        .map_err(|error| damaged(&format!("does not decode ({error})")))
}

const CUT_SHORT: &str = "is cut short";

fn split_length(bytes: &[u8]) -> Result<(usize, &[u8]), &'static str> {
    let (length, rest) = bytes.split_first_chunk().ok_or(CUT_SHORT)?;
    Ok((u32::from_le_bytes(*length) as usize, rest))
}

fn unpack(block: &[u8]) -> Result<Vec<u8>, &'static str> {
    let (size, packed) = split_length(block)?;
    if size > MAX_BLOCK.min(packed.len().saturating_mul(MAX_RATIO)) {
        return Err("claims an impossible size");
    }
    lz4_flex::block::decompress(packed, size).map_err(|_| "does not unpack")
}

fn unpack_series(mut series: &[u8]) -> Result<Vec<u8>, &'static str> {
    let mut plain = Vec::new();
    while !series.is_empty() {
        let (length, rest) = split_length(series)?;
        let (block, rest) = rest.split_at_checked(length).ok_or(CUT_SHORT)?;
        plain.append(&mut unpack(block)?);
        series = rest;
    }
    Ok(plain)
}

fn checksum(key: &str, packed: &[u8]) -> [u8; 8] {
    xxh3_64_with_seed(packed, xxh3_64(key.as_bytes())).to_le_bytes()
}

#[derive(Default)]
struct Packer {
    /// The blocks that are full, packed.
    series: Vec<u8>,
    block: Vec<u8>,
}

impl Packer {
    #[cold]
    fn end_block(&mut self) {
        let packed = lz4_flex::block::compress_prepend_size(&self.block);
        self.series.extend((packed.len() as u32).to_le_bytes());
        self.series.extend(packed);
        self.block.clear();
    }

    fn finish(mut self) -> Vec<u8> {
        if self.series.is_empty() {
            return lz4_flex::block::compress_prepend_size(&self.block);
        }
        self.end_block();
        [&SERIES[..], &self.series].concat()
    }
}

impl Write for Packer {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        if self.block.len() == MAX_BLOCK {
            self.end_block();
        }
        let taken = bytes.len().min(MAX_BLOCK - self.block.len());
        self.block.extend_from_slice(&bytes[..taken]);
        Ok(taken)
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
    fn a_record_of_any_size_comes_back() {
        for length in (MAX_BLOCK - 6..MAX_BLOCK + 2).chain([2 * MAX_BLOCK - 5, 3 * MAX_BLOCK + 7]) {
            let text: String = (0..length).map(|index| char::from(b'a' + (index % 23) as u8)).collect();
            assert!(unseal("a", &seal("a", &text).unwrap()) == Ok(text), "{length}");
        }
    }

    #[test]
    fn a_declared_size_is_not_trusted() {
        let packed = [&(100u32 << 20).to_le_bytes()[..], &[0; 8]].concat();
        let blob = [&checksum("a", &packed)[..], &packed].concat();
        assert_eq!(unseal::<String>("a", &blob), Err(Problem::Damaged("a claims an impossible size".into())));
    }
}
