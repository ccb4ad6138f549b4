//! The arguments that name packs and worlds.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;

use tilewright_content::{Choices, Content, Library, Loader, Manifest, printable};
use tilewright_runtime::{LivePacks, LuaCode, Start};

use crate::outcome::{Failure, Outcome, log_problems};

#[derive(clap::Args)]
pub struct PackArguments {
    /// A folder, a zip, a folder of packs, or the id of an installed or bundled pack.
    #[arg(value_name = "PACK", required = true)]
    pub names: Vec<String>,
    #[command(flatten)]
    pub search: SearchArguments,
}

#[derive(clap::Args)]
pub struct SearchArguments {
    /// Look for packs here, before the installed and bundled ones. It may be one pack's folder or zip.
    #[arg(long = "packs", value_name = "DIR")]
    folders: Vec<PathBuf>,
}

pub fn library(folders: &[PathBuf]) -> Library {
    tilewright_runtime::library(folders).with_files(tilewright_mods::files())
}

impl SearchArguments {
    /// The places given, once each is known to be readable.
    pub fn folders(&self) -> Outcome<&[PathBuf]> {
        for path in &self.folders {
            let opened = if path.is_file() { File::open(path).map(drop) } else { path.read_dir().map(drop) };
            opened.map_err(|error| Failure::cannot("read", path, error))?;
        }
        Ok(&self.folders)
    }

    pub fn library(&self) -> Outcome<Library> {
        self.folders().map(library)
    }
}

/// The pack that a loader was given as `name`, which must not have been a folder of several.
pub fn single_pack(loader: &Loader, name: &str) -> Outcome<Manifest> {
    let given = loader.given();
    let pack = loader.order().0.into_iter().find(|pack| given == [pack.id.clone()]);
    pack.ok_or_else(|| Failure::Usage(printable(&format!("`{name}` is not a single pack"))))
}

impl PackArguments {
    pub fn loader(&self) -> Outcome<Loader> {
        Ok(Loader::new(self.search.library()?, self.names.iter().cloned()))
    }

    /// Loads the packs of one game, and shows their problems.
    pub fn load_game(&self) -> Outcome<(LivePacks, Arc<Content>)> {
        let packs = LivePacks::load(self.loader()?, LuaCode::default());
        log_problems(&packs.problems);
        Failure::of(&packs.problems)?;
        let no_game = "none of these packs is a game or depends on one: add a pack that has a `game.json`";
        let content = packs.content.clone().filter(|content| content.game_pack.is_some());
        Ok((packs, content.ok_or_else(|| Failure::Usage(no_game.into()))?))
    }
}

#[derive(clap::Args)]
pub struct WorldArguments {
    /// The seed of a new world.
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The world file to create or continue.
    #[arg(long, value_name = "FILE")]
    pub world: Option<PathBuf>,
    /// Set an option of the game, or of another pack as PACK:NAME=VALUE. The world keeps it.
    #[arg(long = "option", value_name = "NAME=VALUE")]
    pub options: Vec<String>,
}

impl WorldArguments {
    pub fn choices(&self, content: &Arc<Content>) -> Outcome<Choices> {
        let mut choices = Choices::new();
        for option in &self.options {
            let usage = || Failure::Usage(format!("--option takes NAME=VALUE, not `{option}`"));
            let (id, text) = option.split_once('=').ok_or_else(usage)?;
            let (pack, name) = id.split_once(':').unwrap_or((content.game_pack.as_deref().unwrap_or_default(), id));
            let value = content.option(pack, name).map_err(Failure::Usage)?.accept(&text.into());
            choices.entry(pack.into()).or_default().insert(name.into(), value.unwrap_or_else(|_| text.into()));
        }
        content.choose(&choices).map_err(Failure::Usage)?;
        Ok(choices)
    }

    pub fn start(&self) -> Start {
        let name = self.world.as_ref().and_then(|path| path.file_stem()).unwrap_or_default().to_string_lossy().into();
        Start { world: self.world.clone(), name, seed: self.seed.unwrap_or(0), echo: true, ..Start::default() }
    }
}
