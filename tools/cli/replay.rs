//! `tilewright replay`.

use std::collections::BTreeSet;
use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use tilewright_content::{Content, Library, Loader, printable};
use tilewright_runtime::app::Opening;
use tilewright_runtime::recording::{Fault, Playback, Report, ReportError, Verdict, bisect, pack_prints};
use tilewright_runtime::{LivePacks, LuaCode};

use crate::outcome::{Failure, Outcome, log, log_problems, say};
use crate::packs::SearchArguments;
use crate::play;

/// Play back a bug report, and say whether it reaches the recorded state.
#[derive(clap::Args)]
#[command(after_help = "\
It exits with 1 if the state differs or a script fails.

Examples:
  tilewright replay report.zip --window
  tilewright replay report.zip --packs my_mods --bisect")]
pub struct Arguments {
    /// A report, as F8 writes it.
    file: PathBuf,
    #[command(flatten)]
    search: SearchArguments,
    /// Watch it in a window. Without this it runs at full speed.
    #[arg(long)]
    window: bool,
    /// Find a smallest set of mods that still raises the report's first fault.
    #[arg(long, conflicts_with = "window")]
    bisect: bool,
}

pub fn main(arguments: &Arguments) -> Outcome {
    let library = arguments.search.library()?;
    let report = Report::read(&arguments.file)
        .map_err(|error| Failure::cannot("replay", &arguments.file, printable(&error.to_string())))?;
    let report = Rc::new(report);
    let packs = LivePacks::load(Loader::of_ids(library.clone(), report.summary.packs.keys()), LuaCode::default());
    log_problems(&packs.problems);
    Failure::of(&packs.problems)?;
    warn_of_differences(&report, &packs.loader);
    let content = packs.content.clone().ok_or(Failure::Packs)?;
    if arguments.window {
        play::open(play::launch(Some(packs), arguments.search.folders()?, Opening::Replay(report)))
    } else if arguments.bisect {
        find_mods(&report, &library)
    } else {
        compare(&report, &content, &packs.code)
    }
}

impl From<ReportError> for Failure {
    fn from(error: ReportError) -> Failure {
        match error {
            ReportError::Start(error) => error.into(),
            other => Failure::Usage(format!("cannot replay the report: {other}")),
        }
    }
}

fn warn_of_differences(report: &Report, loader: &Loader) {
    if report.summary.release != env!("CARGO_PKG_VERSION") {
        log(format_args!("warning: it was recorded with Tilewright {}", printable(&report.summary.release)));
    }
    for (id, here) in pack_prints(loader) {
        match report.summary.packs.get(&id) {
            Some(recorded) if recorded.version != here.version => {
                log(format_args!("warning: `{id}` was {} and is {} here", printable(&recorded.version), here.version));
            }
            Some(recorded) if *recorded == here => {}
            _ => log(format_args!("warning: the files of `{id}` are not those that it was recorded with")),
        }
    }
}

fn compare(report: &Rc<Report>, content: &Arc<Content>, code: &LuaCode) -> Outcome {
    let (mut playback, mut shown) = (Playback::start(report, content, code, true)?, 0);
    let has_watcher = std::io::stderr().is_terminal();
    let verdict = loop {
        if let Some(verdict) = playback.step()? {
            break verdict;
        }
        let percent = (playback.progress() * 100.0) as u32;
        if has_watcher && std::mem::replace(&mut shown, percent) != percent {
            _ = write!(std::io::stderr(), "{percent}%\r");
        }
    };
    match verdict {
        Verdict::Same { tick, hash } => say(format_args!("the same state at tick {tick}: {hash:016x}")),
        Verdict::Differs { tick, last_same } => {
            say(format_args!(
                "differs at tick {tick}; all of the state was last seen to be the same at tick {last_same}"
            ));
        }
    }
    if matches!(verdict, Verdict::Same { .. }) && playback.faults().is_empty() { Ok(()) } else { Err(Failure::Packs) }
}

/// The ids of these packs and of all that they need.
fn with_needs<'a>(library: &Library, ids: impl IntoIterator<Item = &'a String>) -> BTreeSet<String> {
    Loader::of_ids(library.clone(), ids).order().0.iter().map(|pack| pack.id.to_string()).collect()
}

fn find_mods(report: &Rc<Report>, library: &Library) -> Outcome {
    let no_fault =
        || Failure::Usage("no script failed while this report was recorded, so there is no fault to look for".into());
    let (fault, game) = (report.summary.faults.first().ok_or_else(no_fault)?, &report.summary.game);
    let of_game = with_needs(library, [game]);
    let mods: Vec<_> = report.summary.packs.keys().filter(|id| !of_game.contains(*id)).cloned().collect();
    log(format_args!("looking for {}", printable(&fault.to_string())));
    let trial = |mods: &[String]| -> Outcome<bool> {
        let raised = raises(report, Loader::of_ids(library.clone(), mods.iter().chain([game])), fault)?;
        log(format_args!("with {} mods: {}", mods.len(), if raised { "it fails" } else { "it does not" }));
        Ok(raised)
    };
    if !trial(&mods)? {
        say("the fault does not happen here, even with every mod");
        return Err(Failure::Packs);
    }
    let needed = &with_needs(library, &bisect(&mods, trial)?) - &of_game;
    match needed.is_empty() {
        true => say(format_args!("the fault needs no mod: it is in `{game}`")),
        false => say(format_args!("the fault needs: {}", Vec::from_iter(needed).join(", "))),
    }
    Ok(())
}

fn raises(report: &Rc<Report>, loader: Loader, fault: &Fault) -> Outcome<bool> {
    let packs = LivePacks::load(loader, LuaCode::default());
    let Some(content) = &packs.content else { return Ok(false) };
    let mut playback = Playback::start(report, content, &packs.code, false)?;
    while !playback.faults().contains(fault) {
        if playback.step()?.is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}
