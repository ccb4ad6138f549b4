//! Names, and how a bare one becomes whole.

use unicode_normalization::UnicodeNormalization;

/// The empty cell, which belongs to no pack.
pub const AIR: &str = "air";

/// What `{@key}` refers to.
pub(crate) const TRANSLATION: &str = "translation";

/// What `id_of` may name besides the kinds of definitions.
pub(crate) const OTHER_KINDS: [&str; 5] = ["image", "audio", "behaviour", "tag", TRANSLATION];

/// The kind that `name` stands for when `pack` writes it.
pub(crate) fn whole_kind(name: &str, pack: &str) -> String {
    let is_built_in =
        OTHER_KINDS.contains(&name) || crate::load::built_in_kinds().iter().any(|kind| &*kind.name == name);
    if is_built_in { name.to_owned() } else { whole_id(name, pack) }
}

/// The id that `name` stands for when `pack` writes it.
pub(crate) fn whole_id(name: &str, pack: &str) -> String {
    if name.contains(':') { name.to_owned() } else { [pack, ":", name].concat() }
}

/// The one spelling of a path that `pack` writes: `ruby:textures/ore.png`, in lower case. A path that leaves its pack
/// keeps its leading `/` or `..`, and so names no file.
pub fn whole_path(written: &str, pack: &str) -> String {
    let (pack, path) = written.split_once(':').unwrap_or((pack, written));
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    let root = if path.starts_with(['/', '\\']) { "/" } else { "" };
    format!("{pack}:{root}{}", fold(&parts.join("/")))
}

/// A path as file systems that ignore letter case compare it. macOS also stores `é` as two characters.
pub(crate) fn fold(path: &str) -> String {
    if path.is_ascii() { path.to_ascii_lowercase() } else { path.to_lowercase().nfc().collect() }
}

/// Tells an image's path from a sprite's id.
pub(crate) fn is_path(text: &str) -> bool {
    text.contains(['/', '\\', '.'])
}

/// Tells the path of a sound from an image's.
pub(crate) fn is_audio(path: &str) -> bool {
    path.ends_with(".ogg") || path.ends_with(".wav")
}

/// Whether this may follow the colon of an id.
pub(crate) fn is_name(name: &str) -> bool {
    !name.is_empty()
        && name.chars().all(|letter| letter.is_alphanumeric() && !letter.is_uppercase() || "_-".contains(letter))
}

/// The nearest valid name.
pub(crate) fn to_name(text: &str) -> String {
    let words: Vec<_> = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "unnamed".into() } else { words.join("_").to_lowercase() }
}

/// The pack of a whole id or path.
pub(crate) fn pack_of(id: &str) -> &str {
    id.split_once(':').map_or("", |(pack, _)| pack)
}

/// What players see a definition called when it gives no `name`: `Iron ore` for `mine:iron_ore`.
pub(crate) fn title(id: &str) -> String {
    let mut letters =
        id.rsplit(':').next().unwrap_or(id).chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
