//! The functions of the `world` table for what teams see.

use tilewright_world::{CellPos, Team};

use super::functions;
use super::world::rect;

functions! {
    /// Whether a cell was within the `sight` of one of a team's active entities when bodies last moved.
    fn sees(cx: &Cx, team: u8, x: f64, y: f64) -> Result<bool> {
        Ok(cx.stage()?.world.sees(Team(team), CellPos::containing(x, y)))
    }

    /// Whether a team has ever seen a cell, or had it revealed.
    fn explored(cx: &Cx, team: u8, x: f64, y: f64) -> Result<bool> {
        Ok(cx.stage()?.world.has_explored(Team(team), CellPos::containing(x, y)))
    }

    /// Makes a rectangle, corners included, explored for a team.
    fn reveal(cx: &Cx, team: u8, x1: f64, y1: f64, x2: f64, y2: f64) -> Result<()> {
        Ok(cx.stage()?.world.reveal(Team(team), rect(x1, y1, x2, y2))?)
    }
}
