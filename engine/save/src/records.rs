//! The records without which a world cannot open: its info, header and globals. Each commit writes them twice.

use std::path::Path;

use rusqlite::Connection;

use crate::{Globals, Problem, SaveError, Saved, WorldInfo, backup, database, format, overflow};

/// Ends a commit. Each spare has the commit's number, so one of another tick is never used.
pub const MAKE_SPARES: &str = "
    CREATE TABLE IF NOT EXISTS spares (count INTEGER NOT NULL, source TEXT NOT NULL, key TEXT NOT NULL, data BLOB NOT NULL);
    DELETE FROM spares;
    INSERT INTO spares SELECT count, 'records', key, data FROM records, commits;
    INSERT INTO spares SELECT count, 'globals', key, data FROM globals, commits;
    CREATE TABLE IF NOT EXISTS tally (count INTEGER NOT NULL, chunks INTEGER NOT NULL);
    DELETE FROM tally;
    INSERT INTO tally SELECT count, (SELECT count(*) FROM chunks) FROM commits;";

/// For a record that changes between commits. The other spares stay, since one may be all that is sound.
pub fn replace_spare(connection: &Connection, key: &str, data: &[u8]) -> Result<(), Problem> {
    if connection.table_exists(None, "spares")? {
        connection.execute("UPDATE spares SET data = ? WHERE source = 'records' AND key = ?", (data, key))?;
    }
    Ok(())
}

#[derive(Clone, Copy)]
enum Edition {
    First,
    Spare,
}

impl Edition {
    /// The SQL for the rows of `records` or `globals`.
    fn rows_of(self, table: &str) -> String {
        match self {
            Edition::First => table.into(),
            Edition::Spare => format!("(SELECT key, data FROM spares NATURAL JOIN commits WHERE source = '{table}')"),
        }
    }

    fn record(self, connection: &Connection, key: &str) -> Result<Vec<u8>, Problem> {
        let mut query = connection.prepare(&format!("SELECT data FROM {} WHERE key = ?", self.rows_of("records")))?;
        let head = query.query_map([key], database::blob)?.next().transpose()?;
        overflow::join(connection, key, head.ok_or_else(|| Problem::Damaged(format!("{key} is missing")))?)
    }

    fn saved(self, connection: &Connection) -> Result<Saved, Problem> {
        let header = format::decode_header(&self.record(connection, format::HEADER)?)?;
        let mut query = connection.prepare(&format!("SELECT data, key FROM {}", self.rows_of("globals")))?;
        let globals = query.query_and_then([], |row| {
            let key = String::from_utf8_lossy(row.get_ref(1)?.as_bytes().unwrap_or_default()).into_owned();
            let blob = overflow::join(connection, &format::global_key(&key), database::blob(row)?)?;
            format::decode_global(&key, &blob).map(|value| (key, value))
        });
        Ok(Saved { header, globals: globals?.collect::<Result<Globals, _>>()? })
    }
}

/// What was read, and the damage that the spares made up for, if any.
pub type Found<T> = (T, Option<Problem>);

/// Damage to the database itself is not made up for, since a world that has it may never save again.
fn or_spare<T>(connection: &Connection, read: impl Fn(Edition) -> Result<T, Problem>) -> Result<Found<T>, Problem> {
    let is_sound = || connection.pragma_query_value(None, "quick_check", |row| row.get(0)) == Ok("ok".to_owned());
    match read(Edition::First) {
        Err(damage @ Problem::Damaged(_)) => match read(Edition::Spare) {
            Ok(spare) if is_sound() => Ok((spare, Some(damage))),
            _ => Err(damage),
        },
        first => first.map(|first| (first, None)),
    }
}

pub fn info(connection: &Connection) -> Result<Found<WorldInfo>, Problem> {
    or_spare(connection, |edition| format::decode_info(&edition.record(connection, format::INFO)?))
}

/// The last commit. A new world has none.
pub fn saved(connection: &Connection) -> Result<Option<Found<Saved>>, Problem> {
    let has_header = connection.prepare("SELECT 1 FROM records WHERE key = ?")?.exists([format::HEADER])?;
    let read = |edition: Edition| {
        let saved = edition.saved(connection)?;
        match lost_global(connection, &saved) {
            Some(key) => Err(Problem::Damaged(format!("{} is missing", format::global_key(&key)))),
            None => Ok(saved),
        }
    };
    (has_header || database::commits(connection)? > 0).then(|| or_spare(connection, read)).transpose()
}

/// A row that has gone fails no checksum, but its spare tells of it, unless that is what is damaged.
fn lost_global(connection: &Connection, saved: &Saved) -> Option<String> {
    let mut query = connection.prepare(&format!("SELECT key FROM {}", Edition::Spare.rows_of("globals"))).ok()?;
    let mut keys = query.query_map([], |row| row.get::<_, String>(0)).ok()?.map_while(Result::ok);
    keys.find(|key| !saved.globals.contains_key(key)).filter(|_| Edition::Spare.saved(connection).is_ok())
}

/// How many chunks the last commit left that are there no longer.
pub fn lost_chunks(connection: &Connection) -> u32 {
    let count = "SELECT chunks - (SELECT count(*) FROM chunks) FROM tally NATURAL JOIN commits";
    connection.query_row(count, [], |row| row.get(0)).unwrap_or(0)
}

/// Why a world does not open, and if that is damage, what the player can do.
pub fn refusal(problem: Problem, world: &Path) -> SaveError {
    let opens = |path: &Path| database::open(path).is_ok_and(|backup| info(&backup).and(saved(&backup)).is_ok());
    let backup = || backup::backups(world).into_iter().rfind(|backup| opens(backup));
    let problem = match problem {
        Problem::Damaged(damage) => Problem::Ruined { damage, backup: backup() },
        Problem::NotAWorld if backup().is_some() => {
            Problem::Ruined { damage: "the file does not begin as a world does".into(), backup: backup() }
        }
        other => other,
    };
    problem.at(world)
}
