//! Processor time per pack, measured by sampling so that it costs nothing between samples.
//!
//! A watchdog thread raises a counter and arms every VM's interrupt. Whoever is running when the counter changes is
//! charged the thread's processor time since the last sample. A call that a pack makes into another is charged to the
//! caller, unless that single call is what took the time.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, Once, PoisonError};
use std::time::{Duration, Instant};

use mlua::InterruptHandle;
use tilewright_content::Span;

use crate::waits::times;

/// A pack's processor time in one tick.
pub(crate) const TICK_TIME: Duration = Duration::from_millis(500);
/// A pack's processor time for loading, and for the events that start a world.
pub(crate) const LOAD_TIME: Duration = Duration::from_secs(1);
/// The processor time of a test or a console line between two steps.
pub(crate) const GUEST_TIME: Duration = Duration::from_secs(10);
/// The bytes that a pack may keep alive. Garbage may take as much again.
pub(crate) const MEMORY: usize = 256 << 20;
/// How deep `send`, `emit` and calls between packs may nest.
pub(crate) const MAX_NESTING: usize = 32;
/// How many messages may wait to be delivered.
pub(crate) const MAX_QUEUED: usize = 1_000_000;
/// In a world of this many entities, a pack that has spawned half as many is stopped, which leaves room for the others'.
pub(crate) const CROWDED: u64 = 100_000;
/// How many chunks one behaviour or handler may have generated in a tick, and a test or the console between two steps.
const CHUNKS: u64 = 6_000;
const GUEST_CHUNKS: u64 = 100_000;
/// How long one behaviour or handler may wait for them in a tick. The events that start a world may wait longer.
const TICK_WAIT: Duration = Duration::from_secs(1);
/// A pack whose code overruns this often is suspended whole, so that many faulty parts cannot add up to a long stall.
const OVERRUNS_PER_PACK: u32 = 3;

const SAMPLE_PERIOD: Duration = Duration::from_millis(10);

static SAMPLES: AtomicU64 = AtomicU64::new(0);
static WATCHED: Mutex<Vec<InterruptHandle>> = Mutex::new(Vec::new());

/// Has the watchdog interrupt a VM at every sample, for as long as the VM lives.
pub(crate) fn watch(interrupt: InterruptHandle) {
    static START: Once = Once::new();
    let watched = || WATCHED.lock().unwrap_or_else(PoisonError::into_inner);
    watched().push(interrupt);
    START.call_once(|| {
        std::thread::spawn(move || {
            loop {
                std::thread::sleep(SAMPLE_PERIOD);
                SAMPLES.fetch_add(1, Ordering::Relaxed);
                watched().retain(InterruptHandle::arm);
            }
        });
    });
}

/// A limit that code went past.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Overrun {
    Time(Duration),
    Memory,
    Nesting,
    Queue,
    Spawning,
    Chunks(u64),
    Waiting,
}

impl std::fmt::Display for Overrun {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Overrun::Time(budget) => write!(formatter, "ran for more than {} ms of processor time", budget.as_millis()),
            Overrun::Memory => write!(formatter, "used more than {} MiB of memory", MEMORY >> 20),
            Overrun::Nesting => {
                write!(formatter, "nested messages or calls between packs more than {MAX_NESTING} deep")
            }
            Overrun::Spawning => write!(formatter, "went on spawning in a world of more than {CROWDED} entities"),
            Overrun::Chunks(limit) => write!(formatter, "had more than {limit} chunks generated at once"),
            Overrun::Waiting => write!(formatter, "had chunks generated for more than {} ms", TICK_WAIT.as_millis()),
            Overrun::Queue => write!(formatter, "left more than {MAX_QUEUED} messages waiting"),
        }
    }
}

impl std::error::Error for Overrun {}

/// What one pack, or one test or console, has spent.
pub(crate) struct Account {
    pub pack: Arc<str>,
    pub suspended: Cell<bool>,
    /// Where the code that a sample last found running begins.
    pub last_charged: Cell<Option<Span>>,
    /// Takes the place of the period's budget.
    own_budget: Option<Duration>,
    overruns: Cell<u32>,
    /// How many of its handlers have raised an error.
    pub errors: Cell<u64>,
    units: RefCell<Vec<std::rc::Weak<Unit>>>,
}

