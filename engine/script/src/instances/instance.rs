//! One block, entity or menu as its behaviours know it: a `self` for each, and the record in which their state is saved.
//!
//! A record maps a behaviour's id to its state, and `#id` to the engine's notes: whether it has had `init`, and which
//! of its declared keys it has set to nil. It keeps the entries of behaviours that the definition no longer has.

use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use mlua::Table;
use smallvec::SmallVec;
use tilewright_content::Value;
use tilewright_world::{CellPos, EntityId};

use super::{Loadout, Member};
use crate::behaviour::Behaviour;
use crate::host::Host;
use crate::plain::{Flaw, MAX_ENTRIES, field};
use crate::vm::{Located, Reader, write_self};

/// So many entries of each state do not count against `MAX_PACK_ENTRIES`, so a small state is always saved.
const FREE_ENTRIES: usize = 128;

/// An entity, or the block at a cell and z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Holder {
    Entity(EntityId),
    Cell(CellPos, u8),
}

#[derive(Clone, Debug)]
pub(crate) enum Owner {
    Holder(Holder),
    Menu(Arc<str>),
    Item(Arc<str>),
}

impl Owner {
    /// What a `self` has besides its settings and state.
    fn fields(&self) -> Vec<(&'static str, Value)> {
        match self {
            Owner::Holder(Holder::Entity(id)) => vec![("id", Value::Number(id.0 as f64))],
            Owner::Holder(Holder::Cell(cell, z)) => {
                [("x", cell.x), ("y", cell.y), ("z", (*z).into())].map(|(name, n)| (name, f64::from(n).into())).into()
            }
            Owner::Menu(id) => vec![("menu", (**id).into())],
            Owner::Item(id) => vec![("item", (**id).into())],
        }
    }
}

/// One behaviour of one instance. It passes to the new instance when a block is swapped for one that has it too.
// What every tick reads comes first, so that it shares a line of the cache.
#[repr(C)]
pub(crate) struct Part {
    pub behaviour: Rc<Behaviour>,
    pub started: Cell<bool>,
    /// False once its holder is gone or no longer has the behaviour.
    pub present: Cell<bool>,
    /// Made when a handler first needs it.
    this: OnceCell<Located>,
    member: RefCell<Rc<Member>>,
    /// Its state and notes as last loaded or saved.
    saved: RefCell<[Value; 2]>,
    /// What `started` was when `saved` was last read from `this`, if it has been.
    saved_as_started: Cell<Option<bool>>,
    /// How much of its pack's `MAX_PACK_ENTRIES` the last copy of its state took.
    share: Cell<usize>,
}

impl Drop for Part {
    fn drop(&mut self) {
        let room = &self.behaviour.vm.state_room;
        room.set(room.get() + self.share.get());
    }
}

impl Part {
    fn new(member: &Rc<Member>, record: &Value) -> Rc<Part> {
        let behaviour = member.behaviour.clone();
        let saved = [&behaviour.key, &behaviour.notes_key].map(|key| field(record, key).cloned().unwrap_or_default());
        Rc::new(Part {
            this: OnceCell::new(),
            started: Cell::new(saved[1].get("started").is_some()),
            present: Cell::new(true),
            member: RefCell::new(member.clone()),
            saved: RefCell::new(saved),
            saved_as_started: Cell::new(None),
            share: Cell::new(0),
            behaviour,
        })
    }

    #[inline]
    pub fn needs_init(&self) -> bool {
        self.behaviour.has_init && !self.started.get()
    }

    /// Whether `saved` is just what [`Part::save`] would give for a `self` that was made from it.
    fn is_saved_plainly(&self) -> bool {
        let [state, notes] = &*self.saved.borrow();
        (state.is_nil() || !state.entries().is_empty())
            && (notes.is_nil() || *notes == self.behaviour.started_notes)
            && self.has_declared_keys(state)
    }

    fn has_declared_keys(&self, state: &Value) -> bool {
        self.behaviour.decl.state.entries().iter().all(|(key, _)| field(state, key).is_some())
    }

    /// The saved state, with the declared keys that it has never had.
    fn loaded_state(&self) -> Value {
        let [state, notes] = &*self.saved.borrow();
        let declared = &self.behaviour.decl.state;
        let is_cleared = |key| notes.get("cleared").is_some_and(|cleared| field(cleared, key).is_some());
        match state {
            Value::Table(_) if self.has_declared_keys(state) => state.clone(),
            Value::Table(entries) => {
                let fresh = declared.entries().iter().filter(|(key, _)| !is_cleared(key));
                Value::table(fresh.chain(entries.iter()).cloned())
            }
            _ => declared.clone(),
        }
    }

