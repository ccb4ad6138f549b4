//! How each kind of block on the screen is drawn. Looks are gathered anew for each frame, so none is ever stale.

use rustc_hash::FxHashMap;
use tilewright_content::defs::{BlockDef, Color, Joins, Pick, Shape};
use tilewright_content::{Content, Def};
use tilewright_world::{BlockId, CellPos, Palette};

use crate::picture::PictureId;
use crate::pixel::scatter;
use crate::sheet::Sheet;
use crate::tiles::Tile;

/// What a block or an entity that has neither sprite nor colour is drawn in.
pub const UNPAINTED: Color = Color([150, 150, 150, 255]);

#[derive(Clone, Copy)]
pub enum Art<'a> {
    Plain(Color),
    Sheet(Sheet<'a>),
}

impl<'a> Art<'a> {
    pub fn of(content: &'a Content, sprite: Option<&str>, color: Option<Color>) -> Art<'a> {
        sprite.map_or(Art::Plain(color.unwrap_or(UNPAINTED)), |sprite| Art::Sheet(Sheet::find(content, sprite)))
    }

    /// Of an item or a block.
    pub fn of_item(content: &'a Content, id: &str) -> Art<'a> {
        let sprite = content.items.get(id).and_then(|item| item.sprite.as_deref());
        Art::of(content, sprite, content.blocks.get(id).and_then(|block| block.color))
    }
}

pub struct Look<'a> {
    pub art: Art<'a>,
    pub shape: Shape,
    pub joins: Option<&'a Joins>,
    /// Whether its sprite has a size or a place of its own, instead of filling the cell.
    pub stands: bool,
    /// Whether it shades the back walls around it.
    pub casts_shadow: bool,
    /// The level and colour of its light, if it is a small lamp.
    pub halo: Option<(u8, Color)>,
    pub def: Option<&'a Def<BlockDef>>,
    /// If it [`is_uniform`](Self::is_uniform): its tile at the last brightness that was not full, and at full.
    pub only_tiles: [Option<(u16, Tile)>; 2],
    /// That tile, once it is known to be all that shows of a cell from the side.
    pub covering: Option<PictureId>,
    /// The frames that it chooses among. None means all.
    frames: &'a [u32],
    /// How many frames its animation has moved on.
    steps: u64,
}

impl<'a> Look<'a> {
    fn new(art: Art<'a>, shape: Shape, def: Option<&'a Def<BlockDef>>, seconds: f64) -> Look<'a> {
        let sprite = if let Art::Sheet(sheet) = art { Some(sheet.sprite) } else { None };
        Look {
            art,
            shape,
            joins: sprite.and_then(|sprite| sprite.joins.as_ref()),
            stands: sprite
                .is_some_and(|sprite| sprite.size.is_some() || sprite.offset != [0.0; 2] || sprite.scatter > 0.0),
            casts_shadow: shape == Shape::Solid && def.is_none_or(|def| def.light.blocks >= 8),
            halo: def
                .filter(|def| def.light.emits > 0 && (shape == Shape::None || def.cover))
                .map(|def| (def.light.emits, def.light.color)),
            def,
            only_tiles: [None; 2],
            covering: None,
            frames: sprite.map_or(&[], |sprite| sprite.usual_frames()),
            steps: sprite.map_or(0, |sprite| (seconds * sprite.fps) as u64),
        }
    }

    /// Whether it stands, but lies on the ground below everything else that does.
    pub fn is_turf(&self) -> bool {
        self.stands && matches!(self.art, Art::Sheet(sheet) if sheet.sprite.layer < 0)
    }

    /// Whether it looks the same in every cell.
    #[inline]
    pub fn is_uniform(&self) -> bool {
        self.joins.is_none() && !matches!(self.art, Art::Sheet(sheet) if sheet.sprite.pick != Pick::First)
    }

