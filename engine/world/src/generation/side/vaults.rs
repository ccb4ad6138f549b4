//! Deposits that are structures.

use super::Landscape;
use super::deposits::{Deposit, Material, towards_rock};
use super::ground::BEDROCK;
use super::region::Strip;
use crate::generation::Canvas;
use crate::structure::Stamp;
use crate::{CellPos, CellRect};

/// How far a structure moves to find a cave's floor or ceiling.
const SETTLE: i32 = 12;

struct Vault<'a> {
    stamp: &'a Stamp,
    origin: CellPos,
    bounds: CellRect,
    /// Of two that overlap, the greater stays.
    rank: (u64, u64),
}

/// How far from where it is tried any of these structures may reach.
pub fn reach(deposits: &[Deposit]) -> i32 {
    let reach = |deposit: &Deposit| match &deposit.material {
        Material::Structure(prefab) => prefab.reach() + 1,
        Material::Block(_) => 0,
    };
    deposits.iter().map(reach).fold(0, i32::max)
}

pub fn paint(land: &Landscape, strip: &Strip, canvas: &mut Canvas) {
    for vault in touching(land, strip, canvas.feet()) {
        if touching(land, strip, vault.bounds.grown(1)).all(|rival| rival.rank <= vault.rank) {
            canvas.stamp(vault.stamp, vault.origin, &land.palette);
        }
    }
}

/// The structures that touch an area and fit the terrain, whether or not they overlap each other.
fn touching<'a>(land: &'a Landscape, strip: &'a Strip, area: CellRect) -> impl Iterator<Item = Vault<'a>> {
    let prefabs = land.deposits.iter().filter_map(|deposit| match &deposit.material {
        Material::Structure(prefab) => Some((deposit, prefab)),
        Material::Block(_) => None,
    });
    prefabs.flat_map(move |(deposit, prefab)| {
        let direction = towards_rock(deposit.def.place);
        let near = area.grown(prefab.reach());
        let settle = direction.map_or(0, |_| SETTLE);
        let near = CellRect { min: near.min.offset(0, -settle), max: near.max.offset(0, settle) };
        deposit.tries(near).filter_map(move |(start, mut random)| {
            let stamp = prefab.pick(&mut random);
            let origin = direction.map_or(Some(start), |dy| settle_in_cave(land, strip, stamp, start, dy))?;
            let bounds = stamp.bounds_at(origin);
            let fits = !bounds.intersection(area).is_empty()
                && deposit.allows(origin.y, strip.column(origin.x))
                && is_sealed(land, strip, bounds);
            fits.then(|| Vault { stamp, origin, bounds, rank: (prefab.area(), random.bits()) })
        })
    })
}

/// Moves from a cell of a cave to the rock, which must hold the whole of the structure's origin row.
fn settle_in_cave(land: &Landscape, strip: &Strip, stamp: &Stamp, start: CellPos, dy: i32) -> Option<CellPos> {
    let is_hollow = |cell: CellPos| land.caves.is_hollow(cell, strip.column(cell.x));
    let open = (0..=SETTLE + 1).take_while(|step| is_hollow(start.offset(0, step * dy))).count() as i32;
    let origin = (1..=SETTLE + 1).contains(&open).then(|| start.offset(0, (open - 1) * dy))?;
    let mut row = stamp.cells.iter().filter(|cell| cell.offset.y == 0 && !cell.back);
    row.all(|cell| !is_hollow(origin.offset(cell.offset.x, dy))).then_some(origin)
}

/// Whether it is within the world, under the ground, and clear of every liquid.
fn is_sealed(land: &Landscape, strip: &Strip, bounds: CellRect) -> bool {
    land.bounds.intersection(bounds) == bounds
        && bounds.min.y >= land.caves.flood.0.max(BEDROCK)
        && (bounds.min.x - 1..=bounds.max.x + 1).all(|x| bounds.max.y + 1 < strip.column(x).height)
}
