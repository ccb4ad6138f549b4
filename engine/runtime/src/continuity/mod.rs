//! Checks that saving, loading and going on gives the same state as never stopping.

mod difference;

use std::num::NonZeroU32;

use tilewright_content::{Code, Diagnostic, Value};
use tilewright_script::{Driver, Guest, Request, Scripts, Stage};

use self::difference::State;
use crate::{Game, StartError};

/// What is played in a game that is checked.
pub enum Play {
    /// A test file, and the index of one of its cases.
    Case(Guest, usize),
    /// So many ticks with no input.
    Idle(u32),
}

/// Plays in a fresh game without stopping, and in another that is saved and loaded every so many ticks. It gives
/// what went wrong only in the second, and where their states part.
pub fn check_continuity(
    every: NonZeroU32,
    fresh: impl Fn() -> Result<(Game, Play), StartError>,
) -> Result<Vec<Diagnostic>, StartError> {
    let mut comparison = Comparison { every, fresh: &fresh, extra_step: None };
    let expected = comparison.run(false, &|_, _| false)?;
    if let Some(failure) = expected.failure {
        return Ok(vec![failure.with_note("it does not fail every time, even when the world is never saved")]);
    }
    let found = comparison.run_against(&expected)?;
    if found.last.is_some() {
        return Ok(Vec::from_iter(comparison.difference(&expected, &found)?));
    }
    let note = format!("only when the world is saved and loaded every {every} ticks");
    let failures = found.faults.iter().filter(|fault| !expected.faults.contains(fault)).chain(&found.failure);
    let mut problems: Vec<_> = failures.map(|failure| failure.clone().with_note(&note)).collect();
    if found.failure.is_some() {
        // The test ended early, so the last moment that both games reached is the end of its last step.
        comparison.extra_step = Some(found.steps);
        let expected = comparison.run(false, &|_, _| false)?;
        problems.extend(comparison.difference(&expected, &comparison.run_against(&expected)?)?);
    }
    Ok(problems)
}

struct Comparison<'a> {
    every: NonZeroU32,
    fresh: &'a dyn Fn() -> Result<(Game, Play), StartError>,
    /// One more step after which the states are compared.
    extra_step: Option<u64>,
}

impl Comparison<'_> {
    fn run(&self, interrupted: bool, is_last: &dyn Fn(usize, u64) -> bool) -> Result<Record, StartError> {
        let (game, play) = (self.fresh)()?;
        Watched { game, play: &play, comparison: self, interrupted, is_last, record: Record::default() }.run()
    }

    /// Plays with interruptions, until a hash is not the one expected.
    fn run_against(&self, expected: &Record) -> Result<Record, StartError> {
        self.run(true, &|number, hash| expected.hashes.get(number) != Some(&hash))
    }

    fn difference(&self, expected: &Record, found: &Record) -> Result<Option<Diagnostic>, StartError> {
        let Some(interrupted) = &found.last else { return Ok(None) };
        // Keeping the state at every hash would cost far more than playing a third time.
        let again = self.run(false, &|number, _| number + 1 == found.hashes.len().min(expected.hashes.len()))?;
        Ok(Some(match again.last.filter(|_| expected.hashes.starts_with(&again.hashes)) {
            Some(steady) => difference::describe(&steady, interrupted, self.every.get()),
            None => Diagnostic::error(Code::ReloadDiffers, "two runs that never stopped gave different states")
                .with_help(
                    "look for `pairs` over a table whose keys are tables or functions, or for `tostring` of one",
                ),
        }))
    }
}

#[derive(Default)]
struct Record {
    steps: u64,
    /// One for every so many ticks, and one for the end unless the play failed.
    hashes: Vec<u64>,
    /// The state at which the run was cut short.
    last: Option<State>,
    /// Those of the packs.
    faults: Vec<Diagnostic>,
    /// What ended the play early, such as an assertion.
    failure: Option<Diagnostic>,
}

/// Drives a game, and takes its hash every so many ticks.
struct Watched<'a> {
    game: Game,
    play: &'a Play,
    comparison: &'a Comparison<'a>,
    /// Whether the game is saved and loaded after each hash.
    interrupted: bool,
    /// Given a hash and its number, whether to keep the state and stop.
    is_last: &'a dyn Fn(usize, u64) -> bool,
    record: Record,
}

impl Watched<'_> {
    fn run(mut self) -> Result<Record, StartError> {
        let failure = match self.play {
            Play::Case(guest, index) => guest.run_case(&mut self, *index).err().map(|failure| *failure),
            Play::Idle(ticks) => {
                self.perform(Request::Step(*ticks)).err().map(|error| Diagnostic::error(Code::TestFailed, error))
            }
        };
        if self.record.last.is_none() && failure.is_none() {
            self.checkpoint()?;
        }
        let faults = self.game.failures().iter().filter(|problem| problem.is_error()).cloned();
        Ok(Record { faults: faults.collect(), failure, ..self.record })
    }

    fn checkpoint(&mut self) -> Result<(), StartError> {
        let hash = self.game.hash()?;
        if (self.is_last)(self.record.hashes.len(), hash) {
            self.record.last = Some(State::of(&mut self.game)?);
        }
        self.record.hashes.push(hash);
        Ok(())
    }

    fn step(&mut self) -> Result<(), String> {
        if self.record.last.is_some() {
            return Err("the comparison has seen enough".into());
        }
        self.game.perform(Request::Step(1))?;
        self.record.steps += 1;
        if self.game.stage().world.tick().is_multiple_of(self.comparison.every.get().into()) {
            self.checkpoint().and_then(|()| self.interrupt()).map_err(|error| error.to_string())?;
        } else if self.comparison.extra_step == Some(self.record.steps) {
            self.checkpoint().map_err(|error| error.to_string())?;
        }
        Ok(())
    }

    /// Menus and the scene carry on, since they are outside the state and a test may be in the middle of using them.
    fn interrupt(&mut self) -> Result<(), StartError> {
        if self.interrupted {
            self.game.save_and_load_into(Stage::with_state_of)?;
            if let Play::Case(guest, _) = self.play {
                guest.join(self.game.scripts());
            }
        }
        Ok(())
    }
}

impl Driver for Watched<'_> {
    fn scripts(&self) -> &Scripts {
        self.game.scripts()
    }

    fn perform(&mut self, request: Request) -> Result<Value, String> {
        match request {
            Request::Step(ticks) => (0..ticks).try_for_each(|_| self.step()).map(|()| Value::Nil),
            other => self.game.perform(other),
        }
    }
}
