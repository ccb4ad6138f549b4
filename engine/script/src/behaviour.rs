//! A behaviour's file, loaded: what it declares and its handlers.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Function, Table};
use rustc_hash::FxHashMap;
use tilewright_content::{BehaviourDecl, Code, Diagnostic, SourceFile, Span, Value};
use tilewright_world::TICKS_PER_SECOND;

use crate::budget::Unit;
use crate::host::Host;
use crate::vm::Vm;

pub(crate) struct Behaviour {
    pub decl: BehaviourDecl,
    pub vm: Rc<Vm>,
    pub unit: Rc<Unit>,
    /// The metatable of each `self`, through which it finds the file's other functions.
    pub class: Table,
    pub handlers: FxHashMap<String, Function>,
    pub on_tick: Option<Function>,
    pub has_init: bool,
    /// Ticks from one `tick` to the next.
    pub period: u64,
    /// The same in seconds.
    pub dt: f64,
    /// The `tick` event, used again for as long as no handler changes it.
    pub tick_event: Cell<Option<Box<Table>>>,
    /// Its key in a holder's saved state.
    pub key: Value,
    /// The key of what the engine notes beside that state.
    pub notes_key: Value,
    /// The usual notes, shared by all of its instances.
    pub started_notes: Value,
}

impl Behaviour {
    pub fn load(host: &Rc<Host>, id: &Arc<str>, file: &Arc<SourceFile>) -> Result<Behaviour, Box<Diagnostic>> {
        let vm = host.vm_of(file)?;
        let mlua::Value::Table(table) = vm.module(host, file)? else {
            let end = Span::of_line(file, file.text.trim_end().lines().count());
            let problem = Diagnostic::error(Code::BadBehaviour, "a behaviour's file must return its table").at(end);
            return Err(problem.with_help("end it with a line such as `return Hopper`").into());
        };
        let declared = Declared { vm: &vm, file, table: &table };
        let handlers = declared.handlers()?;
        let decl = BehaviourDecl {
            id: id.clone(),
            file: file.clone(),
            settings: declared.settings()?,
            state: declared.record("state")?,
            interval: declared.number("interval", "a number of seconds, 0 or more", |seconds| seconds >= 0.0)?,
            order: declared.number("order", "a number", |_| true)?.unwrap_or(0.0),
            handlers: handlers.keys().cloned().collect(),
        };
        let class = vm.lua.create_table_from([("__index", &table)]).map_err(|error| declared.refuse("", error))?;
        let first_handler = handlers.values().filter_map(|handler| vm.origin_of(handler));
        let origin = first_handler.min_by_key(|span| span.range.start).filter(|span| span.file == *file);
        let origin = origin.unwrap_or_else(|| Span::of_line(file, 1));
        let period = decl.interval.map_or(1, |seconds| (seconds * f64::from(TICKS_PER_SECOND)).round() as u64).max(1);
        Ok(Behaviour {
            unit: Unit::new(&vm.account, format!("the behaviour `{id}`"), id.to_string(), Some(origin)),
            class,
            on_tick: handlers.get("tick").cloned(),
            has_init: handlers.contains_key("init"),
            handlers,
            period,
            dt: period as f64 / f64::from(TICKS_PER_SECOND),
            tick_event: Cell::new(None),
            key: (**id).into(),
            notes_key: format!("#{id}").as_str().into(),
            started_notes: Value::record([("started", true.into())]),
            decl,
            vm,
        })
    }

    /// The first line of its file that mentions a word, such as a key of its state.
    pub fn line_with(&self, word: &str) -> Span {
        line_with(&self.decl.file, word)
    }
}

fn line_with(file: &Arc<SourceFile>, word: &str) -> Span {
    let mentions = |line: &str| {
        let code = line.split("--").next().unwrap_or_default();
        code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|found| found == word)
    };
    Span::of_line(file, file.text.lines().position(mentions).unwrap_or(0) + 1)
}

/// The table that a behaviour's file returned.
struct Declared<'a> {
    vm: &'a Vm,
    file: &'a Arc<SourceFile>,
    table: &'a Table,
}

type Checked<T> = Result<T, Box<Diagnostic>>;

impl Declared<'_> {
    fn refuse(&self, field: &str, message: impl ToString) -> Box<Diagnostic> {
        Diagnostic::error(Code::BadBehaviour, message.to_string()).at(line_with(self.file, field)).into()
    }

    fn plain(&self, field: &str) -> Checked<Value> {
        let value: mlua::Value = self.table.raw_get(field).map_err(|error| self.refuse(field, error))?;
        let refuse = |flaw: crate::plain::NotPlain| {
            self.refuse(field, format!("{}, but must be plain data", flaw.describe(field)))
        };
        self.vm.to_plain(value).map_err(refuse)
    }

    fn record(&self, field: &str) -> Checked<Value> {
        match self.plain(field)? {
            Value::Nil => Ok(Value::table([])),
            table @ Value::Table(_) => Ok(table),
            _ => Err(self.refuse(field, format!("`{field}` must be a table"))),
        }
    }

    fn number(&self, field: &str, wanted: &str, fits: fn(f64) -> bool) -> Checked<Option<f64>> {
        match self.plain(field)? {
            Value::Nil => Ok(None),
            Value::Number(number) if number.is_finite() && fits(number) => Ok(Some(number)),
            _ => Err(self.refuse(field, format!("`{field}` must be {wanted}"))),
        }
    }

    fn settings(&self) -> Checked<indexmap::IndexMap<String, tilewright_content::Json>> {
        let setting = |(name, value): &(Value, Value)| match (name.as_str(), value) {
            (None, _) => Err(self.refuse("settings", "each of the `settings` needs a name, as in `{ speed = 2 }`")),
            (Some(name), Value::Number(number)) if !number.is_finite() => {
                Err(self.refuse(name, format!("the setting `{name}` must be a finite number")))
            }
            (Some(name), value) => Ok((name.to_owned(), value.to_json())),
        };
        self.record("settings")?.entries().iter().map(setting).collect()
    }

    fn handlers(&self) -> Checked<FxHashMap<String, Function>> {
        let mut handlers = FxHashMap::default();
        for (key, value) in self.table.pairs::<mlua::Value, mlua::Value>().flatten() {
            let Some(key) = key.as_string().map(|key| key.to_string_lossy()) else { continue };
            let message = key.strip_prefix("on_").or_else(|| key.contains(':').then_some(&key));
            match (message, value) {
                (Some(message), mlua::Value::Function(handler)) => drop(handlers.insert(message.to_owned(), handler)),
                (Some(_), _) => return Err(self.refuse(&key, format!("the handler `{key}` must be a function"))),
                (None, _) => {}
            }
        }
        Ok(handlers)
    }
}
