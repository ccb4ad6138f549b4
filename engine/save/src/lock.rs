//! Keeps a second process out of a world that is in use.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use crate::Problem;

/// A lock on a file beside the world. The system drops it when the process ends, however it ends.
///
/// The world file itself is not locked: on Unix, closing any handle to it would drop SQLite's own locks.
pub struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    /// Gives `None` where no lock can be made, as in a read-only folder. Commits still notice another writer there.
    pub fn take(world: &Path) -> Result<Option<Lock>, Problem> {
        let path = beside(world, ".tilewright-lock");
        let Ok(file) = File::options().append(true).create(true).open(&path).or_else(|_| File::open(&path)) else {
            return Ok(None);
        };
        match file.try_lock() {
            Ok(()) => Ok(Some(Lock { path, _file: file })),
            Err(TryLockError::WouldBlock) => Err(Problem::InUse),
            Err(TryLockError::Error(_)) => Ok(None),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// A path with more added to its file name.
pub fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
