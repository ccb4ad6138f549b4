//! The `tilewright` command.

mod bundle;
mod check;
mod draft;
mod editor;
mod explain;
mod import;
mod install;
mod new;
mod outcome;
mod packs;
mod play;
mod replay;
mod run;
mod starter;
mod test;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// Loading packs and running Lua are mostly small allocations, which the system's allocator makes slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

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
  tilewright new my_mod --for sandbox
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
    New(new::Arguments),
    Editor(editor::Arguments),
    Bundle(bundle::Arguments),
    Import(import::Arguments),
    Install(install::Arguments),
    Replay(replay::Arguments),
    /// Print a script that makes a shell complete this command.
    #[command(after_help = "Example:\n  source <(tilewright completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let Some(command) = Arguments::parse().command else { return outcome::exit_code(play::launcher()) };
    outcome::exit_code(match command {
        Command::Play(arguments) => play::main(&arguments),
        Command::Check(arguments) => check::main(&arguments),
        Command::Explain(arguments) => explain::main(&arguments),
        Command::Test(arguments) => test::main(&arguments),
        Command::Run(arguments) => run::main(&arguments),
        Command::New(arguments) => new::main(&arguments),
        Command::Editor(arguments) => editor::main(&arguments),
        Command::Bundle(arguments) => bundle::main(&arguments),
        Command::Import(arguments) => import::main(&arguments),
        Command::Install(arguments) => install::main(&arguments),
        Command::Replay(arguments) => replay::main(&arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "tilewright", &mut script);
            outcome::say(String::from_utf8_lossy(&script));
            Ok(())
        }
    })
}
