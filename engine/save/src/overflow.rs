//! The rest of each record that is too long for one row. SQLite takes at most 10⁹ bytes in one.

use std::collections::BTreeSet;

use rusqlite::Connection;

use crate::{Problem, database};

/// A row that holds exactly so many bytes may go on in `overflow`.
const ROW_SIZE: usize = if cfg!(test) { 1 << 12 } else { 512 << 20 };

const TABLE: &str = "
    CREATE TABLE IF NOT EXISTS overflow (key TEXT NOT NULL, part INTEGER NOT NULL, data BLOB NOT NULL);
    CREATE INDEX IF NOT EXISTS overflow_by_key ON overflow (key, part);";

/// What goes into the record's own row.
pub fn head(blob: &[u8]) -> &[u8] {
    &blob[..blob.len().min(ROW_SIZE)]
}

/// The table, as one commit writes to it.
pub struct Overflow<'a> {
    connection: &'a Connection,
    /// The records that had rows here when the commit began.
    keys: BTreeSet<String>,
}

impl Overflow<'_> {
    pub fn open(connection: &Connection) -> Result<Overflow<'_>, Problem> {
        connection.execute_batch(TABLE)?;
        let mut query = connection.prepare("SELECT key FROM overflow")?;
        let keys = query.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
        Ok(Overflow { connection, keys })
    }

    /// Stores all of a record but its head, which it gives, in place of what was stored for that key.
    pub fn split<'a>(&self, key: &str, blob: &'a [u8]) -> Result<&'a [u8], Problem> {
        if self.keys.contains(key) {
            self.connection.execute("DELETE FROM overflow WHERE key = ?", [key])?;
        }
        for (part, data) in (0u32..).zip(blob.chunks(ROW_SIZE)).skip(1) {
            self.connection.execute("INSERT INTO overflow VALUES (?, ?, ?)", (key, part, data))?;
        }
        Ok(head(blob))
    }

    /// Keeps the rest of a damaged record out of the way of the next.
    pub fn set_aside(&self, key: &str) -> Result<(), Problem> {
        self.connection.execute("UPDATE overflow SET key = 'damaged ' || key WHERE key = ?", [key])?;
        Ok(())
    }
}

/// The whole record, given its head.
pub fn join(connection: &Connection, key: &str, mut blob: Vec<u8>) -> Result<Vec<u8>, Problem> {
    if blob.len() == ROW_SIZE {
        let mut query = connection.prepare("SELECT data FROM overflow WHERE key = ? ORDER BY part")?;
        for part in query.query_map([key], database::blob)? {
            blob.append(&mut part?);
        }
    }
    Ok(blob)
}
