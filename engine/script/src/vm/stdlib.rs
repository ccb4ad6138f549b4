//! Luau's own libraries, made the same on every machine and safe to hand to a stranger.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, MultiValue, StdLib, Table};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use tilewright_content::Value;

use super::{compile, fault};
use crate::budget::{Meter, Overrun};

type Unary = fn(f64) -> f64;
type Binary = fn(f64, f64) -> f64;

const UNARY: [(&str, Unary); 11] = [
    ("sin", libm::sin),
    ("cos", libm::cos),
    ("tan", libm::tan),
    ("asin", libm::asin),
    ("acos", libm::acos),
    ("atan", libm::atan),
    ("sinh", libm::sinh),
    ("cosh", libm::cosh),
    ("tanh", libm::tanh),
    ("exp", libm::exp),
    ("log10", libm::log10),
];
const BINARY: [(&str, Binary); 2] = [("atan2", libm::atan2), ("pow", libm::pow)];
const REMOVED: [&str; 6] = ["getfenv", "setfenv", "loadstring", "require", "gcinfo", "newproxy"];

/// The functions of `math` whose results would differ between machines.
pub(super) fn replaced_math() -> impl Iterator<Item = &'static str> {
    UNARY.iter().map(|(name, _)| *name).chain(BINARY.iter().map(|(name, _)| *name)).chain(["log", "lerp"])
}

pub(super) fn libraries() -> StdLib {
    StdLib::COROUTINE
        | StdLib::TABLE
        | StdLib::STRING
        | StdLib::UTF8
        | StdLib::BIT
        | StdLib::MATH
        | StdLib::BUFFER
        | StdLib::VECTOR
        | StdLib::DEBUG
}

/// Lua of the engine's own, which no fault is blamed on.
pub(crate) fn engine_chunk<'a>(lua: &Lua, bytecode: &'a [u8]) -> mlua::chunk::Chunk<'a> {
    lua.load(bytecode).set_name(format!("={}", fault::ENGINE_CHUNK)).set_mode(ChunkMode::Binary)
}

pub(super) fn install(lua: &Lua, meter: &Rc<Meter>, random: &Rc<Random>) -> mlua::Result<()> {
    static PRELUDE: LazyLock<Vec<u8>> =
        LazyLock::new(|| compile::compile(include_str!("prelude.luau")).expect("the prelude compiles"));
    let globals = lua.globals();
    let prelude = engine_chunk(lua, &PRELUDE);
    prelude.call::<Table>(caught(lua, meter.clone())?)?.for_each(|library: String, functions: Table| {
        let library: Table = globals.get(library)?;
        functions.for_each(|name: String, function: Function| library.set(name, function))
    })?;
    REMOVED.into_iter().try_for_each(|name| globals.raw_remove(name))?;
    install_math(lua, &globals.get("math")?, random)
}

/// What `pcall` and its kin pass an error through: an overrun goes on unwinding, and the engine's errors become text.
fn caught(lua: &Lua, meter: Rc<Meter>) -> mlua::Result<Function> {
    lua.create_function(move |lua, error: mlua::Value| {
        if fault::is_out_of_memory(&error) {
            meter.stop_running(Overrun::Memory);
        }
        match (meter.poll(), error) {
            (Some(overrun), _) => Err(mlua::Error::external(overrun)),
            (None, mlua::Value::Error(error)) => lua.pack(fault::root_message(&error)),
            (None, error) => Ok(error),
        }
    })
}

fn install_math(lua: &Lua, math: &Table, random: &Rc<Random>) -> mlua::Result<()> {
    for (name, function) in UNARY {
        math.set(name, lua.create_function(move |_, x: f64| Ok(function(x)))?)?;
    }
    for (name, function) in BINARY {
        math.set(name, lua.create_function(move |_, (a, b): (f64, f64)| Ok(function(a, b)))?)?;
    }
    let log = |x: f64, base: Option<f64>| match base {
        None => libm::log(x),
        Some(2.0) => libm::log2(x),
        Some(10.0) => libm::log10(x),
        Some(base) => libm::log(x) / libm::log(base),
    };
    math.set("log", lua.create_function(move |_, (x, base)| Ok(log(x, base)))?)?;
    let lerp = |a: f64, b: f64, t: f64| if t == 1.0 { b } else { a + (b - a) * t };
    math.set("lerp", lua.create_function(move |_, (a, b, t)| Ok(lerp(a, b, t)))?)?;

    let stream = random.clone();
    math.set("random", lua.create_function(move |_, (first, second)| stream.draw(first, second))?)?;
    let stream = random.clone();
    let reseed = move |_: &Lua, seed: f64| {
        stream.seed(seed.to_bits(), "");
        Ok(())
    };
    math.set("randomseed", lua.create_function(reseed)?)
}

/// `print`, which writes one line to stderr under the pack's name.
pub(super) fn print(lua: &Lua, pack: Arc<str>, show: impl Fn(&str, &str) + 'static) -> mlua::Result<Function> {
    const MAX_LINE: usize = 64 << 10;
    let tostring: Function = lua.globals().get("tostring")?;
    lua.create_function(move |_, values: MultiValue| {
        let mut line = Vec::new();
        for (index, value) in values.into_iter().enumerate() {
            line.extend((index > 0).then_some(b'\t'));
            let text = tostring.call::<mlua::LuaString>(value)?;
            line.extend(text.as_bytes().iter().take(MAX_LINE.saturating_sub(line.len())));
        }
        show(&pack, &String::from_utf8_lossy(&line));
        Ok(())
    })
}

/// A pack's own stream of random numbers. Worlds depend on its exact values.
pub(crate) struct Random(RefCell<Pcg32>);

impl Random {
    pub fn new() -> Random {
        Random(RefCell::new(Pcg32::new(0, 0)))
    }

    pub fn seed(&self, seed: u64, pack: &str) {
        self.0.replace(Pcg32::new(seed, xxhash_rust::xxh3::xxh3_64(pack.as_bytes())));
    }

    pub fn to_value(&self) -> Value {
        let generator = self.0.borrow();
        Value::String([generator.state(), generator.stream()].map(u64::to_le_bytes).concat().into())
    }

    /// Goes on from a saved place in the stream, if this is one.
    pub fn restore(&self, saved: &Value) {
        if let Value::String(bytes) = saved
            && let ([state, stream], []) = bytes.as_chunks()
        {
            self.0.replace(Pcg32::from_state(u64::from_le_bytes(*state), u64::from_le_bytes(*stream)));
        }
    }

    fn draw(&self, first: Option<f64>, second: Option<f64>) -> mlua::Result<f64> {
        let (low, high) = match (first, second) {
            (None, None) => return Ok(self.fraction()),
            (Some(high), None) | (None, Some(high)) => (1.0, high.trunc()),
            (Some(low), Some(high)) => (low.trunc(), high.trunc()),
        };
        if low > high || !(high - low).is_finite() {
            return Err(mlua::Error::runtime(format!("math.random: there is no whole number from {low} to {high}")));
        }
        Ok(low + (self.fraction() * (high - low + 1.0)).floor())
    }

    fn fraction(&self) -> f64 {
        (self.0.borrow_mut().next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }
}