    /// Copies its state within the room that its pack has left.
    #[inline]
    fn within_room<R>(&self, copy: impl FnOnce(&mut Reader) -> R) -> R {
        let vm = &self.behaviour.vm;
        let (mut reader, room) = (vm.reader.borrow_mut(), vm.state_room.get() + self.share.get());
        let allowance = MAX_ENTRIES.min(room + FREE_ENTRIES);
        reader.allowance = allowance;
        let result = copy(&mut reader);
        self.share.set((allowance - reader.allowance).saturating_sub(FREE_ENTRIES));
        vm.state_room.set(room - self.share.get());
        result
    }

    /// A copy of its state. What is not plain data is reported, and taken from the last copy that was saved.
    pub fn state(&self, host: &Host) -> Value {
        let Some(this) = self.this.get() else { return self.loaded_state() };
        let (vm, saved) = (&self.behaviour.vm, self.saved.borrow());
        let state = self.within_room(|reader| reader.read(&vm.lua, &**this, Some(&vm.state_key), &saved[0]));
        let is_crowded = vm.state_room.get() + self.share.get() < MAX_ENTRIES;
        let flaws = std::mem::take(&mut vm.reader.borrow_mut().flaws);
        for mut flaw in flaws {
            if is_crowded && matches!(flaw.flaw, Flaw::TooLarge) {
                flaw.flaw = Flaw::NoRoom;
            }
            let place = self.behaviour.line_with(flaw.path.first().and_then(Value::as_str).unwrap_or("state"));
            let flaw = format!("in `{}`, {}", self.behaviour.decl.id, flaw.describe("state"));
            host.problems.borrow_mut().unsavable(vm, flaw, Some(place));
        }
        state
    }

    /// Its two entries in a record. Either is nil when it would say nothing.
    fn save(&self, host: &Host) -> [(Value, Value); 2] {
        if self.this.get().is_some() {
            let (state, declared) = (self.state(host), self.behaviour.decl.state.entries());
            let cleared = declared.iter().filter(|(key, _)| field(&state, key).is_none());
            let cleared: Vec<_> = cleared.map(|(key, _)| (key.clone(), true.into())).collect();
            let notes = match (self.started.get(), cleared.is_empty()) {
                (false, true) => Value::Nil,
                (true, true) => self.behaviour.started_notes.clone(),
                (started, false) => {
                    let started = if started { true.into() } else { Value::Nil };
                    Value::record([("started", started), ("cleared", Value::table(cleared))])
                }
            };
            let says_nothing = declared.is_empty() && state.entries().is_empty();
            self.saved.replace([if says_nothing { Value::Nil } else { state }, notes]);
            self.saved_as_started.set(Some(self.started.get()));
        }
        let [state, notes] = self.saved.borrow().clone();
        [(self.behaviour.key.clone(), state), (self.behaviour.notes_key.clone(), notes)]
    }

    /// Its share of [`Instance::refresh`]. While its state keeps the same keys, its notes stay true.
    #[inline]
    fn refresh(&self, record: &mut [(Value, Value)]) -> Option<bool> {
        let Some(this) = self.this.get() else { return Some(false) };
        if self.saved_as_started.get() != Some(self.started.get()) {
            return None;
        }
        let (vm, mut saved, mut nothing) = (&self.behaviour.vm, self.saved.borrow_mut(), Value::Nil);
        let index = Value::position_of(record, self.behaviour.decl.id.as_bytes());
        let state = match index {
            Some(index) => &mut record[index].1,
            None if self.behaviour.decl.state.entries().is_empty() => &mut nothing,
            None => return None,
        };
        // Only a copy that nothing shares can be changed in place.
        saved[0] = Value::Nil;
        let changed = self.within_room(|reader| reader.refresh(&vm.lua, this, Some(&vm.state_key), state));
        saved[0] = state.clone();
        changed
    }
}

type Parts = SmallVec<[Rc<Part>; 2]>;

pub(crate) struct Instance {
    pub parts: Parts,
    pub loadout: Rc<Loadout>,
    /// Spreads the ticks of behaviours with an interval.
    pub phase: Cell<u64>,
    /// Whether the record that the world has for its holder is one that it gave, or that it was made from.
    pub is_written_back: Cell<bool>,
    owner: RefCell<Owner>,
    /// The entries of its record that belong to other behaviours.
    others: Vec<(Value, Value)>,
}

impl Instance {
    pub fn new(owner: Owner, loadout: &Rc<Loadout>, record: Value) -> Rc<Instance> {
        let parts = loadout.members.iter().map(|member| Part::new(member, &record)).collect();
        Instance::of_parts(owner, loadout, parts, &record)
    }

    /// For a holder that the world may have a record of.
    pub fn load(holder: Holder, loadout: &Rc<Loadout>, record: Option<Value>, preset: Value) -> Rc<Instance> {
        let is_recorded = record.is_some();
        let instance = Instance::new(Owner::Holder(holder), loadout, record.unwrap_or(preset));
        instance.is_written_back.set(is_recorded);
        instance
    }

