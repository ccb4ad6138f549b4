//! The `overlay` table.

use tilewright_ui::scene::Overlay;

use super::ids::{ItemId, SpriteId};
use super::options::Options;
use super::{ApiTable, Audience, Cx, functions};

pub(super) const TABLE: ApiTable = ApiTable {
    name: "overlay",
    doc: "Marks drawn over the world: highlights, bars, ghosts, lines and text. Each pack has its own names for them. \
          They are not saved and cannot be read.",
    audience: Audience::Everyone,
    parts: &[FUNCTIONS],
};

/// Keeps one pack's overlays and loops apart from another's.
pub(super) fn own_name(cx: &Cx, name: &str) -> String {
    format!("{}:{name}", cx.vm.account.pack)
}

functions! {
    /// Shows an overlay, in place of any other of that name. `{ pointer = true, cell = true }` frames the cell under
    /// the pointer, and `{ entity = id, y = 1, value = 0.5 }` is a bar that follows an entity.
    fn set(cx: &Cx, name: String, overlay: Options<Overlay>) -> Result<()> {
        let Options(overlay) = overlay;
        overlay.sprite.as_ref().map(|id| SpriteId::find(cx, id)).transpose()?;
        overlay.item.as_ref().map(|id| ItemId::find(cx, id)).transpose()?;
        Ok(cx.stage()?.scene.overlays.set(own_name(cx, &name), overlay)?)
    }

    /// Takes an overlay away, if it is there.
    fn remove(cx: &Cx, name: String) -> Result<()> {
        cx.stage()?.scene.overlays.remove(&own_name(cx, &name));
        Ok(())
    }

    /// Takes away all of this pack's overlays, or those whose names begin with `prefix`.
    fn clear(cx: &Cx, prefix: Option<String>) -> Result<()> {
        cx.stage()?.scene.overlays.remove_all(&own_name(cx, &prefix.unwrap_or_default()));
        Ok(())
    }
}
