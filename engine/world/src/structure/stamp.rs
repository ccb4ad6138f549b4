//! A structure's definition, turned into cells that can be stamped onto terrain.

use rustc_hash::FxHashMap;
use tilewright_content::defs::{StructureDef, View};
use tilewright_content::{Content, Json, Value};

use crate::{BlockId, CellPos, CellRect, Creature, Palette};

/// A structure's blocks and entities, relative to its origin.
#[derive(Clone, Debug)]
pub struct Stamp {
    /// The back layer and then the front, each from the bottom row up.
    pub cells: Vec<StampCell>,
    pub creatures: Vec<Creature>,
    /// Holds the origin, the spawns and every character but spaces.
    pub bounds: CellRect,
}

/// One block of a [`Stamp`].
#[derive(Clone, Debug)]
pub struct StampCell {
    pub offset: CellPos,
    /// Whether it is the back wall from the side, or the ground from above.
    pub back: bool,
    pub block: BlockId,
    pub variant: u8,
    /// Nil, or a table from behaviour id to what that behaviour's state starts with.
    pub state: Value,
}

impl Stamp {
    pub fn new(def: &StructureDef, content: &Content, palette: &Palette) -> Stamp {
        let states: FxHashMap<&str, Value> = (def.state.iter())
            .map(|(key, states)| {
                let states = states.iter().map(|(id, state)| (&**id, Value::from(&Json::Object(state.clone()))));
                (key.as_str(), Value::record(states))
            })
            .collect();
        let mut stamp = Stamp { cells: Vec::new(), creatures: Vec::new(), bounds: CellPos::default().into() };
        for (back, rows) in [(true, &def.back_rows), (false, &def.rows)] {
            for (y, row) in (0..).zip(rows.iter().rev()) {
                for (x, character) in (0..).zip(row.chars()).filter(|&(_, character)| character != ' ') {
                    let offset = CellPos::new(x - def.origin[0], y - def.origin[1]);
                    let key = &*character.to_string();
                    stamp.bounds = stamp.bounds.union(offset.into());
                    if let Some(block) = def.key.get(key).and_then(|name| palette.id(name)) {
                        let variant = def.variants.get(key).copied().unwrap_or(0);
                        let state = states.get(key).cloned().unwrap_or_default();
                        stamp.cells.push(StampCell { offset, back, block, variant, state });
                    }
                    stamp.creatures.extend(def.entities.get(key).map(|kind| Creature::in_cell(content, kind, offset)));
                }
            }
        }
        for spawn in &def.spawns {
            let position = [0, 1].map(|axis| spawn.at[axis] - f64::from(def.origin[axis]));
            stamp.bounds = stamp.bounds.union(CellPos::containing(position[0], position[1]).into());
            stamp.creatures.push(Creature { kind: spawn.entity.0.clone(), position });
        }
        stamp
    }

    /// Flipped left to right about its origin's column.
    pub fn mirrored(&self) -> Stamp {
        let flip = |cell: CellPos| CellPos::new(-cell.x, cell.y);
        let mut stamp = self.clone();
        stamp.cells.iter_mut().for_each(|cell| cell.offset = flip(cell.offset));
        stamp.creatures.iter_mut().for_each(|creature| creature.position[0] = 1.0 - creature.position[0]);
        stamp.bounds = CellRect::spanning(flip(self.bounds.min), flip(self.bounds.max));
        stamp
    }

    /// What it covers when its origin is at `origin`.
    pub fn bounds_at(&self, origin: CellPos) -> CellRect {
        let CellRect { min, max } = self.bounds;
        CellRect { min: origin.offset(min.x, min.y), max: origin.offset(max.x, max.y) }
    }
}

impl Creature {
    /// Standing on the floor of a cell from the side, and in its middle from above.
    pub fn in_cell(content: &Content, kind: &str, cell: CellPos) -> Creature {
        let body = content.entities.get(kind).and_then(|def| def.body.as_ref());
        let height = body.filter(|_| content.game.view == View::Side).map_or(1.0, |body| body.size[1]);
        Creature { kind: kind.into(), position: [f64::from(cell.x) + 0.5, f64::from(cell.y) + height / 2.0] }
    }

    /// The same creature, for a position that was relative to `origin`.
    pub fn moved_to(&self, origin: CellPos) -> Creature {
        let [x, y] = self.position;
        Creature { kind: self.kind.clone(), position: [x + f64::from(origin.x), y + f64::from(origin.y)] }
    }
}
