//! A running game, driven through `tilewright run --console`.

use std::ffi::OsStr;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::Result;
use crate::bench::{Bench, ensure};
use crate::measure::try_median;

pub struct Console {
    child: Child,
    /// `None` once the input has been ended.
    input: Option<ChildStdin>,
    answers: BufReader<ChildStdout>,
    /// When the game said that it had reloaded. The rest of its log is passed on.
    reloads: Receiver<Instant>,
}

impl Console {
    /// Starts a game with one worker thread, and waits until it answers.
    pub fn start(bench: &Bench, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Console> {
        Console::start_with_log(bench, arguments, |line| eprintln!("{line}"))
    }

    /// As [`Console::start`], with the lines of the game's log going elsewhere.
    pub fn start_with_log(
        bench: &Bench,
        arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
        pass_on: fn(&str),
    ) -> Result<Console> {
        let mut command = bench.tilewright()?;
        command.arg("run").args(arguments).arg("--console").env("RAYON_NUM_THREADS", "1");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (log, (sender, reloads)) = (child.stderr.take().ok_or("the game has no log")?, channel());
        std::thread::spawn(move || {
            for line in BufReader::new(log).lines().map_while(std::io::Result::ok) {
                if line == "reloaded" { _ = sender.send(Instant::now()) } else { pass_on(&line) }
            }
        });
        let answers = BufReader::new(child.stdout.take().ok_or("the game has no output")?);
        let mut console = Console { input: child.stdin.take(), answers, reloads, child };
        console.eval("return true")?;
        Ok(console)
    }

    /// Runs one line of Lua and gives its value.
    pub fn eval(&mut self, lua: &str) -> Result<Value> {
        self.input.as_mut().ok_or("the game has ended")?.write_all(format!("{lua}\n").as_bytes())?;
        let mut line = String::new();
        ensure(self.answers.read_line(&mut line)? > 0, "the game ended early")?;
        let mut answer: Value = serde_json::from_str(&line)?;
        match answer["error"].as_str() {
            Some(error) => Err(error.into()),
            None => Ok(answer["value"].take()),
        }
    }

    /// Waits, without a word to the game, until it has noticed an edit, and says when it had reloaded.
    pub fn await_reload(&self) -> Result<Instant> {
        Ok(self.reloads.recv_timeout(Duration::from_secs(60)).map_err(|_| "the edit was not reloaded")?)
    }

    pub fn number(&mut self, lua: &str) -> Result<f64> {
        let value = self.eval(lua)?;
        Ok(value.as_f64().ok_or_else(|| format!("`{lua}` gave {value}, not a number"))?)
    }

    /// The processor time, in seconds, that one line takes on all of the game's threads.
    pub fn time(&mut self, lua: &str) -> Result<f64> {
        let start = self.cpu_seconds()?;
        self.eval(lua)?;
        Ok(self.cpu_seconds()? - start)
    }

    /// The median of several runs of [`Console::time`].
    pub fn median_time(&mut self, runs: usize, lua: &str) -> Result<f64> {
        try_median((0..runs).map(|_| self.time(lua)))
    }

    /// The median milliseconds of a tick, over a few runs of so many. Reading the console's line is left out.
    pub fn tick_time(&mut self, ticks: u32) -> Result<f64> {
        let overhead = self.median_time(3, "return 0")?;
        Ok((self.median_time(5, &format!("test.step({ticks})"))? - overhead) * 1e3 / f64::from(ticks))
    }

    /// The processor time of the game's living threads.
    pub fn cpu_seconds(&self) -> Result<f64> {
        settle();
        let threads = fs::read_dir(format!("/proc/{}/task", self.child.id()))?.flatten();
        Ok(threads.map(|thread| thread_seconds(&thread.path())).sum())
    }

    /// The processor time, in seconds, that one line takes on the thread that runs the ticks.
    pub fn time_on_main_thread(&mut self, lua: &str) -> Result<f64> {
        let main = PathBuf::from(format!("/proc/{0}/task/{0}", self.child.id()));
        settle();
        let start = thread_seconds(&main);
        self.eval(lua)?;
        settle();
        Ok(thread_seconds(&main) - start)
    }

    /// The most memory that the game has held so far.
    pub fn peak_mebibytes(&self) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id()))?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
        Ok(peak.ok_or("the system does not report peak memory")?.parse::<f64>()? / 1024.0)
    }

    /// Ends the game, and fails if any script did.
    pub fn finish(mut self) -> Result<()> {
        self.input = None;
        let status = self.child.wait()?;
        ensure(status.success(), format!("the game ended with {status}"))
    }
}

/// The kernel counts a thread's time when it stops running, so give the game a moment to.
fn settle() {
    std::thread::sleep(Duration::from_millis(2));
}

/// Nothing for a thread that has ended.
fn thread_seconds(thread: &Path) -> f64 {
    let counts = fs::read_to_string(thread.join("schedstat")).unwrap_or_default();
    counts.split(' ').next().and_then(|nanoseconds| nanoseconds.parse().ok()).unwrap_or(0.0) / 1e9
}

impl Drop for Console {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
