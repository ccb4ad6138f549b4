//! What went wrong while a game ran: each fault once, with a count.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tilewright_content::{Code, Diagnostic, Span, Value};

use crate::budget::{Overrun, Unit};
use crate::vm::{Fault, Vm};

/// Code that fails this often within `FAILURE_WINDOW` ticks is suspended.
const FAILURES_TO_SUSPEND: u32 = 50;
const FAILURE_WINDOW: u64 = 600;
const MAX_KEPT: usize = 500;
const UNTIL_RELOAD: &str = "it is suspended until the next reload, and its state is kept";

/// A problem, and how often it has happened.
#[derive(Clone, Debug)]
pub struct Problem {
    pub diagnostic: Diagnostic,
    pub count: u64,
}

/// A message may hold numbers that differ each time, so problems are told apart by their place.
type Key = (Code, Option<Arc<str>>, Option<(String, usize)>, String);

#[derive(Default)]
pub(crate) struct Problems {
    pub list: Vec<Problem>,
    index: FxHashMap<Key, usize>,
    taken: usize,
}

impl Problems {
    /// `detail` tells apart problems that share a code and a place.
    pub fn add(&mut self, diagnostic: Diagnostic, detail: &str) {
        let place = diagnostic.span.as_ref().map(|span| (span.file.name.clone(), span.range.start));
        let key = (diagnostic.code, diagnostic.pack.clone(), place, detail.to_owned());
        if let Some(&known) = self.index.get(&key) {
            self.list[known].count += 1;
        } else if self.list.len() < MAX_KEPT {
            self.index.insert(key, self.list.len());
            self.list.push(Problem { diagnostic, count: 1 });
        }
    }

    pub fn take_new(&mut self) -> Vec<Diagnostic> {
        let new = &self.list[std::mem::replace(&mut self.taken, self.list.len())..];
        new.iter().map(|problem| problem.diagnostic.clone()).collect()
    }

    /// Records a handler's error, and suspends code that keeps failing.
    pub fn fault(&mut self, unit: &Unit, fault: Fault, tick: u64) {
        if unit.overrun.get().is_some() {
            return;
        }
        unit.account.errors.update(|count| count + 1);
        let diagnostic = fault.into_diagnostic(Code::ScriptFault, unit.origin.as_ref());
        let place = diagnostic.span.clone();
        self.add(blame(unit, diagnostic), "");

        let (since, count) = unit.failures.get();
        let recent = count > 0 && tick - since <= FAILURE_WINDOW;
        unit.failures.set(if recent { (since, count + 1) } else { (tick, 1) });
        if unit.failures.get().1 >= FAILURES_TO_SUSPEND && !unit.suspended.replace(true) {
            let message = format!("{} failed {FAILURES_TO_SUSPEND} times within ten seconds", unit.title);
            let mut diagnostic = Diagnostic::error(Code::Suspended, message).with_help(UNTIL_RELOAD);
            diagnostic.span = place;
            self.add(blame(unit, diagnostic), &unit.label);
        }
    }

    pub fn overrun(&mut self, unit: &Unit, fault: Option<&Fault>) {
        let Some(overrun) = unit.overrun.get() else { return };
        let message = format!("{} {overrun}", unit.title);
        let fault = Fault { message, cause: None, ..fault.cloned().unwrap_or_default() };
        let help = match unit.account.suspended.get() {
            true => format!("all of the pack `{}` is suspended until the next reload", unit.account.pack),
            false => UNTIL_RELOAD.to_owned(),
        };
        let diagnostic = fault.into_diagnostic(Code::OverBudget, unit.origin.as_ref()).with_help(help);
        self.add(blame(unit, diagnostic), &unit.label);
    }

    /// Records that a pack keeps too much memory alive, at the code of its own that ran last.
    pub fn hoarding(&mut self, vm: &Vm) {
        let message = format!("the pack `{}` {}", vm.account.pack, Overrun::Memory);
        let mut diagnostic = Diagnostic::error(Code::OverBudget, message).with_help(UNTIL_RELOAD);
        diagnostic.pack = Some(vm.account.pack.clone());
        diagnostic.span = vm.account.last_charged.take();
        self.add(diagnostic, "");
    }

    /// Records that a pack could not be given its storage.
    pub fn unrestored(&mut self, vm: &Vm, error: &mlua::Error) {
        let message = format!("the storage of the pack `{}` could not be restored: {error}", vm.account.pack);
        let mut diagnostic = Diagnostic::error(Code::OverBudget, message).with_help(UNTIL_RELOAD);
        diagnostic.pack = Some(vm.account.pack.clone());
        self.add(diagnostic, "storage");
    }

    /// Records that a handler of `pack_updated` failed.
    pub fn unmigrated(&mut self, unit: &Unit, from: &Value) {
        let message = format!("the pack `{}` could not update this world from version {from}", unit.account.pack);
        let help = "it is suspended, with its storage as it was, and `pack_updated` comes again after the next load";
        let mut diagnostic = Diagnostic::error(Code::Suspended, message).with_help(help);
        diagnostic.span = unit.origin.clone();
        self.add(blame(unit, diagnostic), "pack_updated");
    }

    pub fn unsavable(&mut self, vm: &Vm, flaw: String, place: Option<Span>) {
        let help = "it keeps what was last saved; store plain data, and keep functions and caches in locals";
        let mut diagnostic =
            Diagnostic::error(Code::Unsavable, format!("{flaw}, which cannot be saved")).with_help(help);
        diagnostic.pack = Some(vm.account.pack.clone());
        diagnostic.span = place;
        self.add(diagnostic, &flaw);
    }
}

/// A library's line fails on behalf of the pack that runs its copy.
fn blame(unit: &Unit, diagnostic: Diagnostic) -> Diagnostic {
    Diagnostic { pack: Some(unit.account.pack.clone()), ..diagnostic }
}
