//! Terrain generators written in Lua.
//!
//! Each chunk is made in a new VM, so nothing that a script keeps can make it depend on the order of chunks.

use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use tilewright_content::defs::{GeneratorDef, ScriptGeneratorDef};
use tilewright_content::{Code, Content, Diagnostic, Json, SourceFile, Span, Value};
use tilewright_world::generation::{self, Canvas, PlanCache, Seed};
use tilewright_world::structure::Stamp;
use tilewright_world::{CellPos, CellRect, ChunkPos, Generated, Generator, MakeGenerator, Palette};

use crate::api::Role;
use crate::budget::Unit;
use crate::host::{Host, Purpose, Shared};
use crate::vm::{Fault, Vm};

/// The faults of generators, which run on any thread, until the game takes them.
pub(crate) type Faults = Arc<Mutex<Vec<Diagnostic>>>;
const MAX_WAITING_FAULTS: usize = 64;

/// What every chunk is made from.
pub(crate) struct Sources {
    content: Arc<Content>,
    pub palette: Palette,
    pub seed: Seed,
    stamps: Mutex<FxHashMap<Arc<str>, Arc<Stamp>>>,
}

impl Sources {
    pub fn stamp(&self, structure: &Arc<str>) -> Option<Arc<Stamp>> {
        let def = self.content.structures.get(structure)?;
        let mut stamps = self.stamps.lock().unwrap_or_else(PoisonError::into_inner);
        let stamp = stamps.entry(structure.clone());
        Some(stamp.or_insert_with(|| Arc::new(Stamp::new(def, &self.content, &self.palette))).clone())
    }
}

/// The chunk that a script is making.
pub(crate) struct Sketch {
    pub sources: Arc<Sources>,
    pub canvas: Canvas,
    /// Of each cell, or empty.
    pub biomes: Vec<Option<Arc<str>>>,
}

struct LuaGenerator {
    sources: Arc<Sources>,
    def: ScriptGeneratorDef,
    faults: Faults,
    /// Set when it overruns, since every further chunk could take as long.
    is_suspended: AtomicBool,
    biomes: PlanCache<ChunkPos, Vec<Option<Arc<str>>>>,
}

/// Builds whichever generator a game asks for.
pub(crate) fn maker(faults: &Faults) -> MakeGenerator {
    let faults = faults.clone();
    Arc::new(move |content, palette, seed| match LuaGenerator::new(content, palette, seed, &faults) {
        Some(generator) => Arc::new(generator),
        None => generation::build(content, palette, seed),
    })
}

/// What goes wrong when the game's generator, if it is written in Lua, makes its first chunk.
pub(crate) fn try_out(content: &Arc<Content>) -> Option<Diagnostic> {
    let is_scripted = matches!(content.game.generator, GeneratorDef::Script(_));
    let palette = is_scripted.then(|| Palette::new(content))?.ok()?;
    let generator = LuaGenerator::new(content, &palette, 0, &Faults::default())?;
    generator.run(generator.file()?, ChunkPos::default()).err().map(|problem| *problem)
}

impl LuaGenerator {
    fn new(content: &Arc<Content>, palette: &Palette, seed: u64, faults: &Faults) -> Option<LuaGenerator> {
        let GeneratorDef::Script(def) = &content.game.generator else { return None };
        let (content, palette) = (content.clone(), palette.clone());
        let sources = Arc::new(Sources { content, palette, seed: Seed(seed), stamps: Mutex::default() });
        let (is_suspended, biomes) = Default::default();
        Some(LuaGenerator { sources, def: def.clone(), faults: faults.clone(), is_suspended, biomes })
    }

    /// A load that lacks it has an error.
    fn file(&self) -> Option<&Arc<SourceFile>> {
        let content = &self.sources.content;
        let game = content.game_pack.as_deref().unwrap_or_default();
        let (pack, name) = self.def.script.split_once(':').unwrap_or((game, &self.def.script));
        let key = format!("scripts/{}", name.trim_start_matches("./").replace('.', "/").to_lowercase());
        content.pack(pack)?.lua.get(&key)
    }

