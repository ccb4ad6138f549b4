//! The part of the `world` table that finds paths.

use schemars::JsonSchema;
use serde::Deserialize;
use tilewright_content::defs::{BodyDef, MovesOn};
use tilewright_world::CellPos;
use tilewright_world::paths::{MAX_RANGE, PathQuery, Walker};

use super::ids::unknown;
use super::options::Options;
use super::{Cx, Result, functions, refuse};
use crate::vm::write_cells;

const MAX_GROUP: usize = 4096;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct PathOptions {
    entity: Option<String>,
    within: u32,
    range: Option<u32>,
    closest: bool,
    diagonal: Option<bool>,
    moves_on: Option<MovesOn>,
    climb: Option<u8>,
    drop: Option<u8>,
    leap: Option<u8>,
    ladders: bool,
}

#[derive(Deserialize, JsonSchema)]
struct Point {
    x: f64,
    y: f64,
}

fn query(cx: &Cx, from: CellPos, to: CellPos, options: Option<Options<PathOptions>>) -> Result<PathQuery> {
    let (options, content) = (Options::or_default(options), cx.content()?);
    if options.range.is_some_and(|range| range > MAX_RANGE) {
        return refuse(format!("`range` is at most {MAX_RANGE}"));
    }
    let types = &content.entities;
    let find = |id| types.get(id).ok_or_else(|| unknown("entity", id, types.iter().map(|def| &**def.id())));
    let body = options.entity.as_deref().map(find).transpose()?.and_then(|def| def.body.as_ref());
    let usual = Walker::new(content.game.view, body.unwrap_or(&BodyDef::default()));
    let walker = Walker {
        moves_on: options.moves_on.unwrap_or(usual.moves_on),
        climb: options.climb.unwrap_or(usual.climb),
        drop: options.drop.unwrap_or(usual.drop),
        leap: options.leap.unwrap_or(usual.leap),
        diagonal: options.diagonal.unwrap_or(usual.diagonal),
        ladders: options.ladders,
        ..usual
    };
    Ok(PathQuery { from, to, walker, within: options.within, range: options.range, closest: options.closest })
}

functions! {
    /// The cheapest path between two cells, both included, then its cost and whether it arrives; or nil if there is
    /// none. From above its cells are neighbours, and a step costs its length times the walk cost of the cell entered.
    /// From the side they are where the feet come to rest after each step, jump or drop.
    ///
    /// | option | means |
    /// | --- | --- |
    /// | `entity` | The type whose body takes the path. By default a body of one cell. |
    /// | `within` | The path may end this many cells from the goal, along each axis. |
    /// | `closest` | If the goal cannot be reached, the path leads as near as it can, and does not arrive. |
    /// | `range` | How far from its start it may go, up to 1024. By default 128, or 1024 from above in a world of fixed size. |
    /// | `moves_on` | `"land"`, `"liquid"`, `"both"` or `"air"`, in place of the body's. |
    /// | `climb`, `drop` | The most cells up and down in one move: the body's from above, 1 and 4 from the side. |
    /// | `leap`, `ladders` | From the side: the widest gap that it jumps, 1 by default, and whether it climbs. |
    /// | `diagonal` | From above: false for four directions. |
    #[returns = "({ { x: number, y: number } }?, number?, boolean?)"]
    fn find_path(
        cx: &Cx, x1: f64, y1: f64, x2: f64, y2: f64, options: Option<Options<PathOptions>>,
    ) -> Result<(mlua::Value, Option<f64>, Option<bool>)> {
        let query = query(cx, CellPos::containing(x1, y1), CellPos::containing(x2, y2), options)?;
        let Some(path) = cx.stage()?.world.find_path(&query)? else { return Ok((mlua::Nil, None, None)) };
        Ok((write_cells(&cx.vm.lua, &path.cells)?, Some(path.cost), Some(path.arrives)))
    }

    /// The cheapest path to one cell from each of up to 4096 starts, or `false` where there is none. From above they
    /// share one search. The options are those of `find_path`.
    #[returns = "{ { { x: number, y: number } } | false }"]
    fn find_paths(
        cx: &Cx, starts: Vec<CellPos>, x: f64, y: f64, options: Option<Options<PathOptions>>,
    ) -> Result<Vec<mlua::Value>> {
        let goal = CellPos::containing(x, y);
        let query = query(cx, goal, goal, options)?;
        let paths = cx.stage()?.world.find_paths(&starts, &query)?;
        let cells = paths.iter().map(|path| match path {
            Some(path) => Ok(write_cells(&cx.vm.lua, &path.cells)?),
            None => Ok(mlua::Value::Boolean(false)),
        });
        cells.collect()
    }
}

impl super::Param for Vec<CellPos> {
    fn lua_type() -> String {
        "{ { x: number, y: number } }".to_owned()
    }

    fn read(value: mlua::Value, name: &'static str, cx: &Cx) -> Result<Self> {
        match value.as_table().map(mlua::Table::raw_len) {
            Some(0) => Ok(Vec::new()),
            Some(length) if length > MAX_GROUP => refuse(format!("`{name}` holds at most {MAX_GROUP} cells")),
            _ => {
                let Options(points) = Options::<Vec<Point>>::read(value, name, cx)?;
                Ok(points.into_iter().map(|Point { x, y }| CellPos::containing(x, y)).collect())
            }
        }
    }
}
