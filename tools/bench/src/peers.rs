//! The runners in `shared/peers`. Each of their workloads runs at most once.

use std::cell::RefCell;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::Result;
use crate::bench::ensure;

pub struct Peers {
    /// `None` when the peers are left out.
    folder: Option<PathBuf>,
    reports: RefCell<BTreeMap<String, Value>>,
}

impl Peers {
    pub fn new(folder: Option<PathBuf>) -> Peers {
        Peers { folder, reports: RefCell::default() }
    }

    /// Runs a runner, such as `luanti.py`, and gives the number at a JSON pointer into its report. With `--alone`
    /// there is none.
    pub fn figure(&self, runner: &str, arguments: &[&str], pointer: &str) -> Result<Option<f64>> {
        let Some(folder) = &self.folder else { return Ok(None) };
        let mut reports = self.reports.borrow_mut();
        let report = match reports.entry(format!("{runner} {arguments:?}")) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(run(&folder.join(runner), arguments)?),
        };
        let figure = report.pointer(pointer).and_then(Value::as_f64);
        Ok(Some(figure.ok_or_else(|| format!("{runner} reported no {pointer}: {report}"))?))
    }

    /// A figure of one of Luanti's workloads: `luanti("bodies", "10000/cpu_ms_per_step")`.
    pub fn luanti(&self, workload: &str, path: &str) -> Result<Option<f64>> {
        self.figure("luanti.py", &[workload], &format!("/{workload}/{path}"))
    }

    /// What the peers that ran call themselves.
    pub fn versions(&self) -> BTreeSet<String> {
        let name = |peer: &Value| peer.as_str().map_or_else(|| peer.to_string(), String::from);
        self.reports.borrow().values().map(|report| name(&report["peer"])).collect()
    }
}

fn run(runner: &Path, arguments: &[&str]) -> Result<Value> {
    let name = runner.display();
    ensure(runner.is_file(), format!("{name} is missing; pass `--shared DIR`, or `--alone` to leave the peers out"))?;
    let output = Command::new("python3").arg(runner).args(arguments).stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| format!("the peers need python3: {error}"))?;
    ensure(output.status.success(), format!("{name} ended with {}", output.status))?;
    Ok(serde_json::from_str(String::from_utf8_lossy(&output.stdout).lines().last().unwrap_or_default())?)
}
