//! How a command ends, and how it shows problems.

use std::collections::HashSet;
use std::io::{IsTerminal, Write};
use std::ops::Range;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tilewright_content::{Code, Diagnostic, Format};
use tilewright_runtime::{SaveError, StartError};

pub type Outcome<T = ()> = Result<T, Failure>;

pub enum Failure {
    /// A pack error, script fault or failed test, which has been shown.
    Packs,
    /// Wrong usage, or a file that cannot be read or written. The message is empty if it has been shown.
    Usage(String),
}

impl Failure {
    /// How a command ends that has shown these problems, if any is an error.
    pub fn of(problems: &[Diagnostic]) -> Outcome {
        if problems.iter().any(|problem| matches!(problem.code, Code::NoSuchPack | Code::Unreadable)) {
            return Err(Failure::Usage(String::new()));
        }
        if problems.iter().any(Diagnostic::is_error) { Err(Failure::Packs) } else { Ok(()) }
    }

    pub fn cannot(action: &str, path: &std::path::Path, error: impl std::fmt::Display) -> Failure {
        Failure::Usage(format!("cannot {action} {}: {error}", path.display()))
    }
}

impl From<SaveError> for Failure {
    fn from(error: SaveError) -> Failure {
        Failure::Usage(error.to_string())
    }
}

impl From<StartError> for Failure {
    fn from(error: StartError) -> Failure {
        let StartError::Packs(problems) = error else { return Failure::Usage(error.to_string()) };
        log_problems(&problems);
        Failure::Packs
    }
}

pub fn exit_code(outcome: Outcome) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Packs) => ExitCode::from(1),
        Err(Failure::Usage(message)) => {
            if !message.is_empty() {
                log(format_args!("error: {message}"));
            }
            ExitCode::from(2)
        }
    }
}

/// Writes a line of results. A reader that has gone, such as `head`, is no error.
pub fn say(line: impl std::fmt::Display) {
    _ = writeln!(std::io::stdout(), "{line}");
}

/// Writes a line of progress.
pub fn log(line: impl std::fmt::Display) {
    _ = writeln!(std::io::stderr(), "{line}");
}

pub fn log_problems(problems: &[Diagnostic]) {
    _ = write!(std::io::stderr(), "{}", tilewright_content::render(problems, for_people(&std::io::stderr())));
}

/// The problems of earlier loads, so that a pack that joins several games shows each of its own once.
#[derive(Default)]
pub struct SeenProblems(HashSet<(Code, String, Option<Place>)>);

/// A file's name, and bytes in it.
type Place = (String, Range<usize>);

impl SeenProblems {
    /// Those of one load's problems that no earlier load had.
    pub fn keep_new(&mut self, problems: &[Diagnostic]) -> Vec<Diagnostic> {
        let identity = |problem: &Diagnostic| {
            let place = problem.span.as_ref().map(|span| (span.file.name.clone(), span.range.clone()));
            (problem.code, problem.message.clone(), place)
        };
        let new = problems.iter().filter(|problem| !self.0.contains(&identity(problem))).cloned().collect();
        self.0.extend(problems.iter().map(identity));
        new
    }
}

fn for_people(stream: &impl IsTerminal) -> Format {
    if stream.is_terminal() && std::env::var_os("NO_COLOR").is_none() { Format::Colored } else { Format::Human }
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum OutputFormat {
    /// For people.
    Human,
    /// One object for each problem and line.
    Json,
    /// Annotations for GitHub Actions.
    Github,
    /// SARIF 2.1.0, for code scanning.
    Sarif,
}

impl OutputFormat {
    /// Writes problems as a command's result.
    pub fn print(self, problems: &[Diagnostic]) {
        let format = match self {
            OutputFormat::Human => for_people(&std::io::stdout()),
            OutputFormat::Json => Format::Json,
            OutputFormat::Github => Format::Github,
            OutputFormat::Sarif => Format::Sarif,
        };
        _ = write!(std::io::stdout(), "{}", tilewright_content::render(problems, format));
    }
}

/// A flag that Ctrl-C and SIGTERM raise, so that the game can save before it ends.
pub fn stop_on_signal() -> Arc<AtomicBool> {
    let stop = Arc::new(AtomicBool::new(false));
    let raised = stop.clone();
    // Without the handler, a signal ends the process at once, and the last save is still whole.
    _ = ctrlc::set_handler(move || raised.store(true, Ordering::Relaxed));
    stop
}
