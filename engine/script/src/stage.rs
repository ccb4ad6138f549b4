//! All that scripts act on, and the one input that enters a tick.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use tilewright_content::Value;
use tilewright_ui::scene::Scene;
use tilewright_ui::{MenuEvent, Menus};
use tilewright_world::World;

use crate::timers::Timers;

/// What is saved of the packs beside the world: each one's storage, random stream and version, and the timers.
pub type Globals = BTreeMap<String, Value>;

/// A running game without its code. It passes from one [`Scripts`](crate::Scripts) to the next on a reload.
pub struct Stage {
    pub world: World,
    pub menus: Menus,
    pub scene: Scene,
    /// As of the last capture. It keeps the entries of packs that are not loaded.
    pub globals: Globals,
    pub input: InputState,
    /// What a test or the console has pressed or clicked for the next tick.
    pub next_input: TickInput,
    /// What the shell has asked for. Any other game has none.
    pub shell_requests: Vec<crate::ShellRequest>,
    pub(crate) timers: Timers,
    /// The state of menus' behaviours, which outlives a reload but is not saved.
    pub(crate) menu_states: BTreeMap<String, Value>,
}

impl Stage {
    pub fn new(world: World, menus: Menus, globals: Globals) -> Stage {
        let (scene, input, next_input, shell_requests, timers, menu_states) = Default::default();
        Stage { world, menus, scene, globals, input, next_input, shell_requests, timers, menu_states }
    }

    /// Takes all that is saved from another stage, and keeps the rest.
    pub fn with_state_of(self, loaded: Stage) -> Stage {
        Stage { world: loaded.world, globals: loaded.globals, timers: loaded.timers, ..self }
    }
}

/// All that enters one tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TickInput {
    /// The actions that were pressed (`true`) or released, in order.
    pub actions: Vec<(String, bool)>,
    /// Where the pointer is in the world, if it moved.
    pub pointer: Option<[f64; 2]>,
    pub menu_events: Vec<MenuEvent>,
}

impl TickInput {
    /// Adds what happened after this.
    pub fn extend(&mut self, later: &TickInput) {
        self.actions.extend_from_slice(&later.actions);
        self.pointer = later.pointer.or(self.pointer);
        self.menu_events.extend_from_slice(&later.menu_events);
    }
}

/// What the inputs so far add up to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct InputState {
    pub held: BTreeSet<String>,
    pub pointer: [f64; 2],
}
