//! Content for tests, from files in memory.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::files::MANIFEST;
use crate::{Content, Format, Library, Loader, NoCode, render};

/// A loader of the packs whose files are given, such as `("p/blocks/a.json", "{}")`. A pack's folder is its id. One
/// without a `pack.json` depends on those whose files come before its own.
pub fn loader<B: AsRef<[u8]>>(files: &[(&str, B)]) -> Loader {
    let mut all: Vec<_> = files.iter().map(|(path, bytes)| (path.to_string(), bytes.as_ref().to_vec())).collect();
    let mut packs = BTreeSet::new();
    for pack in files.iter().filter_map(|(path, _)| path.split('/').next()) {
        let manifest = format!("{pack}/{MANIFEST}");
        if !all.iter().any(|(path, _)| *path == manifest) {
            let depends: serde_json::Map<_, _> = packs.iter().map(|id: &&str| (id.to_string(), "*".into())).collect();
            all.push((
                manifest,
                serde_json::json!({ "id": pack, "version": "1.0.0", "depends": depends }).to_string().into(),
            ));
        }
        packs.insert(pack);
    }
    Loader::of_ids(Library::default().with_files(all), packs)
}

/// Loads text files as [`loader`] does, running no Lua. Panics with the diagnostics if there is an error.
pub fn content(files: &[(&str, &str)]) -> Arc<Content> {
    content_with(files)
}

/// The same for files of any bytes.
pub fn content_with<B: AsRef<[u8]>>(files: &[(&str, B)]) -> Arc<Content> {
    let loaded = loader(files).load(&mut NoCode);
    loaded.content.unwrap_or_else(|| panic!("{}", render(&loaded.problems, Format::Human)))
}
