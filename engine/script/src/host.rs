//! One load of the packs' code: their VMs, and the way into them that meters and contains every call.

use std::cell::{Cell, OnceCell, RefCell, RefMut};
use std::collections::VecDeque;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use tilewright_content::{Code, Content, Diagnostic, Emitted, Pack, SourceFile, Span, Value};
use tilewright_world::StoredEntity;

use crate::api::Role;
use crate::behaviour::Behaviour;
use crate::budget::{self, Meter, Overrun, Unit};
use crate::exports::{Export, ExportName};
use crate::generator::{Faults, Sketch};
use crate::instances::{Holder, Instances};
use crate::messages::Queued;
use crate::problems::Problems;
use crate::stage::Stage;
use crate::vm::{Bytecodes, Fault, Vm};

/// What outlives a reload.
#[derive(Default)]
pub(crate) struct Shared {
    pub bytecodes: Bytecodes,
    pub uses: crate::vm::PerFile<Rc<crate::lint::Uses>>,
    pub engine_globals: OnceCell<Option<crate::lint::Globals>>,
    pub meter: Rc<Meter>,
    /// Whether its packs get the `shell` table.
    pub is_shell: bool,
    /// The latest lines that packs printed.
    pub printed: RefCell<VecDeque<String>>,
    /// How many lines they have printed in all.
    pub lines_printed: Cell<u64>,
    pub generator_faults: Faults,
}

