//! A game in this process, ticked and drawn as a window would, on every thread.

use std::collections::HashSet;
use std::time::Instant;

use tilewright_content::{Library, Loader, Value};
use tilewright_render::{Frame, Renderer};
use tilewright_runtime::{Game, LivePacks, LuaCode, Reading, Start, TickInput};
use tilewright_ui::scene::Viewport;

use crate::Result;
use crate::bench::{ensure, pack};

pub const FULL_HD: [u32; 2] = [1920, 1080];
/// A frame at 60 Hz, in milliseconds.
pub const FRAME: f64 = 1e3 / 60.0;

pub struct Session {
    pub game: Game,
    /// Where the last frame lay.
    pub shown: Option<Viewport>,
    pub pixels: Vec<u8>,
    size: [u32; 2],
    renderer: Renderer,
}

impl Session {
    /// A new world, with a bundled pack or one of the benchmarks'.
    pub fn start(id: &str, size: [u32; 2]) -> Result<Session> {
        let library = Library::default().with_folder(pack("")).with_files(tilewright_mods::files());
        let packs = LivePacks::load(Loader::of_ids(library, [id]), LuaCode::default());
        let content = packs.content.as_ref().ok_or_else(|| format!("`{id}` does not load"))?;
        Ok(Session {
            game: Game::start(content, &packs.code, Start { seed: 1, echo: true, ..Start::default() })?,
            shown: None,
            pixels: vec![0; (size[0] * size[1] * 4) as usize],
            size,
            renderer: Renderer::new(std::thread::available_parallelism().map_or(1, usize::from)),
        })
    }

    pub fn eval(&mut self, lua: &str) -> Result<Value> {
        Ok(self.game.eval(lua, Reading::Chunk).map_err(|problem| problem.to_string())?)
    }

    pub fn number(&mut self, lua: &str) -> Result<f64> {
        Ok(self.eval(lua)?.as_f64().ok_or("a line of Lua gave no number")?)
    }

    /// The time on the wall, in milliseconds, of an action and then a tick and a drawing.
    pub fn frame<T>(&mut self, action: impl FnOnce(&mut Session) -> Result<T>) -> Result<f64> {
        let ([width, height], began) = (self.size, Instant::now());
        action(self)?;
        self.game.tick(&TickInput::default());
        let interface = tilewright_ui::Viewport { width, height, ..Default::default() };
        let mut frame = Frame { pixels: &mut self.pixels, width, height };
        self.shown = Some(self.game.draw(&mut self.renderer, &mut frame, interface, 1.0));
        let time = began.elapsed().as_secs_f64() * 1e3;
        ensure(self.game.failures().is_empty(), "a script failed").map(|()| time)
    }

    /// The time of each of several frames. `before_each` is not counted.
    pub fn play(&mut self, frames: usize, before_each: &str) -> Result<Vec<f64>> {
        (0..frames).map(|_| self.eval(before_each).and_then(|_| self.frame(|_| Ok(())))).collect()
    }

    /// How many colours the last frame has.
    pub fn colours(&self) -> usize {
        self.pixels.chunks(4).collect::<HashSet<_>>().len()
    }

    /// The mean of the last frame's red, green and blue.
    pub fn brightness(&self) -> f64 {
        let sum: f64 = self.pixels.chunks(4).flat_map(|pixel| &pixel[..3]).copied().map(f64::from).sum();
        sum / (self.pixels.len() / 4 * 3) as f64
    }
}
