//! The packs' loaded code, as the runtime drives it.

use std::cell::RefMut;
use std::rc::Rc;

use tilewright_content::{Diagnostic, Value};
use tilewright_world::TICKS_PER_SECOND;

use crate::host::Host;
use crate::instances::{Holder, Instance, visit_all};
use crate::{PackProfile, Problem, Stage, TickInput, budget};

/// One load of every pack's code. Between [`Scripts::attach`] and [`Scripts::detach`] it holds the running game, and
/// only then may its other methods be called.
pub struct Scripts {
    pub(crate) host: Rc<Host>,
}

impl Scripts {
    /// Takes over a game, and sends `world_created`, `pack_updated` and `world_loaded`.
    pub fn attach(&self, mut stage: Stage) {
        let host = &self.host;
        host.meter().begin_period(budget::LOAD_TIME);
        host.restore_globals(&mut stage);
        for chunk in stage.world.active_chunks().to_vec() {
            host.instances.borrow_mut().activate(host, &mut stage.world, chunk);
        }
        host.stage.replace(Some(stage));
        host.greet_packs();
        host.deliver();
        host.judge_budgets();
    }

    /// Gives up the game, as of the last [`Scripts::capture`].
    pub fn detach(&self) -> Stage {
        let host = &self.host;
        let menus = host.instances.take().into_menus();
        let mut stage = host.stage.take().expect("the host is attached to a stage");
        stage.menu_states.extend(menus.iter().filter_map(|(id, menu)| Some((id.to_string(), menu.save(host)?))));
        stage
    }

    /// The game. Let go of it before calling anything else here.
    pub fn stage(&self) -> RefMut<'_, Stage> {
        self.host.stage()
    }

    /// Changes the game, and delivers the messages that the change causes.
    pub fn change<R>(&self, change: impl FnOnce(&mut Stage) -> R) -> R {
        let result = change(&mut self.stage());
        self.host.deliver();
        result
    }

    /// Copies all that scripts keep into the stage: behaviours' state into the world, and the rest into its globals.
    pub fn capture(&self) {
        self.host.deliver();
        let (host, mut stage) = (&self.host, self.stage());
        let write_back = |instance: &Instance| host.write_back(&mut stage.world, instance);
        visit_all(&Vec::from_iter(host.instances.borrow().of_holders()), write_back);
        host.capture_globals(&mut stage);
    }

    /// Does ahead of [`Scripts::capture`] some of its slow work, the first copy of each instance's state, and says
    /// whether any is left.
    pub fn prepare_capture(&self) -> bool {
        const INSTANCES_AT_A_TIME: usize = 1_000;
        let (host, mut stage, instances) = (&self.host, self.stage(), self.host.instances.borrow());
        let mut waiting = instances.of_holders().filter(|instance| !instance.is_written_back.get());
        waiting.by_ref().take(INSTANCES_AT_A_TIME).for_each(|instance| host.write_back(&mut stage.world, instance));
        waiting.next().is_some()
    }

    /// Gives every pack a tick's budget.
    pub fn begin_tick(&self) {
        self.host.meter().begin_period(budget::TICK_TIME);
    }

    /// Applies what a test has pressed and clicked, and then `input`.
    pub fn apply_input(&self, input: &TickInput) {
        let mut all = std::mem::take(&mut self.stage().next_input);
        all.extend(input);
        if let Some(pointer) = all.pointer.filter(|pointer| pointer.iter().all(|part| part.is_finite())) {
            self.stage().input.pointer = pointer;
        }
        for (action, pressed) in all.actions {
            let mut stage = self.stage();
            let changed =
                if pressed { stage.input.held.insert(action.clone()) } else { stage.input.held.remove(&action) };
            drop(stage);
            if changed {
                self.host
                    .emit("action", Value::record([("action", action.as_str().into()), ("pressed", pressed.into())]));
            }
        }
        all.menu_events.iter().for_each(|event| self.host.menu_event(event));
    }

    pub fn fire_timers(&self) {
        let next = || {
            let stage = &mut *self.stage();
            stage.timers.pop_due(stage.world.tick())
        };
        while let Some(timer) = next() {
            if self.host.would_go_unheard(&timer) {
                self.stage().timers.put_off(&timer);
                continue;
            }
            match timer.to {
                // A holder that has gone misses its message.
                Some(holder) => drop(self.host.send_to(holder, &timer.name, timer.event)),
                None => drop(self.host.emit(&timer.name, timer.event)),
            }
        }
    }

    /// Sends `tick` to the packs that listen, then to blocks, then to entities.
    pub fn send_ticks(&self) {
        self.host.emit("tick", Value::record([("dt", (1.0 / f64::from(TICKS_PER_SECOND)).into())]));
        self.host.tick_blocks();
        self.host.tick_entities();
    }

    /// Reports the packs that went past a limit, and lets idle chunks go.
    pub fn end_tick(&self) {
        self.host.deliver();
        self.host.judge_budgets();
        self.host.release_resting_blocks();
        self.host.unload_idle_chunks();
    }

    /// Emits an event between ticks, and gives it as its handlers left it.
    pub fn emit(&self, name: &str, event: Value) -> Value {
        self.begin_tick();
        self.host.emit(name, event)
    }

    /// A copy of the state of each of a holder's behaviours, by id.
    pub fn states(&self, holder: Holder) -> Vec<(String, Value)> {
        let instance = self.host.instance(holder, |_| true).ok().flatten();
        let parts = instance.iter().flat_map(|instance| &instance.parts);
        parts.map(|part| (part.behaviour.decl.id.to_string(), part.state(&self.host))).collect()
    }

    /// Adds a problem of the engine's to those of the scripts.
    pub fn report(&self, problem: Diagnostic) {
        let detail = problem.message.clone();
        self.host.problems.borrow_mut().add(problem, &detail);
    }

    /// Every problem since this code was loaded, each once.
    pub fn problems(&self) -> Vec<Problem> {
        self.host.problems.borrow().list.clone()
    }

    /// The problems that first happened since the last call.
    pub fn take_new_problems(&self) -> Vec<Diagnostic> {
        let mut problems = self.host.problems.borrow_mut();
        let mut faults = self.host.shared.generator_faults.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        faults.drain(..).for_each(|fault| problems.add(fault, ""));
        problems.take_new()
    }

    /// The latest lines that packs printed, across reloads.
    pub fn printed(&self) -> Vec<String> {
        self.host.shared.printed.borrow().iter().cloned().collect()
    }

    /// How many lines packs have printed in all, and those of the latest that came after the first `seen`.
    pub fn printed_since(&self, seen: u64) -> (u64, Vec<String>) {
        let (count, lines) = (self.host.shared.lines_printed.get(), self.host.shared.printed.borrow());
        (count, lines.iter().skip(lines.len().saturating_sub(count.saturating_sub(seen) as usize)).cloned().collect())
    }

    /// Profiling reads the clock around every handler, so it is off until asked for.
    pub fn set_profiling(&self, on: bool) {
        self.host.meter().set_profiling(on);
    }

    pub fn take_profile(&self) -> Vec<PackProfile> {
        self.host.take_profile()
    }
}
