//! The files that are written from the engine's declarations.

use std::fs::read_to_string;
use std::path::PathBuf;

use crate::support::{assert_current, files_under, repository};

#[test]
fn the_lua_definitions_and_reference_are_current() {
    tilewright_script::generated_files().iter().for_each(|(path, text)| assert_current(path, text));
}

fn pages() -> Vec<PathBuf> {
    files_under(&repository("book/src"))
        .into_iter()
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .collect()
}

#[test]
fn every_link_in_the_book_and_the_readme_leads_somewhere() {
    let anchor = |heading: &str| {
        let kept = heading
            .trim_start_matches('#')
            .trim()
            .chars()
            .filter(|letter| letter.is_alphanumeric() || " -_".contains(*letter));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    let mut broken = Vec::new();
    for page in pages().into_iter().chain([repository("README.md")]) {
        let text = read_to_string(&page).unwrap();
        let prose: String = text.split("```").step_by(2).collect();
        for link in
            prose.split("](").skip(1).filter_map(|rest| rest.split(')').next()).filter(|link| !link.contains("://"))
        {
            let (path, fragment) = link.split_once('#').unwrap_or((link, ""));
            let target = if path.is_empty() { page.clone() } else { page.with_file_name(path) };
            let has_heading = |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == fragment);
            if !target.exists() || !(fragment.is_empty() || read_to_string(&target).is_ok_and(has_heading)) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert_eq!(broken, Vec::<String>::new());
}

#[test]
fn every_page_of_the_book_is_in_its_summary() {
    let root = repository("book/src");
    let summary = read_to_string(root.join("SUMMARY.md")).unwrap();
    let names = pages().into_iter().map(|path| path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/"));
    let missing: Vec<_> =
        names.filter(|name| name != "SUMMARY.md" && !summary.contains(&format!("({name})"))).collect();
    assert_eq!(missing, Vec::<String>::new());
}
