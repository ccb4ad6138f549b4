//! Long lists are built and laid out a few pages at a time: those near what shows, with blanks for the rest.

use std::ops::Range;

use rustc_hash::FxHashMap;
use tilewright_content::defs::{Anchor, Bound, Element, ElementType, MenuDef};

use super::layout::{Layout, Scale};
use super::node::{Node, NodeKey};
use super::open::Place;

/// A list with more rows than this is long.
pub const LONG: usize = 256;
pub const PAGE_ROWS: usize = 16;

#[derive(Default)]
pub struct Paging {
    /// Whether every page is built, for something that must search them all. It lasts until the data changes.
    pub is_whole: bool,
    pub lists: FxHashMap<NodeKey, LongList>,
    /// What the menu had too much of, if it was refused.
    pub excess: Option<String>,
}

#[derive(Default)]
pub struct LongList {
    /// The node that holds its entries, and the scroll that moves them.
    pub holder: usize,
    pub scroll: usize,
    pub pages: Vec<Page>,
    /// The height of a page that has never been laid out, and the gap between two, in pixels.
    usual: Option<(i32, i32)>,
    /// The pages that showed when last looked at.
    shown: Range<usize>,
    /// The widest that it has been, and the pages that made it so. They stay, so that scrolling never narrows it.
    widest: (i32, Vec<usize>),
}

#[derive(Clone, Default)]
pub struct Page {
    pub is_wanted: bool,
    /// Its entries among the holder's children. Empty unless it is built.
    pub children: Range<usize>,
    height: Option<i32>,
}

/// What a new layout or a scroll means for a list.
#[derive(Default)]
pub struct Review {
    pub needs_building: bool,
    /// How much taller than was thought the pages above those that show are.
    pub shift: i32,
}

impl LongList {
    pub fn set_length(&mut self, pages: usize) {
        self.pages.resize(pages, Page::default());
        self.pages.iter_mut().for_each(|page| page.children = 0..0);
        for end in [0, pages - 1] {
            self.pages[end].is_wanted = true;
        }
    }

    /// For a window of another size.
    pub fn forget_sizes(&mut self) {
        self.pages.iter_mut().for_each(|page| page.height = None);
        (self.usual, self.widest) = Default::default();
    }

    /// The height of a blank that stands for these pages.
    pub fn height_of(&self, pages: Range<usize>) -> i32 {
        let (usual, gap) = self.usual.unwrap_or_default();
        let heights = self.pages[pages].iter().map(|page| page.height.unwrap_or(usual) + gap);
        heights.fold(-gap, i32::saturating_add)
    }

    /// Measures the pages that are built, and chooses those to build next. `focus` is the focused node's entry, as
    /// one of the holder's children.
    pub fn review(&mut self, nodes: &[Node], layout: &Layout, places: &[Place], focus: Option<usize>) -> Review {
        let holder = &nodes[self.holder];
        let extent = |page: &Page| extent(&holder.children[page.children.clone()], nodes, layout);
        let first = extent(&self.pages[0]).unwrap_or_default();
        let is_new = self.usual.is_none();
        let (usual, gap) = *self.usual.get_or_insert((first.len() as i32, gap(holder, layout.scale)));
        let mut review = Review::default();
        for (number, page) in self.pages.iter_mut().enumerate() {
            let Some(height) = extent(page).map(|extent| extent.len() as i32) else { continue };
            let before = page.height.replace(height).unwrap_or(usual);
            if number < self.shown.start && !is_new {
                review.shift = review.shift.saturating_add(height - before);
            }
        }
        if review.shift != 0 {
            return review;
        }

        let width = layout.boxes[self.holder].width;
        if width > self.widest.0 {
            let built = (0..self.pages.len()).filter(|&page| !self.pages[page].children.is_empty());
            self.widest = (width, built.take(MOST_KEPT).collect());
        }
        let entry = holder.children[self.pages[0].children.start];
        let Place { rect, clip } = places[entry];
        let mut top = i64::from(rect.y - layout.boxes[entry].y + first.start);
        self.shown = 0..0;
        for page in &self.pages {
            self.shown.end += usize::from(top < clip.bottom().into());
            top += i64::from(page.height.unwrap_or(usual) + gap);
            self.shown.start += usize::from(top <= clip.y.into());
        }
        let focus = focus.and_then(|child| self.pages.iter().position(|page| page.children.contains(&child)));
        let last = self.pages.len() - 1;
        for (number, page) in self.pages.iter_mut().enumerate() {
            let is_near = (self.shown.start..self.shown.end + 2).contains(&(number + 1));
            let is_kept = number == 0 || number == last || self.widest.1.contains(&number);
            page.is_wanted = is_near || is_kept || focus.is_some_and(|focus| focus.abs_diff(number) <= 1);
            review.needs_building |= page.children.is_empty() && (page.is_wanted || is_new);
        }
        review
    }
}

/// The most pages that stay built for their width.
const MOST_KEPT: usize = 16;

fn gap(holder: &Node, scale: Scale) -> i32 {
    scale.pixels(holder.placement.gap).max(0)
}

/// From the top of some entries to their bottom, margins included.
fn extent(entries: &[usize], nodes: &[Node], layout: &Layout) -> Option<Range<i32>> {
    let extents = entries.iter().map(|&at| {
        let [above, _, below, _] = nodes[at].placement.margin.0.map(|side| layout.scale.pixels(side));
        layout.boxes[at].y - above..layout.boxes[at].bottom() + below
    });
    extents.reduce(|all, one| all.start.min(one.start)..all.end.max(one.end))
}

/// Whether an entry out of sight matters only by its size: it is in the flow, and nothing in it is an input, asks for
/// the focus or follows the pointer.
pub fn can_be_left_out(template: &Element, def: &MenuDef) -> bool {
    let is_moved = |layer: &Element| layer.anchor.is_some() || layer.x.is_some() || layer.y.is_some();
    !layers(template, def).into_iter().any(is_moved) && is_inert(template, def)
}

fn is_inert(element: &Element, def: &MenuDef) -> bool {
    let acts = |layer: &Element| {
        let may_follow = matches!(layer.anchor, Some(Bound::Fixed(Anchor::Pointer) | Bound::Template(_)));
        layer.r#type == Some(ElementType::Input) || layer.focus.is_some() || may_follow
    };
    let mut inside = element.children.iter().flatten().chain(element.template.as_deref());
    !layers(element, def).into_iter().any(acts) && inside.all(|inner| is_inert(inner, def))
}

/// An element, and every style that it may take, whatever the data.
fn layers<'a>(element: &'a Element, def: &'a MenuDef) -> Vec<&'a Element> {
    let mut layers = vec![element];
    match &element.style {
        Some(Bound::Fixed(name)) => layers.extend(def.styles.get(name)),
        Some(Bound::Template(_)) => layers.extend(def.styles.values()),
        None => {}
    }
    let kinds = Vec::from_iter(layers.iter().map(|layer| layer.r#type.unwrap_or(ElementType::Column)));
    layers.extend(kinds.into_iter().filter_map(|kind| def.styles.get(kind.name())));
    let may_be_panel = layers.iter().any(|layer| layer.panel.is_some());
    layers.extend(def.styles.get("panel").filter(|_| may_be_panel));
    layers
}
