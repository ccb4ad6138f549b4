//! One open menu: its data, what the player has done to it, and what has been worked out from those.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tilewright_content::defs::{Anchor, Flow, MenuDef};
use tilewright_content::{Content, Def, Value};

use super::build::build;
use super::event::{Click, MenuEvent, Target};
use super::field::Field;
use super::layout::{Layout, Scale, Viewport, lay_out};
use super::node::{Node, NodeKey, Widget, ancestry};
use super::paging::Paging;
use super::theme;
use crate::Rect;
use crate::text::Typesetter;

/// How often a menu is built again in one frame because its long lists turned out to need other pages.
const MOST_ROUNDS: usize = 12;

pub struct OpenMenu {
    pub def: Arc<Def<MenuDef>>,
    pub data: Value,
    /// Whether `nodes` is older than the data or the definition.
    pub stale: bool,
    pub nodes: Vec<Node>,
    paging: Paging,
    /// Whether [`Menus::take_problems`](super::Menus::take_problems) has told of its excess.
    pub is_reported: bool,
    layout: Option<Layout>,
    /// What it was last laid out in.
    viewport: Option<Viewport>,
    /// Where each node is in the window. Those that follow the pointer are placed as if it were at 0, 0.
    pub places: Vec<Place>,
    pub focus: Option<NodeKey>,
    pub fields: FxHashMap<NodeKey, Field>,
    pub scrolls: FxHashMap<NodeKey, Scroll>,
}

#[derive(Clone, Copy)]
pub struct Place {
    pub rect: Rect,
    pub clip: Rect,
}

/// In pixels.
#[derive(Clone, Copy, Default)]
pub struct Scroll {
    pub offset: i32,
    pub range: i32,
}

impl OpenMenu {
    pub fn new(def: Arc<Def<MenuDef>>, data: Value) -> OpenMenu {
        let (nodes, paging, places, fields, scrolls) = Default::default();
        OpenMenu {
            def,
            data,
            stale: true,
            nodes,
            paging,
            is_reported: false,
            layout: None,
            viewport: None,
            places,
            focus: None,
            fields,
            scrolls,
        }
    }

    pub fn id(&self) -> &str {
        self.def.id()
    }

    /// What it had too much of when it was last built.
    pub fn excess(&self) -> Option<&str> {
        self.paging.excess.as_deref()
    }

    pub fn scale(&self) -> Scale {
        self.layout.as_ref().map_or(Scale(1.0), |layout| layout.scale)
    }

    /// Builds all of it, even the pages of long lists that are far out of sight.
    pub fn build_whole(&mut self, content: &Content, language: &str) {
        if self.stale || self.nodes.iter().any(Node::is_blank) {
            self.paging.is_whole = true;
            self.build(content, language);
        }
    }

    fn build(&mut self, content: &Content, language: &str) {
        self.stale = false;
        let asking = |nodes: &[Node]| nodes.iter().find(|node| node.wants_focus && node.takes_focus()).map(|n| n.key);
        let asked = asking(&self.nodes);
        self.nodes = build(content, &self.def, &self.data, language, &mut self.paging);
        self.layout = None;
        self.focus = asking(&self.nodes).filter(|&key| Some(key) != asked).or(self.focus);
        self.focus = self.focused().map(|at| self.nodes[at].key);
        for node in self.nodes.iter().filter(|node| node.is_input()) {
            self.fields.entry(node.key).or_default().follow(&node.text);
        }
    }

    /// Brings the nodes and their places up to date.
    pub fn refresh(&mut self, content: &Content, language: &str, viewport: Viewport, typesetter: &mut Typesetter) {
        if self.stale {
            self.paging.is_whole = false;
            self.build(content, language);
        }
        if self.viewport.replace(viewport) != Some(viewport) {
            self.layout = None;
            self.paging.lists.values_mut().for_each(|list| list.forget_sizes());
        }
        for round in 1..=MOST_ROUNDS {
            if self.layout.is_none() {
                self.layout = Some(lay_out(&self.nodes, viewport, self.def.screen, typesetter));
                self.place();
            }
            if !self.review_pages() || round == MOST_ROUNDS {
                break;
            }
            self.build(content, language);
        }
    }

    /// Says whether a long list needs pages that are not built.
    fn review_pages(&mut self) -> bool {
        let (mut lists, mut needs_building) = (std::mem::take(&mut self.paging.lists), false);
        for list in lists.values_mut() {
            let holder = Some(list.holder);
            let entry =
                self.focused().and_then(|at| ancestry(&self.nodes, at).find(|&at| self.nodes[at].parent == holder));
            let focus = entry.and_then(|entry| self.nodes[list.holder].children.binary_search(&entry).ok());
            while let Some(layout) = &self.layout {
                let review = list.review(&self.nodes, layout, &self.places, focus);
                needs_building |= review.needs_building;
                if review.shift == 0 {
                    break;
                }
                // What shows stays where it is, unless it is the end.
                if self.overflow(list.scroll).is_some_and(|scroll| scroll.offset < scroll.range) {
                    self.scroll_by(list.scroll, review.shift);
                }
            }
        }
        self.paging.lists = lists;
        needs_building
    }

