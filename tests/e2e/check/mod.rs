//! Loading packs, through `check` and `explain`.

mod against;
mod combining;
mod dependencies;
mod files;
mod formats;
mod limits;
mod lua;
mod mistakes;
mod schemas;

use std::io::Write;

use serde_json::Value as Json;

use crate::support::{Scratch, assert_current};

/// Holds what `check` prints, and how it ends, to the file of that name in `snapshots/`.
#[track_caller]
fn snapshot(name: &str, scratch: &Scratch, arguments: &[&str]) {
    let ran = scratch.run(&[&["check"], arguments].concat());
    let text = format!("{}{}exit {}\n", ran.stdout, ran.stderr, ran.code.expect("no signal ends it"));
    assert_current(&format!("tests/e2e/check/snapshots/{name}.txt"), &text);
}

fn problems(scratch: &Scratch, packs: &[&str]) -> Vec<Json> {
    let ran = scratch.run(&[&["check", "--format", "json"], packs].concat());
    assert!(matches!(ran.code, Some(0 | 1)), "{ran:?}");
    ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn codes(scratch: &Scratch, packs: &[&str]) -> Vec<String> {
    problems(scratch, packs).iter().map(|problem| problem["code"].as_str().unwrap().into()).collect()
}

/// A final definition, from packs that must have no error.
#[track_caller]
fn definition(scratch: &Scratch, kind: &str, id: &str, packs: &[&str]) -> Json {
    let ran = scratch.run(&[&["explain", kind, id, "--format", "json"], packs].concat()).exits(0);
    serde_json::from_str::<Json>(&ran.stdout).unwrap()["definition"].take()
}

/// A `pack.json` of version 1.0.0, with more keys.
fn manifest(id: &str, more: &str) -> String {
    format!(r#"{{ "id": "{id}", "version": "1.0.0", {more} }}"#)
}

fn png(color: [u8; 3]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&color).unwrap();
    bytes
}

fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}
