//! A running game, driven through `tilewright run --console`.

use std::ffi::OsStr;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

use serde_json::Value;

use crate::Result;
use crate::bench::{Bench, ensure};
use crate::measure::try_median;

pub struct Console {
    child: Child,
    /// `None` once the input has been ended.
    input: Option<ChildStdin>,
    answers: BufReader<ChildStdout>,
}

impl Console {
    /// Starts a game with one worker thread, and waits until it answers.
    pub fn start(bench: &Bench, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Console> {
        let mut command = bench.tilewright()?;
        command.arg("run").args(arguments).arg("--console").env("RAYON_NUM_THREADS", "1");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(child.stdout.take().ok_or("the game has no output")?);
        let mut console = Console { input: child.stdin.take(), answers, child };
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

    /// The processor time of the game's living threads.
    pub fn cpu_seconds(&self) -> Result<f64> {
        // The kernel counts a thread's time when it stops running, so give the game a moment to.
        std::thread::sleep(std::time::Duration::from_millis(2));
        let threads = fs::read_dir(format!("/proc/{}/task", self.child.id()))?.flatten();
        let counts = threads.filter_map(|thread| fs::read_to_string(thread.path().join("schedstat")).ok());
        Ok(counts.filter_map(|counts| counts.split(' ').next()?.parse::<f64>().ok()).sum::<f64>() / 1e9)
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

impl Drop for Console {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
