//! The tables of a world file, and how it is created, recognised and opened.

use std::fs;
use std::path::Path;

use rusqlite::{Connection, OpenFlags};

use crate::lock::beside;
use crate::{Problem, WorldInfo, format};

/// "TWld".
const APPLICATION_ID: i32 = 0x5457_6c64;

const TABLES: &str = "
    CREATE TABLE records (key TEXT PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE globals (key TEXT PRIMARY KEY, data BLOB NOT NULL);
    CREATE TABLE chunks (x INTEGER NOT NULL, y INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (x, y));
    CREATE TABLE entities (id INTEGER PRIMARY KEY, x INTEGER NOT NULL, y INTEGER NOT NULL);
    CREATE INDEX entities_by_chunk ON entities (x, y);
    CREATE TABLE damaged_chunks (x INTEGER NOT NULL, y INTEGER NOT NULL, data BLOB NOT NULL);
    CREATE TABLE commits (count INTEGER NOT NULL);
    INSERT INTO commits VALUES (0);";

/// A small page cache keeps memory flat, and the system caches the file anyway.
const SETTINGS: &str = "PRAGMA cache_size = -256; PRAGMA trusted_schema = OFF;";

/// Makes an empty world.
pub fn create(path: &Path, info: &WorldInfo) -> Result<(), Problem> {
    build(path, |draft| {
        let connection = connect(draft)?;
        connection.execute_batch("PRAGMA journal_mode = MEMORY; BEGIN")?;
        connection.pragma_update(None, "application_id", APPLICATION_ID)?;
        connection.pragma_update(None, "user_version", format::VERSION)?;
        connection.execute_batch(TABLES)?;
        put_record(&connection, format::INFO, &format::encode_info(info)?)?;
        Ok(connection.execute_batch("COMMIT")?)
    })
}

/// Makes a new file under another name and then moves it into place, so that a crash leaves no half of one.
pub fn build(path: &Path, fill: impl FnOnce(&Path) -> Result<(), Problem>) -> Result<(), Problem> {
    if path.symlink_metadata().is_ok() {
        return Err(Problem::Exists);
    }
    let draft = std::path::absolute(beside(path, ".tilewright-draft"))?;
    let build = || {
        let file = fs::File::create(&draft)?;
        fill(&draft)?;
        file.sync_all()?;
        drop(file);
        // SQLite would replay into the new world the log of a deleted one of the same name.
        remove_logs(path);
        Ok(fs::rename(&draft, path)?)
    };
    build().inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// Writes the last commit into an empty file.
pub fn copy(connection: &Connection, to: &Path) -> Result<(), Problem> {
    connection.execute("VACUUM INTO CAST(? AS TEXT)", [to.as_os_str().as_encoded_bytes()])?;
    Ok(())
}

pub fn remove_logs(path: &Path) {
    for suffix in ["-wal", "-shm", "-journal"] {
        let _ = fs::remove_file(beside(path, suffix));
    }
}

/// A database that spills to a nameless file once it outgrows its cache.
pub fn temporary() -> Result<Connection, Problem> {
    let connection = Connection::open("")?;
    connection.execute_batch(SETTINGS)?;
    connection.execute_batch(TABLES)?;
    Ok(connection)
}

/// Opens a world, or refuses any other file without changing it.
pub fn open(path: &Path) -> Result<Connection, Problem> {
    if !path.try_exists()? {
        return Err(Problem::Missing);
    }
    if !path.is_file() {
        return Err(Problem::NotAWorld);
    }
    // An ordinary open would recover another program's database from its log, so the first look is an immutable one.
    // That can fail on a world that was killed in mid-write, which is why only a clear refusal counts.
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let look = Connection::open_with_flags(immutable_uri(&std::path::absolute(path)?), flags)?;
    if let Err(refusal @ (Problem::NotAWorld | Problem::Newer(_))) = recognise(&look) {
        return Err(refusal);
    }
    let connection = connect(path)?;
    recognise(&connection)?;
    Ok(connection)
}

fn connect(path: &Path) -> Result<Connection, Problem> {
    // An absolute path cannot be mistaken for `:memory:` or a `file:` address.
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
    connection.execute_batch(SETTINGS)?;
    connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;")?;
    Ok(connection)
}

fn recognise(connection: &Connection) -> Result<(), Problem> {
    let pragma = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i64>(0));
    match (pragma("application_id")? == i64::from(APPLICATION_ID), pragma("user_version")?) {
        (true, format::VERSION) => Ok(()),
        (true, version) if version > format::VERSION => Err(Problem::Newer(version)),
        _ => Err(Problem::NotAWorld),
    }
}

fn immutable_uri(path: &Path) -> String {
    let escaped: String = path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}")).collect();
    format!("file:{escaped}?immutable=1")
}

pub fn put_record(connection: &Connection, key: &str, data: &[u8]) -> Result<(), Problem> {
    connection.prepare("INSERT OR REPLACE INTO records VALUES (?, ?)")?.execute((key, data))?;
    Ok(())
}

/// The first column's bytes. Damage that changed its type is left for the checksum to find.
pub fn blob(row: &rusqlite::Row) -> rusqlite::Result<Vec<u8>> {
    Ok(row.get_ref(0)?.as_bytes().unwrap_or_default().to_vec())
}

/// How many commits the file has seen.
pub fn commits(connection: &Connection) -> Result<i64, Problem> {
    Ok(connection.query_row("SELECT count FROM commits", [], |row| row.get(0))?)
}
