//! Runs Tilewright's workloads beside the peers', checks their results and prints the ratios.

mod bench;
mod console;
mod measure;
mod peers;
mod report;
mod session;
mod workloads;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use crate::bench::Bench;
use crate::workloads::Workload;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Runs Tilewright's workloads beside the peers', checks their results and prints the ratios.
#[derive(Parser)]
pub struct Options {
    /// Runs only the workloads whose names contain one of these.
    names: Vec<String>,
    /// Lists the workloads.
    #[arg(long)]
    list: bool,
    /// Leaves the peers out.
    #[arg(long)]
    alone: bool,
    /// The folder that holds `peers/` and `outside/`.
    #[arg(long, value_name = "DIR", default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared"))]
    shared: PathBuf,
    /// Measures this binary instead of building one.
    #[arg(long, value_name = "FILE")]
    tilewright: Option<PathBuf>,
}

fn main() -> ExitCode {
    let options = Options::parse();
    let is_chosen = |workload: &&Workload| {
        options.names.is_empty() || options.names.iter().any(|name| workload.name.contains(name.as_str()))
    };
    let chosen: Vec<_> = workloads::all().filter(is_chosen).collect();
    if chosen.is_empty() {
        eprintln!("error: no workload has such a name; `--list` shows them");
        return ExitCode::from(2);
    }
    if options.list {
        chosen.iter().for_each(|workload| println!("{}", workload.name));
        return ExitCode::SUCCESS;
    }
    if cfg!(debug_assertions) {
        eprintln!("warning: this is a debug build; pass `--release` to cargo for figures that mean something");
    }
    let bench = Bench::new(options);
    let (mut rows, mut status) = (Vec::new(), ExitCode::SUCCESS);
    for workload in chosen {
        eprintln!("measuring {}", workload.name);
        match (workload.run)(&bench) {
            Ok(measured) => rows.extend(measured),
            Err(error) => {
                eprintln!("error: {}: {error}", workload.name);
                status = ExitCode::FAILURE;
            }
        }
    }
    println!("{}\n{}", report::table(&rows), report::conditions(&bench.peers.versions()));
    status
}
