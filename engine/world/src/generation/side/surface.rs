//! What stands on the ground: structures, plants and creatures.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use tilewright_content::defs::{Shape, StructureDef};

use super::region::{Column, Region, Strip};
use super::{CLEARING, Landscape};
use crate::generation::Canvas;
use crate::structure::{Stamp, StampCell};
use crate::{BODY_LAYER, BlockId, CellPos, CellRect, WALL_LAYER};

/// No structure's `spacing` is greater.
const WIDEST_SPACING: i32 = 256;

/// A structure that has found its place.
pub struct Placed {
    stamp: Arc<Stamp>,
    origin: CellPos,
    spacing: i32,
    /// The cells, with their layers, that carry its base down to lower ground.
    foundation: Vec<(CellPos, usize, BlockId)>,
}

impl Placed {
    fn bounds(&self) -> CellRect {
        self.stamp.bounds_at(self.origin)
    }

    /// The columns in which it reaches the ground.
    fn base(&self) -> impl Iterator<Item = i32> {
        let cells = self.stamp.cells.iter().filter(|cell| cell.offset.y <= 0);
        cells.map(|cell| self.origin.x + cell.offset.x).chain([self.origin.x])
    }

    fn crowds(&self, other: &Placed) -> bool {
        let (own, others) = (self.bounds(), other.bounds());
        let free_columns = (own.min.x - others.max.x).max(others.min.x - own.max.x) - 1;
        let reaches = |bounds: CellRect, x| (bounds.min.x..=bounds.max.x).contains(&x);
        free_columns < self.spacing.max(other.spacing)
            || (free_columns < 0 && (self.base().any(|x| reaches(others, x)) || other.base().any(|x| reaches(own, x))))
    }
}

pub fn populate(land: &Landscape, region: &mut Region) {
    region.structures = place_structures(land, region);
    let mut is_taken = vec![false; region.columns.len()];
    for placed in &region.structures {
        placed.base().for_each(|x| is_taken[(x - region.start) as usize] = true);
        for cell in placed.stamp.cells.iter().filter(|cell| !cell.back) {
            let index = (placed.origin.x + cell.offset.x - region.start) as usize;
            let is_low = placed.origin.y + cell.offset.y <= region.columns[index].height + 1;
            is_taken[index] |= is_low;
        }
    }
    for (x, (column, is_taken)) in (region.start..).zip(region.columns.iter_mut().zip(is_taken)) {
        let life = &land.biomes[column.biome].life;
        if is_taken || x.abs() <= CLEARING || !is_firm(land, x, column) {
            continue;
        }
        let (creatures, y) = match column.level - column.height {
            ..=0 => (&life.creatures[..], column.height),
            1 | 2 => continue,
            depth => (&life.swimmers[..], column.height + (depth - 1) / 2),
        };
        let present = creatures.iter().filter(|creature| creature.roll(x, 0).is_some());
        let before = region.creatures.len();
        region.creatures.extend(present.map(|creature| creature.thing.moved_to(CellPos::new(x, y))));
        if !column.is_wet() && column.bed.is_none() {
            let plant = life.plant(x, 0);
            if region.creatures.len() == before || land.palette.props(plant).shape != Shape::Solid {
                column.plant = plant;
            }
        }
    }
}

/// Whether no cave has taken the top of the ground.
fn is_firm(land: &Landscape, x: i32, column: &Column) -> bool {
    column.height > 0 && !land.caves.is_hollow(CellPos::new(x, column.height - 1), column)
}

/// The rarest go first, so that a forest does not crowd out its ruins.
fn place_structures(land: &Landscape, region: &Region) -> Vec<Placed> {
    let mut candidates = Vec::new();
    for (x, column) in region.each_column() {
        for structure in &land.biomes[column.biome].life.structures {
            if let Some(mut random) = structure.roll(x, 0) {
                let (stamp, def) = (structure.thing.pick(&mut random), &structure.thing.def);
                // Chances are compared by their powers of four, so that trees of like chance get like room.
                let rarity = Reverse(-libm::ilogb(structure.chance) / 2);
                candidates.push(((rarity, random.bits()), CellPos::new(x, column.height), stamp, def));
            }
        }
    }
    candidates.sort_by_key(|candidate| candidate.0);

    let mut placed: BTreeMap<i32, Placed> = BTreeMap::new();
    let mut widest = 0;
    for (_, origin, stamp, def) in candidates {
        let mut new = Placed { stamp: stamp.clone(), origin, spacing: def.spacing, foundation: Vec::new() };
        let CellRect { min, max } = new.bounds();
        let margin = widest + WIDEST_SPACING;
        if !placed.range(min.x - margin..=max.x + margin).any(|(_, old)| new.crowds(old))
            && let Some(foundation) = fit(land, region, &new, def)
        {
            new.foundation = foundation;
            widest = widest.max(max.x - min.x);
            placed.insert(origin.x, new);
        }
    }
    placed.into_values().collect()
}

