//! `tilewright install`.

use std::path::PathBuf;

use tilewright_content::Loader;
use tilewright_runtime::{Home, InstallError};

use crate::outcome::{Failure, Outcome, log, log_problems, say};
use crate::packs::library;

/// Install packs, so that the launcher lists them and other commands know them by id.
#[derive(clap::Args)]
#[command(after_help = "A copy that is already installed is moved to the folder `removed`, beside `mods`.")]
pub struct Arguments {
    /// A zip, a pack's folder, or a folder of packs.
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

pub fn main(arguments: &Arguments) -> Outcome {
    let (home, mut ids) = (Home(tilewright_runtime::home()), Vec::new());
    for file in &arguments.files {
        for pack in home.install(file, tilewright_mods::SHELL).map_err(failure)? {
            pack.kept_aside.iter().for_each(|path| log(format_args!("note: the old copy is now {}", path.display())));
            say(format_args!("installed {} {}", pack.manifest.id, pack.manifest.version));
            ids.push(pack.manifest.id);
        }
    }
    for id in ids {
        for problem in Loader::of_ids(library(&[]), [&*id]).order().1 {
            log(format_args!("warning: {}", tilewright_content::printable(&problem.message)));
        }
    }
    Ok(())
}

fn failure(error: InstallError) -> Failure {
    let InstallError::Broken(problems) = error else { return Failure::Usage(error.to_string()) };
    log_problems(&problems);
    Failure::of(&problems).err().unwrap_or(Failure::Packs)
}
