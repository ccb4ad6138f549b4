//! The plan of one patch: its ground and all that stands on it.

use std::sync::Arc;

use tilewright_content::defs::Shape;

use super::shape::Stack;
use super::{Biome, Member, Patchwork, Population};
use crate::generation::scatter::Prefab;
use crate::generation::{Canvas, Stream};
use crate::structure::Stamp;
use crate::{BlockId, CellPos, CellRect, Creature};

#[derive(Clone, Copy)]
struct Plot {
    stack: Stack,
    block: BlockId,
    /// Whether a structure has it.
    is_taken: bool,
}

pub struct Patch {
    biome: usize,
    bounds: CellRect,
    /// Row by row; `None` for the cells of other patches.
    plots: Vec<Option<Plot>>,
    /// Each lies wholly within the patch.
    structures: Vec<(Arc<Stamp>, CellPos)>,
    creatures: Vec<Creature>,
}

impl Patch {
    pub fn plan(land: &Patchwork, number: (i32, i32)) -> Patch {
        let bounds = land.lattice.bounds(number).intersection(land.bounds);
        let biome_number = land.lattice.biome(number);
        let biome = &land.biomes[biome_number];
        let plot = |cell| {
            let place = Some(land.lattice.locate(cell)).filter(|place| place.patch == number)?;
            Some(Plot { stack: Stack::new(land, biome, cell, &place), block: BlockId::AIR, is_taken: false })
        };
        let plots = bounds.cells().map(plot).collect();
        let mut patch = Patch { biome: biome_number, bounds, plots, structures: Vec::new(), creatures: Vec::new() };

        let (creatures, others): (Vec<_>, _) =
            biome.population.iter().partition(|p| matches!(p.member, Member::Creature(_)));
        others.into_iter().for_each(|population| patch.settle(land, biome, population, number));
        patch.scatter(land, biome);
        creatures.into_iter().for_each(|population| patch.settle(land, biome, population, number));
        patch
    }

    fn index(&self, cell: CellPos) -> usize {
        let CellRect { min, max } = self.bounds;
        ((cell.y - min.y) * (max.x - min.x + 1) + cell.x - min.x) as usize
    }

    fn plot(&self, cell: CellPos) -> Option<Plot> {
        self.bounds.contains(cell).then(|| self.plots[self.index(cell)]).flatten()
    }

    fn change(&mut self, cell: CellPos, change: impl FnOnce(&mut Plot)) {
        let index = self.index(cell);
        self.plots[index].as_mut().map(change);
    }

    /// Places a counted population on cells drawn from all that suit it.
    fn settle(&mut self, land: &Patchwork, biome: &Biome, population: &Population, (x, y): (i32, i32)) {
        let mut random = population.seed.at(x, y);
        let mut cells: Vec<_> = self.bounds.cells().filter(|&cell| self.suits(land, biome, population, cell)).collect();
        let mut left = population.count;
        while left > 0 && !cells.is_empty() {
            let cell = cells.swap_remove(random.between(0, cells.len() as i32 - 1) as usize);
            match &population.member {
                Member::Structure(prefab) if !self.build(prefab, cell, &mut random) => continue,
                Member::Structure(_) => {}
                Member::Block(block) => self.change(cell, |plot| plot.block = *block),
                Member::Creature(creature) => self.creatures.push(creature.moved_to(cell)),
            }
            left -= 1;
        }
    }

    fn suits(&self, land: &Patchwork, biome: &Biome, population: &Population, cell: CellPos) -> bool {
        let Some(Plot { stack, block, is_taken: false }) = self.plot(cell) else { return false };
        let has_room = match population.member {
            Member::Creature(_) => land.palette.props(block).shape != Shape::Solid,
            _ => block == BlockId::AIR,
        };
        let is_wet = |cell| {
            let place = land.lattice.locate(cell);
            Stack::new(land, &land.biomes[land.lattice.biome(place.patch)], cell, &place).is_wet()
        };
        let mut beside = [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().map(|(dx, dy)| cell.offset(dx, dy));
        has_room
            && population.height.contains(stack.height)
            && population.on.allows(stack.block(land, biome, stack.height - 1), !stack.is_wet())
            && (!population.shore || beside.any(|cell| is_wet(cell) != stack.is_wet()))
    }

    /// Places what occurs by chance.
    fn scatter(&mut self, land: &Patchwork, biome: &Biome) {
        let life = &biome.life;
        for structure in &life.structures {
            for cell in self.bounds.cells() {
                if let Some(mut random) = structure.roll(cell.x, cell.y) {
                    self.build(&structure.thing, cell, &mut random);
                }
            }
        }
        for cell in self.bounds.cells() {
            let Some(Plot { stack, mut block, is_taken: false }) = self.plot(cell) else { continue };
            if block == BlockId::AIR && stack.is_inland() {
                block = life.plant(cell.x, cell.y);
                self.change(cell, |plot| plot.block = block);
            }
            if land.palette.props(block).shape != Shape::Solid {
                let creatures = if stack.is_wet() { &life.swimmers } else { &life.creatures };
                let present = creatures.iter().filter(|creature| creature.roll(cell.x, cell.y).is_some());
                self.creatures.extend(present.map(|creature| creature.thing.moved_to(cell)));
            }
        }
    }

    /// Places a structure if it has free, even ground.
    fn build(&mut self, prefab: &Prefab, origin: CellPos, random: &mut Stream) -> bool {
        let (stamp, def) = (prefab.pick(random), &prefab.def);
        let Some(height) = self.plot(origin).map(|plot| plot.stack.height) else { return false };
        let bounds = stamp.bounds_at(origin);
        let suits = |Plot { stack, block, .. }: Plot| {
            block == BlockId::AIR && stack.is_wet() == def.underwater && (stack.height - height).abs() <= def.unevenness
        };
        let around = bounds.grown(def.spacing.max(0)).intersection(self.bounds);
        let fits = bounds.cells().all(|cell| self.plot(cell).is_some_and(suits))
            && !around.cells().any(|cell| self.plot(cell).is_some_and(|plot| plot.is_taken));
        if fits {
            bounds.cells().for_each(|cell| self.change(cell, |plot| plot.is_taken = true));
            self.structures.push((stamp.clone(), origin));
        }
        fits
    }

    pub fn paint(&self, land: &Patchwork, canvas: &mut Canvas) {
        let biome = &land.biomes[self.biome];
        for cell in self.bounds.intersection(canvas.rect).cells() {
            let Some(Plot { stack, block, .. }) = self.plot(cell) else { continue };
            (0..stack.height).for_each(|z| canvas.set(cell, z as usize, stack.block(land, biome, z)));
            if block != BlockId::AIR {
                canvas.set(cell, canvas.usual_layer(cell, block, &land.palette), block);
            }
        }
        self.structures.iter().for_each(|(stamp, origin)| canvas.stamp(stamp, *origin, &land.palette));
        self.creatures.iter().for_each(|creature| canvas.spawn(creature.clone()));
    }
}
