//! Everything that a frame will show, worked out on one thread before any pixel is touched.

use std::ops::Range;

use tilewright_ui::Rect;
use tilewright_ui::scene::Viewport;
use tilewright_world::{CellPos, CellRect};

use crate::grid::{Depth, Grid, Piece, Spot, those};
use crate::layer::{Bands, Layer, rect_at};
use crate::light::LightMap;
use crate::look::Looks;
use crate::mosaic::Mosaic;
use crate::picture::{PictureId, Pictures};
use crate::pixel::FULL;
use crate::tiles::{SIDES, Tile, TileStyle, Tiles};

#[derive(Default)]
pub struct Plan {
    pub bands: Bands,
    /// Behind the world, where it has gaps.
    pub sky: Layer,
    /// For each band, the columns of pixels outside which the world has no gaps.
    pub gaps: Vec<Range<i32>>,
    /// The pixels of the cells that show, some of which are outside the frame.
    pub cells: Rect,
    /// What light falls on: the terrain, and then the rest.
    pub mosaic: Mosaic,
    pub lit: Layer,
    pub light: LightMap,
    /// In front of the world.
    pub unlit: Layer,
    pub pictures: Pictures,
    pub tiles: Tiles,
}

impl Plan {
    pub fn begin_world(&mut self, frame: Rect, view: &Viewport) {
        let side = view.cell_pixels as i32;
        let height = [32, 24, 16].into_iter().find(|height| side % height == 0 || height % side == 0).unwrap_or(32);
        self.begin(Bands { frame, height, top: view.cell_corner(0, *view.rows().end())[1] as i32 % height });
        self.sky.reset(self.bands);
        self.lit.reset(self.bands);
        self.mosaic.reset(view);
        let corner = view.cell_corner(*view.columns().start(), *view.rows().end());
        self.cells = rect_at(corner, [view.columns(), view.rows()].map(|cells| cells.count() as i64 * i64::from(side)));
        self.gaps.clear();
        self.gaps.resize(self.bands.count(), Range { start: frame.width, end: 0 });
        self.tiles.begin_frame(view.cell_pixels);
    }

    pub fn begin_menus(&mut self, frame: Rect) {
        self.begin(Bands { frame, height: 32, top: 0 });
    }

    fn begin(&mut self, bands: Bands) {
        self.bands = bands;
        self.unlit.reset(bands);
        self.pictures.begin_plan();
        if self.pictures.is_full() {
            self.forget_pictures();
        }
    }

    pub fn forget_pictures(&mut self) {
        self.pictures = Pictures::default();
        self.tiles.forget();
    }

    /// Notes that the sky may show through these pixels.
    pub fn add_gap(&mut self, area: Rect) {
        let area = area.intersect(self.bands.frame);
        if !area.is_empty() {
            for gap in &mut self.gaps[self.bands.index_of(area.y)..=self.bands.index_of(area.bottom() - 1)] {
                *gap = gap.start.min(area.x)..gap.end.max(area.right());
            }
        }
    }

    /// Paints a picture that is the size of a cell.
    #[inline]
    pub fn add_tile(&mut self, picture: PictureId, at: &At) {
        self.mosaic.add(at.row, at.area.x, picture);
    }

    /// Paints the cells of a row that one tile is known to cover, and lists the columns of the others.
    pub fn add_covered(&mut self, looks: &Looks, first: &At, columns: usize, others: &mut Vec<usize>) {
        let known = first.grid.spots[first.index..][..columns].iter().map(|spot| looks[spot.front.look].covering);
        self.mosaic.add_known(first.row, first.area.x, known, others);
    }

    /// The tile of one layer of a cell, joined to its neighbours in that layer.
    #[inline]
    pub fn tile(&mut self, looks: &mut Looks, at: &At, layer: Depth, brightness: u16) -> Tile {
        let look = layer.of(at.spot()).look;
        match looks[look].only_tiles[usize::from(brightness == FULL)] {
            Some((known, tile)) if known == brightness => tile,
            _ => self.find_tile(looks, at, layer, brightness),
        }
    }

    fn find_tile(&mut self, looks: &mut Looks, at: &At, layer: Depth, brightness: u16) -> Tile {
        let Piece { look, variant } = layer.of(at.spot());
        let joined = looks[look].joins.map_or(SIDES, |joins| {
            those(&at.neighbours()[..4], |spot| {
                let other = layer.of(spot).look;
                (layer == Depth::Wall && looks[look].casts_shadow && looks[other].casts_shadow)
                    || looks.joins(joins, look, other)
            })
        });
        let style = TileStyle { frame: looks[look].frame(at.cell, variant), joined, brightness, overhang: None };
        let tile = self.tiles.block(&mut self.pictures, look, &looks[look], style);
        if looks[look].is_uniform() {
            looks[look].only_tiles[usize::from(brightness == FULL)] = Some((brightness, tile));
        }
        tile
    }
}

/// A cell on the screen.
pub struct At<'a> {
    pub cell: CellPos,
    pub area: Rect,
    /// Counted from the top of the screen.
    row: usize,
    grid: &'a Grid,
    index: usize,
}

impl<'a> At<'a> {
    /// Each cell of a row that shows, from the left.
    pub fn row(grid: &'a Grid, view: &Viewport, y: i32) -> impl Iterator<Item = At<'a>> {
        let first = At::first(grid, view, y);
        (0..view.columns().count()).map(move |columns| first.right_by(columns))
    }

    /// The leftmost cell of a row that shows.
    pub fn first(grid: &'a Grid, view: &Viewport, y: i32) -> At<'a> {
        let cell = CellPos::new(*view.columns().start(), y);
        let area = rect_at(view.cell_corner(cell.x, y), [i64::from(view.cell_pixels); 2]);
        At { cell, area, row: (view.rows().end() - y) as usize, grid, index: grid.index(cell) }
    }

    #[inline]
    pub fn right_by(&self, columns: usize) -> At<'a> {
        At {
            cell: CellPos { x: self.cell.x + columns as i32, ..self.cell },
            area: self.area.moved([columns as i32 * self.area.width, 0]),
            index: self.index + columns,
            ..*self
        }
    }

    #[inline]
    pub fn spot(&self) -> &'a Spot {
        &self.grid.spots[self.index]
    }

    #[inline]
    pub fn neighbours(&self) -> [&'a Spot; 8] {
        self.grid.neighbours(self.index)
    }
}

/// The cells that show.
pub fn visible_cells(view: &Viewport) -> CellRect {
    let (columns, rows) = (view.columns(), view.rows());
    CellRect { min: CellPos::new(*columns.start(), *rows.start()), max: CellPos::new(*columns.end(), *rows.end()) }
}
