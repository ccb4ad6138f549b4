//! Bug reports that replay: a snapshot of a world, and everything that entered the game after it.

mod bisect;
mod file;
mod log;
mod playback;
mod recorder;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tilewright_content::{Choices, Diagnostic};
use tilewright_script::{Carried, Reading, TickInput};

pub use self::bisect::bisect;
pub use self::file::ReportError;
pub use self::playback::{Playback, Verdict};
pub use self::recorder::Recorder;
use crate::Game;

/// All that a bug report holds. It names no path or person.
#[derive(Debug)]
pub struct Report {
    pub summary: Summary,
    /// The one that was being recorded, after the one before it if an overrun ended that.
    takes: Vec<Take>,
    pub log: String,
}

/// The part of a report that people read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    format: u32,
    /// The version of Tilewright that recorded it.
    pub release: String,
    pub game: String,
    pub packs: BTreeMap<String, PackPrint>,
    /// The errors that scripts raised while it was recorded.
    pub faults: Vec<Fault>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PackPrint {
    pub version: String,
    pub hash: String,
}

/// What tells one fault from another, wherever its pack is kept.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub code: String,
    pub pack: Option<String>,
    /// Such as `ruby/behaviours/hopper.lua:12`.
    pub place: Option<String>,
}

impl Fault {
    fn of(problem: &Diagnostic) -> Fault {
        let place = problem
            .span
            .as_ref()
            .map(|span| format!("{}/{}:{}", span.file.pack, span.file.path, span.line_and_column().0));
        Fault { code: problem.code.name().into(), pack: problem.pack.as_deref().map(Into::into), place }
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            formatter,
            "{} at {}",
            self.code,
            self.place.as_ref().or(self.pack.as_ref()).map_or("no place", String::as_str)
        )
    }
}

/// An unbroken stretch of play.
#[derive(Debug)]
struct Take {
    /// The bytes of the world file that it starts from; none for a new world.
    world: Vec<u8>,
    tape: Tape,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Tape {
    seed: u64,
    choices: Choices,
    carried: Carried,
    /// What happened, each with the number of the step at which it did. Every other step is a tick with no input.
    steps: Vec<(usize, Step)>,
    /// A [`pulse`] after each step.
    pulses: Vec<u32>,
    /// The hash of all the state, after as many steps as could afford one.
    hashes: BTreeMap<usize, u64>,
    /// Whether a pack overran its budget in the last step, which makes that step's outcome a matter of chance.
    overran: bool,
}

/// Everything that can change a running game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Tick(TickInput),
    Console(String),
    Regenerate,
}

impl Step {
    /// Gives the console's answer, or why the step failed.
    fn take(&self, game: &mut Game) -> Result<String, String> {
        match self {
            Step::Tick(input) => game.tick(input),
            Step::Console(line) => {
                return game
                    .eval(line, Reading::Prompt)
                    .map(|value| value.to_json().to_string())
                    .map_err(|problem| problem.message);
            }
            Step::Regenerate => drop(game.regenerate_untouched().map_err(|error| error.to_string())?),
        }
        Ok(String::new())
    }
}

/// A digest of the moving entities, which is cheap enough for every tick, as the hash of a large world is not.
fn pulse(game: &Game) -> u32 {
    let world = &game.stage().world;
    let digests = world.loaded_entities().filter(|entity| entity.is_active()).map(|entity| {
        let parts = entity.position().into_iter().chain(entity.velocity()).map(f64::to_bits);
        parts.fold(entity.id().0, |digest, bits| (digest.rotate_left(23) ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    });
    let sum = digests.fold(world.entity_count(), u64::wrapping_add);
    (sum ^ (sum >> 32)) as u32
}

/// The version and hash of each pack that a loader has loaded.
pub fn pack_prints(loader: &tilewright_content::Loader) -> BTreeMap<String, PackPrint> {
    let hashes = loader.hashes();
    let print = |pack: tilewright_content::Manifest| {
        let hash = format!("{:016x}", hashes.get(&pack.id)?);
        Some((pack.id.to_string(), PackPrint { version: pack.version.to_string(), hash }))
    };
    loader.order().0.into_iter().filter_map(print).collect()
}
