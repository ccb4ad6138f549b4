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
/// where their states part, or else what went wrong only in the second.
pub fn check_continuity(
    every: NonZeroU32,
    fresh: impl Fn() -> Result<(Game, Play), StartError>,
) -> Result<Vec<Diagnostic>, StartError> {
    let run = |interrupted, is_last: &dyn Fn(usize, u64) -> bool| {
        let (game, play) = fresh()?;
        Watched { game, play: &play, every, interrupted, is_last, record: Record::default() }.run()
    };
    let expected = run(false, &|_, _| false)?;
    let mut found = run(true, &|number, hash| expected.hashes.get(number) != Some(&hash))?;
    let Some(interrupted) = found.last else {
        found.failures.retain(|failure| !expected.failures.contains(failure));
        let note = format!("only when the world is saved and loaded every {every} ticks");
        return Ok(found.failures.into_iter().map(|failure| failure.with_note(&note)).collect());
    };
    // Keeping the state at every hash would cost far more than playing a third time.
    let again = run(false, &|number, _| number + 1 == found.hashes.len().min(expected.hashes.len()))?;
    Ok(vec![match again.last.filter(|_| expected.hashes.starts_with(&again.hashes)) {
        Some(steady) => difference::describe(&steady, &interrupted, every.get()),
        None => Diagnostic::error(Code::ReloadDiffers, "two runs that never stopped gave different states")
            .with_help("look for `pairs` over a table whose keys are tables or functions, or for `tostring` of one"),
    }])
}

#[derive(Default)]
struct Record {
    /// One for every so many ticks, and one for the end.
    hashes: Vec<u64>,
    /// The state at which the run was cut short.
    last: Option<State>,
    failures: Vec<Diagnostic>,
}

/// Drives a game, and takes its hash every so many ticks.
struct Watched<'a> {
    game: Game,
    play: &'a Play,
    every: NonZeroU32,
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
        if self.record.last.is_none() {
            self.checkpoint()?;
        }
        let faults = self.game.failures().iter().filter(|problem| problem.is_error()).cloned();
        Ok(Record { failures: faults.chain(failure).collect(), ..self.record })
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
        if self.game.stage().world.tick().is_multiple_of(self.every.get().into()) {
            self.checkpoint().and_then(|()| self.interrupt()).map_err(|error| error.to_string())?;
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
