//! What the team whose view is shown knows of the world.

use tilewright_ui::scene::Scene;
use tilewright_world::{CellPos, CellRect, ChunkPos, Entity, Sight, Team, World};

use crate::pixel::FULL;

/// How bright a cell is that has been explored but is out of sight, in 256ths.
const REMEMBERED: u16 = 118;

#[derive(Clone, Copy)]
pub struct Fog<'a> {
    world: &'a World,
    /// `None` knows everything.
    team: Option<Team>,
}

impl<'a> Fog<'a> {
    pub fn new(world: &'a World, scene: &Scene) -> Fog<'a> {
        Fog { world, team: scene.camera.team.map(Team).filter(|&team| team != Team::NONE) }
    }

    pub fn shows_point(&self, [x, y]: [f64; 2]) -> bool {
        self.team.is_none_or(|team| self.world.sees(team, CellPos::containing(x, y)))
    }

    /// A team sees its own and whatever is partly in sight, and remembers obstacles that belong to nobody.
    #[inline]
    pub fn shows(&self, entity: &Entity) -> bool {
        let Some(team) = self.team.filter(|&team| team != entity.team()) else { return true };
        let (kind, [x, y]) = (self.world.kind(entity.kind()), entity.position());
        if !kind.def.as_ref().and_then(|def| def.body.as_ref()).is_some_and(|body| body.obstacle) {
            return self.world.sees(team, entity.cell());
        }
        let [right, up] = kind.half.map(|half| half * 0.99);
        let footprint =
            CellRect::spanning(CellPos::containing(x - right, y - up), CellPos::containing(x + right, y + up));
        let knows = if entity.team() == Team::NONE { World::has_explored } else { World::sees };
        footprint.cells().any(|cell| knows(self.world, team, cell))
    }

    /// How bright each cell of a chunk is, in 256ths.
    pub fn of_chunk(&self, position: ChunkPos) -> impl Fn(CellPos) -> u16 + Copy + use<'a> {
        let sight: Option<Option<&Sight>> = self.team.map(|team| self.world.sight(team, position));
        move |cell| match sight {
            None => FULL,
            Some(Some(sight)) if sight.is_visible(cell) => FULL,
            Some(Some(sight)) if sight.is_explored(cell) => REMEMBERED,
            Some(_) => 0,
        }
    }

    /// How bright each corner of these cells is, in rows from the top, unless nothing is hidden. The edges are
    /// blurred, but inwards, so that what is unexplored stays black.
    pub fn at_corners(&self, shown: CellRect) -> Option<Vec<u16>> {
        self.team?;
        let (rect, bounds) = (shown.grown(2), self.world.bounds());
        let width = (rect.max.x - rect.min.x + 1) as usize;
        // For each cell, whether it is explored and whether it is visible.
        let cells = (rect.min.y..=rect.max.y).rev().flat_map(|y| (rect.min.x..=rect.max.x).map(move |x| (x, y)));
        let mut known: Option<(_, _)> = None;
        let cells = cells.map(|(x, y)| {
            let cell = CellPos::new(x.clamp(bounds.min.x, bounds.max.x), y.clamp(bounds.min.y, bounds.max.y));
            known = known.filter(|(position, _)| *position == cell.chunk());
            let brightness = known.get_or_insert_with(|| (cell.chunk(), self.of_chunk(cell.chunk()))).1(cell);
            [u16::from(brightness > 0), u16::from(brightness == FULL)]
        });
        let cells: Vec<_> = cells.collect();
        let across: Vec<_> = cells.chunks(width).flat_map(|row| row.windows(4).map(|run| blur(|at| run[at]))).collect();
        let columns = width - 3;
        let corners = (0..across.len() - 3 * columns).map(|first| {
            let [explored, visible] = blur(|row| across[first + row * columns]).map(u32::from);
            let lit = u32::from(REMEMBERED) + u32::from(FULL - REMEMBERED) * visible / BLURRED;
            (lit * (2 * explored).saturating_sub(BLURRED) / BLURRED) as u16
        });
        Some(corners.collect())
    }
}

/// What 1 comes to when it has been blurred both ways.
const BLURRED: u32 = 36;

fn blur(nth: impl Fn(usize) -> [u16; 2]) -> [u16; 2] {
    [0, 1].map(|part| nth(0)[part] + 2 * (nth(1)[part] + nth(2)[part]) + nth(3)[part])
}