impl Shared {
    pub fn print(&self, pack: &str, text: &str) {
        const KEPT_LINES: usize = 200;
        let mut printed = self.printed.borrow_mut();
        for line in text.split('\n') {
            let harmless = |letter: char| if letter.is_control() && letter != '\t' { '\u{fffd}' } else { letter };
            // The prefix also keeps a line from being taken for a CI command.
            let line = format!("[{pack}] {}", line.chars().map(harmless).collect::<String>());
            let _ = std::io::Write::write_all(&mut std::io::stderr(), format!("{line}\n").as_bytes());
            if printed.len() == KEPT_LINES {
                printed.pop_front();
            }
            printed.push_back(line);
            self.lines_printed.set(self.lines_printed.get() + 1);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Purpose {
    /// Only top levels will run, so native code is not worth making.
    Inspect,
    Play,
}

type Ids = Vec<Arc<str>>;

pub(crate) struct Host {
    pub shared: Rc<Shared>,
    pub purpose: Purpose,
    pub packs: Vec<Arc<Pack>>,
    /// `None` while behaviours are first declared.
    pub content: Option<Arc<Content>>,
    /// Whether a file asked for content when there was none.
    pub needs_content: Cell<bool>,
    /// What `scripts/data.lua` has added.
    pub emitted: RefCell<Vec<Emitted>>,
    /// What `content.list` has found for a kind and a tag.
    pub tagged: RefCell<FxHashMap<(String, String), Ids>>,
    /// The chunk that a generator is making.
    pub sketch: RefCell<Option<Sketch>>,
    pub guest: RefCell<Weak<Vm>>,
    pub behaviours: RefCell<FxHashMap<Arc<str>, Rc<Behaviour>>>,
    pub exports: RefCell<FxHashMap<ExportName, Rc<Export>>>,
    pub instances: RefCell<Instances>,
    pub queue: RefCell<VecDeque<Queued>>,
    pub delivering: Cell<bool>,
    /// The holders for which `inventory_changed` is in the queue.
    pub changed_inventories: RefCell<FxHashSet<Holder>>,
    /// The entity whose `remove` handlers are running.
    pub departing: RefCell<Option<Box<StoredEntity>>>,
    /// The data that each menu had when it last closed.
    pub closed_menus: RefCell<FxHashMap<Arc<str>, Value>>,
    pub problems: RefCell<Problems>,
    pub stage: RefCell<Option<Stage>>,
    /// How many files' top levels are running.
    pub declaring: Cell<u32>,
    /// One for each pack, made when it is first needed.
    vms: Vec<OnceCell<Rc<Vm>>>,
}

impl Host {
    pub fn new(shared: &Rc<Shared>, packs: &[Arc<Pack>], content: Option<&Arc<Content>>, purpose: Purpose) -> Rc<Host> {
        shared.meter.begin_period(budget::LOAD_TIME);
        Rc::new(Host {
            shared: shared.clone(),
            purpose,
            packs: packs.to_vec(),
            content: content.cloned(),
            needs_content: Cell::new(false),
            emitted: RefCell::default(),
            tagged: RefCell::default(),
            sketch: RefCell::default(),
            guest: RefCell::default(),
            behaviours: RefCell::default(),
            exports: RefCell::default(),
            instances: RefCell::default(),
            queue: RefCell::default(),
            delivering: Cell::new(false),
            changed_inventories: RefCell::default(),
            departing: RefCell::default(),
            closed_menus: RefCell::default(),
            problems: RefCell::default(),
            stage: RefCell::new(None),
            declaring: Cell::new(0),
            vms: packs.iter().map(|_| OnceCell::new()).collect(),
        })
    }

    #[inline]
    pub fn meter(&self) -> &Meter {
        &self.shared.meter
    }

    pub fn pack(&self, id: &str) -> Option<&Arc<Pack>> {
        self.packs.iter().find(|pack| &*pack.id == id)
    }

    /// The running game. Only the engine's side may call this: it is there from `attach` to `detach`.
    #[inline]
    pub fn stage(&self) -> RefMut<'_, Stage> {
        RefMut::map(self.stage.borrow_mut(), |stage| stage.as_mut().expect("the host is attached to a stage"))
    }

    /// The VMs of the packs that have code, in load order.
    pub fn vms(&self) -> impl Iterator<Item = &Rc<Vm>> {
        self.vms.iter().filter_map(OnceCell::get)
    }

    pub fn vm_of(self: &Rc<Host>, file: &Arc<SourceFile>) -> Result<Rc<Vm>, Box<Diagnostic>> {
        let fail = |message: String| Diagnostic::error(Code::LuaLoad, message).at(Span::of_line(file, 1));
        let index = self.packs.iter().position(|pack| pack.id == file.pack);
        let index = index.ok_or_else(|| fail(format!("the pack `{}` is not loaded", file.pack)))?;
        if let Some(vm) = self.vms[index].get() {
            return Ok(vm.clone());
        }
        let vm = Vm::new(self, Some(self.packs[index].clone()), Role::Pack).map_err(|error| fail(error.to_string()))?;
        Ok(self.vms[index].get_or_init(|| vm).clone())
    }

    /// Runs a pack's `scripts/main.lua`, once, and gives what it returned.
    pub fn load_main(self: &Rc<Host>, pack: &Pack) -> Result<Option<(Rc<Vm>, mlua::Value)>, Box<Diagnostic>> {
        let Some(file) = pack.lua.get("scripts/main") else { return Ok(None) };
        let vm = self.vm_of(file)?;
        let value = vm.module(self, file)?;
        Ok(Some((vm, value)))
    }

    pub fn run_top_level(&self, vm: &Vm, file: &Arc<SourceFile>) -> Result<mlua::Value, Box<Diagnostic>> {
        let origin = Span::of_line(file, 1);
        let unit = Unit::new(&vm.account, format!("loading `{}`", file.name), file.name.clone(), Some(origin.clone()));
        self.declaring.set(self.declaring.get() + 1);
        let load = || vm.call(&vm.load(&self.shared.bytecodes, file)?, ());
        let result =
            self.nested(|| self.run(&unit, vm, load)).unwrap_or_else(|overrun| Err(Fault::new(overrun.to_string())));
        self.declaring.set(self.declaring.get() - 1);
        result.map_err(|mut fault| {
            fault.traceback.truncate(if fault.traceback.len() > 1 { usize::MAX } else { 0 });
            if let Some(overrun) = unit.overrun.get() {
                fault.message = format!("{} {overrun}", unit.title);
                return fault.into_diagnostic(Code::OverBudget, Some(&origin)).into();
            }
            fault.into_diagnostic(Code::LuaLoad, Some(&origin)).into()
        })
    }

    /// Runs a unit's code on the meter. An overrun is reported here, and any other fault is left to the caller.
    #[inline(always)]
    pub fn run<R>(
        &self,
        unit: &Rc<Unit>,
        vm: &Vm,
        code: impl FnOnce() -> Result<R, Box<Fault>>,
    ) -> Result<R, Box<Fault>> {
        let meter = self.meter();
        meter.enter(unit);
        let result = code();
        meter.leave();
        if let Err(fault) = &result {
            self.note_overrun(unit, vm, fault);
        }
        result
    }

    #[cold]
    fn note_overrun(&self, unit: &Rc<Unit>, vm: &Vm, fault: &Fault) {
        if fault.out_of_memory {
            self.meter().stop(unit, Overrun::Memory);
        }
        if unit.overrun.get() == Some(Overrun::Memory) && !within_memory(vm) {
            vm.account.suspended.set(true);
        }
        let mut overran = self.meter().overran.borrow_mut();
        if let Some(index) = overran.iter().position(|other| Rc::ptr_eq(other, unit)) {
            overran.remove(index);
            // Whoever loads a file or runs a test reports for it.
            if self.declaring.get() == 0 && vm.role != Role::Guest {
                self.problems.borrow_mut().overrun(unit, Some(fault));
            }
        }
    }

    /// Reports the units that went past a limit without failing for it, and the packs that keep too much memory.
    pub fn judge_budgets(&self) {
        for vm in self.vms().filter(|vm| !vm.account.suspended.get()) {
            let used = vm.lua.used_memory();
            if used > budget::MEMORY && used > vm.judged_memory.get() / 4 * 5 && !within_memory(vm) {
                vm.account.suspended.set(true);
                self.problems.borrow_mut().hoarding(vm);
            }
        }
        for unit in self.meter().overran.take() {
            self.problems.borrow_mut().overrun(&unit, None);
        }
    }

    /// Makes a call from inside another, unless they already nest too deep.
    pub fn nested<R>(&self, call: impl FnOnce() -> R) -> Result<R, Overrun> {
        if self.meter().depth() > budget::MAX_NESTING {
            return Err(self.break_circle());
        }
        // Each VM may take 200 native frames of its own, whatever the others below it have taken.
        Ok(stacker::maybe_grow(1 << 20, 8 << 20, call))
    }

    /// Stops the code that closed a circle of calls. A pack knows nothing of those that load after it, so that is the
    /// code of the last pack in the circle.
    #[cold]
    fn break_circle(&self) -> Overrun {
        let place = |unit: &Rc<Unit>| self.packs.iter().position(|pack| pack.id == unit.account.pack);
        let culprit = self.meter().circle().into_iter().max_by_key(|unit| place(unit).unwrap_or(usize::MAX));
        if let Some(unit) = culprit.or_else(|| self.meter().running()) {
            self.meter().stop(&unit, Overrun::Nesting);
        }
        Overrun::Nesting
    }
}

/// The limit counts garbage too, so only a collection can tell.
fn within_memory(vm: &Vm) -> bool {
    let _ = vm.lua.gc_collect();
    vm.judged_memory.set(vm.lua.used_memory());
    vm.judged_memory.get() <= budget::MEMORY
}
