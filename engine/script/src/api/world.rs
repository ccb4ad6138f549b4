//! The `world` table.

use std::sync::Arc;

use tilewright_content::Value;
use tilewright_world::structure::Stamp;
use tilewright_world::{BlockId, CellPos, CellRect};

use super::ids::{BehaviourId, StructureId, block_name};
use super::params::{Message, Record, block_holder};
use super::{ApiTable, Audience, Refusal, functions, refuse};
use crate::vm::Name;

pub(super) const TABLE: ApiTable = ApiTable {
    name: "world",
    doc: "The cells of the world. x runs right and y up, and coordinates are floored. With `z` left out, a function \
          means the layer of bodies from the side, and from above the cover or else the top of the ground.",
    audience: Audience::Everyone,
    parts: &[
        FUNCTIONS,
        super::ground::FUNCTIONS,
        super::world_search::FUNCTIONS,
        super::vision::FUNCTIONS,
        super::paths::FUNCTIONS,
        super::structures::FUNCTIONS,
    ],
};

pub(super) fn rect(x1: f64, y1: f64, x2: f64, y2: f64) -> CellRect {
    CellRect::spanning(CellPos::containing(x1, y1), CellPos::containing(x2, y2))
}

functions! {
    /// The id of the block in a cell. It is `"air"` if the cell is empty or outside the world.
    fn get(cx: &Cx, x: f64, y: f64, z: Option<usize>) -> Result<Name> {
        let block = cx.stage()?.world.get(CellPos::containing(x, y), z)?;
        block_name(cx, block)
    }

    /// Replaces the block in a cell. If it differs, the old one gets `remove`, the new one `init` and `place`, and
    /// those around it `neighbour`.
    fn set(cx: &Cx, x: f64, y: f64, block: BlockId, z: Option<usize>) -> Result<()> {
        let cell = CellPos::containing(x, y);
        cx.change_at(cell.into(), |world| world.set(cell, z, block).map(drop))
    }

    /// As `set`, but the cell keeps its variant, state and inventories, and nothing is sent.
    fn swap(cx: &Cx, x: f64, y: f64, block: BlockId, z: Option<usize>) -> Result<()> {
        let cell = CellPos::containing(x, y);
        cx.change_at(cell.into(), |world| world.swap(cell, z, block))
    }

    /// Sets every cell between two corners, both included.
    fn fill(cx: &Cx, x1: f64, y1: f64, x2: f64, y2: f64, block: BlockId, z: Option<usize>) -> Result<()> {
        let area = rect(x1, y1, x2, y2);
        cx.change_at(area, |world| world.fill(area, z, block).map(drop))
    }

    /// A block's variant, from 0 to 255: its growth stage, or how many sixteenths of a liquid's cell are empty.
    fn variant(cx: &Cx, x: f64, y: f64, z: Option<usize>) -> Result<u8> {
        Ok(cx.stage()?.world.variant(CellPos::containing(x, y), z)?)
    }

    /// Changes a block's variant and nothing else.
    fn set_variant(cx: &Cx, x: f64, y: f64, variant: u8, z: Option<usize>) -> Result<()> {
        let cell = CellPos::containing(x, y);
        cx.change_at(cell.into(), |world| world.set_variant(cell, z, variant))
    }

    /// Whether bodies cannot enter a cell. The wall around the world is solid. From above, only cover counts.
    fn is_solid(cx: &Cx, x: f64, y: f64) -> Result<bool> {
        Ok(cx.stage()?.world.is_solid(CellPos::containing(x, y))?)
    }

    /// From above, how many blocks of ground a cell has. From the side, the y of the first top of a solid block or a
    /// platform at or below the cell, or 0.
    fn height(cx: &Cx, x: f64, y: f64) -> Result<i32> {
        Ok(cx.stage()?.world.height(CellPos::containing(x, y))?)
    }

    /// How bright a cell is now, from 0 to 15.
    fn light(cx: &Cx, x: f64, y: f64) -> Result<u8> {
        Ok(cx.stage()?.world.light(CellPos::containing(x, y))?)
    }

    /// The id of the biome at a cell, or nil if the generator has none.
    fn biome(cx: &Cx, x: f64, y: f64) -> Result<Option<Arc<str>>> {
        Ok(cx.stage()?.world.biome(CellPos::containing(x, y))?)
    }

    /// Places a structure, with its entities, so that its origin is at a cell. `mirrored` flips it left to right.
    fn place(cx: &Cx, structure: StructureId, x: f64, y: f64, mirrored: Option<bool>) -> Result<()> {
        let (content, origin) = (cx.content()?, CellPos::containing(x, y));
        let Some(def) = content.structures.get(&structure.0) else { return Ok(()) };
        let stamp = Stamp::new(def, content, cx.stage()?.world.palette());
        let stamp = if mirrored == Some(true) { stamp.mirrored() } else { stamp };
        super::entity::count_spawns(cx, stamp.creatures.len() as u64)?;
        cx.change_at(stamp.bounds_at(origin), |world| world.place(&stamp, origin).map(drop))
    }

    /// Sends a message to the behaviours of a block at once, and gives the event as they left it.
    fn send(cx: &Cx, x: f64, y: f64, name: Message, event: Option<Record>, z: Option<usize>) -> Result<Value> {
        let holder = block_holder(cx, CellPos::containing(x, y), z)?;
        cx.unless_stopped(cx.host.send_to(holder, &name.0, Record::or_empty(event))?)
    }

    /// A copy of the state that a block has for a behaviour, or nil if it does not have that behaviour.
    fn state(cx: &Cx, x: f64, y: f64, behaviour: BehaviourId, z: Option<usize>) -> Result<Value> {
        let holder = block_holder(cx, CellPos::containing(x, y), z)?;
        Ok(cx.host.state_of(holder, &behaviour.0)?.unwrap_or_default())
    }

    /// Keeps the cells between two corners active from the next tick on, in place of this pack's earlier area of that
    /// name. With only the name, it lets go. Areas are saved with the world.
    fn keep_active(cx: &Cx, name: String, x1: Option<f64>, y1: Option<f64>, x2: Option<f64>, y2: Option<f64>) -> Result<()> {
        // Names are saved in the world's header, which must stay small.
        const LONGEST_NAME: usize = 256;
        if name.len() > LONGEST_NAME {
            return refuse(format!("`name` is longer than {LONGEST_NAME} bytes"));
        }
        let area = match (x1, y1, x2, y2) {
            (Some(x1), Some(y1), Some(x2), Some(y2)) => Some(rect(x1, y1, x2, y2)),
            (Some(x), Some(y), None, None) => Some(rect(x, y, x, y)),
            (None, None, None, None) => None,
            _ => return refuse("give a cell, two corners, or nothing to let go"),
        };
        cx.change(|stage| stage.world.keep_active(&cx.vm.account.pack, &name, area).map_err(Refusal::from))
    }

    /// Whether a cell ticks.
    fn is_active(cx: &Cx, x: f64, y: f64) -> Result<bool> {
        Ok(cx.stage()?.world.is_active(CellPos::containing(x, y).chunk()))
    }

    /// Whether a cell is inside the world's walls.
    fn contains(cx: &Cx, x: f64, y: f64) -> Result<bool> {
        Ok(cx.stage()?.world.bounds().contains(CellPos::containing(x, y)))
    }

    /// The width and height of the world, where nil is endless.
    fn size(cx: &Cx) -> Result<(Option<u32>, Option<u32>)> {
        let [width, height] = cx.stage()?.world.content().game.extent();
        Ok((width, height))
    }

    /// How many ticks the world has run. There are 60 in a second.
    fn tick(cx: &Cx) -> Result<u64> {
        Ok(cx.stage()?.world.tick())
    }

    /// The time of day, from 0 to 24.
    fn hour(cx: &Cx) -> Result<f64> {
        Ok(cx.stage()?.world.hour())
    }

    /// Moves the time of day. The count of ticks stays as it is.
    fn set_hour(cx: &Cx, hour: f64) -> Result<()> {
        Ok(cx.stage()?.world.set_hour(hour)?)
    }
}
