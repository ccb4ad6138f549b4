//! The parameters of the `inventory` table: stacks, slots, and which items are wanted.

use std::sync::Arc;

use mlua::Table;
use tilewright_content::{Value, suggest};
use tilewright_world::inventory::{Filter, Stack};

use crate::api::ids::{ItemId, unknown};
use crate::api::params::{expected, params, with_text};
use crate::api::{Cx, Param, Result, refuse};
use crate::plain::size_of_data;

/// A stack's data lives outside any pack's memory budget, so it has a limit of its own.
const MAX_DATA_BYTES: usize = 64 << 10;
/// The most lines in one list of an exchange.
const MAX_LINES: usize = 1_000;

/// Counted from 0, though scripts count from 1.
#[derive(Clone, Copy)]
pub struct Slot(pub u32);

/// An item's id, or a `#tag`.
pub struct Pattern(pub Arc<str>);

/// Which items, and how many.
pub struct Wanted(pub Filter, pub u32);

#[derive(Default)]
pub struct MoveOptions {
    pub filter: Filter,
    pub count: Option<u32>,
    pub exact: bool,
    pub from: Option<String>,
    pub to: Option<String>,
    pub from_slot: Option<Slot>,
    pub to_slot: Option<Slot>,
}

pub struct Exchange {
    pub take: Vec<(Filter, u32)>,
    pub give: Vec<Stack>,
    pub from: Option<String>,
    pub to: Option<String>,
    pub dry_run: bool,
}

params! {
    Slot: "number" = |value, name, cx| {
        let slot = u32::read(value.clone(), name, cx).ok().and_then(|slot| slot.checked_sub(1));
        slot.map(Slot).ok_or_else(|| expected(name, "a whole number from 1", &value))
    };
    Pattern: "string" = |value, name, cx| {
        match with_text(&value, name, |text| Ok(text.starts_with('#').then(|| text.into())))? {
            Some(tag) => Ok(Pattern(tag)),
            None => Ok(Pattern(ItemId::read(value, name, cx)?.0)),
        }
    };
    Stack: "string | { read item: string, read count: number?, data: any }" = |value, name, cx| {
        if value.is_string() {
            return Ok(Stack::new(ItemId::read(value, name, cx)?.0, 1));
        }
        let fields = Fields::of_stack(value, name, cx)?;
        let ItemId(item) = fields.get("item")?;
        Ok(Stack { item, count: fields.get::<Option<_>>("count")?.unwrap_or(1), data: fields.data()? })
    };
    Wanted: "string | { read item: string?, read count: number?, data: any }" = |value, name, cx| {
        if value.is_string() {
            return Ok(Wanted(Filter::item(Pattern::read(value, name, cx)?.0), 1));
        }
        let fields = Fields::of_stack(value, name, cx)?;
        Ok(Wanted(fields.filter()?, fields.get::<Option<_>>("count")?.unwrap_or(1)))
    };
    MoveOptions: "{ item: string?, data: any, count: number?, exact: boolean?, from: string?, to: string?, \
                  from_slot: number?, to_slot: number? }" = |value, name, cx| {
        let known = ["item", "data", "count", "exact", "from", "to", "from_slot", "to_slot"];
        let fields = Fields::of_options(value, name, &known, cx)?;
        Ok(MoveOptions {
            filter: fields.filter()?,
            count: fields.get("count")?,
            exact: fields.get::<Option<_>>("exact")? == Some(true),
            from: fields.get("from")?,
            to: fields.get("to")?,
            from_slot: fields.get("from_slot")?,
            to_slot: fields.get("to_slot")?,
        })
    };
    Exchange: "{ take: {}?, give: {}?, from: string?, to: string?, dry_run: boolean? }" = |value, name, cx| {
        let fields = Fields::of_options(value, name, &["take", "give", "from", "to", "dry_run"], cx)?;
        Ok(Exchange {
            take: fields.list("take")?.into_iter().map(|Wanted(filter, count)| (filter, count)).collect(),
            give: fields.list("give")?,
            from: fields.get("from")?,
            to: fields.get("to")?,
            dry_run: fields.get::<Option<_>>("dry_run")? == Some(true),
        })
    };
}

