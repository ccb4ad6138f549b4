//! Lists the bundled packs' files for a release build to embed.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

#[path = "src/listing.rs"]
mod listing;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rustc-check-cfg=cfg(embedded)");
    if env::var("PROFILE")? != "release" {
        println!("cargo::rerun-if-changed=build.rs");
        return Ok(());
    }
    let root = env::var("CARGO_MANIFEST_DIR")?;
    println!("cargo::rerun-if-changed={root}");
    println!("cargo::rustc-cfg=embedded");
    let mut entries = String::new();
    for name in listing::file_names(Path::new(&root))? {
        writeln!(entries, "({name:?}, include_bytes!({:?})),", format!("{root}/{name}"))?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("files.rs"), format!("&[{entries}]"))?)
}
