//! pygame's lit frame, through the real world and renderer: the same tiles, sprites and camera.

use std::hint::black_box;
use std::time::Instant;

use cpu_time::ProcessTime;
use tilewright_content::testing;
use tilewright_render::{Frame, Renderer, cells_needed, viewport};
use tilewright_ui::scene::Scene;
use tilewright_world::{BODY_LAYER, BlockId, EntityId, Services, WALL_LAYER, World};

use super::Workload;
use crate::Result;
use crate::bench::{Bench, ensure};
use crate::measure::median;
use crate::report::Row;

pub const WORKLOADS: &[Workload] = &[Workload { name: "lit_frame", run: lit_frame }];

const SIZE: [u32; 2] = [1920, 1080];
const TILE: u32 = 16;
const SPRITE: u32 = 32;
const SPRITES: usize = 2000;
const WARM_UP: u32 = 20;
const FRAMES: u32 = 200;
/// How many kinds there are of opaque tiles, of glass and of sprites.
const OPAQUE: u32 = 32;
const GLASS: u32 = 8;
const DISCS: u32 = 16;

fn lit_frame(bench: &Bench) -> Result<Vec<Row>> {
    let (one, two) = (Gallery::new()?.run(1)?, Gallery::new()?.run(2)?);
    ensure(one.last_frame == two.last_frame, "one thread and two drew different pixels")?;
    let peer = |figure| bench.peers.figure("pygame_render.py", &["cached_lit"], &format!("/cached_lit/{figure}"));
    let row = |threads, time| Row::new(format!("lit 1080p frame, 2,000 sprites, {threads}"), time, "ms");
    Ok(vec![
        row("one thread", one.processor_time).beside("pygame-ce `cached_lit`", peer("frame_cpu_ms")?).at_least(3.0),
        row("two threads", two.wall_time).beside("pygame-ce `cached_lit`", peer("frame_wall_ms")?).at_least(5.0),
        row("one thread", one.processor_time).beside("one copy of its pixels", copy_time(&one.last_frame)),
    ])
}

/// The median time of copying a frame between the same two buffers, in milliseconds.
fn copy_time(frame: &[u8]) -> f64 {
    let mut copy = frame.to_vec();
    median((0..FRAMES).map(|_| {
        let began = ProcessTime::now();
        black_box(&mut copy).copy_from_slice(black_box(frame));
        began.elapsed().as_secs_f64() * 1e3
    }))
}

/// Medians, in milliseconds.
struct Run {
    processor_time: f64,
    wall_time: f64,
    last_frame: Vec<u8>,
}

struct Gallery {
    world: World,
    sprites: Vec<EntityId>,
    random: Random,
}

impl Gallery {
    fn new() -> Result<Gallery> {
        let mut random = Random(1);
        let files = files(&mut random)?;
        let content = testing::content_with(&Vec::from_iter(files.iter().map(|(path, bytes)| (path.as_str(), bytes))));
        let mut world = World::new(content, 0, Services::default())?;
        for cell in world.bounds().cells() {
            let back = Some(random.below(OPAQUE));
            let front = match random.below(10) {
                0..6 => Some(random.below(OPAQUE)),
                6 => Some(OPAQUE + random.below(GLASS)),
                _ => None,
            };
            for (z, kind) in [(WALL_LAYER, back), (BODY_LAYER, front)] {
                let block = kind.and_then(|kind| world.palette().id(&format!("gallery:tile{kind}")));
                world.set(cell, Some(z), block.unwrap_or(BlockId::AIR))?;
            }
        }
        let spawn = |_| world.spawn(&format!("gallery:disc{}", random.below(DISCS)), [1.0; 2]);
        let sprites = (0..SPRITES).map(spawn).collect::<std::result::Result<_, _>>()?;
        Ok(Gallery { world, sprites, random })
    }

