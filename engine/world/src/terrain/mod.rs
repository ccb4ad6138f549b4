//! The chunks in memory, and the reading, writing, loading and lighting of their cells.

mod chunk;
mod light;
mod loading;
mod preview;
mod read;
mod search;
mod shining;
mod stand_ins;
mod write;

use std::sync::Arc;

use chunk::Front;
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
use crate::{CellPos, CellRect, Cells, ChunkPos, MAX_ACTIVE_CHUNKS, MAX_LAYERS, Palette};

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
    /// Whether any block handles `init` or `tick`.
    pub has_running_blocks: bool,
    /// Whether any block flows or falls.
    pub has_movers: bool,
    /// By block.
    pub fronts: Vec<Front>,
    /// From the side, the cells that chunks of nothing but air share until they change.
    pub air: Arc<Cells>,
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
            has_running_blocks: palette.any(|props| props.handles.init || props.handles.tick),
            has_mix_handlers: palette.any(|props| props.handles.mix),
            has_movers: content.game.view == View::Side && palette.any(|props| props.move_period > 0),
            fronts: palette.all_props().iter().map(Front::of).collect(),
            air: Arc::new(Cells::new(2)),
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

    /// From the side, the sky is open above the world. Everywhere else its walls stop light.
    pub fn is_open_sky(&self, cell: CellPos) -> bool {
        self.view == View::Side && cell.y > self.bounds.max.y
    }

    /// Whether any cell of the chunk is inside the world.
    pub fn has_chunk(&self, position: ChunkPos) -> bool {
        let (min, max) = (self.bounds.min.chunk(), self.bounds.max.chunk());
        (min.x..=max.x).contains(&position.x) && (min.y..=max.y).contains(&position.y)
    }
}
