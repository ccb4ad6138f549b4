//! `tilewright test`.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use tilewright_content::{Content, Diagnostic, SourceFile};
use tilewright_runtime::{Game, Guest, LivePacks, LuaCode, Play, Start, StartError, check_continuity};

use crate::check::code_for;
use crate::outcome::{Failure, Outcome, OutputFormat, SeenProblems, log, say};
use crate::packs::PackArguments;

/// Run the Lua tests of some packs, without a window.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilewright test my_mod
  tilewright test my_mod --filter slime --watch")]
pub struct Arguments {
    #[command(flatten)]
    packs: PackArguments,
    /// Run only the cases whose file or name holds this text.
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Also play each case, and the game left alone, while saving and loading every N ticks, and name any state that
    /// then differs.
    #[arg(long, value_name = "N")]
    reload_every: Option<NonZeroU32>,
    /// Run again after every edit.
    #[arg(long)]
    watch: bool,
    /// How to write the failures.
    #[arg(long, value_enum, default_value = "human")]
    format: OutputFormat,
}

pub fn main(arguments: &Arguments) -> Outcome {
    let groups = arguments.packs.loader()?.groups(tilewright_mods::SHELL);
    let mut groups: Vec<_> = groups
        .into_iter()
        .map(|loader| (code_for(&loader), loader))
        .map(|(code, loader)| LivePacks::load(loader, code))
        .collect();
    let outcome = run_all(arguments, &groups);
    if !arguments.watch {
        return outcome;
    }
    loop {
        log("waiting for an edit; Ctrl-C ends");
        let loads = |groups: &[LivePacks]| groups.iter().map(|group| group.loads).sum::<u64>();
        let before = loads(&groups);
        while loads(&groups) == before {
            std::thread::sleep(Duration::from_millis(20));
            groups.iter_mut().for_each(|group| drop(group.poll()));
        }
        _ = run_all(arguments, &groups);
    }
}

/// One run of all the tests.
struct Run<'a> {
    arguments: &'a Arguments,
    passed: usize,
    failed: usize,
    problems: Vec<Diagnostic>,
    seen: SeenProblems,
}

fn run_all(arguments: &Arguments, groups: &[LivePacks]) -> Outcome {
    let mut run = Run { arguments, passed: 0, failed: 0, problems: Vec::new(), seen: SeenProblems::default() };
    for group in groups {
        run.add_problems(&group.problems);
        let Some(content) = group.content.as_ref().filter(|_| !group.has_errors()) else { continue };
        let given = group.loader.given();
        let files = content.packs.iter().filter(|pack| given.contains(&pack.id)).flat_map(|pack| &pack.lua);
        for (_, file) in files.filter(|(path, _)| path.starts_with("tests/")) {
            match run.file(content, &group.code, file) {
                Err(StartError::Packs(problems)) => run.add_problems(&problems),
                other => other?,
            }
        }
        match run.left_alone(content, &group.code) {
            Err(StartError::Packs(problems)) => run.add_problems(&problems),
            other => other?,
        }
    }
    arguments.format.print(&run.problems);
    let outcome = Failure::of(&run.problems);
    let verdict = if outcome.is_ok() { "ok" } else { "FAILED" };
    run.progress(format_args!("test result: {verdict}. {} passed; {} failed", run.passed, run.failed));
    match &arguments.filter {
        Some(filter) if outcome.is_ok() && run.passed == 0 => {
            Err(Failure::Usage(format!("no test matches `{filter}`")))
        }
        _ => outcome,
    }
}

impl Run<'_> {
    fn file(&mut self, content: &Arc<Content>, code: &LuaCode, file: &Arc<SourceFile>) -> Result<(), StartError> {
        let fresh = || {
            let game = Game::start(content, code, Start::default())?;
            let guest = Guest::test_file(game.scripts(), file).map_err(|problem| StartError::Packs(vec![*problem]))?;
            Ok::<_, StartError>((game, guest))
        };
        let first = fresh()?;
        let (names, mut unused) = (first.1.cases(), Some(first));
        for (index, name) in names.iter().enumerate() {
            let title = format!("{}/{}: {name}", file.pack, file.path).replace(char::is_control, " ");
            if !self.is_chosen(&title) {
                continue;
            }
            let (mut game, guest) = unused.take().map_or_else(fresh, Ok)?;
            let result = guest.run_case(&mut game, index);
            game.scripts().capture();
            let faults = game.failures().iter().filter(|problem| problem.is_error()).cloned();
            let mut problems: Vec<_> = faults.chain(result.err().map(|problem| *problem)).collect();
            if !problems.is_empty() {
                let picture = screenshot(&game, file, index);
                problems = problems.into_iter().map(|problem| problem.with_note(&picture)).collect();
            } else if let Some(every) = self.arguments.reload_every {
                problems = check_continuity(every, || fresh().map(|(game, guest)| (game, Play::Case(guest, index))))?;
            }
            self.finish(&title, problems.into_iter().map(|problem| problem.with_note(format!("in the test `{name}`"))));
        }
        Ok(())
    }

    /// With `--reload-every`, checks the game as it runs by itself, so that a pack needs no tests to be checked.
    fn left_alone(&mut self, content: &Arc<Content>, code: &LuaCode) -> Result<(), StartError> {
        const LEAST_TICKS: u32 = 600;
        let title = format!("{}, left alone", content.game_pack.as_deref().unwrap_or("an empty world"));
        let Some(every) = self.arguments.reload_every.filter(|_| self.is_chosen(&title)) else { return Ok(()) };
        let ticks = every.get().saturating_mul(2).max(LEAST_TICKS);
        let problems =
            check_continuity(every, || Ok((Game::start(content, code, Start::default())?, Play::Idle(ticks))))?;
        self.finish(&title, problems.into_iter());
        Ok(())
    }

    fn is_chosen(&self, title: &str) -> bool {
        self.arguments.filter.as_ref().is_none_or(|filter| title.contains(filter))
    }

    fn finish(&mut self, title: &str, problems: impl ExactSizeIterator<Item = Diagnostic>) {
        let passed = problems.len() == 0;
        self.progress(format_args!("test {title} ... {}", if passed { "ok" } else { "FAILED" }));
        *(if passed { &mut self.passed } else { &mut self.failed }) += 1;
        self.problems.extend(problems);
    }

    fn add_problems(&mut self, problems: &[Diagnostic]) {
        self.problems.extend(self.seen.keep_new(problems));
    }

    fn progress(&self, line: std::fmt::Arguments) {
        if self.arguments.format == OutputFormat::Human { say(line) } else { log(line) }
    }
}

/// Keeps a picture of a failed test's end, and says where.
fn screenshot(game: &Game, file: &SourceFile, case: usize) -> String {
    let folder = tilewright_runtime::home().join("failed-tests");
    let name = format!("{}-{}", file.pack, file.path).replace(|letter: char| !letter.is_alphanumeric(), "-");
    let path = folder.join(format!("{name}-{}.png", case + 1));
    let written = std::fs::create_dir_all(&folder).and_then(|()| std::fs::write(&path, game.screenshot([1280, 720])?));
    match written {
        Ok(()) => format!("screenshot: {}", path.display()),
        Err(error) => format!("no screenshot could be written to {}: {error}", path.display()),
    }
}
