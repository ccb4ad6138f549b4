//! Nodes to boxes of pixels.

use taffy::prelude::{auto, length, percent};
use taffy::{AlignContent, AlignItems, AvailableSpace, NodeId, Size, Style, TaffyTree};
use tilewright_content::defs::{Align, Anchor, Edges, ElementType, Flow, Justify, Length};

use super::node::{Node, Picture, Widget};
use super::theme;
use crate::Rect;
use crate::text::{Face, Typesetter};

/// No size or place goes beyond this many pixels, so that sums of them cannot overflow.
const FARTHEST: f32 = (1 << 20) as f32;
/// Only a long list is taller than that.
const TALLEST: f32 = 8.0 * FARTHEST;

/// The window, or the screenshot, that menus are drawn in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub width: u32,
    pub height: u32,
    /// The system's pixels to a logical pixel.
    pub display_scale: f64,
    /// The interface scale that the player asked for. It gives way if it leaves less than 480 by 300 units.
    pub scale: Option<u32>,
}

impl Default for Viewport {
    fn default() -> Self {
        Viewport { width: 1280, height: 720, display_scale: 1.0, scale: None }
    }
}

impl Viewport {
    /// Pixels to an interface unit: the most that leaves 640 by 360 units. A smaller window keeps text at a size
    /// that suits the display for as long as 480 by 300 units fit.
    pub fn interface_scale(self) -> u32 {
        let fitting = |width: u32, height: u32| (self.width / width).min(self.height / height);
        let readable = (2.0 * self.display_scale).round() as u32;
        self.scale.unwrap_or(fitting(640, 360).max(readable)).min(fitting(480, 300)).max(1)
    }

    pub fn rect(self) -> Rect {
        Rect::new(0, 0, self.width as i32, self.height as i32)
    }
}

/// Pixels to an interface unit.
#[derive(Clone, Copy)]
pub struct Scale(pub f32);

impl Scale {
    pub fn pixels(self, units: f32) -> i32 {
        (units * self.0).round().clamp(-FARTHEST, FARTHEST) as i32
    }

    /// One pixel of pixel art.
    pub fn dot(self) -> i32 {
        self.pixels(1.0).max(1)
    }

    pub fn face(self, node: &Node) -> Face {
        Face::new(node.inherited.font, node.inherited.text_size * self.0)
    }

    pub fn inside(self, rect: Rect, edges: Edges) -> Rect {
        let [top, right, bottom, left] = edges.0.map(|side| self.pixels(side));
        Rect::new(rect.x + left, rect.y + top, rect.width - left - right, rect.height - top - bottom)
    }

    fn length<T: taffy::prelude::FromLength + taffy::prelude::FromPercent>(self, written: Length) -> T {
        match written {
            Length::Units(units) => length(self.pixels(units).max(0) as f32),
            Length::Percent(share) => percent(if share > 0.0 { share.min(200.0) / 100.0 } else { 0.0 }),
        }
    }

    fn edges<T: taffy::prelude::FromLength>(self, edges: Edges) -> taffy::Rect<T> {
        let [top, right, bottom, left] = edges.0.map(|side| length(self.pixels(side) as f32));
        taffy::Rect { top, right, bottom, left }
    }
}

/// Where each node is within its parent, before scrolling.
pub struct Layout {
    pub viewport: Viewport,
    pub scale: Scale,
    /// The parent of the root.
    pub screen: Rect,
    pub boxes: Vec<Rect>,
}

pub fn lay_out(nodes: &[Node], viewport: Viewport, design: Option<[f32; 2]>, typesetter: &mut Typesetter) -> Layout {
    let window = viewport.rect();
    let (scale, screen) = match design.map(|size| size.map(|side| side.max(16.0))) {
        None => (Scale(viewport.interface_scale() as f32), window),
        Some([width, height]) => {
            let scale = Scale((window.width as f32 / width).min(window.height as f32 / height));
            let (width, height) = (scale.pixels(width), scale.pixels(height));
            (scale, Rect::new((window.width - width) / 2, (window.height - height) / 2, width, height))
        }
    };
    let mut boxes = flow(nodes, scale, screen, typesetter).expect("taffy fails only on a node that it did not make");
    for (at, node) in nodes.iter().enumerate() {
        if let Some(anchor) = node.placement.anchor {
            let parent = node.parent.map_or(screen, |parent| boxes[parent]);
            let room = scale.inside(Rect { x: 0, y: 0, ..parent }, node.placement.margin);
            boxes[at] = pin(boxes[at], anchor, room).moved(node.placement.offset.map(|units| scale.pixels(units)));
        }
    }
    Layout { viewport, scale, screen, boxes }
}

