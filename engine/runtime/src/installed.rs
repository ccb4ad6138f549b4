//! The folder of installed packs. What is replaced or removed is moved aside and never deleted, since it may be the
//! user's own work.

use std::fs;
use std::path::{Path, PathBuf};

use tilewright_content::{Diagnostic, Library, Manifest, limits};

use crate::home::{Home, unused_path};

#[derive(Debug, thiserror::Error)]
pub enum InstallError {
    #[error("{}: {}", .0.display(), .1)]
    Io(PathBuf, std::io::Error),
    #[error("{} is not a pack: it has no `pack.json`", .0.display())]
    NotAPack(PathBuf),
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))]
    Broken(Vec<Diagnostic>),
    #[error("the id `{0}` is the launcher's own, so no pack can be installed under it")]
    Reserved(String),
    #[error("`{0}` is not an installed pack")]
    NotInstalled(String),
}

/// What installing one pack did.
#[derive(Debug)]
pub struct Installed {
    pub manifest: Manifest,
    /// Where the copies that it replaced are now.
    pub kept_aside: Vec<PathBuf>,
}

fn at(path: &Path) -> impl Fn(std::io::Error) -> InstallError {
    move |error| InstallError::Io(path.into(), error)
}

impl Home {
    /// Installs a zip, a pack's folder or a folder of packs. `reserved` is the id of the shell.
    pub fn install(&self, source: &Path, reserved: &str) -> Result<Vec<Installed>, InstallError> {
        fs::metadata(source).map_err(at(source))?;
        let packs = Library::default().with_folder(source).list();
        let problems: Vec<_> =
            packs.iter().flat_map(|pack| &pack.problems).filter(|problem| problem.is_error()).cloned().collect();
        if packs.is_empty() {
            return Err(InstallError::NotAPack(source.into()));
        } else if !problems.is_empty() {
            return Err(InstallError::Broken(problems));
        } else if packs.iter().any(|pack| &*pack.id == reserved) {
            return Err(InstallError::Reserved(reserved.into()));
        }
        packs
            .into_iter()
            .map(|manifest| Ok(Installed { kept_aside: self.install_one(&manifest, source)?, manifest }))
            .collect()
    }

    fn install_one(&self, pack: &Manifest, source: &Path) -> Result<Vec<PathBuf>, InstallError> {
        let (mods, source) = (self.mods(), pack.path.as_deref().unwrap_or(source));
        fs::create_dir_all(&mods).map_err(at(&mods))?;
        if source.canonicalize().map_err(at(source))?.starts_with(mods.canonicalize().map_err(at(&mods))?) {
            return Ok(Vec::new());
        }
        // The search for packs passes over hidden folders, so a copy that is under way is never loaded.
        let staging = tempfile::Builder::new().prefix(".installing").tempdir_in(&mods).map_err(at(&mods))?;
        let copy = staging.path().join("pack");
        let mut room = Room { entries: limits::ENTRIES, bytes: limits::UNPACKED_BYTES };
        copy_all(source, &copy, limits::FOLDER_DEPTH, &mut room).map_err(at(source))?;
        let kept_aside = self.move_aside(&pack.id)?;
        let target = unused_path(&mods, &pack.id, if source.is_dir() { "" } else { "zip" });
        fs::rename(copy, &target).map_err(at(&target))?;
        Ok(kept_aside)
    }

    /// Takes a pack out of the folder, and says where it is now.
    pub fn remove(&self, id: &str) -> Result<Vec<PathBuf>, InstallError> {
        Some(self.move_aside(id)?)
            .filter(|moved| !moved.is_empty())
            .ok_or_else(|| InstallError::NotInstalled(id.into()))
    }

    fn move_aside(&self, id: &str) -> Result<Vec<PathBuf>, InstallError> {
        let (mods, removed, mut moved) = (self.mods(), self.removed(), Vec::new());
        let find = || Library::default().with_folder(&mods).list().into_iter().find(|pack| &*pack.id == id);
        while let Some((path, version)) =
            find().and_then(|pack| Some((pack.path.filter(|path| *path != mods)?, pack.version)))
        {
            // A pack behind a link is somewhere else, so it is the link that goes.
            let link =
                path.ancestors().take_while(|&folder| folder != mods).filter(|folder| folder.is_symlink()).last();
            let path = link.unwrap_or(&path);
            fs::create_dir_all(&removed).map_err(at(&removed))?;
            let aside = unused_path(&removed, &format!("{id}-{version}"), if path.is_dir() { "" } else { "zip" });
            fs::rename(path, &aside).map_err(at(path))?;
            moved.push(aside);
        }
        Ok(moved)
    }
}

struct Room {
    entries: usize,
    bytes: u64,
}

/// Leaves out hidden files and links, which could lead anywhere.
fn copy_all(from: &Path, to: &Path, depth: usize, room: &mut Room) -> std::io::Result<()> {
    let (metadata, too_large) = (from.metadata()?, || std::io::Error::other("it is larger than a pack may be"));
    room.entries = room.entries.checked_sub(1).ok_or_else(too_large)?;
    if metadata.is_file() {
        room.bytes = room.bytes.checked_sub(metadata.len()).ok_or_else(too_large)?;
        return fs::copy(from, to).map(drop);
    }
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let (entry, depth) = (entry?, depth.checked_sub(1).ok_or_else(too_large)?);
        let kind = entry.file_type()?;
        if (kind.is_file() || kind.is_dir()) && !entry.file_name().as_encoded_bytes().starts_with(b".") {
            copy_all(&entry.path(), &to.join(entry.file_name()), depth, room)?;
        }
    }
    Ok(())
}
