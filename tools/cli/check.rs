//! `tilewright check`.

use tilewright_runtime::LuaCode;

use crate::outcome::{Failure, Outcome, OutputFormat};
use crate::packs::PackArguments;

/// Report every problem in some packs.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    packs: PackArguments,
    /// How to write the problems.
    #[arg(long, value_enum, default_value = "human")]
    format: OutputFormat,
    /// Fail on warnings too.
    #[arg(long)]
    deny_warnings: bool,
}

pub fn main(arguments: &Arguments) -> Outcome {
    let mut problems = Vec::new();
    for mut group in arguments.packs.loader()?.groups(tilewright_mods::SHELL) {
        let mut found = group.load(&mut LuaCode::default()).problems;
        found.retain(|problem| !problems.contains(problem));
        problems.extend(found);
    }
    arguments.format.print(&problems);
    Failure::of(&problems)?;
    if arguments.deny_warnings && !problems.is_empty() { Err(Failure::Packs) } else { Ok(()) }
}
