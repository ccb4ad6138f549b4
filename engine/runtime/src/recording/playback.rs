//! Playing a report back, and comparing the outcome with what was recorded.

use std::rc::Rc;
use std::sync::Arc;

use tempfile::TempDir;
use tilewright_content::Content;
use tilewright_script::{LuaCode, TickInput};

use super::{Fault, Report, ReportError, Step, Take, pulse};
use crate::{Game, Start};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It ended at this tick, in the recorded state, which has this hash.
    Same { tick: u64, hash: u64 },
    /// This is the first tick that was seen to differ. All of the state was last compared, and equal, at `last_same`.
    Differs { tick: u64, last_same: u64 },
}

pub struct Playback {
    pub game: Game,
    report: Rc<Report>,
    code: LuaCode,
    echo: bool,
    take: usize,
    /// How many of the take's steps have been taken.
    taken: usize,
    last_same: u64,
    difference: Option<Verdict>,
    /// The faults of the takes that are over.
    faults: Vec<Fault>,
    /// Holds the game's file, so it is dropped after the game.
    folder: TempDir,
}

fn start(take: &Take, content: &Arc<Content>, code: &LuaCode, echo: bool) -> Result<(Game, TempDir), ReportError> {
    let (folder, tape) = (tempfile::tempdir()?, &take.tape);
    let world = (!take.world.is_empty()).then(|| folder.path().join("world"));
    world.iter().try_for_each(|path| std::fs::write(path, &take.world))?;
    let mut choices = tape.choices.clone();
    choices.retain(|pack, _| content.pack(pack).is_some());
    let start = Start { world, seed: tape.seed, choices, carried: tape.carried.clone(), echo, ..Start::default() };
    Ok((Game::start(content, code, start)?, folder))
}

impl Playback {
    /// With `echo`, problems are written to stderr as they happen.
    pub fn start(
        report: &Rc<Report>,
        content: &Arc<Content>,
        code: &LuaCode,
        echo: bool,
    ) -> Result<Playback, ReportError> {
        let (game, folder) = start(&report.takes[0], content, code, echo)?;
        let (report, code, last_same) = (report.clone(), code.clone(), game.stage().world.tick());
        Ok(Playback {
            game,
            report,
            code,
            echo,
            take: 0,
            taken: 0,
            last_same,
            difference: None,
            faults: Vec::new(),
            folder,
        })
    }

    /// Takes the next step, or gives the verdict if there is none. A difference does not stop it.
    pub fn step(&mut self) -> Result<Option<Verdict>, ReportError> {
        let report = self.report.clone();
        let tape = &report.takes[self.take].tape;
        let Some(&recorded_pulse) = tape.pulses.get(self.taken) else { return self.next_take() };
        let idle = Step::Tick(TickInput::default());
        let found = tape.steps.binary_search_by_key(&self.taken, |(number, _)| *number);
        // A line that failed at the console fails again, and that is no news.
        _ = found.map_or(&idle, |at| &tape.steps[at].1).take(&mut self.game);
        self.taken += 1;
        if self.difference.is_none() && !(tape.overran && self.taken == tape.pulses.len()) {
            let same_state = tape.hashes.get(&self.taken).map(|&hash| self.game.hash().is_ok_and(|now| now == hash));
            let tick = self.game.stage().world.tick();
            if same_state == Some(false) || pulse(&self.game) != recorded_pulse {
                self.difference = Some(Verdict::Differs { tick, last_same: self.last_same });
            } else if same_state.is_some() {
                self.last_same = tick;
            }
        }
        Ok(None)
    }

    fn next_take(&mut self) -> Result<Option<Verdict>, ReportError> {
        let Some(take) = self
            .report
            .clone()
            .takes
            .get(self.take + 1)
            .map(|take| start(take, self.game.content(), &self.code, self.echo))
        else {
            let (hash, tick) = (self.game.hash().map_err(crate::StartError::from)?, self.game.stage().world.tick());
            let same =
                self.report.takes[self.take].tape.hashes.get(&self.taken).is_none_or(|&recorded| recorded == hash);
            let ending =
                if same { Verdict::Same { tick, hash } } else { Verdict::Differs { tick, last_same: self.last_same } };
            return Ok(Some(self.difference.unwrap_or(ending)));
        };
        self.faults = self.faults();
        (self.game, self.folder) = take?;
        (self.take, self.taken) = (self.take + 1, 0);
        Ok(None)
    }

    /// How much has been played, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let steps = |takes: &[Take]| takes.iter().map(|take| take.tape.pulses.len()).sum::<usize>();
        (steps(&self.report.takes[..self.take]) + self.taken) as f64 / steps(&self.report.takes).max(1) as f64
    }

    /// The errors that scripts have raised so far.
    pub fn faults(&mut self) -> Vec<Fault> {
        let raised = self.game.failures().iter().filter(|problem| problem.is_error()).map(Fault::of);
        self.faults.iter().cloned().chain(raised).collect()
    }
}