    /// Works out `places` from the layout and the scrolling.
    fn place(&mut self) {
        let Some(layout) = &self.layout else { return };
        let window = layout.viewport.rect();
        // For each node, where its children are measured from and what they are clipped to.
        let mut insides: Vec<Place> = Vec::with_capacity(self.nodes.len());
        self.places.clear();
        for (node, local) in self.nodes.iter().zip(&layout.boxes) {
            let outer = match node.parent {
                _ if node.placement.anchor == Some(Anchor::Pointer) => Place { rect: window, clip: window },
                Some(parent) => insides[parent],
                None => Place { rect: layout.screen, clip: window },
            };
            let origin = [outer.rect.x, outer.rect.y].map(|side| side.clamp(-1 << 24, 1 << 24));
            let place = Place { rect: local.moved(origin), clip: outer.clip };
            let mut inside = place;
            if let Widget::Scroll { stick_to_end } = node.widget {
                let room = layout.scale.inside(Rect { x: 0, y: 0, ..*local }, node.placement.padding);
                let sideways = node.placement.direction == Flow::Row;
                let end = |rect: Rect| if sideways { rect.right() } else { rect.bottom() };
                let range = node.children.iter().map(|&child| end(layout.boxes[child]) - end(room)).fold(0, i32::max);
                let scroll = self.scrolls.entry(node.key).or_default();
                let sticks = stick_to_end && scroll.offset >= scroll.range;
                *scroll = Scroll { offset: if sticks { range } else { scroll.offset.clamp(0, range) }, range };
                inside.rect = place.rect.moved(if sideways { [-scroll.offset, 0] } else { [0, -scroll.offset] });
                inside.clip = place.clip.intersect(room.moved([place.rect.x, place.rect.y]));
            }
            self.places.push(place);
            insides.push(inside);
        }
    }

    pub fn find(&self, key: NodeKey) -> Option<usize> {
        self.nodes.iter().position(|node| node.key == key)
    }

    pub fn focused(&self) -> Option<usize> {
        self.find(self.focus?).filter(|&at| self.nodes[at].takes_focus())
    }

    pub fn focused_input(&self) -> Option<usize> {
        self.focused().filter(|&at| self.nodes[at].is_input())
    }

    /// A menu whose root is hidden holds nothing up.
    pub fn is_modal(&self) -> bool {
        self.def.modal && !self.nodes.is_empty()
    }

    /// The topmost node that stops the pointer there.
    pub fn node_at(&self, point: [i32; 2]) -> Option<usize> {
        let covers = |Place { rect, clip }: Place| rect.contains(point) && clip.contains(point);
        (0..self.nodes.len()).rfind(|&at| covers(self.places[at]) && self.nodes[at].is_solid())
    }

    /// The node that answers for one under the pointer, as a button does for its label.
    pub fn control_of(&self, at: usize) -> Option<usize> {
        let control = ancestry(&self.nodes, at).find(|&at| self.nodes[at].is_interactive());
        control.filter(|&at| self.nodes[at].inherited.enabled)
    }

    /// The scrolling of a node that holds more than it shows.
    pub fn overflow(&self, at: usize) -> Option<Scroll> {
        let node = &self.nodes[at];
        let is_scroll = matches!(node.widget, Widget::Scroll { .. });
        self.scrolls.get(&node.key).copied().filter(|scroll| is_scroll && scroll.range > 0)
    }

    pub fn scroll_by(&mut self, at: usize, pixels: i32) {
        if let Some(scroll) = self.scrolls.get_mut(&self.nodes[at].key) {
            scroll.offset = scroll.offset.saturating_add(pixels).clamp(0, scroll.range);
            self.place();
        }
    }

    /// The track and the thumb of a scroll's bar.
    pub fn scrollbar(&self, at: usize) -> Option<[Rect; 2]> {
        let (Scroll { offset, range }, node, scale) = (self.overflow(at)?, &self.nodes[at], self.scale());
        let room = scale.inside(self.places[at].rect, node.placement.padding);
        let thickness = scale.pixels(theme::SCROLLBAR_WIDTH - 2.0);
        let thumb = |side: i32| {
            let shown = side.max(1) as f32;
            let length = ((shown * shown / (shown + range as f32)) as i32).max(scale.pixels(10.0)).min(side);
            (((side - length) as f32 * offset as f32 / range as f32) as i32, length)
        };
        Some(if node.placement.direction == Flow::Row {
            let (track, (start, width)) =
                (Rect { y: room.bottom() - thickness, height: thickness, ..room }, thumb(room.width));
            [track, Rect { x: track.x + start, width, ..track }]
        } else {
            let (track, (start, height)) =
                (Rect { x: room.right() - thickness, width: thickness, ..room }, thumb(room.height));
            [track, Rect { y: track.y + start, height, ..track }]
        })
    }

