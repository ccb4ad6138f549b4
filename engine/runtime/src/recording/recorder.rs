//! Recording a game as it is played.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use tilewright_content::{Code, Content, Diagnostic};
use tilewright_script::{Carried, TickInput};

use super::{Fault, PackPrint, Report, ReportError, Step, Summary, Take, Tape, file, log, pack_prints, pulse};
use crate::{Game, LivePacks, Start, StartError};

const SNAPSHOT: &str = "start";
/// What may be spent on hashing for each tick, on average.
const HASHING_PER_TICK: Duration = Duration::from_micros(150);
/// A hash that takes longer would make a frame late. A few in a row show that the world has outgrown them.
const LONGEST_HASH: Duration = Duration::from_millis(3);
const MOST_SLOW_HASHES: u32 = 3;
/// A world file of more bytes is not hashed even once, until the report.
const LARGEST_HASHED: u64 = 512 << 10;

/// Stands between a game and all that changes it.
pub struct Recorder {
    reel: Reel,
    overrun: Option<Reel>,
    packs: BTreeMap<String, PackPrint>,
    /// How many of the game's failures came before the recording, and how many have been looked at.
    earlier_failures: usize,
    seen_failures: usize,
}

struct Reel {
    /// The folder that holds the world as it was, or why there is none.
    snapshot: Result<TempDir, String>,
    tape: Tape,
    next_hash: usize,
    slow_hashes: u32,
}

fn snapshot(write: impl FnOnce(&Path) -> Result<(), crate::SaveError>) -> Result<TempDir, String> {
    let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
    write(&folder.path().join(SNAPSHOT)).map_err(|error| error.to_string())?;
    Ok(folder)
}

impl Reel {
    fn new(snapshot: Result<TempDir, String>, game: &Game, carried: Carried) -> Reel {
        let size = snapshot
            .iter()
            .filter_map(|folder| folder.path().join(SNAPSHOT).metadata().ok())
            .map(|file| file.len())
            .sum::<u64>();
        let tape = Tape {
            seed: game.stage().world.seed(),
            choices: game.content().choices.clone(),
            carried,
            ..Tape::default()
        };
        Reel { snapshot, tape, next_hash: 0, slow_hashes: if size > LARGEST_HASHED { MOST_SLOW_HASHES } else { 0 } }
    }

    fn note(&mut self, step: Step, game: &mut Game) {
        let number = self.tape.pulses.len();
        if step != Step::Tick(TickInput::default()) {
            self.tape.steps.push((number, step));
        }
        self.tape.pulses.push(pulse(game));
        if number >= self.next_hash && self.slow_hashes < MOST_SLOW_HASHES {
            let began = Instant::now();
            self.tape.hashes.extend(game.hash().map(|hash| (number + 1, hash)));
            let took = began.elapsed();
            self.next_hash = number + took.div_duration_f32(HASHING_PER_TICK) as usize;
            self.slow_hashes = if took > LONGEST_HASH { self.slow_hashes + 1 } else { 0 };
        }
    }

    fn take(&self) -> Result<Take, ReportError> {
        let folder = self.snapshot.as_ref().map_err(|reason| ReportError::NoSnapshot(reason.clone()))?;
        let (path, scratch) = (folder.path().join(SNAPSHOT), tempfile::tempdir()?);
        if !path.exists() {
            return Ok(Take { world: Vec::new(), tape: self.tape.clone() });
        }
        // The snapshot is nameless, but its old name may linger in free space, which a copy leaves behind.
        let clean = scratch.path().join(SNAPSHOT);
        tilewright_save::copy_world(&path, &clean, "")?;
        Ok(Take { world: std::fs::read(clean)?, tape: self.tape.clone() })
    }
}

impl Recorder {
    pub fn start(content: &Arc<Content>, packs: &LivePacks, start: Start) -> Result<(Game, Recorder), StartError> {
        let saved = start.world.as_ref().filter(|path| path.exists());
        let before = snapshot(|to| saved.map_or(Ok(()), |from| tilewright_save::copy_world(from, to, "")));
        let game = Game::start(content, &packs.code, start)?;
        let (reel, packs) = (Reel::new(before, &game, Carried::default()), pack_prints(&packs.loader));
        Ok((game, Recorder { reel, overrun: None, packs, earlier_failures: 0, seen_failures: 0 }))
    }

    /// As [`Game::reload`], after which the recording starts afresh.
    pub fn reload(
        &mut self,
        game: &mut Game,
        content: &Arc<Content>,
        packs: &LivePacks,
    ) -> Result<(), Vec<Diagnostic>> {
        let (before, failures) = (snapshot(|to| game.export(to)), game.failures().len());
        let carried = game.scripts().carried().across_reload();
        game.reload(content)?;
        let (reel, packs) = (Reel::new(before, game, carried), pack_prints(&packs.loader));
        *self = Recorder { reel, overrun: None, packs, earlier_failures: failures, seen_failures: failures };
        Ok(())
    }

    /// Takes a step and records it. Gives the console's answer, or why the step failed.
    pub fn step(&mut self, game: &mut Game, step: Step) -> Result<String, String> {
        let outcome = step.take(game);
        self.reel.note(step, game);
        let news = game.failures().get(self.seen_failures..).unwrap_or_default();
        self.seen_failures += news.len();
        if news.iter().any(|problem| problem.code == Code::OverBudget) {
            self.reel.tape.overran = true;
            let afresh = Reel::new(snapshot(|to| game.export(to)), game, game.scripts().carried());
            self.overrun = Some(std::mem::replace(&mut self.reel, afresh));
        }
        outcome
    }

    pub fn report(&mut self, game: &mut Game) -> Result<Report, ReportError> {
        self.reel.tape.hashes.extend(game.hash().map(|hash| (self.reel.tape.pulses.len(), hash)));
        let failures = game.failures().get(self.earlier_failures..).unwrap_or_default();
        let summary = Summary {
            format: file::FORMAT,
            release: env!("CARGO_PKG_VERSION").into(),
            packs: self.packs.clone(),
            faults: failures.iter().filter(|problem| problem.is_error()).map(Fault::of).collect(),
            game: game.content().game_pack.as_deref().unwrap_or_default().into(),
        };
        let takes = self.overrun.iter().chain([&self.reel]).map(Reel::take).collect::<Result<_, _>>()?;
        Ok(Report { summary, takes, log: log::anonymous(game) })
    }
}
