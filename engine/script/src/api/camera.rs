//! The `camera` table.

use super::params::Living;
use super::{ApiTable, Audience, functions};

pub(super) const TABLE: ApiTable = ApiTable {
    name: "camera",
    doc: "What part of the world is on the screen. It is not saved and cannot be read, so set it in `world_loaded`. \
          Until told otherwise it follows the oldest entity with `keeps_active`.",
    audience: Audience::Everyone,
    parts: &[FUNCTIONS],
};

functions! {
    /// Keeps an entity in the middle of the screen, trailing it by about `smoothing` seconds.
    fn follow(cx: &Cx, id: Living, smoothing: Option<f64>) -> Result<()> {
        Ok(cx.stage()?.scene.camera.follow(id.0.0, smoothing.unwrap_or(0.0))?)
    }

    /// Jumps to a point and stays there.
    fn look_at(cx: &Cx, x: f64, y: f64) -> Result<()> {
        Ok(cx.stage()?.scene.camera.look_at(x, y)?)
    }

    /// Stops following, and slides by so many cells over the next tick. It stops at the world's edges.
    fn r#move(cx: &Cx, dx: f64, dy: f64) -> Result<()> {
        let world_size = cx.content()?.game.extent();
        Ok(cx.stage()?.scene.camera.move_by(dx, dy, world_size)?)
    }

    /// Slides at `speed` cells a second while the pointer is at an edge of the window. 0 turns that off.
    fn scroll_at_edges(cx: &Cx, speed: f64) -> Result<()> {
        Ok(cx.stage()?.scene.camera.scroll_at_edges(speed)?)
    }

    /// Lets it see so many cells past the world's edges, so that nothing stays hidden under a menu.
    fn set_margin(cx: &Cx, cells: f64) -> Result<()> {
        Ok(cx.stage()?.scene.camera.set_margin(cells)?)
    }

    /// Sets how many pixels a pixel of art takes in a window 720 high. It starts at 2.
    fn set_zoom(cx: &Cx, zoom: f64) -> Result<()> {
        Ok(cx.stage()?.scene.camera.set_zoom(zoom)?)
    }

    /// Zooms in by some notches, or out if `notches` is negative.
    fn step_zoom(cx: &Cx, notches: f64) -> Result<()> {
        cx.stage()?.scene.camera.step_zoom(notches as i32);
        Ok(())
    }

    /// Limits the zoom, for players and scripts alike. The limits start at 0.5 and 8, and can reach 0.25 and 16.
    fn set_zoom_limits(cx: &Cx, widest: f64, closest: f64) -> Result<()> {
        Ok(cx.stage()?.scene.camera.set_zoom_limits(widest, closest)?)
    }

    /// Shakes the screen by up to `cells`, dying away over `seconds`.
    fn shake(cx: &Cx, cells: f64, seconds: f64) -> Result<()> {
        Ok(cx.stage()?.scene.camera.shake(cells, seconds)?)
    }

    /// Shows only what a team knows: what it has not explored is black, and what it does not see now is dim and hides
    /// other teams' entities. Nil shows everything.
    fn set_team(cx: &Cx, team: Option<u8>) -> Result<()> {
        cx.stage()?.scene.camera.team = team;
        Ok(())
    }
}