/// The foundation that a structure needs, or `None` if it would float, be buried, stand in water, poke out of it or be cut short.
fn fit(land: &Landscape, region: &Region, new: &Placed, def: &StructureDef) -> Option<Vec<(CellPos, usize, BlockId)>> {
    let (bounds, origin) = (new.bounds(), new.origin);
    region.column(bounds.min.x - 1).and(region.column(bounds.max.x + 1))?;
    if land.bounds.intersection(bounds) != bounds || (bounds.min.x <= CLEARING && bounds.max.x >= -CLEARING) {
        return None;
    }
    let mut is_base = vec![false; (bounds.max.x - bounds.min.x + 1) as usize];
    for x in new.base() {
        if std::mem::replace(&mut is_base[(x - bounds.min.x) as usize], true) {
            continue;
        }
        let column = region.column(x)?;
        let suits = |x| region.column(x).is_some_and(|column| column.is_wet() == def.underwater);
        let is_beach = column.bed.is_some() && !def.underwater;
        if (column.height - origin.y).abs() > def.unevenness
            || is_beach
            || !(x - 1..=x + 1).all(suits)
            || !is_firm(land, x, column)
        {
            return None;
        }
    }

    let mut foundation = Vec::new();
    let mut is_footed = vec![[false; 2]; is_base.len()];
    for part in &new.stamp.cells {
        let cell = origin.offset(part.offset.x, part.offset.y);
        let (column, index) = (region.column(cell.x)?, (cell.x - bounds.min.x) as usize);
        let clear_from = if def.underwater { column.height } else { column.top() };
        if (!is_base[index] && cell.y < clear_from) || (def.underwater && cell.y >= column.level) {
            return None;
        }
        let z = if part.back { WALL_LAYER } else { BODY_LAYER };
        // The cells come from the bottom row up, so the first in each column is its foot.
        if part.offset.y <= 0 && !std::mem::replace(&mut is_footed[index][z], true) && part.block != BlockId::AIR {
            if cell.y > column.height && !part.back && !can_repeat(land, part) {
                return None;
            }
            foundation.extend((column.height..cell.y).map(|y| (CellPos::new(cell.x, y), z, part.block)));
        }
    }
    Some(foundation)
}

/// Whether a pillar of this block would pass for a foundation, as one of stone does and one of chests does not.
fn can_repeat(land: &Landscape, part: &StampCell) -> bool {
    let has_inventory = land.palette.def(part.block).is_some_and(|def| !def.inventories.is_empty());
    land.palette.props(part.block).shape == Shape::Solid && part.state.is_nil() && !has_inventory
}

pub fn paint(land: &Landscape, strip: &Strip, canvas: &mut Canvas) {
    let CellRect { min, max } = canvas.rect;
    for x in min.x..=max.x {
        let column = strip.column(x);
        if column.plant != BlockId::AIR {
            canvas.set(CellPos::new(x, column.height), BODY_LAYER, column.plant);
        }
    }
    for region in &strip.0 {
        // They are in the order of their origins and no base lies under another, so their edges are in order too.
        let first = region.structures.partition_point(|placed| placed.bounds().max.x < min.x);
        for placed in region.structures[first..].iter().take_while(|placed| placed.bounds().min.x <= max.x) {
            placed.foundation.iter().for_each(|&(cell, z, block)| canvas.set(cell, z, block));
            canvas.stamp(&placed.stamp, placed.origin, &land.palette);
        }
        let first = region.creatures.partition_point(|creature| creature.position[0] < f64::from(min.x));
        let creatures = region.creatures[first..].iter();
        for creature in creatures.take_while(|creature| creature.position[0] < f64::from(max.x + 1)) {
            canvas.spawn(creature.clone());
        }
    }
}
