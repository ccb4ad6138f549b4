//! What every workload is given: the peers, the binary and the folders.

use std::cell::OnceCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Instant;

use tilewright_content::{Content, Library, Loader};
use tilewright_runtime::{LivePacks, LuaCode, StartError};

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

/// Writes a pack of version 1.0.0 in a folder of its id, and gives that folder.
pub fn write_pack(
    parent: &Path,
    id: &str,
    depends: &[&str],
    files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
) -> Result<PathBuf> {
    let depends: serde_json::Map<_, _> = depends.iter().map(|&pack| (pack.into(), "*".into())).collect();
    let (folder, manifest) = (parent.join(id), serde_json::json!({ "id": id, "version": "1.0.0", "depends": depends }));
    write(&folder.join("pack.json"), manifest.to_string())?;
    files.into_iter().try_for_each(|(path, text)| write(&folder.join(path), text))?;
    Ok(folder)
}

/// Loads packs into this process, by their paths or bundled ids.
pub fn load(names: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(LivePacks, Arc<Content>)> {
    let names = names.into_iter().map(|name| name.as_ref().to_string_lossy().into_owned());
    let loader = Loader::new(Library::default().with_files(tilewright_mods::files()), names);
    let packs = LivePacks::load(loader, LuaCode::default());
    let content = packs.content.clone().ok_or_else(|| StartError::Packs(packs.problems.clone()))?;
    Ok((packs, content))
}

/// Runs a command, which must end with this code and say this, and gives the milliseconds that it took on the wall.
pub fn time_command(command: &mut Command, code: i32, says: &str) -> Result<f64> {
    let began = Instant::now();
    let output = command.output()?;
    let took = began.elapsed();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    let is_right = output.status.code() == Some(code) && said.contains(says);
    ensure(is_right, format!("{command:?} should end with {code} and say `{says}`: {}\n{said:.2000}", output.status))?;
    Ok(took.as_secs_f64() * 1e3)
}

/// Fails a workload whose result is wrong.
pub fn ensure(right: bool, otherwise: impl Into<String>) -> Result<()> {
    if right { Ok(()) } else { Err(otherwise.into().into()) }
}
