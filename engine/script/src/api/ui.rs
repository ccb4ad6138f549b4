//! The `ui` table.

use tilewright_content::Value;

use super::ids::MenuId;
use super::params::Record;
use super::{ApiTable, Audience, functions};

pub(super) const TABLE: ApiTable = ApiTable {
    name: "ui",
    doc: "Menus. Each is open at most once, and none is saved.",
    audience: Audience::Everyone,
    parts: &[FUNCTIONS],
};

functions! {
    /// Shows a menu, whose behaviours get `opened`. One that is already open takes the new data.
    fn open(cx: &Cx, menu: MenuId, data: Option<Record>) -> Result<()> {
        drop(cx.stage()?);
        Ok(cx.host.open_menu(&menu.0, Record::or_empty(data))?)
    }

    /// Replaces the given fields of a menu's data and keeps the rest. It does nothing if the menu is closed.
    fn set(cx: &Cx, menu: MenuId, data: Record) -> Result<()> {
        Ok(cx.stage()?.menus.set(&menu.0, data.0)?)
    }

    /// Takes a menu away, if it is open. Its behaviours get `closed`.
    fn close(cx: &Cx, menu: MenuId) -> Result<()> {
        drop(cx.stage()?);
        Ok(cx.host.close_menu(&menu.0)?)
    }

    /// Whether a menu is open.
    fn is_open(cx: &Cx, menu: MenuId) -> Result<bool> {
        Ok(cx.stage()?.menus.is_open(&menu.0))
    }

    /// A copy of a menu's data, or nil if it is closed.
    fn data(cx: &Cx, menu: MenuId) -> Result<Value> {
        Ok(cx.stage()?.menus.data(&menu.0).cloned().unwrap_or_default())
    }
}
