//! Which files are bundled. The build script uses this too.

use std::io;
use std::path::Path;

/// The files of every folder directly under `root` that has a `pack.json`, sorted, less hidden ones.
pub fn file_names(root: &Path) -> io::Result<Vec<String>> {
    let mut waiting = visible_entries(root)?;
    waiting.retain(|name| root.join(name).join("pack.json").is_file());
    let mut files = Vec::new();
    while let Some(name) = waiting.pop() {
        let path = root.join(&name);
        if path.is_dir() {
            waiting.extend(visible_entries(&path)?.iter().map(|entry| format!("{name}/{entry}")));
        } else {
            files.push(name);
        }
    }
    files.sort();
    Ok(files)
}

fn visible_entries(folder: &Path) -> io::Result<Vec<String>> {
    let names = folder.read_dir()?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    names.retain(|name| !name.starts_with('.'));
    Ok(names)
}
