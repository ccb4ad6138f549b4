//! Structures: putting them into a running world, and making them from it.

mod stamp;

use tilewright_content::Json;
use tilewright_content::defs::{Legend, StructureDef, View};

pub use self::stamp::{Stamp, StampCell};
use crate::error::{Result, at_most};
use crate::terrain::within_limit;
use crate::{BlockId, CellPos, CellRect, EntityFilter, Placement, WALL_LAYER, World};

impl World {
    /// Writes a structure with its origin at a cell, spawns its entities, and says how many cells changed. What falls
    /// outside the world is left out.
    pub fn place(&mut self, stamp: &Stamp, origin: CellPos) -> Result<usize> {
        within_limit(origin)?;
        let mut placements = Vec::with_capacity(stamp.cells.len());
        for StampCell { offset, back, block, variant, state } in &stamp.cells {
            let cell = origin.offset(offset.x, offset.y);
            // From above, air clears the cover and never digs.
            let digs = |world: &mut World| world.stack(cell).map(|stack| stack.cover == BlockId::AIR);
            if !self.bounds().contains(cell) || (self.view() == View::Top && *block == BlockId::AIR && digs(self)?) {
                continue;
            }
            let z = (*back && self.view() == View::Side).then_some(WALL_LAYER);
            placements.push(Placement { cell, z, block: *block, variant: *variant, preset: state.clone() });
        }
        self.check_room_for(stamp.creatures.len() as u64)?;
        let changed = self.set_all(placements)?;
        for creature in stamp.creatures.iter().map(|creature| creature.moved_to(origin)) {
            if self.bounds().contains(CellPos::containing(creature.position[0], creature.position[1])) {
                self.spawn(&creature.kind, creature.position)?;
            }
        }
        Ok(changed)
    }

    /// The definition of a structure that looks like a region: its blocks with their variants and, from above, only the
    /// top of its ground. Its entities come too, but for those that keep the world active, as a player does.
    pub fn capture(&mut self, rect: CellRect) -> Result<Json> {
        self.check_inside(rect.min)?;
        self.check_inside(rect.max)?;
        let longest = rect.max.x.abs_diff(rect.min.x).max(rect.max.y.abs_diff(rect.min.y)) + 1;
        at_most("the side of a structure", longest.into(), StructureDef::MAX_SIDE as u64)?;
        at_most("the number of cells in a structure", rect.area(), StructureDef::MAX_CELLS as u64)?;

        let mut legend = Legend::default();
        let mut layers = [Vec::new(), Vec::new()];
        for y in (rect.min.y..=rect.max.y).rev() {
            let mut rows = [String::new(), String::new()];
            for cell in (rect.min.x..=rect.max.x).map(|x| CellPos::new(x, y)) {
                let back = match self.view() {
                    View::Side => Some(WALL_LAYER),
                    View::Top => usize::from(self.stack(cell)?.height).checked_sub(1),
                };
                for (row, z) in rows.iter_mut().zip([Some(back.map_or(0, |z| z + 1)), back]) {
                    let (block, variant) = (self.get(cell, z)?, self.variant(cell, z)?);
                    let is_known = z.is_some() && !self.palette().is_placeholder(block);
                    row.push(if is_known { legend.symbol(self.palette().name(block), variant) } else { ' ' });
                }
            }
            layers.iter_mut().zip(rows).for_each(|(layer, row)| layer.push(row));
        }
        let [rows, back_rows] = layers;
        let mut structure = legend.structure(rows, back_rows);
        let spawns = self.captured_entities(rect)?;
        if !spawns.is_empty() {
            structure["spawns"] = Json::Array(spawns);
        }
        Ok(structure)
    }

    fn captured_entities(&mut self, rect: CellRect) -> Result<Vec<Json>> {
        let [low, high] = [rect.min, rect.max.offset(1, 1)].map(|corner| [corner.x.into(), corner.y.into()]);
        let ids = self.entities_touching(low, high, &EntityFilter::default())?;
        let spawns = (ids.into_iter().filter_map(|id| self.loaded_entity(id)))
            .filter(|entity| rect.contains(CellPos::containing(entity.position[0], entity.position[1])))
            .filter_map(|entity| Some((entity, self.content.entities.get(&self.kind(entity.kind()).name)?)))
            .filter(|(_, def)| def.keeps_active == 0.0);
        let spawns = spawns.map(|(entity, def)| {
            let at = [entity.position[0] - f64::from(rect.min.x), entity.position[1] - f64::from(rect.min.y)];
            Json::from_iter([("entity", Json::from(&**def.id())), ("at", Json::from(at.to_vec()))])
        });
        Ok(spawns.collect())
    }
}