    /// What a node says: an input's text as edited, or its own text, or else its children's, a line each.
    pub fn text(&self, at: usize) -> String {
        let node = &self.nodes[at];
        match self.fields.get(&node.key).filter(|_| node.is_input()) {
            Some(field) => field.text.clone(),
            None if !node.text.is_empty() => node.text.clone(),
            None => {
                let lines = node.children.iter().map(|&child| self.text(child)).filter(|text| !text.is_empty());
                lines.collect::<Vec<_>>().join("\n")
            }
        }
    }

    /// Where an input's text begins: left of its box when that is what keeps the caret in sight.
    pub fn text_start(&self, at: usize, typesetter: &mut Typesetter) -> i32 {
        let (node, scale) = (&self.nodes[at], self.scale());
        let room = scale.inside(self.places[at].rect, node.placement.padding);
        let before_caret = self.fields.get(&node.key).map_or("", |field| &field.text[..field.caret]);
        room.x - (typesetter.width(scale.face(node), before_caret) + scale.dot() - room.width).max(0)
    }

    pub fn target(&self, at: Option<usize>) -> Target {
        let (menu, node) = (self.id().to_owned(), at.map(|at| &self.nodes[at]));
        match node {
            Some(node) => Target { menu, element: node.id.clone(), index: node.index, item: node.entry.clone() },
            None => Target { menu, ..Target::default() },
        }
    }

    /// An event about a node, or about the whole menu. There is none without a message.
    pub fn event(&self, at: Option<usize>, message: Option<&str>, click: Click) -> Option<MenuEvent> {
        let inputs = self.nodes.iter().enumerate().filter(|(_, node)| node.is_input());
        Some(MenuEvent {
            message: message?.to_owned(),
            target: self.target(at),
            click: at.map_or(click, |at| self.aimed(at, click, None)),
            text: at.filter(|&at| self.nodes[at].is_input()).map(|at| self.text(at)),
            fields: inputs.filter_map(|(at, node)| Some((node.id.clone()?, self.text(at)))).collect(),
            ..MenuEvent::default()
        })
    }

    /// A click with the point of the world under `pixel`, if the node is a minimap. By default that is its middle.
    pub fn aimed(&self, at: usize, click: Click, pixel: Option<[i32; 2]>) -> Click {
        let Widget::Minimap(area) = self.nodes[at].widget else { return click };
        let room = self.places.get(at).map(|place| self.scale().inside(place.rect, self.nodes[at].placement.padding));
        let middle = [0, 1].map(|axis| area.min[axis] + area.size[axis] / 2.0);
        let [x, y] = pixel.zip(room).map_or(middle, |(pixel, room)| area.to_world(area.fitted(room), pixel));
        Click { x: click.x.or(Some(x)), y: click.y.or(Some(y)), ..click }
    }

    /// The events of a button going down and coming up on one node.
    pub fn click(&self, at: usize, click: Click) -> Vec<MenuEvent> {
        let handlers = &self.nodes[at].handlers;
        let [press, release, click] = [&handlers.press, &handlers.release, &handlers.click]
            .map(|message| self.event(Some(at), message.as_deref(), click));
        let release = release.map(|event| MenuEvent { from: Some(self.target(Some(at))), ..event });
        [press, release, click].into_iter().flatten().collect()
    }

    /// The event of putting a slider at a share of its length, unless it is there already.
    pub fn slide(&self, at: usize, to: f64) -> Option<MenuEvent> {
        let Widget::Bar { share, max, .. } = self.nodes[at].widget else { return None };
        let to = (to.clamp(0.0, 1.0) * 100.0).round() / 100.0;
        let event = self.event(Some(at), self.nodes[at].handlers.change.as_deref(), Click::default())?;
        (to as f32 != share).then(|| MenuEvent { value: Some(to * f64::from(max)), ..event })
    }

    /// Changes an input's text, which is an event if it then differs.
    pub fn edit(&mut self, at: usize, change: impl FnOnce(&mut Field, usize)) -> Option<MenuEvent> {
        let node = &self.nodes[at];
        let Widget::Input { max_length, .. } = node.widget else { return None };
        let field = self.fields.get_mut(&node.key)?;
        let before = field.text.clone();
        change(field, max_length);
        let message = node.handlers.change.as_deref().filter(|_| field.text != before)?;
        field.note_edit();
        self.event(Some(at), Some(message), Click::default())
    }

    pub fn submit(&mut self, at: usize, click: Click) -> Option<MenuEvent> {
        let node = &self.nodes[at];
        let event = self.event(Some(at), node.handlers.submit.as_deref(), click);
        if let Widget::Input { clear_on_submit: true, .. } = node.widget {
            self.fields.get_mut(&node.key)?.archive();
        }
        event
    }
}
