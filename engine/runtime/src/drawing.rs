//! A game, as pixels.

use tilewright_render::{Frame, Renderer};
use tilewright_ui::scene;

use crate::Game;

impl Game {
    /// Draws the world, `alpha` of the way from the tick before to the last, and then the game's menus.
    pub fn draw(
        &self,
        renderer: &mut Renderer,
        frame: &mut Frame,
        interface: tilewright_ui::Viewport,
        alpha: f64,
    ) -> scene::Viewport {
        let stage = &mut *self.stage();
        let view = tilewright_render::viewport(&stage.world, &stage.scene, [frame.width, frame.height], alpha);
        // A chunk that cannot be read is drawn empty, and reported by the tick that needs it.
        _ = stage.world.preview(tilewright_render::cells_needed(&view));
        let view = renderer.draw(frame, &stage.world, &stage.scene, alpha);
        renderer.draw_game_menus(frame, &stage.menus.draw(interface), &stage.world, &stage.scene, &view);
        view
    }

    /// The bytes of a PNG file of what a window of this size would show.
    pub fn screenshot(&self, [width, height]: [u32; 2]) -> std::io::Result<Vec<u8>> {
        let mut pixels = vec![0; width as usize * height as usize * 4];
        let mut frame = Frame { pixels: &mut pixels, width, height };
        self.draw(
            &mut Renderer::new(1),
            &mut frame,
            tilewright_ui::Viewport { width, height, ..Default::default() },
            1.0,
        );
        frame.to_png().map_err(std::io::Error::other)
    }
}