    fn run(&self, file: &Arc<SourceFile>, chunk: ChunkPos) -> Result<Sketch, Box<Diagnostic>> {
        thread_local! {
            /// Keeps the compiled files.
            static SHARED: Rc<Shared> = Rc::default();
        }
        let content = &self.sources.content;
        let origin = Span::of_line(file, 1);
        let fail = |message: String| Box::new(Diagnostic::error(Code::LuaLoad, message).at(origin.clone()));
        let host = SHARED.with(|shared| Host::new(shared, &content.packs, Some(content), Purpose::Inspect));
        host.meter().overran.take();
        let vm = Vm::new(&host, content.pack(&file.pack).cloned(), Role::Generator);
        let vm = vm.map_err(|error| fail(error.to_string()))?;
        // What the top level draws is the same for every chunk.
        vm.random.seed(self.sources.seed.0, "generator");
        let mlua::Value::Function(generate) = vm.module(&host, file)? else {
            return Err(fail("a generator's file must return a function, which makes one chunk".into()));
        };
        vm.random.seed(self.sources.seed.at(chunk.x, chunk.y).bits(), "generator");

        let CellRect { min, max } = chunk.rect();
        let corners = [("x1", min.x), ("y1", min.y), ("x2", max.x), ("y2", max.y)];
        let corners = corners.into_iter().map(|(name, at)| (name, Value::Number(at.into())));
        let argument =
            Value::record(corners.chain([("settings", Value::from(&Json::Object(self.def.settings.clone())))]));
        let canvas = Canvas::new(chunk, content.game.view);
        host.sketch.replace(Some(Sketch { sources: self.sources.clone(), canvas, biomes: Vec::new() }));
        let title = format!("the generator `{}`", file.name);
        let unit = Unit::new(&vm.account, title, file.name.clone(), Some(origin.clone()));
        let ran = host.run(&unit, &vm, || vm.call::<()>(&generate, vm.to_lua(&argument)?));
        match (ran, unit.overrun.get()) {
            (Ok(()), None) => host.sketch.take().ok_or_else(|| fail("the chunk was lost".into())),
            (Err(fault), None) => Err(fault.into_diagnostic(Code::ScriptFault, Some(&origin)).into()),
            (ran, Some(overrun)) => {
                let fault = Fault { message: format!("{} {overrun}", unit.title), ..*ran.err().unwrap_or_default() };
                Err(fault.into_diagnostic(Code::OverBudget, Some(&origin)).into())
            }
        }
    }

    /// `None` if the script fails.
    fn sketch(&self, chunk: ChunkPos) -> Option<Sketch> {
        let ran = self.run(self.file().filter(|_| !self.has_given_up())?, chunk);
        let report = |problem: Box<Diagnostic>| {
            self.is_suspended.fetch_or(problem.code == Code::OverBudget, Ordering::Relaxed);
            let mut faults = self.faults.lock().unwrap_or_else(PoisonError::into_inner);
            faults.truncate(MAX_WAITING_FAULTS - 1);
            faults.push(problem.with_note("a chunk whose generator fails is empty until the generator is mended"));
        };
        ran.map_err(report).ok()
    }
}

impl Generator for LuaGenerator {
    fn generate(&self, chunk: ChunkPos) -> Generated {
        let Some(Sketch { canvas, biomes, .. }) = self.sketch(chunk) else {
            return Generated { is_stand_in: true, ..Canvas::new(chunk, self.sources.content.game.view).finish() };
        };
        self.biomes.get(chunk, || biomes);
        canvas.finish()
    }

    fn biome(&self, x: i32, y: i32) -> Option<Arc<str>> {
        let cell = CellPos::new(x, y);
        let plan = || self.sketch(cell.chunk()).map(|sketch| sketch.biomes).unwrap_or_default();
        self.biomes.get(cell.chunk(), plan).get(cell.index())?.clone()
    }

    fn has_given_up(&self) -> bool {
        self.is_suspended.load(Ordering::Relaxed)
    }
}
