//! The files that are written from the engine's declarations.

use crate::support::{assert_current, repository};

#[test]
fn the_lua_definitions_and_reference_are_current() {
    tilewright_script::generated_files().iter().for_each(|(path, text)| assert_current(path, text));
}

#[test]
fn every_page_of_the_book_is_in_its_summary() {
    let (root, mut missing) = (repository("book/src"), Vec::new());
    let summary = std::fs::read_to_string(root.join("SUMMARY.md")).unwrap();
    let mut folders = vec![root.clone()];
    while let Some(folder) = folders.pop() {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
            if path.is_dir() {
                folders.push(path);
            } else if name.ends_with(".md") && name != "SUMMARY.md" && !summary.contains(&format!("({name})")) {
                missing.push(name);
            }
        }
    }
    assert_eq!(missing, Vec::<String>::new());
}
