//! `tilewright import`.

mod pycraft;
mod tiled;

use std::path::PathBuf;

use tilewright_content::Loader;
use tilewright_content::defs::View;
use tilewright_runtime::LuaCode;

use crate::draft::Draft;
use crate::outcome::{Failure, Outcome, log, log_problems, say};
use crate::packs::library;

/// Make a pack of a Tiled map or a folder of Pycraft's files, or add them to one. Nothing is overwritten.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilewright import town.tmx --into town       a new game, played on that map
  tilewright import house.tmj --into my_mod    a structure in a pack that exists
  tilewright import pycraft_files --into old   blocks, biomes, structures and menus for the sandbox")]
pub struct Arguments {
    /// A Tiled map (.tmx, .tmj or .json), or a folder of Pycraft's files.
    source: PathBuf,
    /// The pack's folder. A new pack takes its id from the folder's name.
    #[arg(long, value_name = "PACK")]
    into: PathBuf,
    /// How a new game on a map is seen. By default a map of one layer is seen from the side, and any other from above.
    #[arg(long, value_name = "side|top", value_parser = parse_view)]
    view: Option<View>,
}

fn parse_view(text: &str) -> Result<View, String> {
    serde_json::from_value(text.into()).map_err(|_| "expected `side` or `top`".into())
}

pub fn main(Arguments { source, into, view }: &Arguments) -> Outcome {
    let is_folder = source.metadata().map_err(|error| Failure::cannot("read", source, error))?.is_dir();
    let mut draft = Draft::new(into)?;
    let converted = match is_folder {
        true => pycraft::convert(source, &mut draft),
        false => tiled::convert(source, *view, &mut draft),
    };
    converted.map_err(|why| Failure::cannot("import", source, why))?;
    draft.warnings.iter().for_each(|warning| log(format_args!("warning: {}", tilewright_content::printable(warning))));
    let written = draft.write()?;
    say(format_args!("wrote {written} files to {}", into.display()));

    let problems = Loader::new(library(&[]), [draft.argument()]).load(&mut LuaCode::default()).problems;
    log_problems(&problems);
    Failure::of(&problems)
}
