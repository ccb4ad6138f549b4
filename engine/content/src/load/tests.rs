use std::path::Path;
use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{Format, Library, Loaded, Loader, NoCode, render, testing};

const FILES: [(&str, &[&str]); 8] = [
    ("p/pack.json", &[r#"{"id":"p","version":"1.0.0"}"#, r#"{"id":"p","version":"2.0.0"}"#, "{"]),
    ("q/pack.json", &[r#"{"id":"q","version":"1.0.0","depends":{"p":"^1"}}"#, r#"{"id":"q","version":"1.0.0"}"#]),
    ("p/blocks/a.json", &[r#"{"walk_cost":2}"#, r#"{"walk_cost":3}"#, r#"{"tags":["t"]}"#, r#"{"extends":"b"}"#, ""]),
    ("p/blocks/b.json", &[r#"{"extends":"a"}"#, r#"{"abstract":true,"falls":true}"#, r#"{"falls":3}"#]),
    ("p/kinds/k.json", &[r#"{"properties":{"n":{"default":1}}}"#, r#"{"properties":{"n":{"id_of":"block"}}}"#]),
    ("q/ks/x.json", &["{}", r#"{"n":"p:a"}"#]),
    ("q/biomes/x.json", &[r##"{"plants":{"#p:t":0.5}}"##, r#"{"ice":"p:b"}"#]),
    (
        "q/patches/x.json",
        &[
            r##"{"kind":"block","target":"#p:t","merge":{"cover":true}}"##,
            r#"{"kind":"item","target":"p:a","merge":{"stack":2}}"#,
        ],
    ),
];

fn write(root: &Path, path: &str, text: &str) {
    std::fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
    std::fs::write(root.join(path), text).unwrap();
}

fn on_disk() -> (tempfile::TempDir, impl Fn() -> Loader) {
    let folder = tempfile::tempdir().unwrap();
    FILES.iter().for_each(|(path, texts)| write(folder.path(), path, texts[0]));
    let path = folder.path().to_str().unwrap().to_owned();
    (folder, move || Loader::new(Library::default(), [&path]))
}

fn outcome(loaded: Loaded) -> String {
    format!("{}{:?}", render(&loaded.problems, Format::Json), loaded.partial.definitions)
}

/// Any of the keys and values that mean something to the pipeline, in any arrangement.
fn jumble() -> impl Strategy<Value = String> {
    let word = r"extends|tags|when|abstract|behaviours|kind|target|merge|ops|op|path|value|replace|properties|type|id_of|default|\$ref|anyOf|items|root|children|sprite|rows|key|block|object|a|p:a|#t|#|/a|\{@";
    let leaf = prop_oneof![word.prop_map(|word| format!("\"{word}\"")), "null|true|-1|1e300|0.5"];
    let value = leaf.prop_recursive(3, 16, 3, move |inner| {
        let fields = prop::collection::vec((word, inner.clone()).prop_map(|(key, value)| format!("\"{key}\":{value}")), 0..4);
        let items = prop::collection::vec(inner, 0..3);
        prop_oneof![3 => fields.prop_map(|all| format!("{{{}}}", all.join(","))), 1 => items.prop_map(|all| format!("[{}]", all.join(",")))]
    });
    value.boxed()
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_edits_and_reloads_equal_a_cold_load(edits in prop::collection::vec((0..FILES.len(), 0..6usize, 0..4usize), 1..10)) {
        let (folder, loader) = on_disk();
        let mut kept = loader();
        let mut before = outcome(kept.load(&mut NoCode));
        for (file, choice, height) in edits {
            let (path, texts) = FILES[file];
            match choice {
                5 => drop(std::fs::remove_file(folder.path().join(path))),
                _ => write(folder.path(), path, texts[choice % texts.len()]),
            }
            let told = folder.path().join(path).ancestors().nth(height).unwrap().to_owned();
            let noticed = if height == 3 { kept.rescan() } else { kept.rescan_touched(&[told]) };
            let cold = outcome(loader().load(&mut NoCode));
            prop_assert!(noticed || cold == before);
            before = outcome(kept.load(&mut NoCode));
            prop_assert_eq!(&before, &cold);
        }
    }

    #[test]
    fn any_files_load_or_give_an_error(texts in prop::collection::vec(jumble(), 8)) {
        let paths = ["kinds/k", "ks/a", "blocks/a", "menus/a", "structures/a", "patches/a", "lang/en", "game"].map(|path| format!("p/{path}.json"));
        let files: Vec<_> = paths.iter().map(String::as_str).zip(texts).collect();
        let loaded = testing::loader(&files).load(&mut NoCode);
        prop_assert_eq!(loaded.content.is_none(), render(&loaded.problems, Format::Human).contains("error["));
    }
}

#[test]
fn a_reload_keeps_what_an_edit_does_not_touch() {
    let (folder, loader) = on_disk();
    write(folder.path(), "p/blocks/c.json", "{}");
    let mut loader = loader();
    let before = loader.load(&mut NoCode).content.unwrap();
    write(folder.path(), "p/blocks/c.json", "{}");
    assert!(!loader.rescan());
    write(folder.path(), "p/blocks/a.json", r#"{"walk_cost":3}"#);
    assert!(loader.rescan());
    let after = loader.load(&mut NoCode).content.unwrap();
    assert!(Arc::ptr_eq(before.blocks.get("p:c").unwrap(), after.blocks.get("p:c").unwrap()));
    assert_eq!(after.blocks.get("p:b").unwrap().walk_cost, 3.0);
    assert_eq!(loader.watched(), [folder.path()]);
}

#[test]
fn a_rescan_of_touched_paths_leaves_other_edits_to_the_next_full_one() {
    let (folder, loader) = on_disk();
    let an_hour_ago = std::time::SystemTime::now() - std::time::Duration::from_secs(3600);
    for (path, _) in FILES {
        std::fs::File::options().write(true).open(folder.path().join(path)).unwrap().set_modified(an_hour_ago).unwrap();
    }
    let mut loader = loader();
    loader.load(&mut NoCode);
    let mut costs_after = |rescan: &dyn Fn(&mut Loader) -> bool| {
        assert!(rescan(&mut loader));
        let content = loader.load(&mut NoCode).content.unwrap();
        content.blocks.iter().map(|block| block.walk_cost).collect::<Vec<_>>()
    };
    for (name, cost) in [("a", 3), ("b", 4), ("c", 5)] {
        write(folder.path(), &format!("p/blocks/{name}.json"), &format!(r#"{{"walk_cost":{cost}}}"#));
    }
    assert_eq!(costs_after(&|loader| loader.rescan_touched(&[folder.path().join("p/blocks/a.json")])), [3.0, 3.0, 5.0]);
    assert_eq!(costs_after(&Loader::rescan), [3.0, 4.0, 5.0]);
}

#[test]
fn translations_fall_back_to_the_wider_language_and_then_to_english() {
    let content = testing::content(&[
        ("p/lang/en.json", r#"{ "a": "A", "b": "B", "c": "C" }"#),
        ("p/lang/pt.json", r#"{ "a": "pt A", "b": "pt B", "block.ore": "Minério" }"#),
        ("q/lang/pt_BR.json", r#"{ "p:a": "br A" }"#),
    ]);
    let texts = ["p:a", "p:b", "p:c", "p:d"].map(|key| content.translations.get("pt-BR", key));
    assert_eq!(texts, [Some("br A"), Some("pt B"), Some("C"), None]);
    assert_eq!(
        ["pt", "de"].map(|language| content.translations.name(language, "item", "p:ore")),
        [Some("Minério"), None]
    );
}