    /// The frame that it shows in a cell.
    #[inline]
    pub fn frame(&self, cell: CellPos, variant: u8) -> u32 {
        let Art::Sheet(Sheet { sprite, grid, .. }) = &self.art else { return 0 };
        let count = if self.frames.is_empty() { grid.frames() } else { self.frames.len() as u32 };
        let first = match sprite.pick {
            _ if count == 1 => return self.frames.first().copied().unwrap_or(0),
            Pick::First => 0,
            Pick::Random => scatter(cell.x, cell.y) % count,
            Pick::Variant => u32::from(variant).min(count - 1),
            Pick::Pattern => {
                let columns = grid.count[0].min(count);
                let row = (-1 - cell.y).rem_euclid((count / columns) as i32) as u32;
                row * columns + cell.x.rem_euclid(columns as i32) as u32
            }
        };
        let place = if self.steps == 0 { first } else { ((u64::from(first) + self.steps) % u64::from(count)) as u32 };
        self.frames.get(place as usize).copied().unwrap_or(place)
    }
}

/// A place in [`Looks`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LookId(pub u32);

impl LookId {
    pub const AIR: LookId = LookId(0);
    /// Of a block that has not been met in this frame.
    const UNMET: LookId = LookId(u32::MAX);
}

pub struct Looks<'a> {
    content: &'a Content,
    palette: &'a Palette,
    seconds: f64,
    all: Vec<Look<'a>>,
    by_block: Vec<LookId>,
    joined: FxHashMap<(LookId, LookId), bool>,
}

impl<'a> Looks<'a> {
    pub fn new(content: &'a Content, palette: &'a Palette, seconds: f64) -> Looks<'a> {
        let air = Look::new(Art::Plain(Color([0; 4])), Shape::None, None, seconds);
        let mut by_block = vec![LookId::UNMET; palette.names().len()];
        by_block[usize::from(BlockId::AIR.0)] = LookId::AIR;
        Looks { content, palette, seconds, all: vec![air], by_block, joined: FxHashMap::default() }
    }

    #[inline]
    pub fn of_block(&mut self, block: BlockId) -> LookId {
        let known = self.by_block[usize::from(block.0)];
        if known == LookId::UNMET { self.add_block(block) } else { known }
    }

    /// A solid block that no pack defines.
    pub fn of_sprite(&mut self, sprite: &str) -> LookId {
        self.add(Look::new(Art::Sheet(Sheet::find(self.content, sprite)), Shape::Solid, None, self.seconds))
    }

    pub fn any(&self, passes: impl Fn(&Look) -> bool) -> bool {
        self.all.iter().any(passes)
    }

    /// Whether one block, which has `joins`, joins another.
    #[inline]
    pub fn joins(&mut self, joins: &Joins, one: LookId, other: LookId) -> bool {
        let neighbour = &self.all[other.0 as usize];
        if one == other || (joins.solid && neighbour.shape == Shape::Solid) {
            return true;
        }
        let Some(def) = neighbour.def else { return false };
        *self.joined.entry((one, other)).or_insert_with(|| {
            joins.blocks.iter().any(|block| **block == **def.id())
                || joins.tags.iter().any(|tag| def.definition.tags.contains(tag.trim_start_matches('#')))
        })
    }

    #[cold]
    fn add_block(&mut self, block: BlockId) -> LookId {
        let def = self.palette.def(block).map(|def| &**def);
        let art =
            def.map_or(Art::Sheet(Sheet::placeholder()), |def| Art::of(self.content, def.sprite.as_deref(), def.color));
        let id = self.add(Look::new(art, self.palette.props(block).shape, def, self.seconds));
        self.by_block[usize::from(block.0)] = id;
        id
    }

    fn add(&mut self, look: Look<'a>) -> LookId {
        self.all.push(look);
        LookId(self.all.len() as u32 - 1)
    }
}

impl<'a> std::ops::Index<LookId> for Looks<'a> {
    type Output = Look<'a>;

    #[inline]
    fn index(&self, id: LookId) -> &Look<'a> {
        &self.all[id.0 as usize]
    }
}

impl std::ops::IndexMut<LookId> for Looks<'_> {
    #[inline]
    fn index_mut(&mut self, id: LookId) -> &mut Self::Output {
        &mut self.all[id.0 as usize]
    }
}
