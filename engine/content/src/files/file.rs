//! One version of one file, read when it is first needed.

use std::any::Any;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use xxhash_rust::xxh3::xxh3_64;

use super::archive::Archive;
use super::tree::MemoryFiles;
use crate::json::{self, Node};
use crate::{Code, Diagnostic, SourceFile, Span, ids, limits};

/// Where a file's bytes are.
#[derive(Clone)]
pub(super) enum Store {
    /// Under this folder.
    Disk(Arc<Path>),
    Zip(Arc<Archive>, usize),
    Memory(Arc<MemoryFiles>, usize),
}

impl Store {
    /// Reads little more than `size`, whatever the file or its zip claims.
    fn read(&self, path: &str, size: u64) -> io::Result<Vec<u8>> {
        let read = |from: &mut dyn Read| {
            let mut bytes = Vec::with_capacity(size as usize + 1);
            from.take(size + 1).read_to_end(&mut bytes)?;
            Ok(bytes)
        };
        match self {
            Store::Disk(root) => {
                // A first read that stops at the listed size has met the end, which saves asking again.
                let (mut file, mut bytes) = (std::fs::File::open(root.join(path))?, vec![0; size as usize + 1]);
                let count = file.read(&mut bytes).unwrap_or(0);
                bytes.truncate(count);
                if count as u64 != size {
                    bytes.extend(read(&mut file)?);
                }
                Ok(bytes)
            }
            Store::Zip(archive, index) => archive.read(*index, read),
            Store::Memory(pack, index) => Ok(pack.files[*index].1.to_vec()),
        }
    }
}

pub(crate) struct File {
    pub pack: Arc<str>,
    /// Within the pack, as it is spelt there.
    pub path: String,
    /// The path in lower case.
    pub key: String,
    pub size: u64,
    /// What diagnostics put before the path.
    prefix: Arc<str>,
    store: Store,
    /// Of the bytes, once they have been read.
    hash: OnceLock<u64>,
    meaning: OnceLock<Arc<dyn Any + Send + Sync>>,
}

impl File {
    pub(super) fn new(pack: &Arc<str>, prefix: &Arc<str>, path: String, size: u64, store: Store) -> File {
        let (pack, prefix, key) = (pack.clone(), prefix.clone(), ids::fold(&path));
        File { pack, path, key, size, prefix, store, hash: OnceLock::new(), meaning: OnceLock::new() }
    }

    pub(super) fn was_read(&self) -> bool {
        self.hash.get().is_some()
    }

    /// Of its bytes, or 0 if they cannot be read.
    pub fn hash(&self) -> u64 {
        if !self.was_read() {
            drop(self.bytes(limits::ASSET_BYTES));
        }
        self.hash.get().copied().unwrap_or_default()
    }

    /// Whether what was read from it is what `store` now holds.
    pub(super) fn equals(&self, store: &Store, size: u64) -> bool {
        let same = |hash: &u64| store.read(&self.path, size).is_ok_and(|bytes| xxh3_64(&bytes) == *hash);
        size == self.size && self.hash.get().is_some_and(same)
    }

    /// What the pipeline makes of it, worked out once for as long as the file does not change.
    pub fn meaning<T: Any + Send + Sync>(&self, work_out: impl Fn(&File) -> T) -> Arc<T> {
        let known = self.meaning.get_or_init(|| Arc::new(work_out(self)));
        known.clone().downcast().unwrap_or_else(|_| Arc::new(work_out(self)))
    }

    /// The same for what reports problems, which are reported again each time.
    pub fn read_once<T: Any + Clone + Send + Sync>(
        &self,
        problems: &mut Vec<Diagnostic>,
        read: impl Fn(&File, &mut Vec<Diagnostic>) -> T,
    ) -> T {
        let (value, found) = &*self.meaning(|file| {
            let mut found = Vec::new();
            (read(file, &mut found), found)
        });
        problems.extend(found.iter().cloned());
        value.clone()
    }

    /// Its name in lower case, without folders and ending.
    pub fn stem(&self) -> &str {
        let name = self.key.trim_end_matches(".txt").rsplit('/').next().unwrap_or_default();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    /// The file as a whole, for a problem that has no line.
    pub fn span(&self) -> Span {
        Span { file: self.source(String::new()), range: 0..0 }
    }

    pub fn source(&self, text: String) -> Arc<SourceFile> {
        let name = [&*self.prefix, &self.path].concat();
        Arc::new(SourceFile { pack: self.pack.clone(), path: self.path.clone(), name, text })
    }

    pub fn bytes(&self, limit: u64) -> Result<Vec<u8>, Box<Diagnostic>> {
        let problem = match (self.size <= limit).then(|| self.store.read(&self.path, self.size)) {
            Some(Ok(bytes)) => {
                self.hash.get_or_init(|| xxh3_64(&bytes));
                return Ok(bytes);
            }
            Some(Err(error)) if matches!(self.store, Store::Zip(..)) => {
                Diagnostic::error(Code::BadZip, format!("the file cannot be unpacked: {error}"))
            }
            Some(Err(error)) => Diagnostic::error(Code::Unreadable, format!("the file cannot be read: {error}")),
            None => Diagnostic::error(Code::OverLimit, format!("the file is larger than {} MiB", limit >> 20)),
        };
        Err(problem.at(self.span()).into())
    }

    pub fn text(&self, problems: &mut Vec<Diagnostic>) -> Option<Arc<SourceFile>> {
        let bytes = self.bytes(limits::TEXT_BYTES).map_err(|problem| problems.push(*problem)).ok()?;
        let (text, flaw) = super::text::decode(bytes);
        let source = self.source(text);
        let Some(flaw) = flaw else { return Some(source) };
        problems.push(
            Diagnostic::error(Code::BadEncoding, "the file has bytes that are not UTF-8 text")
                .at(Span::within(&source, flaw..flaw + 1))
                .with_help("save it again with the encoding UTF-8"),
        );
        None
    }

    pub fn json(&self, problems: &mut Vec<Diagnostic>) -> Option<Node> {
        json::parse(&self.text(problems)?, problems)
    }
}
