//! The functions of the `entity` table that send entities along paths.

use schemars::JsonSchema;
use serde::Deserialize;
use tilewright_content::defs::MovesOn;
use tilewright_world::paths::Walker;
use tilewright_world::{EntityId, Goal, Order};

use super::options::Options;
use super::{Cx, Result, functions};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct OrderOptions {
    speed: Option<f64>,
    within: f64,
    closest: bool,
    range: Option<u32>,
    moves_on: Option<MovesOn>,
    climb: Option<u8>,
    drop: Option<u8>,
    leap: Option<u8>,
    ladders: bool,
}

fn give_order(cx: &Cx, id: EntityId, goal: Goal, options: Option<Options<OrderOptions>>) -> Result<()> {
    let OrderOptions { speed, within, closest, range, moves_on, climb, drop, leap, ladders } =
        Options::or_default(options);
    let world = &mut cx.stage()?.world;
    let plain = world.plain_order(id, goal)?;
    let walker = Walker {
        moves_on: moves_on.unwrap_or(plain.walker.moves_on),
        climb: climb.unwrap_or(plain.walker.climb),
        drop: drop.unwrap_or(plain.walker.drop),
        leap: leap.unwrap_or(plain.walker.leap),
        ladders,
        ..plain.walker
    };
    Ok(world.give_order(id, Order { goal, speed: speed.unwrap_or(plain.speed), within, closest, walker, range })?)
}

functions! {
    /// Has it find its own way to a point, at `speed` (3 by default), in place of any earlier order. It gets `arrived`
    /// once its centre is `within` that distance, or else `failed`. With `closest`, it first goes as near as it can
    /// to a goal that is out of reach. Orders given in one tick for one goal share a search.
    fn go_to(cx: &Cx, id: EntityId, x: f64, y: f64, options: Option<Options<OrderOptions>>) -> Result<()> {
        give_order(cx, id, Goal::Point([x, y]), options)
    }

    /// As `go_to`, for another entity, wherever that goes. `within` is the gap between their boxes.
    fn go_to_entity(cx: &Cx, id: EntityId, target: EntityId, options: Option<Options<OrderOptions>>) -> Result<()> {
        give_order(cx, id, Goal::Entity(target), options)
    }

    /// Ends its order, if it has one, and halts it. No message is sent.
    fn stop(cx: &Cx, id: EntityId) -> Result<()> {
        Ok(cx.stage()?.world.stop(id)?)
    }

    /// The x and y that its order takes it to, or nil if it has none.
    fn destination(cx: &Cx, id: EntityId) -> Result<(Option<f64>, Option<f64>)> {
        Ok(cx.stage()?.world.destination(id)?.map(Into::into).unzip())
    }
}
