//! What each team sees now, and what it has ever seen.

use rustc_hash::FxHashMap;

use crate::error::{Result, at_most};
use crate::terrain::within_limit;
use crate::{CHUNK_SIZE, CellPos, CellRect, ChunkPos, MAX_ACTIVE_CHUNKS, World};

/// The side that an entity is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Team(pub u8);

impl Team {
    /// It sees nothing, and is nobody's enemy.
    pub const NONE: Team = Team(0);

    #[inline]
    pub fn opposes(self, other: Team) -> bool {
        self != other && self != Team::NONE && other != Team::NONE
    }
}

/// One team's knowledge of one chunk: a word for each row from the bottom, whose lowest bit is the leftmost cell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sight {
    pub visible: [u32; CHUNK_SIZE as usize],
    /// Includes all that is visible.
    pub explored: [u32; CHUNK_SIZE as usize],
}

impl Sight {
    #[inline]
    pub fn is_visible(&self, cell: CellPos) -> bool {
        has_cell(&self.visible, cell)
    }

    #[inline]
    pub fn is_explored(&self, cell: CellPos) -> bool {
        has_cell(&self.explored, cell)
    }
}

#[inline]
fn has_cell(rows: &[u32; CHUNK_SIZE as usize], cell: CellPos) -> bool {
    rows[row_of(cell.y)] >> (cell.x & (CHUNK_SIZE - 1)) & 1 != 0
}

#[inline]
fn row_of(y: i32) -> usize {
    (y & (CHUNK_SIZE - 1)) as usize
}

/// The bits of a chunk's row for the cells from `left` to `right`.
#[inline]
fn span(chunk: ChunkPos, left: i32, right: i32) -> u32 {
    let before = |x: i32| (1u64 << x.saturating_sub(chunk.origin().x).clamp(0, CHUNK_SIZE)) - 1;
    (before(right + 1) & !before(left)) as u32
}

#[derive(Clone, Copy, PartialEq)]
struct Viewer {
    team: Team,
    cell: CellPos,
    radius: f64,
}

#[derive(Default)]
pub(crate) struct Vision {
    sights: FxHashMap<(Team, ChunkPos), Sight>,
    /// Every sight in which something is visible, so that an update need not visit all that was ever explored.
    watched: Vec<(Team, ChunkPos)>,
    /// Those from whom the visible cells were last worked out. `None` in a world that has just opened.
    viewers: Option<Vec<Viewer>>,
}

impl Vision {
    pub fn from_stored(sights: Vec<(Team, ChunkPos, Sight)>) -> Vision {
        let sights: FxHashMap<_, _> = sights.into_iter().map(|(team, chunk, sight)| ((team, chunk), sight)).collect();
        Vision { watched: sights.keys().copied().collect(), sights, viewers: None }
    }

    pub fn to_stored(&self) -> Vec<(Team, ChunkPos, Sight)> {
        let mut sights: Vec<_> =
            self.sights.iter().map(|(&(team, chunk), sight)| (team, chunk, sight.clone())).collect();
        sights.sort_unstable_by_key(|&(team, chunk, _)| (team, chunk));
        sights
    }

    #[inline]
    pub fn sees(&self, team: Team, cell: CellPos) -> bool {
        self.sights.get(&(team, cell.chunk())).is_some_and(|sight| sight.is_visible(cell))
    }

    fn update(&mut self, viewers: Vec<Viewer>, bounds: CellRect) {
        if self.viewers.as_ref() == Some(&viewers) {
            return;
        }
        for key in self.watched.drain(..) {
            self.sights.entry(key).and_modify(|sight| sight.visible = [0; _]);
        }
        let mut disc = Disc::default();
        for viewer in &viewers {
            disc.resize(viewer.radius);
            self.look(viewer, &disc.half_widths, bounds);
        }
        for key in &self.watched {
            if let Some(Sight { visible, explored }) = self.sights.get_mut(key) {
                explored.iter_mut().zip(visible).for_each(|(explored, visible)| *explored |= *visible);
            }
        }
        self.viewers = Some(viewers);
    }

    fn look(&mut self, viewer: &Viewer, half_widths: &[i32], bounds: CellRect) {
        let area = CellRect::from(viewer.cell).grown(half_widths[0]).intersection(bounds);
        for chunk in area.chunks() {
            let sight = self.sights.entry((viewer.team, chunk)).or_default();
            if sight.visible == [0; _] {
                self.watched.push((viewer.team, chunk));
            }
            let part = area.intersection(chunk.rect());
            let inside = span(chunk, part.min.x, part.max.x);
            for y in part.min.y..part.max.y + 1 {
                let reach = half_widths[y.abs_diff(viewer.cell.y) as usize];
                sight.visible[row_of(y)] |= inside & span(chunk, viewer.cell.x - reach, viewer.cell.x + reach);
            }
        }
    }
}

/// How far each row of a circle of cells reaches to either side, from its middle row outward.
#[derive(Default)]
struct Disc {
    radius: f64,
    half_widths: Vec<i32>,
}

impl Disc {
    fn resize(&mut self, radius: f64) {
        if std::mem::replace(&mut self.radius, radius) != radius {
            // The extra half cell rounds the outline, which would otherwise have a lone cell at each compass point.
            let edge = radius + 0.5;
            self.half_widths.clear();
            self.half_widths.extend((0..=edge as i32).map(|y| (edge * edge - f64::from(y * y)).sqrt() as i32));
        }
    }
}

impl World {
    /// Works out what each team sees from where its active entities now are.
    pub fn update_vision(&mut self) {
        let mut viewers = Vec::new();
        if self.kinds.any_sees {
            viewers.extend(self.entities.iter().filter(|entity| entity.active).filter_map(|entity| {
                let (team, radius) = (entity.team(), self.kinds[entity.kind()].sight);
                (team != Team::NONE && radius > 0.0).then(|| Viewer { team, cell: entity.cell(), radius })
            }));
        }
        self.vision.update(viewers, self.rules.bounds);
    }

    /// What a team knows of a chunk, as of the last [`World::update_vision`]. `None` is nothing.
    #[inline]
    pub fn sight(&self, team: Team, chunk: ChunkPos) -> Option<&Sight> {
        self.vision.sights.get(&(team, chunk))
    }

    #[inline]
    pub fn sees(&self, team: Team, cell: CellPos) -> bool {
        self.vision.sees(team, cell)
    }

    pub fn has_explored(&self, team: Team, cell: CellPos) -> bool {
        self.sight(team, cell.chunk()).is_some_and(|sight| sight.is_explored(cell))
    }

    /// Makes an area explored for a team, as far as it is inside the world.
    pub fn reveal(&mut self, team: Team, area: CellRect) -> Result<()> {
        within_limit(area.min)?;
        within_limit(area.max)?;
        let area = area.intersection(self.rules.bounds);
        at_most("the number of chunks to reveal", area.chunk_count(), MAX_ACTIVE_CHUNKS)?;
        for chunk in area.chunks() {
            let part = area.intersection(chunk.rect());
            let sight = self.vision.sights.entry((team, chunk)).or_default();
            (part.min.y..=part.max.y).for_each(|y| sight.explored[row_of(y)] |= span(chunk, part.min.x, part.max.x));
        }
        Ok(())
    }
}
