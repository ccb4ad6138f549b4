//! `tilewright play`, and `tilewright` by itself.

use std::path::PathBuf;

use tilewright_content::{Choices, Library};
use tilewright_runtime::app::{App, Launch, Opening};
use tilewright_runtime::{Home, LivePacks, StartError};

use crate::outcome::{Failure, Outcome, stop_on_signal};
use crate::packs::{PackArguments, WorldArguments, library};

/// Play a game in a window, reloading on every edit.
#[derive(clap::Args)]
#[command(after_help = "\
It opens on the title menu, or with --world in that world.
Keys: Escape pause, F1 console, F2 inspector, F3 profiler, F4 regenerate, F8 bug report, F11 full screen.

Examples:
  tilewright play sandbox
  tilewright play my_mod --world test.world --seed 7")]
pub struct Arguments {
    #[command(flatten)]
    packs: PackArguments,
    #[command(flatten)]
    world: WorldArguments,
}

pub fn main(arguments: &Arguments) -> Outcome {
    let (packs, content) = arguments.packs.load_game()?;
    let opening = arguments.world.world.clone().map_or(Opening::Title, Opening::World);
    let choices = arguments.world.choices(&content)?;
    open(Launch {
        seed: arguments.world.seed,
        choices,
        ..launch(Some(packs), arguments.packs.search.folders()?, opening)
    })
}

pub fn launcher() -> Outcome {
    open(launch(None, &[], Opening::Title))
}

pub fn launch(packs: Option<LivePacks>, folders: &[PathBuf], opening: Opening) -> Launch {
    let home = Home(tilewright_runtime::home());
    // The packs that were given come before any others of their ids.
    let given = packs.iter().flat_map(|packs| packs.loader.order().0).filter_map(|pack| pack.path);
    let folders: Vec<_> = given.filter(|path| !path.starts_with(home.mods())).chain(folders.iter().cloned()).collect();
    let shell = (tilewright_mods::SHELL.into(), Library::default().with_files(tilewright_mods::files()));
    Launch {
        home,
        shell,
        library: library(&folders),
        packs,
        seed: None,
        choices: Choices::new(),
        opening,
        stop: stop_on_signal(),
    }
}

/// Runs the window until it is closed, and then saves.
#[cfg(feature = "window")]
pub fn open(launch: Launch) -> Outcome {
    let failure = |error: tilewright_window::WindowError| Failure::Usage(error.to_string());
    // The display comes first, so that no world is made for a window that cannot open.
    let display = tilewright_window::connect().map_err(failure)?;
    let mut app = start(launch)?;
    let ran = display.run(&mut app);
    app.close()?;
    ran.map_err(failure)
}

#[cfg(not(feature = "window"))]
pub fn open(_: Launch) -> Outcome {
    Err(Failure::Usage("this build has no window; `tilewright run` runs a game without one".into()))
}

#[cfg_attr(not(feature = "window"), expect(dead_code))]
fn start(launch: Launch) -> Outcome<App> {
    App::new(launch).map_err(|error| match error.downcast::<StartError>() {
        Ok(error) => Failure::from(*error),
        Err(error) => Failure::Usage(error.to_string()),
    })
}
