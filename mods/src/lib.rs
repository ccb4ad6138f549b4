//! The bundled packs. A release build embeds them; a debug build reads them from the checkout when it starts, so that
//! editing a pack compiles nothing.

#[cfg(not(embedded))]
mod listing;

/// The id of the pack that draws the launcher, settings and notices.
pub const SHELL: &str = "shell";

type File = (&'static str, &'static [u8]);

/// Every file of every bundled pack, sorted by path: `sandbox/blocks/stone.json`.
pub fn files() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    FILES.iter().copied()
}

#[cfg(embedded)]
static FILES: &[File] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// Away from its checkout a debug build has no bundled packs, which the loader reports like any missing pack.
#[cfg(not(embedded))]
static FILES: std::sync::LazyLock<Vec<File>> = std::sync::LazyLock::new(|| {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let read = |name: String| std::fs::read(root.join(&name)).ok().map(|bytes| (&*name.leak(), &*bytes.leak()));
    listing::file_names(root).unwrap_or_default().into_iter().filter_map(read).collect()
});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_packs_are_bundled() {
        let paths: Vec<_> = files().map(|(path, _)| path).collect();
        assert!(paths.contains(&"sandbox/blocks/terrain/stone.json") && paths.is_sorted());
        for (pack, _) in paths.iter().map(|path| path.split_once('/').unwrap()) {
            assert!(paths.contains(&format!("{pack}/pack.json").as_str()), "`{pack}` is not a pack");
        }
    }
}
