//! The plain forms in which a world leaves memory, and the store that keeps its chunks meanwhile.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use tilewright_content::Value;
use tilewright_content::defs::Color;

use crate::inventory::Inventories;
use crate::{CellRect, Cells, ChunkPos, EntityId, Sight, Team};

/// All of a world's state that is in no chunk.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Header {
    pub seed: u64,
    /// How many ticks have begun.
    pub tick: u64,
    /// The highest entity id given out so far.
    pub last_entity: u64,
    /// How many entities there are, loaded or not.
    pub entity_count: u64,
    /// The hours by which scripts have moved the time of day.
    pub hour_shift: f64,
    /// The palette: block names by number.
    pub blocks: Vec<Arc<str>>,
    /// Sorted by pack and name.
    pub holds: Vec<Hold>,
    /// The chunks that a test or the console keeps active, sorted.
    pub pinned: Vec<ChunkPos>,
    /// The entities that keep the world around them active, sorted.
    pub keepers: Vec<EntityId>,
    /// The cells that each obstacle makes solid, sorted.
    pub footprints: Vec<(EntityId, CellRect)>,
    /// What each team sees and has explored, sorted.
    pub sights: Vec<(Team, ChunkPos, Sight)>,
    /// The chunks that were left empty because their generator failed, sorted.
    pub stand_ins: Vec<ChunkPos>,
}

/// An area that a pack keeps active.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hold {
    pub pack: Arc<str>,
    pub name: Arc<str>,
    pub area: CellRect,
}

impl Hold {
    /// What the console's holds have as their `pack`.
    pub const CONSOLE: &str = "console";
}

/// A chunk with all that is in it. Its block numbers are those of [`Header::blocks`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StoredChunk {
    pub cells: Arc<Cells>,
    /// Whether its blocks and inventories are still as they were generated.
    pub untouched: bool,
    /// The indices of the cells whose liquid or falling block may still move, sorted.
    pub awake: Vec<u16>,
    /// By cell index and z.
    pub data: BTreeMap<(u16, u8), CellData>,
    /// Those whose centre is in it, sorted by id.
    pub entities: Vec<StoredEntity>,
}

/// What a few blocks carry besides their variant.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellData {
    /// The state of its behaviours. `None` until they have been initialised.
    pub state: Option<Value>,
    /// Until then, what a generator or a structure wants them to start with, by behaviour id. Otherwise nil.
    pub preset: Value,
    pub inventories: Inventories,
}

impl CellData {
    pub fn is_empty(&self) -> bool {
        self.state.is_none() && self.preset.is_nil() && self.inventories.is_empty()
    }
}

/// An entity, whole.
#[derive(Clone, Debug, PartialEq)]
pub struct StoredEntity {
    pub id: EntityId,
    /// The whole id of its type.
    pub kind: Arc<str>,
    pub team: Team,
    pub position: [f64; 2],
    pub velocity: [f64; 2],
    pub on_ground: bool,
    pub in_liquid: bool,
    pub motion: Motion,
    pub look: SharedLook,
    /// The state of its behaviours. `None` until they have been initialised.
    pub state: Option<Value>,
    /// What the path follower keeps for it, or nil.
    pub route: Value,
    pub inventories: Inventories,
}

/// How scripts have told one body to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    /// From the side: what its gravity is multiplied by.
    pub gravity: f64,
    /// From the side: whether it falls through platforms.
    pub drop: bool,
    /// From the side: whether it holds on to climbable blocks, in which neither gravity nor platforms act on it.
    pub climb: bool,
    /// In a crowd: whether it stands its ground when at rest, instead of making way.
    pub anchored: bool,
}

impl Default for Motion {
    fn default() -> Self {
        Motion { gravity: 1.0, drop: false, climb: false, anchored: false }
    }
}

