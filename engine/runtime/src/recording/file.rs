//! A report as a file: a zip of `report.json`, `log.txt`, and each take's world and inputs.

use std::fs::File;
use std::io::{BufReader, Read, Write};
use std::path::Path;

use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{Report, Summary, Take};

pub const FORMAT: u32 = 1;
/// The most that a part of a report unpacks to.
const MOST_BYTES: u64 = 512 << 20;
const MOST_TAKES: usize = 2;

#[derive(Debug, thiserror::Error)]
pub enum ReportError {
    #[error("{0}")]
    Io(#[from] std::io::Error),
    #[error("it is not a bug report of Tilewright's, or is damaged ({0})")]
    Damaged(String),
    #[error("it is in format {0}, from a newer release of Tilewright")]
    Newer(u64),
    #[error("the world could not be copied when the recording began: {0}")]
    NoSnapshot(String),
    #[error(transparent)]
    Save(#[from] crate::SaveError),
    #[error(transparent)]
    Start(#[from] crate::StartError),
}

impl From<ZipError> for ReportError {
    fn from(error: ZipError) -> ReportError {
        match error {
            ZipError::Io(error) => error.into(),
            other => damaged(other),
        }
    }
}

fn damaged(reason: impl ToString) -> ReportError {
    ReportError::Damaged(reason.to_string())
}

impl Report {
    /// Makes the file whole or not at all.
    pub fn write(&self, path: &Path) -> Result<(), ReportError> {
        let folder = path.parent().unwrap_or(path);
        std::fs::create_dir_all(folder)?;
        let mut zip = ZipWriter::new(tempfile::NamedTempFile::new_in(folder)?);
        let mut add = |name: &str, bytes: &[u8]| -> Result<(), ReportError> {
            zip.start_file(name, SimpleFileOptions::default())?;
            Ok(zip.write_all(bytes)?)
        };
        add("report.json", &serde_json::to_vec_pretty(&self.summary).map_err(damaged)?)?;
        add("log.txt", self.log.as_bytes())?;
        for (number, take) in (1..).zip(&self.takes) {
            add(&format!("{number}/inputs.json"), &serde_json::to_vec(&take.tape).map_err(damaged)?)?;
            add(&format!("{number}/world"), &take.world)?;
        }
        zip.finish()?.persist_noclobber(path).map_err(|error| error.error)?;
        Ok(())
    }

    pub fn read(path: &Path) -> Result<Report, ReportError> {
        let mut zip = ZipArchive::new(BufReader::new(File::open(path)?))?;
        let has_take = |number: &usize| *number == 1 || zip.index_for_name(&format!("{number}/inputs.json")).is_some();
        let numbers: Vec<_> = (1..=MOST_TAKES).take_while(has_take).collect();
        let mut part = |name: &str| -> Result<Vec<u8>, ReportError> {
            let mut bytes = Vec::new();
            let entry = zip.by_name(name).map_err(|_| damaged(format!("it has no `{name}`")))?;
            let too_large = entry.size() > MOST_BYTES
                || entry.take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(damaged)? as u64 > MOST_BYTES;
            if too_large {
                Err(damaged(format!("`{name}` is larger than {} MiB", MOST_BYTES >> 20)))
            } else {
                Ok(bytes)
            }
        };
        let summary: serde_json::Value = serde_json::from_slice(&part("report.json")?).map_err(damaged)?;
        if let Some(format) = summary["format"].as_u64().filter(|&format| format > FORMAT.into()) {
            return Err(ReportError::Newer(format));
        }
        let summary: Summary = serde_json::from_value(summary).map_err(damaged)?;
        let mut takes = Vec::new();
        for number in numbers {
            let tape = serde_json::from_slice(&part(&format!("{number}/inputs.json"))?).map_err(damaged)?;
            takes.push(Take { tape, world: part(&format!("{number}/world"))? });
        }
        Ok(Report { summary, takes, log: String::from_utf8_lossy(&part("log.txt")?).into() })
    }
}
