//! Where the user's data is.

use std::path::PathBuf;

use tilewright_content::Library;

/// `TILEWRIGHT_HOME`, or else the platform's folder for the program's data.
pub fn home() -> PathBuf {
    let usual = || Some(directories::ProjectDirs::from("", "", "tilewright")?.data_dir().to_owned());
    let chosen = std::env::var_os("TILEWRIGHT_HOME").filter(|path| !path.is_empty());
    chosen.map(PathBuf::from).or_else(usual).unwrap_or_else(|| ".tilewright".into())
}

/// Looks for packs in `folders`, and then among those installed.
pub fn library(folders: &[PathBuf]) -> Library {
    folders.iter().cloned().chain([home().join("mods")]).fold(Library::default(), Library::with_folder)
}