fn pin(rect: Rect, anchor: Anchor, room: Rect) -> Rect {
    let [across, down] = match anchor {
        Anchor::TopLeft => [0, 0],
        Anchor::Top => [1, 0],
        Anchor::TopRight => [2, 0],
        Anchor::Left => [0, 1],
        Anchor::Center => [1, 1],
        Anchor::Right => [2, 1],
        Anchor::BottomLeft => [0, 2],
        Anchor::Bottom => [1, 2],
        Anchor::BottomRight => [2, 2],
        Anchor::Pointer => return Rect { x: -rect.width / 2, y: -rect.height / 2, ..rect },
    };
    let (x, y) = (room.x + (room.width - rect.width) * across / 2, room.y + (room.height - rect.height) * down / 2);
    Rect { x, y, ..rect }
}

fn flow(nodes: &[Node], scale: Scale, screen: Rect, typesetter: &mut Typesetter) -> taffy::TaffyResult<Vec<Rect>> {
    let mut tree = TaffyTree::<usize>::with_capacity(nodes.len() + 1);
    let mut scrolls = vec![false; nodes.len()];
    for (at, node) in nodes.iter().enumerate().rev() {
        scrolls[at] = node.kind == ElementType::Scroll || node.children.iter().any(|&child| scrolls[child]);
    }
    let mut ids = Vec::with_capacity(nodes.len());
    for (at, node) in nodes.iter().enumerate() {
        let parent = node.parent.map(|parent| &nodes[parent]);
        ids.push(tree.new_leaf_with_context(style(node, parent, scrolls[at], scale, screen), at)?);
    }
    // The rows that `columns` asks for, which the boxes of their cells are relative to.
    let mut rows: Vec<Option<NodeId>> = vec![None; nodes.len()];
    for (node, &id) in nodes.iter().zip(&ids) {
        let (pinned, flowing): (Vec<usize>, _) = node.children.iter().partition(|&&at| is_pinned(&nodes[at]));
        let ids_of = |children: &[usize]| children.iter().map(|&child| ids[child]).collect::<Vec<_>>();
        let mut children = ids_of(&pinned);
        match node.placement.columns {
            None => children.extend(ids_of(&flowing)),
            Some(columns) => {
                let runs = flowing.chunk_by(|&one, &next| !nodes[one].is_blank() && !nodes[next].is_blank());
                for cells in runs.flat_map(|run| run.chunks(columns)) {
                    let style = Style { gap: gap(node, scale), flex_shrink: 0.0, ..Style::DEFAULT };
                    let row = tree.new_with_children(style, &ids_of(cells))?;
                    cells.iter().for_each(|&cell| rows[cell] = Some(row));
                    children.push(row);
                }
            }
        }
        tree.set_children(id, &children)?;
    }
    let size = Size { width: length(screen.width as f32), height: length(screen.height as f32) };
    let top = Style { size, position: taffy::Position::Relative, ..Style::DEFAULT };
    let top = tree.new_with_children(top, &ids[..ids.len().min(1)])?;
    let unbounded = Size { width: AvailableSpace::MaxContent, height: AvailableSpace::MaxContent };
    tree.compute_layout_with_measure(top, unbounded, |inputs, _, at, style| {
        taffy::compute_leaf_layout(
            inputs,
            style,
            |_, _| 0.0,
            |known, room| at.map_or(Size::ZERO, |at| measure(&nodes[*at], known, room, scale, typesetter)),
        )
    })?;
    let whole = |pixels: f32| pixels.clamp(-FARTHEST, FARTHEST) as i32;
    let tall = |pixels: f32| pixels.clamp(-FARTHEST, TALLEST) as i32;
    let rect = |id| {
        let taffy::Layout { location, size, .. } = tree.layout(id)?;
        Ok(Rect::new(whole(location.x), tall(location.y), whole(size.width), tall(size.height)))
    };
    let in_parent = |(&id, row): (&NodeId, Option<NodeId>)| {
        let row = row.map(rect).transpose()?.unwrap_or_default();
        Ok(rect(id)?.moved([row.x, row.y]))
    };
    ids.iter().zip(rows).map(in_parent).collect()
}

fn is_pinned(node: &Node) -> bool {
    node.placement.anchor.is_some()
}

fn gap(node: &Node, scale: Scale) -> Size<taffy::LengthPercentage> {
    let gap = scale.length(Length::Units(node.placement.gap));
    Size { width: gap, height: gap }
}

