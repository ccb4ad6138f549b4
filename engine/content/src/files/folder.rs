//! A pack that is a folder.

use std::fs::{self, DirEntry, Metadata};
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::file::Store;
use super::tree::{Listed, Listing, Stamp};
use super::{is_known_type, is_litter};
use crate::{Code, Diagnostic, limits};

/// The files that are in `unchanged` are taken to have those stamps still.
pub(super) fn list(root: &Path, only_top: bool, unchanged: &FxHashMap<&str, Stamp>) -> Listing {
    let mut walk = Walk { root, only_top, seen: 0, files: Vec::new(), problems: Vec::new() };
    walk.folder("", 0);
    if walk.seen > limits::ENTRIES {
        let message = format!("the pack holds more than {} files and folders", limits::ENTRIES);
        return Listing {
            files: Vec::new(),
            problems: vec![(String::new(), Diagnostic::error(Code::OverLimit, message))],
        };
    }
    let (store, now) = (Store::Disk(Arc::from(root)), SystemTime::now());
    let files = walk.files.into_par_iter().with_min_len(256).filter_map(|(path, entry, is_link)| {
        if let Some(&stamp) = unchanged.get(&*path).filter(|_| !is_link) {
            return Some(Listed { path, stamp, fresh: false, store: store.clone() });
        }
        // A file that has gone since it was listed is simply not there.
        let metadata = if is_link { fs::metadata(entry.path()) } else { entry.metadata() }.ok()?;
        let (stamp, fresh) = stamp(&metadata, now);
        metadata.is_file().then(|| Listed { path, stamp, fresh, store: store.clone() })
    });
    Listing { files: files.collect(), problems: walk.problems }
}

fn stamp(metadata: &Metadata, now: SystemTime) -> (Stamp, bool) {
    let modified = metadata.modified().unwrap_or(now);
    let time = modified.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    let clock_step = if time.subsec_nanos() == 0 { Duration::from_secs(3) } else { Duration::from_millis(50) };
    let fresh = now.duration_since(modified).unwrap_or_else(|ahead| ahead.duration()) < clock_step;
    let version = time.as_nanos();
    // Copying and unpacking tools put the old time back, but cannot do so for the time of the last change.
    #[cfg(unix)]
    let version = {
        use std::os::unix::fs::MetadataExt;
        version ^ (metadata.ctime() as u128) << 96 ^ (metadata.ctime_nsec() as u128) << 64
    };
    (Stamp { size: metadata.len(), version }, fresh)
}

struct Walk<'a> {
    root: &'a Path,
    only_top: bool,
    seen: usize,
    /// Each with its path in the pack, and whether it is a link.
    files: Vec<(String, DirEntry, bool)>,
    problems: Vec<(String, Diagnostic)>,
}

impl Walk<'_> {
    /// `folder` is empty or ends with a slash.
    fn folder(&mut self, folder: &str, depth: usize) {
        let problem = if depth > limits::FOLDER_DEPTH {
            Diagnostic::error(Code::OverLimit, format!("folders are nested more than {} deep", limits::FOLDER_DEPTH))
        } else if let Err(error) = self.entries(folder, depth) {
            Diagnostic::error(Code::Unreadable, format!("the folder cannot be read: {error}"))
        } else {
            return;
        };
        self.problems.push((folder.to_owned(), problem));
    }

    fn entries(&mut self, folder: &str, depth: usize) -> io::Result<()> {
        for entry in fs::read_dir(self.root.join(folder))? {
            self.seen += 1;
            if self.seen > limits::ENTRIES {
                break;
            }
            let entry = entry?;
            let (name, file_type) = (entry.file_name(), entry.file_type()?);
            let name = name.to_string_lossy();
            if is_litter(&name) {
                continue;
            }
            let path = [folder, &name].concat();
            if file_type.is_dir() {
                if !self.only_top {
                    self.folder(&(path + "/"), depth + 1);
                }
            } else if file_type.is_symlink() {
                self.link(path, entry)?;
            } else if is_known_type(&name) {
                self.files.push((path, entry, false));
            }
        }
        Ok(())
    }

    fn link(&mut self, path: String, entry: DirEntry) -> io::Result<()> {
        let Ok(target) = entry.path().canonicalize() else { return Ok(()) };
        if !target.is_dir() && !is_known_type(&path) {
            return Ok(());
        }
        let message = if !target.starts_with(self.root.canonicalize()?) {
            "this link leads out of the pack"
        } else if target.is_dir() {
            "links to folders are not followed"
        } else {
            self.files.push((path, entry, true));
            return Ok(());
        };
        let problem = Diagnostic::error(Code::OutsidePack, message).with_help("put a copy in place of the link");
        self.problems.push((path, problem));
        Ok(())
    }
}
