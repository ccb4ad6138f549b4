//! The functions of the `entity` table that concern teams, and that search by type and team.

use schemars::JsonSchema;
use serde::Deserialize;
use tilewright_world::{EntityFilter, EntityId, Team};

use super::ids::unknown;
use super::options::Options;
use super::{Cx, Result, functions};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Filter {
    r#type: Option<String>,
    team: Option<u8>,
    enemy_of: Option<u8>,
    seen_by: Option<u8>,
    except: Option<u64>,
}

fn entity_filter(cx: &Cx, filter: Option<Options<Filter>>) -> Result<EntityFilter> {
    let Filter { r#type, team, enemy_of, seen_by, except } = Options::or_default(filter);
    let (world, types) = (&mut cx.stage()?.world, cx.content()?.entities.iter().map(|def| &**def.id()));
    let kinds = r#type.map(|pattern| world.kinds_matching(&pattern).map_err(|_| unknown("entity", &pattern, types)));
    let [team, enemy_of, seen_by] = [team, enemy_of, seen_by].map(|team| team.map(Team));
    Ok(EntityFilter { kinds: kinds.transpose()?, team, enemy_of, seen_by, except: except.map(EntityId) })
}

functions! {
    /// Its team, from 1 to 255, or 0 for none.
    fn team(cx: &Cx, id: EntityId) -> Result<u8> {
        Ok(cx.stage()?.world.entity(id)?.team().0)
    }

    /// Puts it on a team, which from the next tick sees what is within its `sight`.
    fn set_team(cx: &Cx, id: EntityId, team: u8) -> Result<()> {
        Ok(cx.stage()?.world.set_team(id, Team(team))?)
    }

    /// As `near`, for those that pass a filter: `type` is an id or a `#tag`, `enemy_of` means on any team but that one,
    /// `seen_by` is a team that must see it, and `except` is an entity to leave out.
    fn find(cx: &Cx, x: f64, y: f64, radius: f64, filter: Option<Options<Filter>>) -> Result<Vec<EntityId>> {
        let filter = entity_filter(cx, filter)?;
        Ok(cx.stage()?.world.find_entities([x, y], radius, &filter)?)
    }

    /// The first that `find` would list and its distance, or nil.
    fn nearest(
        cx: &Cx,
        x: f64,
        y: f64,
        radius: f64,
        filter: Option<Options<Filter>>,
    ) -> Result<(Option<EntityId>, Option<f64>)> {
        let filter = entity_filter(cx, filter)?;
        Ok(cx.stage()?.world.nearest_entity([x, y], radius, &filter)?.unzip())
    }

    /// The entities that pass a filter, as for `find`, and whose box or centre meets the rectangle between two
    /// points, by id.
    fn in_rect(cx: &Cx, x1: f64, y1: f64, x2: f64, y2: f64, filter: Option<Options<Filter>>) -> Result<Vec<EntityId>> {
        let filter = entity_filter(cx, filter)?;
        Ok(cx.stage()?.world.entities_touching([x1, y1], [x2, y2], &filter)?)
    }
}
