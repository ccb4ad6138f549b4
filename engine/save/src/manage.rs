//! What a list of worlds can do to one that is not being played.

use std::fs;
use std::path::Path;

use rusqlite::Connection;

use crate::lock::{Lock, beside};
use crate::{Problem, SaveError, WorldInfo, backup, database, format, records};

/// Changes the name that a world shows. Its file stays where it is.
pub fn rename_world(path: &Path, name: &str) -> Result<(), SaveError> {
    let rename = || {
        let connection = database::open(path)?;
        let _lock = Lock::take(&path.canonicalize()?)?;
        set_name(&connection, name)
    };
    rename().map_err(|problem| problem.at(path))
}

/// Makes a new world at `to` from the last save of another.
pub fn copy_world(from: &Path, to: &Path, name: &str) -> Result<(), SaveError> {
    let open = || Ok((database::open(from)?, Lock::take(&from.canonicalize()?)?));
    let (connection, _lock) = open().map_err(|problem: Problem| problem.at(from))?;
    copy_as(&connection, to, name).map_err(|problem| problem.at(to))
}

pub(crate) fn copy_as(world: &Connection, to: &Path, name: &str) -> Result<(), Problem> {
    let _lock = Lock::take(to)?;
    database::build(to, |draft| {
        database::copy(world, draft)?;
        set_name(&database::open(draft)?, name)
    })
}

/// Deletes a world, damaged or not, and its backups. Any other file is refused.
pub fn delete_world(path: &Path) -> Result<(), SaveError> {
    let delete = || {
        if let Err(refusal @ (Problem::NotAWorld | Problem::Missing)) = database::open(path) {
            return Err(refusal);
        }
        let _lock = Lock::take(&path.canonicalize()?)?;
        fs::remove_file(path)?;
        database::remove_logs(path);
        backup::backups(path).iter().try_for_each(fs::remove_file)?;
        let _ = fs::remove_dir(beside(path, backup::FOLDER_SUFFIX));
        Ok(())
    };
    delete().map_err(|problem| problem.at(path))
}

fn set_name(connection: &Connection, name: &str) -> Result<(), Problem> {
    let info = WorldInfo { name: name.into(), ..records::info(connection)?.0 };
    let transaction = connection.unchecked_transaction()?;
    let blob = format::encode_info(&info)?;
    database::put_record(&transaction, format::INFO, &blob)?;
    records::replace_spare(&transaction, format::INFO, &blob)?;
    Ok(transaction.commit()?)
}
