//! Names the places in which two states of a world differ.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

use tilewright_content::{Code, Diagnostic, Value};
use tilewright_script::{Globals, describe_difference};
use tilewright_world::inventory::Inventories;
use tilewright_world::{CHUNK_AREA, ChunkPos, ChunkStore, EntityId, Header, StoredChunk, StoredEntity, WorldError};

use crate::{Game, StartError};

const SHOWN: usize = 5;

/// All that a save holds.
pub struct State {
    header: Header,
    globals: Globals,
    chunks: BTreeMap<ChunkPos, StoredChunk>,
    entities: BTreeMap<EntityId, StoredEntity>,
}

impl State {
    pub fn of(game: &mut Game) -> Result<State, StartError> {
        game.save()?;
        let (mut store, mut chunks, mut entities) = (game.file.store(), BTreeMap::new(), BTreeMap::new());
        for position in store.positions().map_err(WorldError::from)? {
            let mut chunk = store.load(position).map_err(WorldError::from)?.unwrap_or_default();
            entities.extend(chunk.entities.drain(..).map(|entity| (entity.id, entity)));
            chunks.insert(position, chunk);
        }
        let stage = game.stage();
        Ok(State { header: stage.world.header(), globals: stage.globals.clone(), chunks, entities })
    }
}

pub fn describe(steady: &State, interrupted: &State, every: u32) -> Diagnostic {
    let mut found = Differences(Vec::new());
    found.in_states(steady, interrupted);
    let (mut places, tick) = (found.0.into_iter(), interrupted.header.tick);
    let first = places.next().unwrap_or_else(|| "its hash".into());
    let message = format!("saved and loaded every {every} ticks, the world differs by tick {tick}: {first}");
    let help = "only `state`, `storage` and timers are saved: look for a local that remembers something, for `pairs` \
                where order matters (use `sorted_pairs`), and for a `world_loaded` handler that changes the world";
    let problem = Diagnostic::error(Code::ReloadDiffers, message).with_help(help);
    places.fold(problem, |problem, place| problem.with_note(format!("also, {place}")))
}

/// The first few differences. In each pair, the first is from the game that never stopped.
struct Differences(Vec<String>);

/// Each key of either map, with what both have for it.
fn paired<'a, K: Ord, V>(
    a: &'a BTreeMap<K, V>,
    b: &'a BTreeMap<K, V>,
) -> impl Iterator<Item = (&'a K, Option<&'a V>, Option<&'a V>)> {
    a.keys().chain(b.keys()).collect::<BTreeSet<_>>().into_iter().map(|key| (key, a.get(key), b.get(key)))
}

impl Differences {
    fn add(&mut self, place: &str, steady: &str, interrupted: &str) {
        if self.0.len() < SHOWN {
            self.0.push(format!("{place} is {interrupted}, but {steady} without stopping"));
        }
    }

    fn compare<T: Debug + PartialEq>(&mut self, place: impl FnOnce() -> String, a: T, b: T) {
        if a != b {
            self.add(&place(), &format!("{a:?}"), &format!("{b:?}"));
        }
    }

    fn presence<T>(&mut self, place: &str, a: Option<T>, b: Option<T>) -> Option<(T, T)> {
        let word = |there| if there { "there" } else { "absent" };
        if a.is_some() != b.is_some() {
            self.add(place, word(a.is_some()), word(b.is_some()));
        }
        a.zip(b)
    }

    fn values(&mut self, root: &str, owner: &str, a: Option<&Value>, b: Option<&Value>) {
        if let Some([path, a, b]) = describe_difference(root, a.unwrap_or(&Value::Nil), b.unwrap_or(&Value::Nil)) {
            self.add(&format!("`{path}` of {owner}"), &a, &b);
        }
    }

