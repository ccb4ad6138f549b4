//! Files as people save them.

use super::*;

const MANIFEST: &str = r#"{ "id": "p", "version": "1.0.0" }"#;
const ORE: &str = "{\n  // A comment.\n  \"name\": \"Érz\",\n  \"sprite\": \"textures/ore.png\",\n  \"light\": { \"emits\": 9 },\n}\n";

fn ore(scratch: &Scratch, pack: &str) -> Json {
    scratch.run(&["check", pack, "--deny-warnings"]).exits(0);
    definition(scratch, "block", "p:ore", &[pack])
}

fn folder(name: &str, path: &str, block: &[u8]) -> Scratch {
    let scratch = Scratch::empty();
    scratch.write(&format!("{name}/pack.json"), MANIFEST);
    scratch.write(&format!("{name}/textures/ore.png"), png([1, 2, 3]));
    scratch.write(&format!("{name}/{path}"), block);
    scratch
}

fn clean() -> Json {
    ore(&folder("p", "blocks/ore.json", ORE.as_bytes()), "p")
}

#[test]
fn every_way_of_saving_a_file_gives_the_same_definition() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{ORE}").encode_utf16().flat_map(bytes).collect();
    let texts = [
        ORE.replace('\n', "\r\n"),
        ORE.replace('\n', "\r"),
        format!("\u{feff}{ORE}"),
        ORE.replace('9', "9.0"),
        ORE.replacen('{', r#"{ "$schema": "../block.schema.json","#, 1),
        ORE.replace("textures/", "./textures/"),
        ORE.replace("textures/", r"textures\\"),
        ORE.replace("textures/ore.png", "Textures/ORE.png"),
    ];
    let expected = clean();
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]) {
        assert_eq!(ore(&folder("p", "blocks/ore.json", &bytes), "p"), expected, "{}", String::from_utf8_lossy(&bytes));
    }
    for path in ["blocks/Ore.JSON", "Blocks/minerais précieux/ore.json"] {
        assert_eq!(ore(&folder("mon pack été", path, ORE.as_bytes()), "mon pack été"), expected);
    }
}

#[test]
fn an_accent_matches_however_it_is_stored() {
    let scratch = folder("p", "blocks/ore.json", ORE.replace("textures", "d\u{e9}cor").as_bytes());
    scratch.write("p/de\u{301}cor/ore.png", png([1, 2, 3]));
    assert_eq!(ore(&scratch, "p")["sprite"], "p:d\u{e9}cor/ore.png");
}

#[test]
fn litter_is_ignored() {
    let scratch = folder("p", "blocks/ore.json", ORE.as_bytes());
    let litter = [
        ".git/a.json",
        "blocks/._ore.json",
        "blocks/ore.json~",
        "blocks/ore.json.bak",
        "blocks/#ore.json#",
        "textures/Thumbs.db",
    ];
    litter
        .iter()
        .chain(&["README.md", "package.json", "notes/plan.json"])
        .for_each(|path| scratch.write(&format!("p/{path}"), b"\xff{"));
    assert_eq!(ore(&scratch, "p"), clean());
}

#[test]
fn zips_load_as_their_folders_do() {
    let (scratch, image, expected) = (Scratch::empty(), png([1, 2, 3]), clean());
    for (wrapper, slash) in [("", "/"), ("My pack-main/", "/"), ("wrapper/", "\\")] {
        let names = ["pack.json", "blocks/ore.json", "textures/ore.png"]
            .map(|name| format!("{wrapper}{name}").replace('/', slash));
        let entries = [
            (&*names[0], MANIFEST.as_bytes()),
            (&names[1], ORE.as_bytes()),
            (&names[2], &image),
            ("__MACOSX/pack.json", b"\0"),
        ];
        scratch.write("p.zip", zip(&entries));
        assert_eq!(ore(&scratch, "p.zip"), expected);
    }
}

#[test]
fn what_cannot_be_read_names_the_cause_and_the_fix() {
    let scratch = Scratch::empty();
    scratch.write("packs/notepad/pack.json.txt", MANIFEST);
    scratch.write("packs/p/pack.json", MANIFEST);
    scratch.write("packs/p/blocks/latin.json", b"{ \"name\": \"\xc9rz\" }");
    scratch.write("packs/p/blocks/tin.json.txt", "{}");
    scratch.write("packs/p/blocks/my block.json", "{}");
    for near_miss in ["blocks/zinc.jsonc", "main.lua", "settings.json5"] {
        scratch.write(&format!("packs/p/{near_miss}"), "{}");
    }
    scratch.write("packs/p/block/ore.json", r#"{ "sprite": "textures/photo.png", "behaviours": { "glow": {} } }"#);
    scratch.write("packs/p/behaviors/glow.lua", "return {}");
    scratch.write("packs/p/textures/photo.png", b"\xff\xd8\xff\xe0 JFIF");
    scratch.write("packs/p/textures/short.png", &png([0; 3])[..45]);
    scratch.write("packs/p/audio/song.ogg", "ID3");
    let other = manifest("cases", "");
    scratch.write(
        "packs/cases.zip",
        zip(&[("pack.json", other.as_bytes()), ("blocks/a.json", b"{}"), ("blocks/A.json", b"{}")]),
    );
    snapshot("files", &scratch, &["packs"]);
}

#[test]
#[ignore = "reads ../shared"]
fn every_image_of_the_png_suite_is_a_block_texture_with_the_right_pixels() {
    use sha2::{Digest, Sha256};
    use tilewright_content::{Library, Loader, NoCode};
    let (suite, scratch) = (crate::support::shared("outside/pngsuite"), Scratch::empty());
    let table = std::fs::read_to_string(suite.join("expected.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), 161);
    scratch.write("p/pack.json", MANIFEST);
    for (number, row) in rows.iter().enumerate() {
        scratch.write(&format!("p/textures/{}", row[0]), std::fs::read(suite.join(row[0])).unwrap());
        scratch.write(&format!("p/blocks/b{number}.json"), format!(r#"{{ "sprite": "textures/{}" }}"#, row[0]));
    }
    scratch.run(&["check", "p", "--deny-warnings"]).exits(0);
    let content =
        Loader::new(Library::default(), [scratch.path("p").to_str().unwrap()]).load(&mut NoCode).content.unwrap();
    for (number, row) in rows.iter().enumerate() {
        let sprite = content.blocks.get(&format!("p:b{number}")).unwrap().sprite.as_ref().unwrap();
        let image = &content.images[&*content.sprites.get(sprite).unwrap().image];
        let pixels: Vec<_> =
            image.pixels.iter().flat_map(|pixel| if pixel[3] == 0 { [0; 4] } else { *pixel }).collect();
        let sum = format!("{:x}", Sha256::digest(pixels));
        assert_eq!([image.width.to_string(), image.height.to_string()], row[1..3]);
        assert!(row[4..].contains(&sum.as_str()), "{}", row[0]);
    }
}
