//! Limits, and the walls of a pack.

use super::*;

#[track_caller]
fn assert_refused(path: &str, contents: impl AsRef<[u8]>) {
    let scratch = Scratch::new();
    scratch.pack("p", &[]).write(&format!("p/{path}"), contents);
    assert_eq!(codes(&scratch, &["flat", "p"]), ["over-limit"], "{path}");
}

#[test]
fn files_past_a_limit_are_refused() {
    assert_refused("blocks/large.json", " ".repeat(5 << 20));
    assert_refused("blocks/deep.json", "[".repeat(100_000));
    assert_refused("blocks/many.json", format!("[{}]", "0,".repeat(300_000)));
    assert_refused(&format!("blocks/{}a.json", "a/".repeat(40)), "{}");
    let mut header = Vec::new();
    drop(png::Encoder::new(&mut header, 60_000, 60_000).write_header().unwrap());
    assert_refused("textures/huge.png", header);
    let doubling = r#"{ "op": "copy", "from": "/light", "path": "/light/NAME" },"#;
    let ops: String = (0..60).map(|step| doubling.replace("NAME", &step.to_string())).collect();
    assert_refused("patches/bomb.json", format!(r#"{{ "kind": "block", "target": "flat:ground", "ops": [{ops}] }}"#));
    assert_refused("scripts/data.lua", r#"for i = 1, 100001 do content.define("action", "a" .. i, {}) end"#);
}

#[test]
fn a_schema_whose_work_doubles_at_each_level_is_refused() {
    let list = r##"{ "type": "array", "items": { "$ref": "#/$defs/n" } }"##;
    let forking = format!(
        r##"{{ "$defs": {{ "n": {{ "anyOf": [{list}, {list}] }} }}, "properties": {{ "a": {{ "$ref": "#/$defs/n" }} }} }}"##
    );
    let fields: String = (0..60).map(|at| format!(r##""a{at}": {{ "$ref": "#", "default": {{}} }},"##)).collect();
    let deep = format!(r#"{{ "a": {}1{} }}"#, "[".repeat(60), "]".repeat(60));
    for (schema, definition) in [(forking, deep.as_str()), (format!(r#"{{ "properties": {{ {fields} }} }}"#), "{}")] {
        let files = [("kinds/k.json", schema.as_str()), ("ks/a.json", definition)];
        assert_eq!(codes(Scratch::new().pack("p", &files), &["flat", "p"]), ["over-limit"]);
    }
}

#[test]
fn a_flood_of_mistakes_is_cut_short() {
    let keys: String = (0..500).map(|at| format!(r#""{}{at}": 1,"#, "k".repeat(5000))).collect();
    let found = problems(Scratch::new().pack("p", &[("blocks/a.json", &format!("{{{keys}}}"))]), &["flat", "p"]);
    assert_eq!(found.len(), 100);
    assert!(found.iter().all(|problem| problem["message"].as_str().unwrap().len() < 1200));
}

#[test]
fn a_zip_of_too_many_entries_is_refused() {
    let mut writer = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    (0..=200_000).for_each(|at| writer.start_file(at.to_string(), stored).unwrap());
    let scratch = Scratch::empty();
    scratch.write("p.zip", writer.finish().unwrap().into_inner());
    assert_eq!(codes(&scratch, &["p.zip"]), ["over-limit"]);
}

#[test]
fn a_long_line_of_ancestors_is_refused() {
    let scratch = Scratch::new();
    scratch.pack("p", &[("blocks/b0.json", "{}")]);
    (1..200)
        .for_each(|at| scratch.write(&format!("p/blocks/b{at}.json"), format!(r#"{{ "extends": "b{}" }}"#, at - 1)));
    assert_eq!(codes(&scratch, &["flat", "p"]), ["over-limit"]);
}

#[test]
fn a_zip_is_not_trusted() {
    let (scratch, manifest) = (Scratch::empty(), manifest("p", ""));
    let with = |name: &str, bytes: &[u8]| zip(&[("pack.json", manifest.as_bytes()), (name, bytes)]);
    let claiming = |size: u32| {
        let mut bytes = with("blocks/a.json", &b"{}".repeat(100_000));
        let entry = bytes.windows(4).rposition(|magic| magic == b"PK\x01\x02").unwrap();
        bytes[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        bytes
    };
    let cases = [
        (with("../out.json", b"{}"), "outside-pack"),
        (with("/out.json", b"{}"), "outside-pack"),
        (with("C:\\out.json", b"{}"), "outside-pack"),
        (claiming(2 << 30), "over-limit"),
        (claiming(2), "bad-zip"),
        (b"not a zip".to_vec(), "bad-zip"),
    ];
    for (bytes, code) in cases {
        scratch.write("p.zip", bytes);
        assert_eq!(codes(&scratch, &["p.zip"]), [code]);
    }
}

#[cfg(unix)]
#[test]
fn no_link_leads_out_of_a_pack() {
    let scratch = Scratch::new();
    scratch.pack("p", &[("blocks/a.json", "{}")]).write("secret/a.json", "hidden text");
    for (target, link) in
        [("../../secret/a.json", "p/blocks/b.json"), ("../secret", "p/items"), ("a.json", "p/blocks/c.json")]
    {
        std::os::unix::fs::symlink(target, scratch.path(link)).unwrap();
    }
    assert_eq!(codes(&scratch, &["flat", "p"]), ["outside-pack"; 2]);
    assert!(!scratch.run(&["check", "flat", "p"]).stdout.contains("hidden text"));
}
