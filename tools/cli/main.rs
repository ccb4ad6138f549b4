//! The `tilewright` command.

mod check;
mod explain;
mod import;
mod install;
mod outcome;
mod packs;
mod play;
mod replay;
mod run;
mod test;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A 2D tile-world engine in which the whole game is content packs.
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

const AFTER_HELP: &str = "\
With no command, it opens the launcher.
A PACK is a folder, a zip, a folder of packs, or the id of an installed or bundled pack.
Exit status: 0 fine; 1 a pack error, script fault or failed test; 2 wrong usage, or a file that cannot be read or written.
TILEWRIGHT_HOME moves the user's data.

Examples:
  tilewright play my_mod      play, and see each edit at once
  tilewright check my_mod     report every problem
  tilewright test my_mod      run its Lua tests";

#[derive(Subcommand)]
enum Command {
    Play(play::Arguments),
    Check(check::Arguments),
    Explain(explain::Arguments),
    Test(test::Arguments),
    Run(run::Arguments),
    Import(import::Arguments),
    Install(install::Arguments),
    Replay(replay::Arguments),
}

fn main() -> ExitCode {
    let Some(command) = Arguments::parse().command else { return outcome::exit_code(play::launcher()) };
    outcome::exit_code(match command {
        Command::Play(arguments) => play::main(&arguments),
        Command::Check(arguments) => check::main(&arguments),
        Command::Explain(arguments) => explain::main(&arguments),
        Command::Test(arguments) => test::main(&arguments),
        Command::Run(arguments) => run::main(&arguments),
        Command::Import(arguments) => import::main(&arguments),
        Command::Install(arguments) => install::main(&arguments),
        Command::Replay(arguments) => replay::main(&arguments),
    })
}