impl Account {
    pub fn new(pack: Arc<str>, own_budget: Option<Duration>) -> Rc<Account> {
        let (suspended, last_charged, overruns, errors, units) = Default::default();
        Rc::new(Account { pack, suspended, last_charged, own_budget, overruns, errors, units })
    }

    /// How often its code has failed in any way.
    pub fn failures(&self) -> u64 {
        self.errors.get() + u64::from(self.overruns.get())
    }

    /// Its units, each with its place in the order in which they were made.
    pub fn units(&self) -> Vec<(usize, Rc<Unit>)> {
        self.units.borrow().iter().enumerate().filter_map(|(place, unit)| Some((place, unit.upgrade()?))).collect()
    }
}

/// Code that is charged, blamed and suspended as one: a behaviour, an event handler, an exported function.
pub(crate) struct Unit {
    pub account: Rc<Account>,
    /// As a message names it: "the behaviour `ruby:hopper`".
    pub title: String,
    /// As the profiler lists it.
    pub label: String,
    pub origin: Option<Span>,
    /// Set once, and from then on all of its running calls are unwound.
    pub overrun: Cell<Option<Overrun>>,
    pub suspended: Cell<bool>,
    /// The tick at which its recent failures began, and their number.
    pub failures: Cell<(u64, u32)>,
    /// Time of its own since the profile was last taken.
    pub profiled: Cell<Duration>,
    spent: Cell<Duration>,
    chunks: Cell<u64>,
    waited: Cell<Duration>,
}

impl Unit {
    pub fn new(account: &Rc<Account>, title: String, label: String, origin: Option<Span>) -> Rc<Unit> {
        let unit = Rc::new(Unit {
            account: account.clone(),
            title,
            label,
            origin,
            overrun: Cell::new(None),
            suspended: Cell::new(false),
            failures: Cell::new((0, 0)),
            profiled: Cell::default(),
            spent: Cell::default(),
            chunks: Cell::default(),
            waited: Cell::default(),
        });
        let mut units = account.units.borrow_mut();
        while units.pop_if(|last| last.strong_count() == 0).is_some() {}
        units.push(Rc::downgrade(&unit));
        unit
    }

    #[inline]
    pub fn is_suspended(&self) -> bool {
        self.suspended.get() || self.account.suspended.get()
    }
}

struct Frame {
    unit: Rc<Unit>,
    /// The meter's total when the call began.
    began: Duration,
}

/// Follows who is running on this thread.
#[derive(Default)]
pub(crate) struct Meter {
    /// How many chunks have been generated, on any thread, since the last sample.
    pub generated: Arc<AtomicU64>,
    frames: RefCell<Vec<Frame>>,
    sample: Cell<u64>,
    sampled_at: Cell<[Duration; 2]>,
    total: Cell<Duration>,
    budget: Cell<Duration>,
    charged: RefCell<Vec<Rc<Unit>>>,
    /// The units that overran and have not been reported.
    pub overran: RefCell<Vec<Rc<Unit>>>,
    /// While profiling, when the running unit last changed.
    switched_at: Cell<Option<Instant>>,
    pub profiled: RefCell<Vec<Rc<Unit>>>,
}

impl Meter {
    /// Starts a period in which each pack may spend `budget`.
    pub fn begin_period(&self, budget: Duration) {
        for unit in self.charged.take() {
            unit.spent.take();
            unit.chunks.take();
            unit.waited.take();
        }
        self.budget.set(budget);
        self.sample.set(SAMPLES.load(Ordering::Relaxed));
        self.sampled_at.set(times());
        self.generated.store(0, Ordering::Relaxed);
    }

    pub fn set_profiling(&self, on: bool) {
        self.switched_at.set(on.then(Instant::now));
    }

    #[inline(always)]
    pub fn enter(&self, unit: &Rc<Unit>) {
        self.switch();
        self.frames.borrow_mut().push(Frame { unit: unit.clone(), began: self.total.get() });
    }

