//! The functions of the `entity` table that concern boxes and how they move.

use schemars::JsonSchema;
use serde::Deserialize;
use tilewright_content::Value;
use tilewright_world::{EntityId, Motion};

use super::functions;
use super::ids::{EntityType, block_name};
use super::options::Options;
use crate::vm::Name;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct MotionChanges {
    gravity: Option<f64>,
    drop: Option<bool>,
    climb: Option<bool>,
    anchored: Option<bool>,
}

functions! {
    /// The width and height of its box, which are 0 if it has no body.
    fn size(cx: &Cx, id: EntityId) -> Result<(f64, f64)> {
        let world = &mut cx.stage()?.world;
        let kind = world.entity(id)?.kind();
        Ok(world.kind(kind).half.map(|half| 2.0 * half).into())
    }

    /// The shortest distance between two entities' boxes. It is 0 when they touch or overlap.
    fn gap(cx: &Cx, id: EntityId, other: EntityId) -> Result<f64> {
        Ok(cx.stage()?.world.gap(id, other)?)
    }

    /// Whether an entity of a type would be clear of solid cells with its centre at a point.
    fn fits(cx: &Cx, r#type: EntityType, x: f64, y: f64) -> Result<bool> {
        cx.change(|stage| stage.world.fits(&r#type.0, [x, y]))
    }

    /// What it is in: the liquid or nil, the share of its height that is under that (0 to 1), and whether its box
    /// touches a climbable block.
    fn medium(cx: &Cx, id: EntityId) -> Result<(Option<Name>, f64, bool)> {
        let medium = cx.stage()?.world.medium(id)?;
        Ok((medium.liquid.map(|liquid| block_name(cx, liquid)).transpose()?, medium.depth, medium.climbable))
    }

    /// Changes how it moves; what is left out stays as it is. From the side, `gravity` multiplies its gravity, `drop`
    /// lets it fall through platforms, and `climb` has it hold on to climbable blocks. In a crowd, one that is
    /// `anchored` does not make way.
    fn set_motion(cx: &Cx, id: EntityId, changes: Options<MotionChanges>) -> Result<()> {
        let (world, Options(changes)) = (&mut cx.stage()?.world, changes);
        let old = world.entity(id)?.motion();
        let motion = Motion {
            gravity: changes.gravity.unwrap_or(old.gravity),
            drop: changes.drop.unwrap_or(old.drop),
            climb: changes.climb.unwrap_or(old.climb),
            anchored: changes.anchored.unwrap_or(old.anchored),
        };
        Ok(world.set_motion(id, motion)?)
    }

    /// What `set_motion` has set.
    #[returns = "{ gravity: number, drop: boolean, climb: boolean, anchored: boolean }"]
    fn motion(cx: &Cx, id: EntityId) -> Result<Value> {
        let Motion { gravity, drop, climb, anchored } = cx.stage()?.world.entity(id)?.motion();
        let switches = [("drop", drop), ("climb", climb), ("anchored", anchored)];
        Ok(Value::record(switches.map(|(name, on)| (name, Value::Bool(on))).into_iter().chain([("gravity", gravity.into())])))
    }
}
