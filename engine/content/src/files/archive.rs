//! A pack that is a zip. Nothing is unpacked to disk.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;

use super::file::Store;
use super::tree::{Listed, Listing, Stamp};
use super::{is_known_type, is_litter};
use crate::{Code, Diagnostic, limits};

pub(super) struct Archive(Mutex<ZipArchive<BufReader<File>>>);

impl Archive {
    pub fn read(&self, index: usize, read: impl Fn(&mut dyn Read) -> io::Result<Vec<u8>>) -> io::Result<Vec<u8>> {
        let mut zip = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut entry = zip.by_index(index)?;
        let bytes = read(&mut entry)?;
        if bytes.len() as u64 == entry.size() {
            Ok(bytes)
        } else {
            Err(io::Error::other("it is not the size that the zip says"))
        }
    }
}

pub(super) fn list(path: &Path) -> Listing {
    open(path).unwrap_or_else(|problem| Listing { files: Vec::new(), problems: vec![(String::new(), *problem)] })
}

fn open(path: &Path) -> Result<Listing, Box<Diagnostic>> {
    let unreadable = |error| Diagnostic::error(Code::Unreadable, format!("the file cannot be read: {error}"));
    let damaged = |error| {
        Diagnostic::error(Code::BadZip, format!("this is not a zip that can be opened: {error}"))
            .with_help("download or zip the pack again")
    };
    let mut zip = ZipArchive::new(BufReader::new(File::open(path).map_err(unreadable)?)).map_err(damaged)?;
    if zip.len() > limits::ENTRIES {
        return Err(
            Diagnostic::error(Code::OverLimit, format!("the zip has more than {} entries", limits::ENTRIES)).into()
        );
    }
    let (mut files, mut unpacked) = (Vec::new(), 0u64);
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(damaged)?;
        unpacked = unpacked.saturating_add(entry.size());
        if unpacked > limits::UNPACKED_BYTES {
            let message = format!("the zip unpacks to more than {} MiB", limits::UNPACKED_BYTES >> 20);
            return Err(Diagnostic::error(Code::OverLimit, message).into());
        }
        // Many tools write UTF-8 names without saying so.
        let name = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.replace('\\', "/"),
            Err(_) => entry.name().map_err(damaged)?.replace('\\', "/"),
        };
        let parts: Vec<_> = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        let wanted = is_known_type(&name) && !parts.iter().any(|part| is_litter(part));
        let absolute = name.starts_with('/') || parts.first().is_some_and(|first| first.ends_with(':'));
        if absolute || parts.contains(&"..") || wanted && entry.is_symlink() {
            let message = format!("the zip's entry `{name}` leads out of the pack");
            return Err(Diagnostic::error(Code::OutsidePack, message).with_help("zip the pack's own folder").into());
        }
        if wanted {
            files.push((parts.join("/"), Stamp { size: entry.size(), version: entry.crc32().into() }, index));
        }
    }
    let wrapper = wrapper(files.iter().map(|(path, ..)| path.as_str()))?;
    let archive = Arc::new(Archive(Mutex::new(zip)));
    let files = files.into_iter().filter_map(|(path, stamp, index)| {
        let path = path.strip_prefix(&wrapper)?.to_owned();
        Some(Listed { path, stamp, fresh: false, store: Store::Zip(archive.clone(), index) })
    });
    Ok(Listing { files: files.collect(), problems: Vec::new() })
}

/// The folder of the zip that holds `pack.json`, with its slash.
fn wrapper<'a>(paths: impl Iterator<Item = &'a str>) -> Result<String, Box<Diagnostic>> {
    let parts = paths.map(|path| path.split_at(path.rfind('/').map_or(0, |slash| slash + 1)));
    let manifests = parts.filter(|(_, name)| name.to_ascii_lowercase().starts_with(super::MANIFEST));
    let mut folders: Vec<_> = manifests.map(|(folder, _)| (folder.matches('/').count(), folder)).collect();
    folders.sort_unstable();
    folders.dedup();
    match folders[..] {
        [(depth, first), (other_depth, second), ..] if depth == other_depth => {
            let message = format!("the zip holds more than one pack: `{first}` and `{second}`");
            Err(Diagnostic::error(Code::BadZip, message).with_help("unzip it, or zip each pack alone").into())
        }
        _ => Ok(folders.first().map_or("", |(_, folder)| folder).to_owned()),
    }
}