    #[inline(always)]
    pub fn leave(&self) {
        self.switch();
        self.frames.borrow_mut().pop();
    }

    /// Runs the game on behalf of a test or the console, whose own time then starts afresh.
    pub fn aside<R>(&self, run: impl FnOnce() -> R) -> R {
        let mut frames = self.frames.take();
        self.begin_period(LOAD_TIME);
        let result = run();
        self.begin_period(LOAD_TIME);
        frames.iter_mut().for_each(|frame| frame.began = self.total.get());
        self.frames.replace(frames);
        result
    }

    #[inline]
    pub fn depth(&self) -> usize {
        self.frames.borrow().len()
    }

    pub fn running(&self) -> Option<Rc<Unit>> {
        self.frames.borrow().last().map(|frame| frame.unit.clone())
    }

    /// The units that recur in the inner half of the calls under way, innermost last.
    pub fn circle(&self) -> Vec<Rc<Unit>> {
        let frames = self.frames.borrow();
        let inner = &frames[frames.len() / 2..];
        let recurs = |frame: &&Frame| inner.iter().filter(|other| Rc::ptr_eq(&other.unit, &frame.unit)).count() > 1;
        inner.iter().filter(recurs).map(|frame| frame.unit.clone()).collect()
    }

    /// The limit that the running code went past, if any.
    pub fn poll(&self) -> Option<Overrun> {
        self.sample_if_due();
        self.frames.borrow().last()?.unit.overrun.get()
    }

    /// Stops the running code for good.
    pub fn stop_running(&self, overrun: Overrun) -> Overrun {
        if let Some(unit) = self.running() {
            self.stop(&unit, overrun);
        }
        overrun
    }

    pub fn stop(&self, unit: &Rc<Unit>, overrun: Overrun) {
        if unit.overrun.get().is_some() {
            return;
        }
        unit.overrun.set(Some(overrun));
        unit.suspended.set(true);
        let account = &unit.account;
        account.overruns.set(account.overruns.get() + 1);
        if account.overruns.get() >= OVERRUNS_PER_PACK && account.own_budget.is_none() {
            account.suspended.set(true);
        }
        self.overran.borrow_mut().push(unit.clone());
    }

    #[inline]
    fn switch(&self) {
        self.sample_if_due();
        if let Some(since) = self.switched_at.get() {
            self.profile(since);
        }
    }

    #[inline]
    fn sample_if_due(&self) {
        let sample = SAMPLES.load(Ordering::Relaxed);
        if self.sample.replace(sample) != sample {
            self.take_sample();
        }
    }

    #[cold]
    fn take_sample(&self) {
        let now = times();
        let before = self.sampled_at.replace(now);
        let [own, waited] = [0, 1].map(|index| now[index].saturating_sub(before[index]));
        self.charge_chunks(self.generated.swap(0, Ordering::Relaxed), waited);
        self.charge(own);
    }

    #[cold]
    fn profile(&self, since: Instant) {
        let now = Instant::now();
        self.switched_at.set(Some(now));
        if let Some(unit) = self.running() {
            let before = unit.profiled.get();
            unit.profiled.set(before + (now - since).max(Duration::from_nanos(1)));
            if before.is_zero() {
                self.profiled.borrow_mut().push(unit);
            }
        }
    }

    #[cold]
    fn charge_chunks(&self, count: u64, waited: Duration) {
        let Some(unit) = self.frames.borrow().first().map(|frame| frame.unit.clone()) else { return };
        let limit = if unit.account.own_budget.is_some() { GUEST_CHUNKS } else { CHUNKS };
        unit.chunks.set(unit.chunks.get() + count);
        unit.waited.set(unit.waited.get() + waited);
        if unit.chunks.get() > limit {
            self.stop(&unit, Overrun::Chunks(limit));
        } else if unit.waited.get() > TICK_WAIT && self.budget.get() == TICK_TIME {
            self.stop(&unit, Overrun::Waiting);
        }
    }

