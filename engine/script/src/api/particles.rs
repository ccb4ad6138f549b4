//! The `particles` table.

use tilewright_ui::scene::Burst;

use super::ids::{ItemId, SpriteId};
use super::options::Options;
use super::{ApiTable, Audience, functions};

pub(super) const TABLE: ApiTable = ApiTable {
    name: "particles",
    doc: "Short-lived specks: dust, sparks, splashes. They touch nothing and are not saved.",
    audience: Audience::Everyone,
    parts: &[FUNCTIONS],
};

functions! {
    /// Throws a handful from a point. `{ item = block }` gives chips in a block's own colours.
    fn burst(cx: &Cx, x: f64, y: f64, options: Option<Options<Burst>>) -> Result<()> {
        let burst = Options::or_default(options);
        burst.sprite.as_ref().map(|id| SpriteId::find(cx, id)).transpose()?;
        burst.item.as_ref().map(|id| ItemId::find(cx, id)).transpose()?;
        let (content, stage) = (cx.content()?, &mut *cx.stage()?);
        Ok(stage.scene.particles.burst(x, y, &burst, content)?)
    }
}
