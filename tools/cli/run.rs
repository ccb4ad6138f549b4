//! `tilewright run`.

use std::io::BufRead;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use serde_json::json;
use tilewright_content::{Content, Diagnostic};
use tilewright_runtime::{Game, LivePacks, Reading, Start, TickInput};

use crate::outcome::{Failure, Outcome, log, log_problems, say, stop_on_signal};
use crate::packs::{PackArguments, WorldArguments};

/// Run a game without a window: ticks, then --eval, then --console, then --screenshot, then a save.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilewright run my_mod --ticks 600 --screenshot shot.png
  tilewright run my_mod --eval 'return world.get(0, 100)'")]
pub struct Arguments {
    #[command(flatten)]
    packs: PackArguments,
    #[command(flatten)]
    world: WorldArguments,
    /// Run this many ticks first. There are 60 in a second.
    #[arg(long, value_name = "N", default_value_t = 0)]
    ticks: u64,
    /// Run Lua with the `test` table, and print its first result as JSON.
    #[arg(long, value_name = "LUA", allow_hyphen_values = true)]
    eval: Vec<String>,
    /// Answer each line of Lua on stdin with a line of JSON, and reload edited packs meanwhile.
    #[arg(long)]
    console: bool,
    /// Write a PNG of what a window would show.
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// The size of the screenshot.
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: [u32; 2],
}

fn parse_size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.parse().ok().filter(|pixels| (16..=8192).contains(pixels));
    let size = text.split_once('x').and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or_else(|| "expected a size such as 1920x1080, with each side from 16 to 8192".into())
}

pub fn main(arguments: &Arguments) -> Outcome {
    let (mut packs, content) = arguments.packs.load_game()?;
    let choices = arguments.world.choices(&content)?;
    let start = Start { stop: stop_on_signal(), choices: choices.clone(), ..arguments.world.start() };
    let mut game = Game::start(&content, &packs.code, start)?;
    for (pack, values) in &choices {
        for (name, kept) in game.content().choices[pack].iter().filter(|(name, _)| values.contains_key(*name)) {
            if values[name] != *kept {
                log(format_args!("warning: `{name}` is for new worlds, and this one keeps its value, {kept}"));
            }
        }
    }
    let seed = game.stage().world.seed();
    if arguments.world.seed.is_some_and(|given| given != seed) {
        log(format_args!("warning: --seed is for new worlds, and this one keeps its seed, {seed}"));
    }
    let played = play(arguments, &mut game, &mut packs);
    if arguments.world.world.is_some() {
        game.save()?;
    } else {
        // State that could not be saved is a fault even when nothing is kept.
        game.scripts().capture();
    }
    log_repeats(&game);
    played?;
    let failed = packs.has_errors() || game.failures().iter().any(Diagnostic::is_error);
    if failed { Err(Failure::Packs) } else { Ok(()) }
}

fn play(arguments: &Arguments, game: &mut Game, packs: &mut LivePacks) -> Outcome {
    for _ in 0..arguments.ticks {
        if game.is_stopped() {
            return Ok(());
        }
        game.tick(&TickInput::default());
    }
    for chunk in &arguments.eval {
        match game.eval(chunk, Reading::Chunk) {
            Ok(value) => say(value.to_json()),
            Err(_) if game.is_stopped() => return Ok(()),
            Err(problem) => {
                log_problems(&[*problem]);
                return Err(Failure::Packs);
            }
        }
    }
    if arguments.console {
        console(game, packs);
    }
    let Some(path) = &arguments.screenshot else { return Ok(()) };
    let written = game.screenshot(arguments.size).and_then(|png| std::fs::write(path, png));
    written.map_err(|error| Failure::cannot("write", path, error))
}

fn console(game: &mut Game, packs: &mut LivePacks) {
    let (sender, lines) = mpsc::sync_channel(16);
    std::thread::spawn(move || {
        std::io::stdin().lock().split(b'\n').map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    while !game.is_stopped() {
        match lines.recv_timeout(Duration::from_millis(20)) {
            Ok(line) => {
                // An edit made before the line was written always counts, however late its event comes.
                take_edits(game, packs, LivePacks::refresh);
                let (text, _) = encoding_rs::UTF_8.decode_with_bom_removal(&line);
                say(match game.eval(text.trim_end(), Reading::Chunk) {
                    Ok(value) => json!({ "value": value.to_json() }),
                    Err(problem) => json!({ "error": one_line(&problem) }),
                });
            }
            Err(RecvTimeoutError::Timeout) => take_edits(game, packs, LivePacks::poll),
            Err(RecvTimeoutError::Disconnected) => return take_edits(game, packs, LivePacks::refresh),
        }
    }
}

fn take_edits(game: &mut Game, packs: &mut LivePacks, look: fn(&mut LivePacks) -> Option<Arc<Content>>) {
    let loads = packs.loads;
    let reloaded = look(packs).map(|content| game.reload(&content));
    if packs.loads != loads {
        packs.problems.extend(reloaded.and_then(Result::err).into_iter().flatten());
        log_problems(&packs.problems);
        log(if packs.has_errors() { "not reloaded: the last good content goes on running" } else { "reloaded" });
    }
}

fn one_line(problem: &Diagnostic) -> String {
    match &problem.span {
        Some(span) => format!("{}:{}: {}", span.file.name, span.line_and_column().0, problem.message),
        None => problem.message.clone(),
    }
}

/// Each fault was shown when it first happened, so only its count is left to tell.
fn log_repeats(game: &Game) {
    for problem in game.scripts().problems().iter().filter(|problem| problem.count > 1) {
        let place = problem.diagnostic.span.as_ref().map(|span| format!(" at {span}")).unwrap_or_default();
        log(format_args!("note: the problem{place} happened {} times", problem.count));
    }
}