    fn run(mut self, threads: usize) -> Result<Run> {
        let (mut renderer, mut scene) = (Renderer::new(threads), Scene::default());
        scene.camera.set_zoom(720.0 / f64::from(SIZE[1]))?;
        let ([width, height], mut times) = (SIZE, Vec::new());
        let mut pixels = vec![0; (width * height * 4) as usize];
        for frame in 0..WARM_UP + FRAMES {
            let [x, y] =
                [width / 2 + frame * 3, height / 2 + frame * 2].map(|pixels| f64::from(pixels) / f64::from(TILE));
            scene.camera.look_at(x, 256.0 - y)?;
            let view = viewport(&self.world, &scene, SIZE, 1.0);
            for &sprite in &self.sprites {
                let pixel = SIZE.map(|side| f64::from(SPRITE / 2 + self.random.below(side - SPRITE)));
                self.world.set_position(sprite, view.to_world(pixel))?;
            }
            let (processor, wall) = (ProcessTime::now(), Instant::now());
            self.world.preview(cells_needed(&view))?;
            let drawn = renderer.draw(&mut Frame { pixels: &mut pixels, width, height }, &self.world, &scene, 1.0);
            times.push([wall.elapsed(), processor.elapsed()].map(|time| time.as_secs_f64() * 1e3));
            ensure(drawn.cell_pixels == TILE, "the tiles are not the peer's size")?;
        }
        let lit = pixels.chunks(4).filter(|pixel| pixel[..3].iter().any(|&channel| channel > 24)).count();
        ensure(lit > pixels.len() / 4 * 9 / 10, "the frame is dark")?;
        let [wall_time, processor_time] =
            [0, 1].map(|clock| median(times[WARM_UP as usize..].iter().map(|time| time[clock])));
        Ok(Run { processor_time, wall_time, last_frame: pixels })
    }
}

/// The peer gives each cell a random light. Here each kind of tile shines in a random colour, and none stops light.
fn files(random: &mut Random) -> Result<Vec<(String, Vec<u8>)>> {
    let game = r##"{ "size": [256, 256], "sky": { "daylight": ["#303030"] } }"##;
    let mut files = vec![("gallery/game.json".to_owned(), game.into())];
    for kind in 0..OPAQUE + GLASS {
        let (emits, color) = (8 + random.below(8), random.below(1 << 24) | 0x606060);
        let light = serde_json::json!({ "emits": emits, "blocks": 0, "color": format!("#{color:06x}") });
        let block = serde_json::json!({ "sprite": format!("textures/tile{kind}.png"), "light": light });
        let alpha = if kind < OPAQUE { 255 } else { 128 };
        files.push((format!("gallery/blocks/tile{kind}.json"), block.to_string().into()));
        files.push((format!("gallery/textures/tile{kind}.png"), image(random, TILE, |_| alpha)?));
    }
    for kind in 0..DISCS {
        let soft_disc = |[x, y]: [f64; 2]| ((16.0 - (x - 15.5).hypot(y - 15.5)) * 64.0) as u8;
        let entity = serde_json::json!({ "sprite": format!("textures/disc{kind}.png") });
        files.push((format!("gallery/entities/disc{kind}.json"), entity.to_string().into()));
        files.push((format!("gallery/textures/disc{kind}.png"), image(random, SPRITE, soft_disc)?));
    }
    Ok(files)
}

/// A PNG file of noise in one colour.
fn image(random: &mut Random, side: u32, alpha: impl Fn([f64; 2]) -> u8) -> Result<Vec<u8>> {
    let base = [0; 3].map(|_| random.below(200));
    let pixels = (0..side * side).flat_map(|index| {
        let [red, green, blue] = base.map(|channel| (channel + random.below(56)) as u8);
        [red, green, blue, alpha([index % side, index / side].map(f64::from))]
    });
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, side, side);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(&Vec::from_iter(pixels))?;
    Ok(file)
}

/// A linear congruential generator.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (((self.0 >> 32) * u64::from(limit)) >> 32) as u32
    }
}
