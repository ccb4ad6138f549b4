//! A route as a plain value, for saves and hashes.

use tilewright_content::Value;
use tilewright_content::defs::MovesOn;

use super::{Goal, Order, Phase, Route};
use crate::paths::Walker;
use crate::terrain::within_limit;
use crate::{CellPos, EntityId};

/// These are saved by their place in the list.
const PHASES: [Phase; 3] = [Phase::Planning, Phase::Moving, Phase::Settled];
const ELEMENTS: [MovesOn; 4] = [MovesOn::Land, MovesOn::Liquid, MovesOn::Both, MovesOn::Air];

fn pack<const N: usize>(numbers: [f64; N]) -> Value {
    Value::String(numbers.iter().flat_map(|number| number.to_le_bytes()).collect())
}

fn unpack<const N: usize>(value: &Value) -> Option<[f64; N]> {
    let Value::String(bytes) = value else { return None };
    let words: [[u8; 8]; N] = bytes.as_chunks().0.try_into().ok()?;
    Some(words.map(f64::from_le_bytes)).filter(|numbers| numbers.iter().all(|number| number.is_finite()))
}

fn place_in<T: PartialEq>(list: &[T], item: T) -> u8 {
    list.iter().position(|listed| *listed == item).unwrap_or(0) as u8
}

impl Order {
    fn to_value(self) -> Value {
        let Order { goal, speed, within, closest, walker, range } = self;
        let Walker { moves_on, climb, drop, leap, ladders, size: [width, height], diagonal } = walker;
        let walker = [place_in(&ELEMENTS, moves_on), climb, drop, leap, ladders.into(), width, height, diagonal.into()];
        Value::record([
            match goal {
                Goal::Point(point) => ("point", pack(point)),
                Goal::Entity(id) => ("entity", Value::Number(id.0 as f64)),
            },
            ("terms", pack([speed, within, u8::from(closest).into()])),
            ("walker", Value::String(walker.into())),
            ("range", range.map_or(Value::Nil, |range| Value::Number(range.into()))),
        ])
    }

    fn from_value(value: &Value) -> Option<Order> {
        let goal = match value.get("entity") {
            Some(id) => Goal::Entity(EntityId(id.as_f64()? as u64)),
            None => Goal::Point(unpack(value.get("point")?)?),
        };
        let [speed, within, closest] = unpack(value.get("terms")?)?;
        let Value::String(walker) = value.get("walker")? else { return None };
        let [moves_on, climb, drop, leap, ladders, width, height, diagonal] = (**walker).try_into().ok()?;
        let moves_on = *ELEMENTS.get(usize::from(moves_on))?;
        let walker = Walker {
            moves_on,
            climb,
            drop,
            leap,
            ladders: ladders != 0,
            size: [width, height],
            diagonal: diagonal != 0,
        };
        let range = value.get("range").and_then(Value::as_f64).map(|range| range as u32);
        Some(Order { goal, speed, within, closest: closest != 0.0, walker, range })
            .filter(|order| order.check().is_ok())
    }
}

impl Route {
    pub fn to_value(&self) -> Value {
        let &Route {
            order,
            phase,
            ref path,
            next,
            aim,
            planned_for,
            falls_short,
            age,
            least_left,
            checked_at: [was_at, aim_was_at],
            stalls,
            attempts,
            squeeze,
            meets_settled,
        } = self;
        let phase = place_in(&PHASES, phase).into();
        let counts = [phase, next as u32, age, stalls, attempts, squeeze, falls_short.into(), meets_settled.into()];
        let cells = path.iter().flat_map(|cell| [cell.x, cell.y]).flat_map(i32::to_le_bytes);
        Value::record([
            ("order", order.to_value()),
            ("path", Value::String(cells.collect())),
            ("aim", pack([aim[0], aim[1], planned_for[0], planned_for[1]])),
            ("check", pack([was_at[0], was_at[1], aim_was_at[0], aim_was_at[1], least_left])),
            ("counts", pack(counts.map(f64::from))),
        ])
    }

    /// `None` for nil, and for anything that [`Route::to_value`] could not have made.
    pub fn from_value(value: &Value) -> Option<Route> {
        let Value::String(cells) = value.get("path")? else { return None };
        let cell = |&[x, y]: &[[u8; 4]; 2]| CellPos::new(i32::from_le_bytes(x), i32::from_le_bytes(y));
        let path: Vec<_> = cells.as_chunks().0.as_chunks().0.iter().map(cell).collect();
        let [aim_x, aim_y, planned_x, planned_y] = unpack(value.get("aim")?)?;
        let [was_x, was_y, aim_was_x, aim_was_y, least_left] = unpack(value.get("check")?)?;
        let counts = unpack(value.get("counts")?)?.map(|count| count as u32);
        let [phase, next, age, stalls, attempts, squeeze, falls_short, meets_settled] = counts;
        path.iter().chain([&CellPos::containing(aim_x, aim_y)]).try_for_each(|&cell| within_limit(cell)).ok()?;
        Some(Route {
            order: Order::from_value(value.get("order")?)?,
            phase: *PHASES.get(phase as usize)?,
            next: path.len().min(next as usize),
            path,
            aim: [aim_x, aim_y],
            planned_for: [planned_x, planned_y],
            falls_short: falls_short != 0,
            age,
            least_left,
            checked_at: [[was_x, was_y], [aim_was_x, aim_was_y]],
            stalls,
            attempts,
            squeeze,
            meets_settled: meets_settled != 0,
        })
    }
}
