//! Where the user's data is.

use std::path::{Path, PathBuf};

use tilewright_content::Library;

/// `TILEWRIGHT_HOME`, or else the platform's folder for the program's data.
pub fn home() -> PathBuf {
    let usual = || Some(directories::ProjectDirs::from("", "", "tilewright")?.data_dir().to_owned());
    let chosen = std::env::var_os("TILEWRIGHT_HOME").filter(|path| !path.is_empty());
    chosen.map(PathBuf::from).or_else(usual).unwrap_or_else(|| ".tilewright".into())
}

/// Looks for packs in `folders`, and then among those installed.
pub fn library(folders: &[PathBuf]) -> Library {
    folders.iter().cloned().chain([Home(home()).mods()]).fold(Library::default(), Library::with_folder)
}

/// The places in a folder of user data.
#[derive(Clone, Debug)]
pub struct Home(pub PathBuf);

impl Home {
    pub fn mods(&self) -> PathBuf {
        self.0.join("mods")
    }

    /// Packs that were removed or replaced.
    pub fn removed(&self) -> PathBuf {
        self.0.join("removed")
    }

    pub fn worlds(&self) -> PathBuf {
        self.0.join("worlds")
    }

    pub fn reports(&self) -> PathBuf {
        self.0.join("reports")
    }

    pub fn settings(&self) -> PathBuf {
        self.0.join("settings.json")
    }
}

/// `stem.ending` in a folder, or `stem-2.ending` and so on if that is taken. The ending may be empty.
pub(crate) fn unused_path(folder: &Path, stem: &str, ending: &str) -> PathBuf {
    let mut path = folder.join(stem).with_added_extension(ending);
    let mut number = 1;
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = folder.join(format!("{stem}-{number}")).with_added_extension(ending);
    }
    path
}
