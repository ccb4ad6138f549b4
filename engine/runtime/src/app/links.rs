//! How packs need and exclude each other, as far as their manifests tell.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::json;
use tilewright_content::{Diagnostic, Json, Manifest};

pub type Manifests = BTreeMap<Arc<str>, Manifest>;

/// Those of these packs that exist, and all that they cannot do without.
pub fn with_needs<'a>(all: &'a Manifests, ids: impl IntoIterator<Item = &'a str>) -> Vec<&'a Manifest> {
    let (mut found, mut waiting) = (BTreeSet::new(), Vec::from_iter(ids));
    while let Some(id) = waiting.pop() {
        if let Some(pack) = all.get(id).filter(|_| found.insert(id)) {
            waiting.extend(pack.depends.keys().map(|id| &**id));
        }
    }
    found.into_iter().map(|id| &all[id]).collect()
}

/// What keeps packs from being played together, in parts that the shell can put into the player's language.
pub fn obstacles(packs: &[&Manifest]) -> Vec<Json> {
    let find = |id: &str| packs.iter().find(|pack| &*pack.id == id);
    let mut found = Vec::new();
    for pack in packs {
        found.extend(broken(&pack.problems));
        let links = [("depends", &pack.depends), ("optional", &pack.optional), ("conflicts", &pack.conflicts)];
        for (link, other, range) in
            links.iter().flat_map(|(link, ranges)| ranges.iter().map(move |(id, range)| (*link, id, range)))
        {
            let version = find(other).map(|other| &other.version);
            let kind = match (link, find(other)) {
                ("depends", None) => "missing",
                ("conflicts", Some(other)) if other.id != pack.id && range.matches(&other.version) => "conflict",
                ("depends" | "optional", Some(other)) if !other.is_within(range) => "version",
                _ => continue,
            };
            found.push(json!({ "kind": kind, "pack": pack.id, "other": other, "wanted": range, "found": version }));
        }
    }
    if let [first, second, ..] = packs.iter().filter(|pack| pack.is_game).collect::<Vec<_>>()[..] {
        found.push(json!({ "kind": "games", "pack": first.id, "other": second.id }));
    }
    found
}

/// The first error among these problems, as an obstacle.
pub fn broken(problems: &[Diagnostic]) -> Option<Json> {
    let error = problems.iter().find(|problem| problem.is_error())?;
    let place = error
        .span
        .as_ref()
        .filter(|span| !span.file.path.is_empty())
        .map(|span| format!("{}:{}: ", span.file.path, span.line_and_column().0));
    let detail = place.unwrap_or_default() + &error.message;
    Some(json!({ "kind": "broken", "pack": error.pack.as_deref().unwrap_or_default(), "detail": detail }))
}
