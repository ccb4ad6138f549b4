//! One loaded entity.

use tilewright_content::Value;
use tilewright_content::defs::Color;

use super::{EntityKind, KindId, Kinds};
use crate::inventory::{Inventories, ItemRenames};
use crate::routes::Route;
use crate::{CellPos, ChunkPos, EntityId, Look, Motion, SharedLook, StoredEntity, Team};

/// What every tick touches is in line, and the rest is behind one pointer.
#[derive(Debug)]
pub struct Entity {
    id: EntityId,
    pub(crate) position: [f64; 2],
    pub(crate) previous: [f64; 2],
    pub(crate) velocity: [f64; 2],
    pub(crate) motion: Motion,
    kind: KindId,
    pub(crate) team: Team,
    pub(crate) on_ground: bool,
    pub(crate) in_liquid: bool,
    pub(crate) active: bool,
    /// Whether the spatial index's grid is wrong about it.
    pub(super) loose: bool,
    /// A removed entity keeps its slot until the next tidying.
    pub(super) alive: bool,
    pub(crate) route: Option<Box<Route>>,
    belongings: Box<Belongings>,
}

/// The parts of an entity that the simulation only carries.
#[derive(Debug, Default)]
pub struct Belongings {
    pub look: SharedLook,
    /// The state of its behaviours, as last written back. `None` until they have been initialised.
    pub state: Option<Value>,
    pub inventories: Inventories,
}

impl Entity {
    pub(super) fn new(id: EntityId, kind: KindId, position: [f64; 2]) -> Entity {
        Entity {
            id,
            position,
            previous: position,
            velocity: [0.0; 2],
            motion: Motion::default(),
            kind,
            team: Team::NONE,
            on_ground: false,
            in_liquid: false,
            active: false,
            loose: false,
            alive: true,
            route: None,
            belongings: Box::default(),
        }
    }

    pub(crate) fn from_stored(stored: StoredEntity, kinds: &mut Kinds, renames: &ItemRenames) -> Entity {
        let StoredEntity {
            id,
            kind,
            team,
            position,
            velocity,
            on_ground,
            in_liquid,
            motion,
            look,
            state,
            route,
            inventories,
        } = stored;
        let mut entity =
            Entity { team, velocity, motion, on_ground, in_liquid, ..Entity::new(id, kinds.intern(kind), position) };
        *entity.belongings = Belongings { look, state, inventories };
        entity.route = Route::from_value(&route).map(Box::new);
        entity.adapt(kinds, renames);
        entity
    }

    pub(crate) fn to_stored(&self, kinds: &Kinds) -> StoredEntity {
        StoredEntity {
            id: self.id,
            kind: kinds[self.kind].name.clone(),
            team: self.team,
            position: self.position,
            velocity: self.velocity,
            on_ground: self.on_ground,
            in_liquid: self.in_liquid,
            motion: self.motion,
            look: self.belongings.look.clone(),
            state: self.belongings.state.clone(),
            route: self.route.as_ref().map_or(Value::Nil, |route| route.to_value()),
            inventories: self.belongings.inventories.clone(),
        }
    }

    /// Applies the renames of its type and its items.
    pub(crate) fn adapt(&mut self, kinds: &Kinds, renames: &ItemRenames) {
        self.kind = kinds.current(self.kind);
        self.belongings.inventories.rename(renames);
    }

    #[inline]
    pub fn id(&self) -> EntityId {
        self.id
    }

    /// For [`World::kind`](crate::World::kind).
    #[inline]
    pub fn kind(&self) -> KindId {
        self.kind
    }

    #[inline]
    pub fn team(&self) -> Team {
        self.team
    }

    /// The centre of its box.
    #[inline]
    pub fn position(&self) -> [f64; 2] {
        self.position
    }

    /// Where it was before this tick's move, for drawing between ticks.
    #[inline]
    pub fn previous_position(&self) -> [f64; 2] {
        self.previous
    }

    /// In cells per second.
    #[inline]
    pub fn velocity(&self) -> [f64; 2] {
        self.velocity
    }

    /// Whether its last move ended on the ground.
    #[inline]
    pub fn on_ground(&self) -> bool {
        self.on_ground
    }

    /// Whether it was in a liquid at its last move.
    #[inline]
    pub fn in_liquid(&self) -> bool {
        self.in_liquid
    }

    /// Whether it is in an active chunk.
    #[inline]
    pub fn is_active(&self) -> bool {
        self.active
    }

    pub fn motion(&self) -> Motion {
        self.motion
    }

    #[inline]
    pub fn look(&self) -> &Look {
        &self.belongings.look
    }

    #[inline]
    pub fn belongings(&self) -> &Belongings {
        &self.belongings
    }

    pub(crate) fn belongings_mut(&mut self) -> &mut Belongings {
        &mut self.belongings
    }

    /// Whether it looks as every new entity of its type does.
    #[inline]
    pub fn has_usual_look(&self) -> bool {
        self.belongings.look.is_untouched()
    }

    /// The level and colour of the light that it carries, if any.
    #[inline]
    pub fn light(&self, kind: &EntityKind) -> Option<(u8, Color)> {
        let def = kind.def.as_ref()?;
        let (level, color) = self.look().light.unwrap_or((def.light.emits, def.light.color));
        (level > 0).then_some((level.min(15), color))
    }

    #[inline]
    pub fn cell(&self) -> CellPos {
        CellPos::containing(self.position[0], self.position[1])
    }

    #[inline]
    pub fn chunk(&self) -> ChunkPos {
        self.cell().chunk()
    }
}
