//! The `content` table.

use std::collections::BTreeMap;
use std::sync::Arc;

use tilewright_content::{Definition, Emitted, EmittedKind, Value};

use super::ids::unknown;
use super::options::refuse_non_finite;
use super::params::Record;
use super::{ApiTable, Audience, Cx, Refusal, Result, Role, functions, refuse};
use crate::placeholders;

pub(super) const TABLE: ApiTable = ApiTable {
    name: "content",
    doc: "The definitions of all loaded packs. `scripts/data.lua` runs while they load, and may add more.",
    audience: Audience::Everyone,
    parts: &[FUNCTIONS],
};

const MAX_EMITTED: usize = 200_000;

fn of_kind<'a>(cx: &'a Cx, kind: &str) -> Result<&'a BTreeMap<Arc<str>, Arc<Definition>>> {
    let kinds = &cx.content()?.definitions;
    kinds.get(kind).ok_or_else(|| unknown("kind", kind, kinds.keys().map(|kind| &**kind)))
}

fn emit(cx: &Cx, kind: EmittedKind, name: &str, table: &Value) -> Result<()> {
    if cx.vm.role != Role::Data {
        return refuse("definitions can be added only while they load: call it in `scripts/data.lua`");
    }
    refuse_non_finite(name, table)?;
    let span = cx.vm.files.caller(&cx.vm.lua).ok_or_else(|| Refusal("call it from a pack's file".into()))?;
    let mut emitted = cx.host.emitted.borrow_mut();
    if emitted.len() == MAX_EMITTED {
        return refuse(format!("a pack may add at most {MAX_EMITTED} definitions and patches"));
    }
    emitted.push(Emitted { kind, value: table.clone(), span });
    Ok(())
}

functions! {
    /// A final definition, read-only and with its defaults filled in, or nil if there is none of that id. A block,
    /// entity or item that a missing pack left in the world has an inert one, with `placeholder = true`.
    fn get(cx: &Cx, kind: String, id: String) -> Result<mlua::Value> {
        let Some(definition) = of_kind(cx, &kind)?.get(id.as_str()) else {
            let is_placeholder = cx.stage().is_ok_and(|stage| stage.is_placeholder(&kind, &id));
            return Ok(if is_placeholder { cx.vm.to_frozen(&placeholders::definition(&kind, &id))? } else { mlua::Nil });
        };
        let address = Arc::as_ptr(definition) as usize;
        if let Some(known) = cx.vm.definitions.borrow().get(&address) {
            return Ok(known.clone());
        }
        let table = cx.vm.to_frozen(&Value::from(definition.json()))?;
        cx.vm.definitions.borrow_mut().insert(address, table.clone());
        Ok(table)
    }

    /// The ids of a kind's definitions, sorted. With a tag, only of those that carry it.
    fn list(cx: &Cx, kind: String, tag: Option<String>) -> Result<Vec<Arc<str>>> {
        let all = of_kind(cx, &kind)?;
        let Some(tag) = tag else { return Ok(all.keys().cloned().collect()) };
        let (key, mut tagged) = ((kind, tag), cx.host.tagged.borrow_mut());
        if let Some(ids) = tagged.get(&key) {
            return Ok(ids.clone());
        }
        let listed = all.values().filter(|definition| definition.tags.contains(key.1.trim_start_matches('#')));
        let ids: Vec<_> = listed.map(|definition| definition.id.clone()).collect();
        // Only tags that exist, spelled as usual, are kept, so that no script can fill the memory with others.
        if !ids.is_empty() && !key.1.starts_with("##") {
            tagged.insert(key, ids.clone());
        }
        Ok(ids)
    }

    /// The names of all kinds, built in and declared, sorted.
    fn kinds(cx: &Cx) -> Result<Vec<Arc<str>>> {
        Ok(cx.content()?.definitions.keys().cloned().collect())
    }

    /// Whether there is a definition of that id and it carries a tag.
    fn has_tag(cx: &Cx, kind: String, id: String, tag: String) -> Result<bool> {
        let definition = of_kind(cx, &kind)?.get(id.as_str());
        Ok(definition.is_some_and(|definition| definition.tags.contains(tag.trim_start_matches('#'))))
    }

    /// The value that an option has in this world, by its name in this pack or as `pack:name`. Options are chosen
    /// after the packs have loaded, so `scripts/data.lua` sees only their defaults.
    fn option(cx: &Cx, name: String) -> Result<Value> {
        let (content, (pack, name)) = (cx.content()?, name.split_once(':').unwrap_or((&cx.vm.account.pack, &name)));
        content.option(pack, name).map_err(Refusal)?;
        Ok(Value::from(&content.choices[pack][name]))
    }

    /// In `scripts/data.lua`: adds a definition, as if it were a file of this pack called `name`.
    fn define(cx: &Cx, kind: String, name: String, definition: Record) -> Result<()> {
        emit(cx, EmittedKind::Definition { kind, name }, "definition", &definition.0)
    }

    /// In `scripts/data.lua`: adds a patch, as if it were a file in this pack's `patches/`.
    fn patch(cx: &Cx, patch: Record) -> Result<()> {
        emit(cx, EmittedKind::Patch, "patch", &patch.0)
    }
}
