//! What every workload is given: the peers, the binary and the folders.

use std::cell::OnceCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::peers::Peers;
use crate::{Options, Result};

pub struct Bench {
    pub peers: Peers,
    /// The folder that holds `peers/` and `outside/`.
    pub shared: PathBuf,
    binary: OnceCell<PathBuf>,
    /// Stands in for the user's data, so that no installed pack or setting changes a figure.
    home: OnceCell<tempfile::TempDir>,
}

impl Bench {
    pub fn new(options: Options) -> Bench {
        Bench {
            peers: Peers::new((!options.alone).then(|| options.shared.join("peers"))),
            shared: options.shared,
            binary: options.tilewright.map_or_else(OnceCell::new, OnceCell::from),
            home: OnceCell::new(),
        }
    }

    /// The `tilewright` command, from a release build.
    pub fn tilewright(&self) -> Result<Command> {
        let mut command = Command::new(get_or_try(&self.binary, build)?);
        command.env("TILEWRIGHT_HOME", get_or_try(&self.home, || Ok(tempfile::tempdir()?))?.path());
        Ok(command)
    }
}

fn get_or_try<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}

fn build() -> Result<PathBuf> {
    let output = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--release", "--package", "tilewright", "--message-format", "json-render-diagnostics"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .stderr(Stdio::inherit())
        .output()?;
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>().flatten();
    let binary = messages.filter_map(|message| message["executable"].as_str().map(PathBuf::from)).last();
    Ok(binary.filter(|_| output.status.success()).ok_or("`tilewright` could not be built")?)
}

/// One of the packs in `tools/bench/packs`.
pub fn pack(id: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("packs").join(id)
}

/// Writes a file, and any folders above it.
pub fn write(path: &Path, text: impl AsRef<[u8]>) -> Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    Ok(fs::write(path, text)?)
}

/// Fails a workload whose result is wrong.
pub fn ensure(right: bool, otherwise: impl Into<String>) -> Result<()> {
    if right { Ok(()) } else { Err(otherwise.into().into()) }
}