    #[cold]
    fn charge(&self, time: Duration) {
        let mut frames = self.frames.borrow_mut();
        let Some(payer) = frames.first().map(|frame| frame.unit.clone()) else { return };
        frames.iter().for_each(|frame| frame.unit.account.last_charged.set(frame.unit.origin.clone()));
        let total = self.total.get() + time;
        self.total.set(total);
        payer.spent.set(payer.spent.get() + time);
        let mut charged = self.charged.borrow_mut();
        if !charged.iter().any(|unit| Rc::ptr_eq(unit, &payer)) {
            charged.push(payer.clone());
        }

        let budget_of = |unit: &Unit| unit.account.own_budget.unwrap_or(self.budget.get());
        let is_fellow = |unit: &&Rc<Unit>| Rc::ptr_eq(&unit.account, &payer.account) && unit.overrun.get().is_none();
        let fellows = || charged.iter().filter(is_fellow);
        let overdrawn = fellows().map(|unit| unit.spent.get()).sum::<Duration>() > budget_of(&payer);
        let is_culprit = |frame: &Frame| {
            let (taken, budget) = (total.saturating_sub(frame.began), budget_of(&frame.unit));
            frame.unit.overrun.get().is_none() && (taken > budget || (overdrawn && taken > budget / 2))
        };
        if let Some(index) = frames.iter().rposition(is_culprit) {
            let taken = total.saturating_sub(frames[index].began);
            frames[..index].iter_mut().for_each(|caller| caller.began += taken);
            payer.spent.set(payer.spent.get().saturating_sub(taken));
            self.stop(&frames[index].unit, Overrun::Time(budget_of(&frames[index].unit)));
        } else if overdrawn && let Some(spender) = fellows().max_by_key(|unit| unit.spent.get()) {
            self.stop(spender, Overrun::Time(budget_of(spender)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unit(account: &Rc<Account>) -> Rc<Unit> {
        Unit::new(account, String::new(), String::new(), None)
    }

    /// A meter that only the test charges.
    fn spend(meter: &Meter, stack: &[&Rc<Unit>], milliseconds: u64) {
        let frame = |unit: &&Rc<Unit>| Frame { unit: (*unit).clone(), began: meter.total.get() };
        meter.frames.replace(stack.iter().map(frame).collect());
        meter.charge(Duration::from_millis(milliseconds));
    }

    fn meter() -> Meter {
        let meter = Meter::default();
        meter.begin_period(TICK_TIME);
        meter
    }

    #[test]
    fn the_biggest_spender_is_stopped_and_not_the_last() {
        let (meter, pack) = (meter(), Account::new("a".into(), None));
        let (greedy, modest) = (unit(&pack), unit(&pack));
        (0..49).for_each(|_| spend(&meter, &[&greedy], 10));
        (0..2).for_each(|_| spend(&meter, &[&modest], 10));
        assert!(greedy.is_suspended() && !modest.is_suspended());
    }

    #[test]
    fn a_long_wait_for_chunks_is_stopped_in_a_tick_but_not_while_a_world_starts() {
        let is_stopped = |period, milliseconds| {
            let (meter, reader) = (meter(), unit(&Account::new("a".into(), None)));
            meter.begin_period(period);
            spend(&meter, &[&reader], 0);
            (0..2).for_each(|_| meter.charge_chunks(1, Duration::from_millis(milliseconds)));
            reader.is_suspended()
        };
        assert_eq!(
            [(TICK_TIME, 490), (TICK_TIME, 510), (LOAD_TIME, 510)].map(|(a, b)| is_stopped(a, b)),
            [false, true, false]
        );
    }

    #[test]
    fn endless_short_calls_are_the_callers_fault() {
        let meter = meter();
        let [caller, callee] = ["a", "b"].map(|pack| unit(&Account::new(pack.into(), None)));
        (0..51).for_each(|_| spend(&meter, &[&caller, &callee], 10));
        assert!(caller.is_suspended() && !callee.is_suspended());
    }

    #[test]
    fn one_endless_call_is_the_callees_fault() {
        let meter = meter();
        let [caller, callee] = ["a", "b"].map(|pack| unit(&Account::new(pack.into(), None)));
        spend(&meter, &[&caller, &callee], 510);
        spend(&meter, &[&caller], 100);
        assert!(!caller.is_suspended() && callee.is_suspended());
    }
}
