//! Parameters that name a definition.

use std::sync::Arc;

use tilewright_content::{Content, suggest};
use tilewright_world::BlockId;

use super::params::with_text;
use super::{Cx, Param, Refusal, Result};
use crate::vm::{Glance, Name};

/// "no block is called `stoen`; did you mean `sandbox:stone`?"
#[cold]
pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Refusal {
    let hint = suggest(name, known).map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
    Refusal(format!("no {what} is called `{}`{hint}", name.chars().take(200).collect::<String>()))
}

/// Declares parameters that hold the whole id of a definition: each with its kind, and the ids that there are.
macro_rules! ids {
    ($($(#[$doc:meta])* $type:ident: $kind:literal = |$content:ident, $id:ident| $find:expr, $all:expr;)+) => {$(
        $(#[$doc])*
        pub(crate) struct $type(pub Arc<str>);

        impl $type {
            pub fn find(cx: &Cx, $id: &str) -> Result<Self> {
                let $content: &Content = cx.content()?;
                $find.cloned().map($type).ok_or_else(|| unknown($kind, $id, $all))
            }
        }

        impl Param for $type {
            const ID_OF: Option<&'static str> = Some($kind);

            fn lua_type() -> String {
                "string".to_owned()
            }

            fn read(value: mlua::Value, name: &'static str, cx: &Cx) -> Result<Self> {
                with_text(&value, name, |id| Self::find(cx, id))
            }
        }
    )+};
    ($($(#[$doc:meta])* $type:ident: $kind:literal in $table:ident;)+) => {
        ids! {$(
            $(#[$doc])*
            $type: $kind = |content, id| content.$table.get(id).map(|def| def.id()), content.$table.iter().map(|def| &**def.id());
        )+}
    };
}

ids! {
    ActionId: "action" in actions;
    BiomeId: "biome" in biomes;
    EntityType: "entity" in entities;
    MenuId: "menu" in menus;
    SoundId: "sound" in sounds;
    SpriteId: "sprite" in sprites;
    StructureId: "structure" in structures;
}

/// An item that a world may hold: one that is defined, or renamed since, or a placeholder.
pub(crate) struct ItemId(pub Arc<str>);

impl Param for ItemId {
    const ID_OF: Option<&'static str> = Some("item");

    fn lua_type() -> String {
        "string".to_owned()
    }

    fn read(value: mlua::Value, name: &'static str, cx: &Cx) -> Result<Self> {
        with_text(&value, name, |id| ItemId::find(cx, id))
    }
}

impl ItemId {
    pub fn find(cx: &Cx, id: &str) -> Result<ItemId> {
        let items = &cx.content()?.items;
        if let Some(def) = items.get(id) {
            return Ok(ItemId(def.id().clone()));
        }
        let stage = cx.stage()?;
        let renamed = stage.world.item_renames().current(id).cloned();
        let found = renamed.or_else(|| stage.is_placeholder("item", id).then(|| id.into()));
        found.map(ItemId).ok_or_else(|| unknown("item", id, items.iter().map(|def| &**def.id())))
    }
}

ids! {
    BehaviourId: "behaviour" = |content, id| content.behaviours.get(id).map(|decl| &decl.id), content.behaviours.keys().map(|id| &**id);
}

/// A block's whole id, or `air`.
impl Param for BlockId {
    const ID_OF: Option<&'static str> = Some("block");

    fn lua_type() -> String {
        "string".to_owned()
    }

    #[inline]
    fn at_a_glance(glance: Glance, cx: &Cx) -> Option<Self> {
        let Glance::Text(id) = glance else { return None };
        cx.stage().ok()?.world.palette().id(str::from_utf8(id).ok()?)
    }

    fn read(value: mlua::Value, name: &'static str, cx: &Cx) -> Result<Self> {
        let stage = cx.stage()?;
        let palette = stage.world.palette();
        with_text(&value, name, |id| {
            palette.id(id).ok_or_else(|| unknown("block", id, palette.names().iter().map(|id| &**id)))
        })
    }
}

/// A block's id as a Lua string, made once for each VM.
#[inline(always)]
pub(crate) fn block_name(cx: &Cx, block: BlockId) -> Result<Name> {
    let known = cx.vm.block_names.borrow().get(usize::from(block.0)).cloned().flatten();
    known.map_or_else(|| new_block_name(cx, block), Ok)
}

#[cold]
fn new_block_name(cx: &Cx, block: BlockId) -> Result<Name> {
    let (mut names, index) = (cx.vm.block_names.borrow_mut(), usize::from(block.0));
    let mut stage = cx.stage()?;
    let id = stage.world.palette().name(block).clone();
    if stage.world.palette().is_placeholder(block) {
        stage.meet_placeholder("block", &id);
    }
    let name = Name(cx.vm.lua.create_string(&*id)?.into());
    let length = names.len().max(index + 1);
    names.resize(length, None);
    Ok(names[index].insert(name).clone())
}
