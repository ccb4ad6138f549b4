//! Small worlds for tests. Their blocks and entities are in the pack `p`.

use std::sync::{Arc, LazyLock};

use proptest::test_runner::{Config, RngSeed};
use tilewright_content::defs::{BehaviourRef, Behaviours};
use tilewright_content::{BehaviourDecl, Content, Def, Table, Value, testing};

use crate::{BlockId, CellPos, CellRect, ChunkStore, EntityId, Event, Goal, MemoryStore, Order, Services, World};

pub const SIDE: &str = r#"{"size": [96, 96], "generator": {"type": "flat", "block": "stone", "height": 8}}"#;
pub const ENDLESS_SIDE: &str = r#"{"generator": {"type": "flat", "block": "stone", "height": 8}}"#;
pub const TOP: &str =
    r#"{"view": "top", "size": [96, 96], "generator": {"type": "flat", "block": "stone", "height": 2}}"#;
pub const ENDLESS_TOP: &str = r#"{"view": "top", "generator": {"type": "flat", "block": "stone", "height": 2}}"#;

const FILES: &[(&str, &str)] = &[
    ("p/blocks/stone.json", "{}"),
    ("p/blocks/glass.json", r#"{"light": {"blocks": 2}}"#),
    ("p/blocks/ice.json", r#"{"friction": 0.1}"#),
    ("p/blocks/torch.json", r##"{"shape": "none", "light": {"emits": 14, "blocks": 0, "color": "#ff8000"}}"##),
    ("p/blocks/lamp.json", r##"{"light": {"emits": 15, "color": "#0040ff"}}"##),
    ("p/blocks/sand.json", r#"{"falls": true, "walk_cost": 3}"#),
    ("p/blocks/water.json", r#"{"shape": "liquid", "light": {"blocks": 1}}"#),
    ("p/blocks/lava.json", r#"{"shape": "liquid", "liquid": {"speed": 6}, "tags": ["p:listens"]}"#),
    ("p/blocks/platform.json", r#"{"shape": "platform", "light": {"blocks": 0}}"#),
    ("p/blocks/ladder.json", r#"{"shape": "none", "climbable": true}"#),
    ("p/blocks/tree.json", r#"{"cover": true, "tags": ["p:plant"]}"#),
    ("p/blocks/grass.json", r#"{"cover": true, "shape": "none", "fragile": true, "tags": ["p:plant"]}"#),
    ("p/entities/box.json", r#"{"body": {"size": [0.8, 0.8]}, "tags": ["p:listens"]}"#),
    ("p/entities/cube.json", r#"{"body": {"size": [1, 1], "friction": 20}}"#),
    ("p/entities/bullet.json", r#"{"body": {"size": [0.1, 0.1], "gravity": 0}}"#),
    ("p/entities/bat.json", r#"{"body": {"size": [0.7, 0.6], "gravity": 0}, "tags": ["p:listens"]}"#),
    ("p/entities/ball.json", r#"{"body": {"size": [2.5, 1.5], "bounce": 0.7, "buoyancy": 2}}"#),
    ("p/entities/person.json", r#"{"body": {"size": [0.7, 1.8]}, "tags": ["p:listens"]}"#),
    ("p/entities/hiker.json", r#"{"body": {"size": [0.7, 1.8], "step": 1}, "tags": ["p:listens"]}"#),
    ("p/entities/keeper.json", r#"{"keeps_active": 20}"#),
    ("p/entities/unit.json", r#"{"body": {"size": [0.7, 0.7], "crowd": true}, "sight": 5, "tags": ["p:listens"]}"#),
    ("p/entities/house.json", r#"{"body": {"size": [2, 2], "obstacle": true}, "tags": ["p:building"]}"#),
];

/// The usual blocks and entities in a game, with some files added or replaced. Whatever is tagged `p:listens` handles
/// the messages that the simulation sends only on request.
pub fn content(game: &str, changes: &[(&str, &str)]) -> Arc<Content> {
    let kept = FILES.iter().filter(|(path, _)| changes.iter().all(|(changed, _)| changed != path));
    let files: Vec<_> = kept.chain(changes).copied().chain([("p/game.json", game)]).collect();
    let mut content = Arc::into_inner(testing::content(&files)).unwrap();
    let listener = BehaviourDecl {
        id: "p:listener".into(),
        file: content.blocks.get("p:stone").unwrap().definition.origin.file.clone(),
        settings: Default::default(),
        state: Value::Nil,
        interval: None,
        order: 0.0,
        handlers: ["land", "collide", "splash", "contact", "mix", "neighbour", "arrived", "failed"]
            .map(String::from)
            .into(),
    };
    content.behaviours.insert(listener.id.clone(), listener);
    content.blocks = with_listeners(&content.blocks, |block| &mut block.behaviours);
    content.entities = with_listeners(&content.entities, |entity| &mut entity.behaviours);
    Arc::new(content)
}

fn with_listeners<T: Clone>(table: &Table<T>, behaviours: fn(&mut T) -> &mut Behaviours) -> Table<T> {
    let defs = table.iter().map(|def| {
        let mut fields = def.fields.clone();
        if def.definition.tags.contains("p:listens") {
            behaviours(&mut fields).0.insert(BehaviourRef("p:listener".into()), Default::default());
        }
        Arc::new(Def { definition: def.definition.clone(), fields })
    });
    defs.collect()
}

/// So many cases, the same in every run.
pub fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 200, ..Config::default() }
}

pub fn rect(x1: i32, y1: i32, x2: i32, y2: i32) -> CellRect {
    CellRect::spanning(CellPos::new(x1, y1), CellPos::new(x2, y2))
}

/// A world with its store, and the events so far.
pub struct Scenery {
    pub world: World,
    pub events: Vec<Event>,
    store: MemoryStore,
    threaded: bool,
}

impl Scenery {
    pub fn new(game: &str) -> Scenery {
        static USUAL: LazyLock<[(&str, Arc<Content>); 4]> =
            LazyLock::new(|| [SIDE, ENDLESS_SIDE, TOP, ENDLESS_TOP].map(|game| (game, content(game, &[]))));
        let usual = USUAL.iter().find(|(usual, _)| *usual == game);
        Scenery::of(usual.map_or_else(|| content(game, &[]), |(_, content)| content.clone()), false)
    }

    pub fn of(content: Arc<Content>, threaded: bool) -> Scenery {
        let store = MemoryStore::default();
        let services = Services { store: Box::new(store.clone()), threaded, ..Services::default() };
        Scenery { world: World::new(content, 7, services).unwrap(), events: Vec::new(), store, threaded }
    }

    /// Saves the world, and opens it again with this content.
    pub fn reopen_with(&mut self, content: Arc<Content>) {
        let (header, chunks) = self.world.snapshot();
        chunks.into_iter().for_each(|(position, chunk)| self.store.stash(position, chunk));
        let services = Services { store: Box::new(self.store.clone()), threaded: self.threaded, ..Services::default() };
        self.world = World::open(content, header, services).unwrap();
    }

    pub fn reopen(&mut self) {
        self.reopen_with(self.world.content().clone());
    }

    pub fn step(&mut self, ticks: u32) {
        let world = &mut self.world;
        for _ in 0..ticks {
            world.begin_tick().unwrap();
            world.random_ticks();
            world.flow();
            world.follow_routes().unwrap();
            world.move_bodies();
            world.update_vision();
            world.find_contacts();
            let idle = world.chunks_to_unload();
            world.unload(&idle);
            self.events.extend(world.take_events());
        }
    }

    pub fn unload_all(&mut self) {
        self.world.unload(&self.world.loaded_chunks());
    }

    pub fn block(&self, name: &str) -> BlockId {
        self.world.palette().id(&format!("p:{name}")).or(self.world.palette().id(name)).unwrap()
    }

    pub fn name_at(&mut self, x: i32, y: i32) -> String {
        let block = self.world.get(CellPos::new(x, y), None).unwrap();
        self.world.palette().name(block).to_string()
    }

    pub fn fill(&mut self, area: CellRect, name: &str) {
        self.world.fill(area, None, self.block(name)).unwrap();
    }

    pub fn set(&mut self, x: i32, y: i32, name: &str) {
        self.world.set(CellPos::new(x, y), None, self.block(name)).unwrap();
    }

    /// Draws rows as seen on screen, with the first character of the last at a cell.
    pub fn draw(&mut self, left: i32, bottom: i32, rows: &[&str]) {
        let key = [('#', "stone"), ('-', "platform"), ('H', "ladder"), ('~', "water"), ('T', "tree"), ('s', "sand")];
        for (y, row) in (bottom..).zip(rows.iter().rev()) {
            for (x, character) in (left..).zip(row.chars()) {
                key.iter().filter(|(drawn, _)| *drawn == character).for_each(|(_, name)| self.set(x, y, name));
            }
        }
    }

    pub fn spawn(&mut self, name: &str, x: f64, y: f64) -> EntityId {
        self.world.spawn(&format!("p:{name}"), [x, y]).unwrap()
    }

    pub fn position(&mut self, id: EntityId) -> [f64; 2] {
        self.world.entity(id).unwrap().position()
    }

    pub fn send(&mut self, id: EntityId, goal: Goal, adjust: impl FnOnce(&mut Order)) {
        let mut order = self.world.plain_order(id, goal).unwrap();
        adjust(&mut order);
        self.world.give_order(id, order).unwrap();
    }

    /// Steps until no entity has an order, and gives the seconds that it took.
    #[track_caller]
    pub fn finish_orders(&mut self, most_seconds: u32) -> f64 {
        for tick in 0..most_seconds * 60 {
            if self.world.loaded_entities().all(|entity| entity.order().is_none()) {
                return f64::from(tick) / 60.0;
            }
            self.step(1);
        }
        panic!("still going: {:?}", self.world.loaded_entities().find(|entity| entity.order().is_some()));
    }

    /// The `arrived` and `failed` messages since the last call.
    pub fn outcomes(&mut self) -> Vec<Event> {
        self.events.drain(..).filter(|event| matches!(event, Event::Arrived(_) | Event::Failed(..))).collect()
    }
}

#[track_caller]
pub fn assert_near(actual: [f64; 2], expected: [f64; 2], tolerance: f64) {
    assert!(crate::routes::distance(actual, expected) <= tolerance, "{actual:?} is not at {expected:?}");
}
