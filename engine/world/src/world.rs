//! A running world: opening it, changing its content, its clock, and taking its snapshot.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};
use tilewright_content::Content;
use tilewright_content::defs::View;

use crate::activity::Activity;
use crate::entities::{Entities, Entity, Kinds};
use crate::error::{Result, finite};
use crate::footprints::Footprints;
use crate::matching::Matches;
use crate::paths::PathFinder;
use crate::terrain::{Chunks, Previews, Rules};
use crate::vision::Vision;
use crate::{
    CellRect, ChunkPos, ChunkStore, Event, Generator, Header, Hold, Palette, StoredChunk, StoredEntity,
    TICKS_PER_SECOND,
};

/// Builds the generator for some content, palette and seed: when a world opens, and again on each reload.
pub type MakeGenerator = Arc<dyn Fn(&Arc<Content>, &Palette, u64) -> Arc<dyn Generator> + Send + Sync>;

/// What a world needs from outside.
pub struct Services {
    pub generator: MakeGenerator,
    pub store: Box<dyn ChunkStore>,
    /// Whether worker threads help to generate chunks. The state is the same either way.
    pub threaded: bool,
}

impl Default for Services {
    /// The built-in generators, a store in memory, and no threads.
    fn default() -> Self {
        Services {
            generator: Arc::new(crate::generation::build),
            store: Box::<crate::MemoryStore>::default(),
            threaded: false,
        }
    }
}

/// The whole simulation.
///
/// A tick is [`World::begin_tick`], [`World::random_ticks`], [`World::flow`], [`World::follow_routes`],
/// [`World::move_bodies`], [`World::update_vision`] and [`World::find_contacts`], with scripts in between. Take the
/// events after each, and after every call that takes `&mut self`: even a read may load a chunk and its entities.
pub struct World {
    pub(crate) content: Arc<Content>,
    pub(crate) rules: Arc<Rules>,
    pub(crate) kinds: Kinds,

    pub(crate) seed: u64,
    pub(crate) tick: u64,
    pub(crate) hour_shift: f64,
    pub(crate) last_entity: u64,
    pub(crate) entity_count: u64,
    pub(crate) chunks: Chunks,
    pub(crate) entities: Entities,
    pub(crate) activity: Activity,
    pub(crate) footprints: Footprints,
    pub(crate) vision: Vision,
    pub(crate) events: Vec<Event>,
    pub(crate) paths: PathFinder,

    /// The chunks that exist but are only in the store.
    pub(crate) unloaded: FxHashSet<ChunkPos>,
    /// The chunks that exist, but were left empty because their generator failed.
    pub(crate) stand_ins: IndexSet<ChunkPos>,
    /// The mutex is never locked: it only lets drawing threads share `&World`.
    store: Mutex<Box<dyn ChunkStore>>,
    pub(crate) make_generator: MakeGenerator,
    pub(crate) previews: Previews,
    pub(crate) matches: Matches,
    pub(crate) light_changed: Vec<ChunkPos>,
    /// The tick of the last search for chunks to unload, and how many it left.
    pub(crate) last_sweep: (u64, usize),
    pub(crate) revision: u64,
    /// The last revision given to a chunk.
    pub(crate) stamps: u64,
    pub(crate) chunks_fetched: u64,
}

impl World {
    /// A new world.
    pub fn new(content: Arc<Content>, seed: u64, services: Services) -> Result<World> {
        World::open(content, Header { seed, ..Header::default() }, services)
    }

    /// Continues the world of a header, whose chunks are in the store.
    pub fn open(content: Arc<Content>, header: Header, mut services: Services) -> Result<World> {
        let rules = Arc::new(Rules::new(&content, &header.blocks)?);
        let generator = (services.generator)(&content, &rules.palette, header.seed);
        let holds = header.holds.into_iter().map(|hold| ((hold.pack, hold.name), hold.area)).collect();
        let mut world = World {
            kinds: Kinds::new(&content, None),
            footprints: Footprints::from_stored(header.footprints, rules.bounds),
            vision: Vision::from_stored(header.sights),
            matches: Matches::default(),
            content,
            rules,
            seed: header.seed,
            tick: header.tick,
            hour_shift: header.hour_shift,
            last_entity: header.last_entity,
            entity_count: header.entity_count,
            chunks: Chunks::default(),
            entities: Entities::default(),
            activity: Activity::new(holds, BTreeSet::from_iter(header.pinned), BTreeSet::from_iter(header.keepers)),
            events: Vec::new(),
            paths: PathFinder::default(),
            unloaded: services.store.positions()?.into_iter().collect(),
            stand_ins: IndexSet::from_iter(header.stand_ins),
            store: Mutex::new(services.store),
            make_generator: services.generator,
            previews: Previews::new(generator, services.threaded),
            light_changed: Vec::new(),
            last_sweep: (header.tick, 0),
            revision: 0,
            stamps: 0,
            chunks_fetched: 0,
        };
        world.generate_stand_ins();
        world.fetch_keepers()?;
        Ok(world)
    }

