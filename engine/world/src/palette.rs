//! A world's table from block names to numbers, and what the simulation needs to know of each block.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tilewright_content::Content;
use tilewright_content::Def;
use tilewright_content::defs::{BlockDef, Color, Shape};

use crate::TICKS_PER_SECOND;

/// A block's number in one world's [`Palette`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockId(pub u16);

impl BlockId {
    pub const AIR: BlockId = BlockId(0);
}

/// Which of the engine's messages a block's behaviours handle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BlockHandlers {
    pub init: bool,
    pub tick: bool,
    pub place: bool,
    pub remove: bool,
    pub neighbour: bool,
    pub random_tick: bool,
    pub mix: bool,
}

/// A block's definition, flattened for the inner loops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlockProps {
    pub shape: Shape,
    pub cover: bool,
    pub falls: bool,
    pub fragile: bool,
    pub climbable: bool,
    /// The levels of light that it stops, from 0 to 15.
    pub opacity: u8,
    /// The red, green and blue that it gives, where 255 is level 15.
    pub glow: [u8; 3],
    /// Ticks between the steps of a liquid or a falling block; 0 for whatever stays put.
    pub move_period: u32,
    pub walk_cost: f64,
    pub friction: f64,
    pub drag: f64,
    /// Whether it has a behaviour with any handler, or an inventory: its coming and going are then events.
    pub scripted: bool,
    pub handles: BlockHandlers,
}

const FALL_PERIOD: u32 = 3;

impl BlockProps {
    fn of(def: &BlockDef, content: &Content) -> BlockProps {
        let handles = |message| content.handles(&def.behaviours, message);
        let mut behaviours = def.behaviours.ids().filter_map(|id| content.behaviours.get(id));
        BlockProps {
            shape: def.shape,
            cover: def.cover,
            falls: def.falls && def.shape != Shape::Liquid,
            fragile: def.fragile && def.shape != Shape::Liquid,
            climbable: def.climbable,
            opacity: def.light.blocks.min(15),
            glow: glow(def.light.emits, def.light.color),
            move_period: match def.shape {
                Shape::Liquid if def.liquid.speed > 0.0 => {
                    ((f64::from(TICKS_PER_SECOND) / def.liquid.speed).round() as u32).max(1)
                }
                Shape::Liquid => 0,
                _ => u32::from(def.falls) * FALL_PERIOD,
            },
            walk_cost: def.walk_cost,
            friction: def.friction,
            drag: def.liquid.drag,
            scripted: !def.inventories.is_empty() || behaviours.any(|decl| !decl.handlers.is_empty()),
            handles: BlockHandlers {
                init: handles("init"),
                tick: handles("tick"),
                place: handles("place"),
                remove: handles("remove"),
                neighbour: handles("neighbour"),
                random_tick: handles("random_tick"),
                mix: handles("mix"),
            },
        }
    }
}

/// Scales a colour so that its strongest channel has the given level.
fn glow(level: u8, Color([red, green, blue, _]): Color) -> [u8; 3] {
    let strongest = u32::from(red.max(green).max(blue)).max(1);
    [red, green, blue].map(|channel| (u32::from(level.min(15)) * 17 * u32::from(channel) / strongest) as u8)
}

/// Numbers are only ever added, so a saved chunk keeps its meaning whatever packs come and go.
///
/// A name that no loaded pack defines is an inert, solid placeholder.
#[derive(Clone, Debug)]
pub struct Palette {
    names: Vec<Arc<str>>,
    ids: FxHashMap<Arc<str>, BlockId>,
    current: Vec<BlockId>,
    /// No number below this has been renamed.
    first_renamed: usize,
    defs: Vec<Option<Arc<Def<BlockDef>>>>,
    props: Vec<BlockProps>,
}

/// A world has met more kinds of block than it can number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a world can hold at most 65536 kinds of block, counting those of packs that it once had")]
pub struct PaletteFull;

impl Palette {
    /// The palette of a new world.
    pub fn new(content: &Content) -> Result<Palette, PaletteFull> {
        Palette::extending(&[], content)
    }

    /// Keeps the numbers of `names`, which is an earlier palette's [`Palette::names`], and adds the content's blocks.
    pub fn extending(names: &[Arc<str>], content: &Content) -> Result<Palette, PaletteFull> {
        let mut names = if names.is_empty() { vec!["air".into()] } else { names.to_vec() };
        let mut numbers: FxHashMap<Arc<str>, usize> = names.iter().cloned().zip(0..).collect();
        for def in content.blocks.iter() {
            numbers.entry(def.id().clone()).or_insert_with(|| {
                names.push(def.id().clone());
                names.len() - 1
            });
        }
        u16::try_from(names.len() - 1).map_err(|_| PaletteFull)?;

        let mut ids: FxHashMap<_, _> = numbers.into_iter().map(|(name, id)| (name, BlockId(id as u16))).collect();
        for def in content.blocks.iter() {
            for old in def.definition.renamed_from.iter().filter(|old| *old != "air") {
                if content.blocks.get(old).is_none() {
                    ids.insert(old.as_str().into(), ids[def.id()]);
                }
            }
        }
        let current: Vec<_> = names.iter().map(|name| ids[name]).collect();
        let defs: Vec<_> = current.iter().map(|id| content.blocks.get(&names[usize::from(id.0)]).cloned()).collect();

        let placeholder = BlockProps::of(&BlockDef::default(), content);
        let mut props: Vec<_> =
            defs.iter().map(|def| def.as_ref().map_or(placeholder, |def| BlockProps::of(def, content))).collect();
        props[0] = BlockProps { shape: Shape::None, opacity: 0, walk_cost: 0.0, fragile: true, ..placeholder };
        let first_renamed = (0..).zip(&current).take_while(|&(number, id)| usize::from(id.0) == number).count();
        Ok(Palette { names, ids, current, first_renamed, defs, props })
    }

    /// The number of a whole id, or of `air`. An old name gives the number of the block that it was renamed to.
    #[inline]
    pub fn id(&self, name: &str) -> Option<BlockId> {
        self.ids.get(name).copied()
    }

    #[inline]
    pub fn name(&self, block: BlockId) -> &Arc<str> {
        &self.names[usize::from(block.0)]
    }

    /// Every name, by number.
    pub fn names(&self) -> &[Arc<str>] {
        &self.names
    }

    /// `None` for air and for placeholders.
    #[inline]
    pub fn def(&self, block: BlockId) -> Option<&Arc<Def<BlockDef>>> {
        self.defs[usize::from(block.0)].as_ref()
    }

    #[inline]
    pub fn props(&self, block: BlockId) -> &BlockProps {
        &self.props[usize::from(block.0)]
    }

    /// By number.
    pub(crate) fn all_props(&self) -> &[BlockProps] {
        &self.props
    }

    pub(crate) fn any(&self, test: impl Fn(&BlockProps) -> bool) -> bool {
        self.props.iter().any(test)
    }

    /// Whether its pack is missing.
    pub fn is_placeholder(&self, block: BlockId) -> bool {
        block != BlockId::AIR && self.def(block).is_none()
    }

    /// Whether each of these is its own [`Palette::current`].
    pub(crate) fn are_current(&self, blocks: &[BlockId]) -> bool {
        usize::from(blocks.iter().fold(0, |highest, block| block.0.max(highest))) < self.first_renamed
            || blocks.iter().all(|&block| self.current(block) == Some(block))
    }

    /// The number that a saved one stands for now, after renames, or `None` if the palette never gave it out.
    #[inline]
    pub fn current(&self, block: BlockId) -> Option<BlockId> {
        self.current.get(usize::from(block.0)).copied()
    }
}
