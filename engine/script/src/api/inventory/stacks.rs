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
    /// One pass over the table is several times as fast as asking it for each name.
    known: Vec<(&'static str, mlua::Value)>,
    /// The first few keys that are not among the known ones.
    strangers: Vec<String>,
    cx: &'a Cx,
}

impl<'a> Fields<'a> {
    fn new(table: &Table, names: &[&'static str], cx: &'a Cx) -> Result<Fields<'a>> {
        const EXAMINED: usize = 32;
        let (mut known, mut strangers) = (Vec::new(), Vec::new());
        table.for_each(|key: mlua::Value, value| {
            let text = key.as_string();
            match text.map(|text| text.as_bytes()).and_then(|text| names.iter().find(|name| text == name.as_bytes())) {
                Some(&name) => known.push((name, value)),
                None if strangers.len() == EXAMINED => {}
                None => {
                    strangers.push(text.map_or_else(|| format!("[{}]", key.type_name()), |text| text.to_string_lossy()))
                }
            }
            Ok(())
        })?;
        Ok(Fields { known, strangers, cx })
    }

    fn of_options(value: mlua::Value, name: &'static str, known: &[&'static str], cx: &'a Cx) -> Result<Fields<'a>> {
        let mlua::Value::Table(table) = value else { return Err(expected(name, "a table", &value)) };
        let fields = Fields::new(&table, known, cx)?;
        match fields.strangers.first() {
            Some(stranger) => Err(unknown("option", stranger, known.iter().copied())),
            None => Ok(fields),
        }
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
        let fields = Fields::new(&table, &KNOWN, cx)?;
        let lacking = || KNOWN[..3].iter().copied().filter(|field| fields.raw(field).is_nil());
        match fields.strangers.iter().find(|key| suggest(key, lacking()).is_some()) {
            Some(slip) => Err(unknown("field of a stack", slip, KNOWN)),
            None => Ok(fields),
        }
    }

    fn raw(&self, field: &str) -> mlua::Value {
        self.known.iter().find(|(name, _)| *name == field).map_or(mlua::Nil, |(_, value)| value.clone())
    }

    fn get<T: Param>(&self, field: &'static str) -> Result<T> {
        T::read(self.raw(field), field, self.cx)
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
        let list = match self.raw(field) {
            mlua::Value::Nil => return Ok(Vec::new()),
            mlua::Value::Table(list) => list,
            other => return Err(expected(field, "a list of stacks", &other)),
        };
        let (length, mut lines, mut is_list) = (list.raw_len(), Vec::new(), true);
        list.for_each(|key: mlua::Value, line| {
            match key.as_usize().filter(|index| (1..=length.min(MAX_LINES)).contains(index)) {
                Some(index) => lines.push((index, line)),
                None => is_list = false,
            }
            Ok(())
        })?;
        if !is_list || lines.len() != length {
            return refuse(format!(
                "`{field}` must be a list of at most {MAX_LINES} stacks, as in `{{ {{ item = … }} }}`"
            ));
        }
        lines.sort_unstable_by_key(|(index, _)| *index);
        lines.into_iter().map(|(_, line)| T::read(line, field, self.cx)).collect()
    }
}