fn style(node: &Node, parent: Option<&Node>, holds_scroll: bool, scale: Scale, screen: Rect) -> Style {
    let placement = &node.placement;
    let mut min_size = placement.min_size.map(|side| side.map(|side| scale.length(side)));
    let mut max_size = placement.max_size.map(|side| side.map(|side| scale.length(side)));
    // What does not fit comes out of a row's text and a column's scrolls. Nothing else is squashed.
    let shrinks = match parent {
        None => {
            let room = scale.inside(screen, placement.margin);
            for (axis, side) in [room.width, room.height].into_iter().enumerate() {
                max_size[axis] = max_size[axis].or((axis == 0 || holds_scroll).then(|| length(side.max(0) as f32)));
            }
            false
        }
        Some(parent) if parent.kind == ElementType::Scroll => false,
        Some(parent) if parent.placement.direction == Flow::Row || parent.placement.columns.is_some() => {
            let is_rigid = matches!(node.kind, ElementType::Image | ElementType::Button) && placement.grow == 0.0;
            !is_rigid && !matches!(placement.size[0], Some(Length::Units(_)))
        }
        Some(_) => holds_scroll,
    };
    if shrinks {
        min_size = min_size.map(|side| side.or(Some(length(0.0))));
    }
    let mut padding = placement.padding;
    if node.kind == ElementType::Scroll {
        padding.0[if placement.direction == Flow::Row { 2 } else { 1 }] += theme::SCROLLBAR_WIDTH;
    }
    let [width, height] = placement.size.map(|side| side.map_or(auto(), |side| scale.length(side)));
    let limit =
        |[width, height]: [Option<_>; 2]| Size { width: width.unwrap_or(auto()), height: height.unwrap_or(auto()) };
    if node.kind == ElementType::Bar {
        for (axis, least) in [40.0, 6.0].into_iter().enumerate().filter(|&(axis, _)| placement.size[axis].is_none()) {
            min_size[axis] = Some(scale.length(placement.min_size[axis].unwrap_or(Length::Units(least))));
        }
    }
    let wraps = node.kind == ElementType::Grid && placement.columns.is_none();
    Style {
        position: if is_pinned(node) { taffy::Position::Absolute } else { taffy::Position::Relative },
        size: Size { width, height },
        min_size: limit(min_size),
        max_size: limit(max_size),
        margin: scale.edges(placement.margin),
        padding: scale.edges(padding),
        gap: gap(node, scale),
        flex_direction: match placement.direction {
            Flow::Row => taffy::FlexDirection::Row,
            Flow::Column => taffy::FlexDirection::Column,
        },
        flex_wrap: if wraps { taffy::FlexWrap::Wrap } else { taffy::FlexWrap::NoWrap },
        flex_grow: placement.grow.clamp(0.0, FARTHEST),
        flex_shrink: if shrinks { 1.0 } else { 0.0 },
        align_content: if wraps { AlignContent::START } else { AlignContent::NORMAL },
        align_items: match placement.align {
            Align::Start => AlignItems::START,
            Align::Center => AlignItems::CENTER,
            Align::End => AlignItems::END,
            Align::Stretch => AlignItems::STRETCH,
        },
        justify_content: match placement.justify {
            Justify::Start => AlignContent::START,
            Justify::Center => AlignContent::CENTER,
            Justify::End => AlignContent::END,
            Justify::SpaceBetween => AlignContent::SPACE_BETWEEN,
        },
        ..Style::DEFAULT
    }
}

fn measure(
    node: &Node,
    known: Size<Option<f32>>,
    room: Size<AvailableSpace>,
    scale: Scale,
    typesetter: &mut Typesetter,
) -> Size<f32> {
    let [width, height] = match &node.widget {
        Widget::Text { wrap, .. } => {
            let width = room.width.into_option().filter(|_| *wrap).map(|width| width.ceil() as i32);
            typesetter.measure(scale.face(node), &node.text, width).map(|side| side as f32)
        }
        Widget::Blank(height) => return Size { width: 0.0, height: (*height as f32).clamp(0.0, TALLEST) },
        Widget::Input { .. } => [scale.pixels(80.0) as f32, scale.face(node).line_height() as f32],
        Widget::Image { picture, .. } => {
            let [width, height] = match picture {
                Some(Picture::Sprite { size, .. }) => size.map(|side| side as f32),
                _ => [theme::ICON_SIZE; 2],
            };
            // Given one side, the other keeps the picture's shape.
            let given = |axis: usize, known: Option<f32>| match node.placement.size[axis]? {
                Length::Units(units) => Some(scale.pixels(units) as f32),
                Length::Percent(_) => known,
            };
            let by_height = || given(1, known.height).map(|given| given / height);
            let factor = given(0, known.width).map(|given| given / width).or_else(by_height).unwrap_or(scale.0);
            [(width * factor).round(), (height * factor).round()]
        }
        _ => [0.0; 2],
    };
    Size { width, height }.map(|side| side.clamp(0.0, FARTHEST))
}