/// A table whose fields are read as parameters. `data` keeps its exact shape, which it would lose as JSON.
struct Fields<'a> {
    table: Table,
    cx: &'a Cx,
}

impl<'a> Fields<'a> {
    fn of_options(value: mlua::Value, name: &'static str, known: &[&str], cx: &'a Cx) -> Result<Fields<'a>> {
        let mlua::Value::Table(table) = value else { return Err(expected(name, "a table", &value)) };
        if let Some(stranger) = strangers(&table, known).next() {
            return Err(unknown("option", &stranger, known.iter().copied()));
        }
        Ok(Fields { table, cx })
    }

    /// A stack may have other fields, such as the `slot` that `list` adds, unless one looks like a slip.
    fn of_stack(value: mlua::Value, name: &'static str, cx: &'a Cx) -> Result<Fields<'a>> {
        const KNOWN: [&str; 5] = ["item", "count", "data", "inventory", "slot"];
        let mlua::Value::Table(table) = value else {
            return Err(expected(
                name,
                "an item's id or a table such as `{ item = \"pack:name\", count = 2 }`",
                &value,
            ));
        };
        if table.raw_len() > 0 {
            return refuse(format!("the fields of `{name}` need names, as in `{{ item = \"pack:name\", count = 2 }}`"));
        }
        let is_lacking = |field: &&str| !table.contains_key(*field).unwrap_or(true);
        let lacking = KNOWN[..3].iter().copied().filter(is_lacking);
        if let Some(slip) = strangers(&table, &KNOWN).find(|key| suggest(key, lacking.clone()).is_some()) {
            return Err(unknown("field of a stack", &slip, KNOWN));
        }
        Ok(Fields { table, cx })
    }

    fn get<T: Param>(&self, field: &'static str) -> Result<T> {
        T::read(self.table.raw_get(field)?, field, self.cx)
    }

    fn data(&self) -> Result<Value> {
        let data = self.get("data")?;
        if size_of_data(&data) > MAX_DATA_BYTES {
            return refuse(format!("a stack's `data` may take at most {} KiB", MAX_DATA_BYTES >> 10));
        }
        Ok(data)
    }

    fn filter(&self) -> Result<Filter> {
        let item = self.get::<Option<Pattern>>("item")?.map(|pattern| pattern.0);
        Ok(Filter { item, data: Some(self.data()?).filter(|data| !data.is_nil()) })
    }

    fn list<T: Param>(&self, field: &'static str) -> Result<Vec<T>> {
        let list = match self.table.raw_get(field)? {
            mlua::Value::Nil => return Ok(Vec::new()),
            mlua::Value::Table(list) => list,
            other => return Err(expected(field, "a list of stacks", &other)),
        };
        let lines = list.pairs::<mlua::Value, mlua::Value>().take(MAX_LINES + 1).count();
        if lines > MAX_LINES || list.sequence_values::<mlua::Value>().take(lines).count() != lines {
            return refuse(format!(
                "`{field}` must be a list of at most {MAX_LINES} stacks, as in `{{ {{ item = … }} }}`"
            ));
        }
        list.sequence_values().map(|line| T::read(line?, field, self.cx)).collect()
    }
}

/// The first few keys of a table that are not among the known ones.
fn strangers(table: &Table, known: &[&str]) -> impl Iterator<Item = String> {
    const EXAMINED: usize = 32;
    let keys = table.pairs::<mlua::Value, mlua::Value>().flatten().take(EXAMINED).map(|(key, _)| key);
    let is_known = |key: &mlua::Value| key.as_string().is_some_and(|key| known.iter().any(|known| key == known));
    keys.filter(move |key| !is_known(key)).map(|key| match key.as_string() {
        Some(text) => text.to_string_lossy(),
        None => format!("[{}]", key.type_name()),
    })
}
