//! `tilewright check`.

use std::collections::BTreeMap;
use std::sync::Arc;

use tilewright_content::{Diagnostic, Loader, Release, printable};
use tilewright_runtime::LuaCode;

use crate::outcome::{Failure, Outcome, OutputFormat, SeenProblems, log, log_problems};
use crate::packs::PackArguments;

/// Report every problem in some packs.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilewright check my_mod
  tilewright check my_mod --format github --deny-warnings
  tilewright check my_mod --against my_mod-1.0.0.zip")]
pub struct Arguments {
    #[command(flatten)]
    packs: PackArguments,
    /// How to write the problems.
    #[arg(long, value_enum, default_value = "human")]
    format: OutputFormat,
    /// Fail on warnings too.
    #[arg(long)]
    deny_warnings: bool,
    /// Also report what would hurt the worlds and dependants of this earlier version.
    #[arg(long, value_name = "OLD")]
    against: Option<String>,
}

type Releases = BTreeMap<Arc<str>, Release>;

pub fn main(arguments: &Arguments) -> Outcome {
    let loader = arguments.packs.loader()?;
    let old = arguments.against.as_ref().map(|old| old_releases(old, arguments, &loader)).transpose()?;
    let (mut problems, mut seen) = (Vec::new(), SeenProblems::default());
    for mut group in loader.groups(tilewright_mods::SHELL) {
        let mut loaded = group.load(&mut code_for(&group).strict());
        for (old, new) in old
            .iter()
            .flat_map(|old| group.releases(&loaded).into_iter().map(move |new| (old, new)))
            .collect::<Vec<_>>()
        {
            loaded.problems.extend(old.get(&new.id).into_iter().flat_map(|old| new.problems_since(old)));
        }
        problems.extend(seen.keep_new(&loaded.problems));
        // Freeing a large load takes a good part of the time that loading it did, and the process is about to end.
        std::mem::forget((group, loaded));
    }
    arguments.format.print(&problems);
    if arguments.format == OutputFormat::Human {
        log(summary(&loader, &problems));
    }
    Failure::of(&problems)?;
    if arguments.deny_warnings && !problems.is_empty() { Err(Failure::Packs) } else { Ok(()) }
}

/// The shell is loaded alone, with a table that no other pack has.
pub fn code_for(group: &Loader) -> LuaCode {
    if group.given() == [tilewright_mods::SHELL.into()] { LuaCode::for_shell() } else { LuaCode::default() }
}

fn old_releases(old: &str, arguments: &Arguments, new: &Loader) -> Outcome<Releases> {
    // The old version may depend on packs that are given only beside the new one.
    let beside = new.order().0.into_iter().filter_map(|manifest| manifest.path);
    let loader = Loader::new(beside.fold(arguments.packs.search.library()?, |all, path| all.with_folder(path)), [old]);
    let mut releases = Releases::new();
    if !loader.given().iter().any(|id| new.given().contains(id)) && !new.given().is_empty() {
        log_problems(&loader.order().1);
        return Err(Failure::Usage(printable(&format!("`{old}` holds no earlier version of the packs being checked"))));
    }
    for mut group in loader.groups(tilewright_mods::SHELL) {
        let loaded = group.load(&mut code_for(&group));
        if loaded.content.is_none() {
            log(printable(&format!("warning: `{old}` has errors of its own, so only what loads of it is compared")));
        }
        releases.extend(group.releases(&loaded).into_iter().map(|release| (release.id.clone(), release)));
    }
    Ok(releases)
}

fn summary(loader: &Loader, problems: &[Diagnostic]) -> String {
    let count = |number: usize, noun: &str| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let found = match problems.len() {
        0 => "no problems".into(),
        all => format!("{}, {}", count(errors, "error"), count(all - errors, "warning")),
    };
    format!("checked {}: {found}", count(loader.given().len(), "pack"))
}
