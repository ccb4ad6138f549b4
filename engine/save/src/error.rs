//! What can go wrong with a world file.

use std::path::{Path, PathBuf};

/// Why a world could not be opened, read or saved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct SaveError {
    pub path: PathBuf,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("this is not a Tilewright world")]
    NotAWorld,
    #[error("this world is in format {0}, from a newer release of Tilewright; update Tilewright to open it")]
    Newer(i64),
    #[error("this world is in use by another Tilewright; close that one first")]
    InUse,
    #[error("another program has saved this world since it was opened here")]
    ChangedElsewhere,
    #[error("there is already a file of this name")]
    Exists,
    #[error("the file is not there; it may have been moved or deleted")]
    Missing,
    #[error("the world is damaged: {0}")]
    Damaged(String),
    #[error("the world is damaged and cannot be opened: {damage}. The file is left as it is. {}", advice(backup))]
    Ruined { damage: String, backup: Option<PathBuf> },
    #[error("the world holds something too large to save: {0}")]
    TooLarge(String),
    #[error("the disk is full")]
    DiskFull,
    #[error("the file or its folder is read-only")]
    ReadOnly,
    #[error("{0}")]
    Io(String),
}

fn advice(backup: &Option<PathBuf>) -> String {
    match backup {
        Some(path) => format!("Its newest backup that opens is {}: copy that in its place to go on", path.display()),
        None => "It has no backup that opens".into(),
    }
}

impl Problem {
    pub(crate) fn at(self, path: &Path) -> SaveError {
        SaveError { path: path.into(), problem: self }
    }
}

impl From<std::io::Error> for Problem {
    fn from(error: std::io::Error) -> Problem {
        use std::io::ErrorKind::*;
        match error.kind() {
            StorageFull | QuotaExceeded => Problem::DiskFull,
            PermissionDenied | ReadOnlyFilesystem => Problem::ReadOnly,
            _ => Problem::Io(error.to_string()),
        }
    }
}

impl From<rusqlite::Error> for Problem {
    fn from(error: rusqlite::Error) -> Problem {
        use rusqlite::ErrorCode::*;
        match error.sqlite_error_code() {
            Some(NotADatabase) => Problem::NotAWorld,
            Some(DatabaseCorrupt) => Problem::Damaged(error.to_string()),
            Some(DiskFull) => Problem::DiskFull,
            Some(ReadOnly | PermissionDenied) => Problem::ReadOnly,
            Some(SystemIoFailure) => Problem::Io(format!("{error}; the disk may be full or failing")),
            _ => Problem::Io(error.to_string()),
        }
    }
}