    fn of_parts(owner: Owner, loadout: &Rc<Loadout>, parts: Parts, record: &Value) -> Rc<Instance> {
        let phase = Cell::new(phase_of(&owner));
        let is_own =
            |key: &Value| parts.iter().any(|part| [&part.behaviour.key, &part.behaviour.notes_key].contains(&key));
        let others = record.entries().iter().filter(|(key, _)| !is_own(key)).cloned().collect();
        Rc::new(Instance {
            parts,
            loadout: loadout.clone(),
            phase,
            is_written_back: Cell::new(false),
            owner: RefCell::new(owner),
            others,
        })
    }

    pub fn owner(&self) -> Owner {
        self.owner.borrow().clone()
    }

    /// The `self` of one of its parts.
    #[inline]
    pub fn this<'a>(&self, part: &'a Part) -> mlua::Result<&'a Table> {
        part.this.get().map_or_else(|| self.make_this(part), |this| Ok(this))
    }

    #[cold]
    fn make_this<'a>(&self, part: &'a Part) -> mlua::Result<&'a Table> {
        let mut fields = self.owner.borrow().fields();
        fields.push(("state", part.loaded_state()));
        let behaviour = &part.behaviour;
        let this = write_self(&behaviour.vm.lua, &behaviour.class, part.member.borrow().settings()?, &fields)?;
        part.saved_as_started.set(part.is_saved_plainly().then(|| !part.saved.borrow()[1].is_nil()));
        Ok(part.this.get_or_init(|| Located::new(this)))
    }

    /// Its record as it is now, or `None` if that is empty.
    pub fn save(&self, host: &Host) -> Option<Value> {
        let own = self.parts.iter().flat_map(|part| part.save(host));
        let record = Value::table(self.others.iter().cloned().chain(own));
        (!record.entries().is_empty()).then_some(record)
    }

    /// Brings the record that it last wrote back up to date in place, and says whether it changed. That is several times
    /// as fast as [`Instance::save`], which is needed if this gives up.
    #[inline]
    pub fn refresh(&self, record: Option<&mut Value>) -> Option<bool> {
        let entries = match record {
            _ if !self.is_written_back.get() => return None,
            Some(Value::Table(entries)) => Arc::get_mut(entries)?,
            _ => &mut [],
        };
        self.parts.iter().try_fold(false, |changed, part| Some(part.refresh(entries)? | changed))
    }

    /// Stops its messages, all but `remove`.
    pub fn end(&self) {
        self.parts.iter().for_each(|part| part.present.set(false));
    }

    pub fn move_to(&self, holder: Holder) {
        let owner = Owner::Holder(holder);
        for part in &self.parts {
            for (this, (name, value)) in part.this.get().into_iter().cycle().zip(owner.fields()) {
                // Only a `self` that its own behaviour has frozen refuses.
                _ = this.raw_set(name, value.as_f64());
            }
        }
        self.phase.set(phase_of(&owner));
        self.owner.replace(owner);
    }

    /// The same holder under another definition. The behaviours that both have keep their `self`.
    pub fn swapped(&self, host: &Host, loadout: &Rc<Loadout>) -> Rc<Instance> {
        let record = self.save(host).unwrap_or_default();
        self.end();
        let part_for = |member: &Rc<Member>| {
            let Some(part) = self.parts.iter().find(|part| Rc::ptr_eq(&part.behaviour, &member.behaviour)) else {
                return Part::new(member, &record);
            };
            part.present.set(true);
            part.member.replace(member.clone());
            if let Some(this) = part.this.get() {
                _ = member.settings().and_then(|settings| this.raw_set("settings", settings));
            }
            part.clone()
        };
        Instance::of_parts(self.owner(), loadout, loadout.members.iter().map(part_for).collect(), &record)
    }
}

/// Visits instances in order. It fetches a few dozen from memory together, instead of waiting for each in turn.
#[inline]
pub(crate) fn visit_all(instances: &[impl Deref<Target = Instance>], mut visit: impl FnMut(&Instance)) {
    for batch in instances.chunks(32) {
        let parts = batch.iter().flat_map(|instance| &instance.parts);
        std::hint::black_box(parts.fold(0, |bits, part| bits | part.this.get().map_or(0, Located::first_byte)));
        batch.iter().for_each(|instance| visit(instance));
    }
}

fn phase_of(owner: &Owner) -> u64 {
    match owner {
        Owner::Holder(Holder::Entity(id)) => id.0,
        Owner::Holder(Holder::Cell(cell, _)) => u64::from(cell.x.wrapping_add(cell.y.wrapping_mul(37)) as u32),
        Owner::Menu(_) | Owner::Item(_) => 0,
    }
}