/// How one entity is drawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    /// Drawn in place of its type's sprite.
    pub sprite: Option<Arc<str>>,
    /// An item or a block whose picture is drawn in place of its type's sprite.
    pub item: Option<Arc<str>>,
    /// Shown in place of any animation.
    pub frame: Option<u32>,
    /// In radians, anticlockwise from the right, in place of the way that it walks.
    pub facing: Option<f64>,
    pub team_color: Option<Color>,
    /// A colour that it turns towards, by as much as that is opaque.
    pub flash: Option<Color>,
    pub scale: Option<f64>,
    /// Moves its picture, but not its shadow, right and up.
    pub offset: [f64; 2],
    /// In place of its sprite's.
    pub layer: Option<i8>,
    pub animation: Option<Arc<str>>,
    /// The tick at which the animation began.
    pub animation_start: u64,
    /// Mirrored left to right.
    pub flip: bool,
    pub tint: Option<Color>,
    /// In radians, anticlockwise.
    pub rotation: f64,
    pub hidden: bool,
    /// A level from 0 to 15 and a colour, in place of its type's light.
    pub light: Option<(u8, Color)>,
}

/// A [`Look`] that is cheap to copy into a snapshot, and takes no memory until it is changed.
#[derive(Clone, Debug, Default)]
pub struct SharedLook(Option<Arc<Look>>);

impl SharedLook {
    /// Whether it has never been changed.
    #[inline]
    pub fn is_untouched(&self) -> bool {
        self.0.is_none()
    }
}

impl Deref for SharedLook {
    type Target = Look;

    #[inline]
    fn deref(&self) -> &Look {
        static PLAIN: LazyLock<Look> = LazyLock::new(Look::default);
        self.0.as_deref().unwrap_or_else(|| &PLAIN)
    }
}

impl DerefMut for SharedLook {
    fn deref_mut(&mut self) -> &mut Look {
        Arc::make_mut(self.0.get_or_insert_default())
    }
}

impl From<Look> for SharedLook {
    fn from(look: Look) -> SharedLook {
        SharedLook(Some(Arc::new(look)))
    }
}

impl PartialEq for SharedLook {
    fn eq(&self, other: &SharedLook) -> bool {
        **self == **other
    }
}

/// Why a store could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct StoreError(pub String);

/// Keeps the chunks that exist but are not in memory. Every answer reflects the latest `stash` or snapshot.
pub trait ChunkStore: Send {
    /// `Ok(None)` has the chunk generated. An error never does.
    fn load(&mut self, position: ChunkPos) -> Result<Option<StoredChunk>, StoreError>;

    /// Takes a changed chunk that is leaving memory.
    fn stash(&mut self, position: ChunkPos, chunk: StoredChunk);

    /// Every chunk that it has. Asked once, when a world opens.
    fn positions(&mut self) -> Result<Vec<ChunkPos>, StoreError>;

    /// The chunk in which an entity was last stored. It may name one for an entity that has since been removed.
    fn locate(&mut self, entity: EntityId) -> Result<Option<ChunkPos>, StoreError>;
}

/// A store that keeps everything in memory. Its clones share their chunks.
#[derive(Clone, Debug, Default)]
pub struct MemoryStore(Arc<Mutex<Shelves>>);

#[derive(Debug, Default)]
struct Shelves {
    chunks: BTreeMap<ChunkPos, StoredChunk>,
    homes: BTreeMap<EntityId, ChunkPos>,
}

impl MemoryStore {
    fn shelves(&self) -> MutexGuard<'_, Shelves> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ChunkStore for MemoryStore {
    fn load(&mut self, position: ChunkPos) -> Result<Option<StoredChunk>, StoreError> {
        Ok(self.shelves().chunks.get(&position).cloned())
    }

    fn stash(&mut self, position: ChunkPos, chunk: StoredChunk) {
        let mut shelves = self.shelves();
        shelves.homes.extend(chunk.entities.iter().map(|entity| (entity.id, position)));
        shelves.chunks.insert(position, chunk);
    }

    fn positions(&mut self) -> Result<Vec<ChunkPos>, StoreError> {
        Ok(self.shelves().chunks.keys().copied().collect())
    }

    fn locate(&mut self, entity: EntityId) -> Result<Option<ChunkPos>, StoreError> {
        Ok(self.shelves().homes.get(&entity).copied())
    }
}
