//! `tilewright new`.

use std::path::PathBuf;

use serde_json::json;
use tilewright_content::defs::View;
use tilewright_content::{Loader, Manifest, printable};

use crate::draft::Draft;
use crate::outcome::{Failure, Outcome, log, log_problems};
use crate::packs::{SearchArguments, library, single_pack};
use crate::{editor, starter};

/// Start a pack: a small working one with a test, editor settings and a GitHub workflow.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilewright new my_mod --for sandbox
  tilewright new my_game --game top")]
pub struct Arguments {
    /// The folder to make. Its name becomes the pack's id.
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Start a mod for this game. With neither option, the mod suits any game.
    #[arg(long = "for", value_name = "GAME", conflicts_with = "game")]
    base: Option<String>,
    /// Start a game that is seen from the side or from above.
    #[arg(long, value_enum, value_name = "VIEW")]
    game: Option<GameView>,
    #[command(flatten)]
    search: SearchArguments,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum GameView {
    Side,
    Top,
}

pub fn main(arguments: &Arguments) -> Outcome {
    let mut folders = arguments.search.folders()?.to_vec();
    let mut draft = Draft::new(&arguments.folder)?;
    if !draft.is_new {
        return Err(Failure::cannot("start a pack in", &arguments.folder, "it holds one already"));
    }
    let (packs, base) = arguments.base.as_ref().map(|name| find_base(name, &folders)).transpose()?.unzip();
    if draft.id == tilewright_mods::SHELL || packs.iter().flatten().any(|pack| *pack.id == *draft.id) {
        return Err(Failure::Usage(format!("the id `{}` is taken: give the folder another name", draft.id)));
    }
    let depends: serde_json::Map<_, _> =
        base.iter().map(|base| (base.id.to_string(), format!("^{}", base.version).into())).collect();
    let manifest =
        json!({ "id": draft.id, "version": "0.1.0", "name": draft.id, "description": "", "depends": depends });
    draft.add_json("pack.json", &manifest);
    match arguments.game {
        Some(GameView::Side) => starter::add_game(&mut draft, View::Side),
        Some(GameView::Top) => starter::add_game(&mut draft, View::Top),
        None => starter::add_mod(&mut draft),
    }
    starter::add_workflow(&mut draft);
    draft.write()?;

    folders.extend(base.and_then(|base| Some(base.path?.parent()?.to_owned())));
    editor::set_up(&arguments.folder, &folders)?;
    let folder = printable(&draft.argument());
    log(format_args!("started the pack `{}`; try `tilewright test {folder}` and `tilewright play {folder}`", draft.id));
    Ok(())
}

/// The packs that a game brings, and the game.
fn find_base(name: &str, folders: &[PathBuf]) -> Outcome<(Vec<Manifest>, Manifest)> {
    let loader = Loader::new(library(folders), [name]);
    let (packs, problems) = loader.order();
    log_problems(&problems);
    Failure::of(&problems)?;
    Ok((packs, single_pack(&loader, name)?))
}
