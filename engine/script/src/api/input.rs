//! The `input` table.

use super::ids::ActionId;
use super::{ApiTable, Audience, functions};

pub(super) const TABLE: ApiTable = ApiTable {
    name: "input",
    doc: "What the player is doing. For the moment of a press or a release, listen to the `action` event.",
    audience: Audience::Everyone,
    parts: &[FUNCTIONS],
};

functions! {
    /// Whether a key of an action is down.
    fn held(cx: &Cx, action: ActionId) -> Result<bool> {
        Ok(cx.stage()?.input.held.contains(&*action.0))
    }

    /// The x and y of the point of the world under the pointer.
    fn pointer(cx: &Cx) -> Result<(f64, f64)> {
        Ok(cx.stage()?.input.pointer.into())
    }
}
