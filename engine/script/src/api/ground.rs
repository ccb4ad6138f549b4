//! The functions of the `world` table for stacks of ground and for liquids.

use tilewright_world::{BlockId, CellPos};

use super::functions;
use super::ids::block_name;
use crate::vm::Name;

functions! {
    /// From above: the top block of a cell's ground, whatever stands on it.
    fn ground(cx: &Cx, x: f64, y: f64) -> Result<Name> {
        let stack = cx.stage()?.world.stack(CellPos::containing(x, y))?;
        block_name(cx, stack.ground)
    }

    /// From above: the block that stands on a cell's ground, or `"air"`.
    fn cover(cx: &Cx, x: f64, y: f64) -> Result<Name> {
        let stack = cx.stage()?.world.stack(CellPos::containing(x, y))?;
        block_name(cx, stack.cover)
    }

    /// From above: what the speed of a body in a cell is divided by. It is its ground's walk cost plus its cover's.
    fn walk_cost(cx: &Cx, x: f64, y: f64) -> Result<f64> {
        let world = &mut cx.stage()?.world;
        Ok(world.stack(CellPos::containing(x, y))?.walk_cost(world.palette()))
    }

    /// From above: adds a block of ground to a cell, by default more of what is on top. Its cover rides up.
    fn raise(cx: &Cx, x: f64, y: f64, block: Option<BlockId>) -> Result<()> {
        let cell = CellPos::containing(x, y);
        cx.change_at(cell.into(), |world| {
            let top = world.stack(cell)?.ground;
            world.raise(cell, block.unwrap_or(top))
        })
    }

    /// From above: takes the top block of ground off a cell and gives its id, or `"air"` if there is none. Its cover
    /// rides down.
    fn lower(cx: &Cx, x: f64, y: f64) -> Result<Name> {
        let cell = CellPos::containing(x, y);
        block_name(cx, cx.change_at(cell.into(), |world| world.lower(cell))?)
    }

    /// How full of liquid a cell is, from 1 to 16, or 0 if its block is no liquid.
    fn level(cx: &Cx, x: f64, y: f64) -> Result<u8> {
        Ok(cx.stage()?.world.level(CellPos::containing(x, y))?)
    }

    /// Changes how full a cell of liquid is, up to 16. At 0 the liquid is removed.
    fn set_level(cx: &Cx, x: f64, y: f64, level: u8) -> Result<()> {
        let cell = CellPos::containing(x, y);
        cx.change_at(cell.into(), |world| world.set_level(cell, level))
    }
}
