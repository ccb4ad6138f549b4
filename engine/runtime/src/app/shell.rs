//! The shell pack, running as a game of its own in an empty world.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use tilewright_content::{Image, Json, Library, Loader};
use tilewright_render::{Frame, Renderer};
use tilewright_script::{LuaCode, TickInput};
use tilewright_ui::Viewport;

use super::clock::Clock;
use crate::{Game, Start, StartError};

pub struct Shell {
    pub game: Game,
    pub id: String,
    clock: Clock,
    /// The revision of its menus when that was last asked about.
    revision: u64,
}

impl Shell {
    pub fn start(id: &str, library: Library) -> Result<Shell, StartError> {
        let mut code = LuaCode::for_shell();
        let loaded = Loader::of_ids(library, [id]).load(&mut code);
        let content = loaded.content.ok_or(StartError::Packs(loaded.problems))?;
        let game = Game::start(&content, &code, Start { echo: true, ..Start::default() })?;
        Ok(Shell { game, id: id.into(), clock: Clock::default(), revision: 0 })
    }

    pub fn tell(&mut self, name: &str, event: &Json) {
        self.game.emit(&format!("{}:{name}", self.id), event.into());
    }

    /// Lets its timers run.
    pub fn advance(&mut self, elapsed: Duration) {
        (0..self.clock.advance(elapsed)).for_each(|_| self.game.tick(&TickInput::default()));
    }

    /// Whether its menus have changed since the last call.
    pub fn take_changed(&mut self) -> bool {
        let revision = self.game.stage().menus.revision();
        std::mem::replace(&mut self.revision, revision) != revision
    }

    /// Lets its menus show pictures that are no part of it, such as thumbnails, as sprites of these ids.
    pub fn set_pictures(&mut self, pictures: BTreeMap<String, Arc<Image>>) {
        self.game.stage().menus.set_content(Arc::new(self.game.content().with_images(pictures)));
    }

    pub fn draw(&self, renderer: &mut Renderer, frame: &mut Frame, viewport: Viewport) {
        let menus = &mut self.game.stage().menus;
        renderer.draw_menus(frame, &menus.draw(viewport), menus.content(), 0.0);
    }
}
