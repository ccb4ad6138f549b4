//! Small worlds, drawn and then read back pixel by pixel.

mod figures;
mod menus;
mod outside;
mod terrain;

use tilewright_content::testing;
use tilewright_ui::scene::{Scene, Viewport};
use tilewright_world::{CellPos, EntityId, Services, World};

use crate::{Frame, Renderer, cells_needed, viewport};

type Rgb = [u8; 3];

const BLACK: Rgb = [0; 3];
const WHITE: Rgb = [255; 3];
const RED: Rgb = [255, 0, 0];
const GREEN: Rgb = [0, 255, 0];
const BLUE: Rgb = [0, 0, 255];

/// Seen from the side, with a black sky and no darkness.
const EVENLY_LIT: &str = r##"{ "sky": { "ambient": "#fff", "colors": ["#000"], "horizon": ["#000"] } }"##;
/// A white plain seen from above.
const PLAIN: &str =
    r#"{ "view": "top", "size": [64, 64], "generator": { "type": "flat", "block": "white", "height": 2 } }"#;

/// The bytes of an image whose rows are words: `r`, `g`, `b` and `w` are colours, `n` is navy, and `.` is clear.
fn png(rows: &str) -> Vec<u8> {
    let pixel = |letter| match letter {
        'r' => [255, 0, 0, 255],
        'g' => [0, 255, 0, 255],
        'b' => [0, 0, 255, 255],
        'n' => [0, 0, 102, 255],
        'w' => [255; 4],
        _ => [0; 4],
    };
    let rows: Vec<_> = rows.split_whitespace().collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, rows[0].len() as u32, rows.len() as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&Vec::from_iter(rows.concat().chars().flat_map(pixel))).unwrap();
    file
}

struct Studio {
    world: World,
    scene: Scene,
    renderer: Renderer,
    size: [u32; 2],
}

impl Studio {
    /// A game in the pack `t`, which has the block `white`. A PNG file is given as [`png`] takes it.
    fn new(game: &str, files: &[(&str, &str)]) -> Studio {
        let bytes = |path: &str, text: &str| if path.ends_with(".png") { png(text) } else { text.into() };
        Studio::of_bytes(game, files.iter().map(|&(path, text)| (path.to_owned(), bytes(path, text))).collect())
    }

    fn of_bytes(game: &str, mut files: Vec<(String, Vec<u8>)>) -> Studio {
        files.push(("game.json".into(), game.into()));
        files.push(("blocks/white.json".into(), r##"{ "color": "#fff" }"##.into()));
        files.iter_mut().for_each(|(path, _)| path.insert_str(0, "t/"));
        let content = testing::content_with(&Vec::from_iter(files.iter().map(|(path, bytes)| (path.as_str(), bytes))));
        let mut scene = Scene::default();
        scene.camera.look_at(32.0, 32.0).unwrap();
        let world = World::new(content, 0, Services::default()).unwrap();
        Studio { world, scene, renderer: Renderer::new(1), size: [400, 720] }
    }

    fn set(&mut self, [x, y]: [i32; 2], z: impl Into<Option<usize>>, block: &str) {
        let block = self.world.palette().id(&format!("t:{block}")).unwrap();
        self.world.set(CellPos::new(x, y), z.into(), block).unwrap();
    }

    fn spawn(&mut self, kind: &str, position: [f64; 2]) -> EntityId {
        self.world.spawn(&format!("t:{kind}"), position).unwrap()
    }

    fn shoot(&mut self) -> Shot {
        let [width, height] = self.size;
        self.world.preview(cells_needed(&viewport(&self.world, &self.scene, self.size, 1.0))).unwrap();
        let mut pixels = vec![7; (width * height * 4) as usize];
        let view = self.renderer.draw(&mut Frame { pixels: &mut pixels, width, height }, &self.world, &self.scene, 1.0);
        Shot { pixels, view }
    }
}

#[derive(PartialEq)]
struct Shot {
    pixels: Vec<u8>,
    view: Viewport,
}

impl Shot {
    fn frame(&mut self) -> Frame<'_> {
        Frame { pixels: &mut self.pixels, width: self.view.width, height: self.view.height }
    }

    fn pixel(&self, [x, y]: [i64; 2]) -> Rgb {
        *self.pixels[(y * i64::from(self.view.width) + x) as usize * 4..].first_chunk().unwrap()
    }

    /// The colour at a point of the world.
    fn at(&self, x: f64, y: f64) -> Rgb {
        self.pixel(self.view.to_pixel([x, y]))
    }

    /// Every pixel of one colour.
    fn find(&self, color: Rgb) -> impl Iterator<Item = [i64; 2]> {
        let width = i64::from(self.view.width);
        let pixels = (0..).zip(self.pixels.chunks(4));
        pixels.filter(move |(_, pixel)| pixel[..3] == color).map(move |(index, _)| [index % width, index / width])
    }
}