    /// What scripts keep comes first, since a cause is likelier to be there than in what it led to.
    fn in_states(&mut self, a: &State, b: &State) {
        let (storage, others): (Vec<_>, _) =
            paired(&a.globals, &b.globals).partition(|(key, ..)| key.starts_with("storage/"));
        storage.into_iter().for_each(|(key, a, b)| self.global(key, a, b));
        for (id, ours, theirs) in paired(&a.entities, &b.entities) {
            let owner = format!("entity {} (`{}`)", id.0, ours.or(theirs).map_or("", |entity| &entity.kind));
            if let Some((ours, theirs)) = self.presence(&owner, ours, theirs) {
                self.entity(&owner, ours, theirs);
            }
        }
        for (&position, ours, theirs) in paired(&a.chunks, &b.chunks) {
            let place = format!("the chunk at {},{}", position.origin().x, position.origin().y);
            if let Some((ours, theirs)) = self.presence(&place, ours, theirs) {
                self.chunk(position, (&a.header, ours), (&b.header, theirs));
            }
        }
        others.into_iter().for_each(|(key, a, b)| self.global(key, a, b));
        self.compare(|| "the tick".into(), a.header.tick, b.header.tick);
        self.compare(|| "the last entity's id".into(), a.header.last_entity, b.header.last_entity);
        self.compare(|| "the shift of the hour".into(), a.header.hour_shift, b.header.hour_shift);
        self.compare(|| "the list of active areas".into(), &a.header.holds, &b.header.holds);
    }

    fn global(&mut self, key: &str, a: Option<&Value>, b: Option<&Value>) {
        match key.split_once('/') {
            Some((what, pack)) => self.values(what, &format!("the pack `{pack}`"), a, b),
            None => self.values(key, "the world", a, b),
        }
    }

    fn entity(&mut self, owner: &str, a: &StoredEntity, b: &StoredEntity) {
        self.behaviours(owner, &a.state, &b.state);
        self.inventories(owner, &a.inventories, &b.inventories);
        self.values("route", owner, Some(&a.route), Some(&b.route));
        self.compare(|| format!("the type of {owner}"), &a.kind, &b.kind);
        self.compare(|| format!("the position of {owner}"), a.position, b.position);
        self.compare(|| format!("the velocity of {owner}"), a.velocity, b.velocity);
        self.compare(|| format!("the motion of {owner}"), a.motion, b.motion);
        self.compare(|| format!("the look of {owner}"), &*a.look, &*b.look);
    }

    fn behaviours(&mut self, owner: &str, a: &Option<Value>, b: &Option<Value>) {
        let by_id =
            |record: &Option<Value>| record.iter().flat_map(Value::entries).cloned().collect::<BTreeMap<_, _>>();
        for (id, a, b) in paired(&by_id(a), &by_id(b)) {
            self.values("state", &format!("`{id}` on {owner}"), a, b);
        }
    }

    fn inventories(&mut self, owner: &str, a: &Inventories, b: &Inventories) {
        for (name, slot, _) in a.iter().chain(b.iter().filter(|(name, slot, _)| a.get(name, *slot).is_none())) {
            let [a, b] = [a, b].map(|held| held.get(name, slot));
            let place = format!("slot {} of `{name}` on {owner}", slot + 1);
            if let Some((a, b)) = self.presence(&format!("the stack in {place}"), a, b) {
                self.compare(|| format!("the stack in {place}"), (&a.item, a.count), (&b.item, b.count));
                self.values("data", &place, Some(&a.data), Some(&b.data));
            }
        }
    }

    fn chunk(&mut self, position: ChunkPos, a: (&Header, &StoredChunk), b: (&Header, &StoredChunk)) {
        let block_at = |index: usize, z: usize| {
            let cell = position.cell(index);
            format!("the block at {},{} (z = {z})", cell.x, cell.y)
        };
        for (&(index, z), ours, theirs) in paired(&a.1.data, &b.1.data) {
            let owner = block_at(index.into(), z.into());
            let [ours, theirs] = [ours, theirs].map(|data| data.cloned().unwrap_or_default());
            self.behaviours(&owner, &ours.state, &theirs.state);
            self.inventories(&owner, &ours.inventories, &theirs.inventories);
        }
        for z in 0..a.1.cells.layers.len().max(b.1.cells.layers.len()) {
            for index in 0..CHUNK_AREA {
                let names = [a, b].map(|(header, chunk)| &header.blocks[usize::from(chunk.cells.block(index, z).0)]);
                let variants = [a, b].map(|(_, chunk)| chunk.cells.variant(index, z));
                self.compare(|| block_at(index, z), names[0], names[1]);
                self.compare(|| format!("the variant of {}", block_at(index, z)), variants[0], variants[1]);
            }
        }
    }
}
