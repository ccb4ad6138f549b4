//! `tilewright bundle`.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use tilewright_content::Loader;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use crate::check::code_for;
use crate::outcome::{Failure, Outcome, log_problems, say};
use crate::packs::{SearchArguments, single_pack};

/// Check a pack, and then write it as a zip that is the same byte for byte each time.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilewright bundle my_mod --out my_mod-1.0.0.zip")]
pub struct Arguments {
    /// A pack's folder, zip or id.
    #[arg(value_name = "PACK")]
    pack: String,
    /// The zip to write. By default it is ID-VERSION.zip.
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    search: SearchArguments,
}

/// The files beside `pack.json` that go in although the engine does not read them, by how their names begin.
const NOTES: [&str; 8] = ["readme", "license", "licence", "copying", "notice", "changelog", "credits", "authors"];

pub fn main(arguments: &Arguments) -> Outcome {
    let mut loader = Loader::new(arguments.search.library()?, [&*arguments.pack]);
    let problems = loader.load(&mut code_for(&loader).strict()).problems;
    log_problems(&problems);
    Failure::of(&problems)?;
    let manifest = single_pack(&loader, &arguments.pack)?;
    let mut files = loader.files(&manifest.id).map_err(|problem| Failure::Usage(problem.message))?;
    if let Some(folder) = manifest.path.as_deref().filter(|path| path.is_dir()) {
        add_notes(folder, &mut files).map_err(|error| Failure::cannot("read", folder, error))?;
    }
    let out = arguments.out.clone().unwrap_or_else(|| format!("{}-{}.zip", manifest.id, manifest.version).into());
    write_zip(&out, &files).map_err(|error| Failure::cannot("write", &out, error))?;
    say(out.display());
    Ok(())
}

fn add_notes(folder: &Path, files: &mut BTreeMap<String, Vec<u8>>) -> std::io::Result<()> {
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_note = NOTES.iter().any(|start| name.to_lowercase().starts_with(start)) && !name.ends_with('~');
        if is_note && entry.file_type()?.is_file() {
            files.insert(name, std::fs::read(entry.path())?);
        }
    }
    Ok(())
}

fn write_zip(path: &Path, files: &BTreeMap<String, Vec<u8>>) -> zip::result::ZipResult<()> {
    let options = SimpleFileOptions::default().last_modified_time(DateTime::default()).unix_permissions(0o644);
    let mut zip = ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, options.system(zip::System::Unix))?;
        zip.write_all(bytes)?;
    }
    Ok(std::fs::write(path, zip.finish()?.into_inner())?)
}
