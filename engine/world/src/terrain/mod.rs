//! The chunks in memory, and the reading, writing, loading and lighting of their cells.

mod chunk;
mod light;
mod loading;
mod preview;
mod read;
mod search;
mod stand_ins;
mod write;

use std::sync::Arc;

pub use chunk::{Chunk, flags};
pub use light::ChunkLight;
pub(crate) use preview::Previews;
pub(crate) use read::within_limit;
use rustc_hash::FxHashMap;
pub use search::BlockFilter;
use tilewright_content::Content;
use tilewright_content::defs::View;
pub use write::Placement;

use crate::error::{Result, at_most};
use crate::inventory::ItemRenames;
use crate::{CellRect, ChunkPos, MAX_ACTIVE_CHUNKS, MAX_LAYERS, Palette};

pub(crate) type Chunks = FxHashMap<ChunkPos, Box<Chunk>>;

/// What the content makes of cells. Worker threads share it.
#[derive(Debug)]
pub(crate) struct Rules {
    pub palette: Palette,
    pub view: View,
    pub bounds: CellRect,
    /// Whether width and height are both given, which keeps the whole world active.
    pub all_active: bool,
    pub item_renames: ItemRenames,
    pub has_random_ticks: bool,
    pub has_neighbour_handlers: bool,
    pub has_mix_handlers: bool,
    /// Whether any block flows or falls.
    pub has_movers: bool,
}

impl Rules {
    pub fn new(content: &Content, block_names: &[Arc<str>]) -> Result<Rules> {
        let bounds = CellRect::of_world(content.game.extent());
        let all_active = content.game.size.iter().all(Option::is_some);
        if all_active {
            at_most("the number of chunks in a world of fixed size", bounds.chunk_count(), MAX_ACTIVE_CHUNKS)?;
        }
        let palette = Palette::extending(block_names, content)?;
        Ok(Rules {
            view: content.game.view,
            bounds,
            all_active,
            item_renames: ItemRenames::new(content),
            has_random_ticks: palette.any(|props| props.handles.random_tick),
            has_neighbour_handlers: palette.any(|props| props.handles.neighbour),
            has_mix_handlers: palette.any(|props| props.handles.mix),
            has_movers: content.game.view == View::Side && palette.any(|props| props.move_period > 0),
            palette,
        })
    }

    /// How many blocks a cell can hold.
    pub fn layers(&self) -> usize {
        match self.view {
            View::Side => 2,
            View::Top => MAX_LAYERS,
        }
    }

    /// Whether any cell of the chunk is inside the world.
    pub fn has_chunk(&self, position: ChunkPos) -> bool {
        let (min, max) = (self.bounds.min.chunk(), self.bounds.max.chunk());
        (min.x..=max.x).contains(&position.x) && (min.y..=max.y).contains(&position.y)
    }
}