    /// Swaps the content between ticks. Placed blocks and living entities take their new definitions, and chunks
    /// that do not exist yet will come from the new generator. Block numbers stay valid.
    pub fn set_content(&mut self, content: Arc<Content>) -> Result<()> {
        let rules = Arc::new(Rules::new(&content, self.rules.palette.names())?);
        let old = std::mem::replace(&mut self.rules, rules);
        let generator = (self.make_generator)(&content, &self.rules.palette, self.seed);
        self.previews = Previews::new(generator, self.previews.threaded);
        self.kinds = Kinds::new(&content, Some(&self.kinds));
        self.matches = Matches::default();
        self.content = content;
        self.paths.forget();

        self.chunks.retain(|_, chunk| chunk.exists());
        self.stamps += 1;
        self.revision += 1;
        for (&position, chunk) in &mut self.chunks {
            chunk.derive_all(position, &self.rules);
            chunk.stamp_footprints(position, self.footprints.in_chunk(position));
            chunk.revision = self.stamps;
        }
        self.wake_new_movers(&old.palette);
        for entity in self.entities.iter_mut() {
            entity.adapt(&self.kinds, &self.rules.item_renames);
            self.activity.enlist(entity.id(), &self.kinds[entity.kind()]);
        }
        let loaded: Vec<_> = self.entities.iter().map(|entity| entity.id()).collect();
        loaded.into_iter().for_each(|id| self.update_footprint(id));
        self.generate_stand_ins();
        Ok(())
    }

    #[inline]
    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    #[inline]
    pub fn palette(&self) -> &Palette {
        &self.rules.palette
    }

    pub fn item_renames(&self) -> &crate::inventory::ItemRenames {
        &self.rules.item_renames
    }

    pub fn view(&self) -> View {
        self.rules.view
    }

    /// The cells inside the walls.
    pub fn bounds(&self) -> CellRect {
        self.rules.bounds
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many ticks have begun.
    #[inline]
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Changes whenever any block does (not just a variant), and when content reloads.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The time of day, from 0 to 24.
    pub fn hour(&self) -> f64 {
        wrap_hour(self.unshifted_hour() + self.hour_shift)
    }

    pub fn set_hour(&mut self, hour: f64) -> Result<()> {
        finite("the hour", [hour])?;
        self.hour_shift = wrap_hour(hour) - self.unshifted_hour();
        Ok(())
    }

    fn unshifted_hour(&self) -> f64 {
        self.content.game.sky.hour_after(self.tick as f64 / f64::from(TICKS_PER_SECOND))
    }

    #[inline]
    pub fn has_events(&self) -> bool {
        !self.events.is_empty()
    }

    /// What has happened since the last call, in order.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub(crate) fn store(&mut self) -> &mut dyn ChunkStore {
        &mut **self.store.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn header(&self) -> Header {
        let hold = |((pack, name), area): (&(Arc<str>, Arc<str>), &CellRect)| Hold {
            pack: pack.clone(),
            name: name.clone(),
            area: *area,
        };
        Header {
            seed: self.seed,
            tick: self.tick,
            last_entity: self.last_entity,
            entity_count: self.entity_count,
            hour_shift: self.hour_shift,
            blocks: self.rules.palette.names().to_vec(),
            holds: self.activity.holds.iter().map(hold).collect(),
            pinned: self.activity.pinned.iter().copied().collect(),
            keepers: self.activity.keepers.iter().copied().collect(),
            footprints: self.footprints.to_stored(),
            sights: self.vision.to_stored(),
            stand_ins: self.stand_ins.iter().copied().collect(),
        }
    }

    /// The header, and the chunks in memory that may differ from the store's. From now on the store must answer with
    /// these, since they may unload without being stashed.
    pub fn snapshot(&mut self) -> (Header, Vec<(ChunkPos, StoredChunk)>) {
        let mut entities = self.stored_entities();
        let mut chunks = Vec::new();
        for (&position, chunk) in self.chunks.iter_mut().filter(|(_, chunk)| chunk.exists()) {
            let entities = entities.remove(&position).unwrap_or_default();
            // Entities leave a chunk without touching it, so one that is stored with any stays unsaved.
            if std::mem::replace(&mut chunk.unsaved, !entities.is_empty()) || !entities.is_empty() {
                chunks.push((position, chunk.to_stored(entities)));
            }
        }
        chunks.sort_unstable_by_key(|(position, _)| *position);
        (self.header(), chunks)
    }

    /// The loaded entities by chunk, each chunk's sorted by id.
    pub(crate) fn stored_entities(&mut self) -> BTreeMap<ChunkPos, Vec<StoredEntity>> {
        self.entities.tidy();
        // Stored entities are large, so they are made once, in lists of the right size.
        let mut by_chunk: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for entity in self.entities.iter() {
            by_chunk.entry(entity.chunk()).or_default().push(entity);
        }
        let stored = |entities: Vec<&Entity>| entities.iter().map(|entity| entity.to_stored(&self.kinds)).collect();
        by_chunk.into_iter().map(|(position, entities)| (position, stored(entities))).collect()
    }
}

/// `rem_euclid` alone rounds a tiny negative hour up to 24.
fn wrap_hour(hour: f64) -> f64 {
    hour.rem_euclid(24.0) % 24.0
}
