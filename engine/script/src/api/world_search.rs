//! The functions of the `world` table that look for blocks and for room.

use schemars::JsonSchema;
use serde::Deserialize;
use tilewright_content::Value;
use tilewright_world::{BlockFilter, BlockId, CellPos, RayHit};

use super::ids::{EntityType, unknown};
use super::options::Options;
use super::world::rect;
use super::{Cx, Result, functions};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Filter {
    min_variant: u8,
    max_variant: Option<u8>,
    z: Option<usize>,
}

fn block_filter(cx: &Cx, pattern: &str, filter: Option<Options<Filter>>) -> Result<BlockFilter> {
    let Filter { min_variant, max_variant, z } = Options::or_default(filter);
    let world = &mut cx.stage()?.world;
    let blocks = world.blocks_matching(pattern);
    let blocks = blocks.map_err(|_| unknown("block", pattern, world.palette().names().iter().map(|id| &**id)))?;
    Ok(BlockFilter { blocks, variants: min_variant..=max_variant.unwrap_or(u8::MAX), z })
}

fn numbers<const N: usize>(fields: [(&str, f64); N]) -> Value {
    Value::record(fields.map(|(name, number)| (name, number.into())))
}

functions! {
    /// The cell nearest to a point, within a radius of at most 256, whose block is `block`: an id or a `#tag`.
    /// It gives the cell's x and y, or nil.
    fn nearest_block(
        cx: &Cx,
        x: f64,
        y: f64,
        radius: f64,
        block: String,
        filter: Option<Options<Filter>>,
    ) -> Result<(Option<i32>, Option<i32>)> {
        let filter = block_filter(cx, &block, filter)?;
        Ok(cx.stage()?.world.nearest_block([x, y], radius, &filter)?.map(|cell| (cell.x, cell.y)).unzip())
    }

    /// The cells of a rectangle, corners included, whose block is `block`: an id or a `#tag`. They come row by row
    /// from the bottom left.
    #[returns = "{ { x: number, y: number } }"]
    fn find_blocks(
        cx: &Cx,
        x1: f64,
        y1: f64,
        x2: f64,
        y2: f64,
        block: String,
        filter: Option<Options<Filter>>,
    ) -> Result<Vec<Value>> {
        let filter = block_filter(cx, &block, filter)?;
        let cells = cx.stage()?.world.find_blocks(rect(x1, y1, x2, y2), &filter)?;
        Ok(cells.into_iter().map(|cell| numbers([("x", cell.x.into()), ("y", cell.y.into())])).collect())
    }

    /// How many cells `find_blocks` would list.
    fn count_blocks(
        cx: &Cx,
        x1: f64,
        y1: f64,
        x2: f64,
        y2: f64,
        block: String,
        filter: Option<Options<Filter>>,
    ) -> Result<usize> {
        let filter = block_filter(cx, &block, filter)?;
        Ok(cx.stage()?.world.count_blocks(rect(x1, y1, x2, y2), &filter)?)
    }

    /// Where to spawn an entity of a type, or a body of one cell, near a point: the nearest place within 32 cells
    /// that is clear of blocks and bodies, and that it could walk to from there. From above, the point may be inside a
    /// building. It gives the x and y of the centre, or nil.
    fn nearest_free(cx: &Cx, x: f64, y: f64, r#type: Option<EntityType>) -> Result<(Option<f64>, Option<f64>)> {
        let place = cx.stage()?.world.nearest_free([x, y], r#type.as_ref().map(|id| &*id.0))?;
        Ok(place.map(Into::into).unzip())
    }

    /// Whether setting this block in a cell would put something solid where a body is.
    fn would_trap(cx: &Cx, x: f64, y: f64, block: BlockId) -> Result<bool> {
        Ok(cx.stage()?.world.would_trap(CellPos::containing(x, y), block)?)
    }

    /// Where the line from one point to another first meets a solid cell, or nil if it is clear. The normal points
    /// out of the side that was hit.
    #[returns = "{ x: number, y: number, cell_x: number, cell_y: number, normal_x: number, normal_y: number, distance: number }?"]
    fn raycast(cx: &Cx, x1: f64, y1: f64, x2: f64, y2: f64) -> Result<Option<Value>> {
        Ok(cx.stage()?.world.raycast([x1, y1], [x2, y2])?.map(|RayHit { cell, point, normal, distance }| {
            numbers([
                ("x", point[0]),
                ("y", point[1]),
                ("cell_x", cell.x.into()),
                ("cell_y", cell.y.into()),
                ("normal_x", normal[0].into()),
                ("normal_y", normal[1].into()),
                ("distance", distance),
            ])
        }))
    }
}
