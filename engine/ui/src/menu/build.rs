//! A menu's definition and data to its nodes. This needs no window.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use serde::de::DeserializeOwned;
use tilewright_content::defs::{
    Align, Anchor, Bound, Color, Edges, Element, ElementType as Kind, Fit, Flow, Font, Justify, Length, MenuDef, Skin,
    SpriteRef,
};
use tilewright_content::{Content, Def, Value};

use super::node::{Handlers, Inherited, Node, Picture, Placement, SkinSprites, Surface, Widget, ancestry};
use super::paging::{self, LONG, LongList, PAGE_ROWS, Paging};
use super::template::{self, Scope, Wording};
use super::theme;
use crate::scene::MapArea;

/// The most elements in one menu, hidden ones included.
pub const MOST_ELEMENTS: usize = 20_000;
/// Each entry of a long list counts as one of those. All that they hold has this limit of its own.
const MOST_IN_LONG_LISTS: usize = 10 * MOST_ELEMENTS;

/// The nodes of a menu; none if its root is hidden.
pub fn build(content: &Content, def: &Def<MenuDef>, data: &Value, language: &str, paging: &mut Paging) -> Vec<Node> {
    let pack = def.id().split(':').next().unwrap_or_default();
    let wording = Some(Wording { translations: &content.translations, language, pack });
    let scope = Scope { value: data, index: None, outer: None, wording };
    let before = std::mem::take(paging);
    paging.is_whole = before.is_whole;
    let mut builder =
        Builder { content, def, nodes: Vec::new(), visited: 0, in_long_lists: 0, is_paging: false, before, paging };
    builder.add(&def.root, &scope, None, 0);
    if builder.is_full() {
        let excess = match builder.visited > MOST_ELEMENTS {
            true => format!("more than {MOST_ELEMENTS} elements"),
            false => format!("more than {MOST_IN_LONG_LISTS} elements in its long lists"),
        };
        let text = Some(format!("This menu has {excess}, so it cannot be shown."));
        builder.paging.excess = Some(excess);
        builder.paging.lists.clear();
        builder = Builder { nodes: Vec::new(), visited: 0, in_long_lists: 0, ..builder };
        builder.add(&Element { text, ..Element::default() }, &scope, None, 0);
    }
    builder.nodes
}

/// An element's properties: its own, then its named style's, then its type's.
struct Properties<'a> {
    layers: [Option<&'a Element>; 4],
    scope: &'a Scope<'a>,
}

impl<'a> Properties<'a> {
    fn written<T>(&self, field: fn(&Element) -> &Option<T>) -> Option<&'a T> {
        self.layers.iter().flatten().find_map(|&layer| field(layer).as_ref())
    }

    fn get<T: Clone + DeserializeOwned>(&self, field: fn(&Element) -> &Option<Bound<T>>) -> Option<T> {
        self.layers.iter().flatten().find_map(|&layer| self.scope.resolve(field(layer).as_ref()?))
    }

    fn flag(&self, field: fn(&Element) -> &Option<Bound<bool>>) -> Option<bool> {
        self.written(field).map(|bound| self.scope.flag(bound))
    }

    fn text(&self, field: fn(&Element) -> &Option<String>) -> Option<String> {
        self.written(field).map(|template| self.scope.text(template))
    }

    fn name(&self, field: fn(&Element) -> &Option<String>) -> Option<String> {
        self.text(field).filter(|name| !name.is_empty())
    }
}

/// A template, and the list that it is repeated for.
struct Repeat<'a> {
    template: &'a Element,
    list: &'a Value,
    scope: &'a Scope<'a>,
    holder: usize,
    first_place: usize,
}

impl<'a> Repeat<'a> {
    fn scope_of(&self, index: usize) -> Scope<'a> {
        let value = template::entry(self.list, index).unwrap_or(&Value::Nil);
        Scope { value, index: Some(index), outer: Some(self.scope), wording: self.scope.wording }
    }
}

struct Builder<'a> {
    content: &'a Content,
    def: &'a MenuDef,
    nodes: Vec<Node>,
    visited: usize,
    in_long_lists: usize,
    /// Whether it is inside an entry of a long list.
    is_paging: bool,
    before: Paging,
    paging: &'a mut Paging,
}

impl<'a> Builder<'a> {
    fn is_full(&self) -> bool {
        self.visited > MOST_ELEMENTS || self.in_long_lists > MOST_IN_LONG_LISTS
    }

    /// An element's type and properties, unless it is hidden.
    fn shown<'b>(&self, element: &'b Element, scope: &'b Scope) -> Option<(Kind, Properties<'b>)>
    where
        'a: 'b,
    {
        let styles = &self.def.styles;
        let named = element.style.as_ref().and_then(|style| styles.get(&scope.resolve(style)?));
        let kind = element.r#type.or(named.and_then(|style| style.r#type)).unwrap_or(Kind::Column);
        let properties = Properties { layers: [Some(element), named, styles.get(kind.name()), None], scope };
        (properties.flag(|e| &e.visible) != Some(false)).then_some((kind, properties))
    }

    /// `place` tells the element from its siblings.
    fn add(&mut self, element: &Element, scope: &Scope, parent: Option<usize>, place: usize) {
        *(if self.is_paging { &mut self.in_long_lists } else { &mut self.visited }) += 1;
        let Some((kind, mut properties)) = self.shown(element, scope).filter(|_| !self.is_full()) else { return };
        let styles = &self.def.styles;
        let panel = properties.flag(|e| &e.panel).unwrap_or_else(|| parent.is_none() && is_plain(kind, &properties));
        properties.layers[3] = styles.get("panel").filter(|_| panel);

        let at = self.push(self.node(kind, &properties, parent, place, panel));
        self.add_label(at, &properties);
        // What an element holds never comes from a style, which could then hold itself.
        let children = element.children.as_deref().unwrap_or_default();
        for (place, child) in children.iter().enumerate() {
            self.add(child, scope, Some(at), place);
        }
        if let Some(template) = &element.template {
            let list = element.items.as_ref().map(|items| scope.value(items)).unwrap_or_default();
            let length = properties.get(|e| &e.length).map_or(template::length(&list), |length| length as usize);
            let repeat = Repeat { template, list: &list, scope, holder: at, first_place: children.len() };
            let length = length.min(MOST_ELEMENTS + 1);
            match self.scroll_of_long_list(&repeat, length) {
                Some(scroll) => self.add_pages(&repeat, length, scroll),
                None => self.add_entries(&repeat, 1..=length),
            }
        }
    }

    fn add_entries(&mut self, repeat: &Repeat, indices: impl IntoIterator<Item = usize>) {
        for index in indices {
            if self.is_full() {
                break;
            }
            self.add(repeat.template, &repeat.scope_of(index), Some(repeat.holder), repeat.first_place + index);
        }
    }

    /// The scroll that a list moves up and down in, if the list can be built in pages.
    fn scroll_of_long_list(&self, repeat: &Repeat, length: usize) -> Option<usize> {
        let holder = &self.nodes[repeat.holder];
        let is_column = |node: &Node| node.placement.direction == Flow::Column;
        let can_page = length > LONG.saturating_mul(holder.placement.columns.unwrap_or(1))
            && !self.is_paging
            && is_column(holder)
            && (holder.placement.columns.is_some() || holder.kind != Kind::Grid)
            && (holder.placement.columns.is_none() || holder.children.is_empty())
            && !holder.inherited.follows_pointer
            && paging::can_be_left_out(repeat.template, self.def);
        let scrolls = |&at: &usize| self.nodes[at].kind == Kind::Scroll && is_column(&self.nodes[at]);
        can_page.then(|| ancestry(&self.nodes, repeat.holder).find(scrolls))?
    }

    fn add_pages(&mut self, repeat: &Repeat, length: usize, scroll: usize) {
        let holder = repeat.holder;
        let (key, columns) = (self.nodes[holder].key, self.nodes[holder].placement.columns.unwrap_or(1));
        self.visited += length;
        let shown = (1..=length).filter(|&index| self.shown(repeat.template, &repeat.scope_of(index)).is_some());
        let shown = if self.is_full() { Vec::new() } else { Vec::from_iter(shown) };
        if shown.is_empty() {
            return;
        }
        let mut list: LongList = self.before.lists.remove(&key).unwrap_or_default();
        (list.holder, list.scroll) = (holder, scroll);
        list.set_length(shown.len().div_ceil(PAGE_ROWS * columns));
        self.is_paging = true;
        let (mut next, counted, mut first_page) = (0, self.in_long_lists, 0);
        for (number, indices) in shown.chunks(PAGE_ROWS * columns).enumerate() {
            if !list.pages[number].is_wanted && !self.paging.is_whole {
                // So a list that would be refused when built whole is refused at once.
                self.in_long_lists += first_page;
                continue;
            }
            if next < number {
                let bare = Properties { layers: [None; 4], scope: repeat.scope };
                let blank = self.node(Kind::Column, &bare, Some(holder), usize::MAX / 2 + number, false);
                self.push(Node { widget: Widget::Blank(list.height_of(next..number)), ..blank });
            }
            let first = self.nodes[holder].children.len();
            self.add_entries(repeat, indices.iter().copied());
            (list.pages[number].children, next) = (first..self.nodes[holder].children.len(), number + 1);
            if number == 0 {
                first_page = self.in_long_lists - counted;
            }
        }
        self.is_paging = false;
        self.paging.lists.insert(key, list);
    }

    fn push(&mut self, node: Node) -> usize {
        let at = self.nodes.len();
        if let Some(parent) = node.parent {
            self.nodes[parent].children.push(at);
        }
        self.nodes.push(node);
        at
    }

    fn node(&self, kind: Kind, properties: &Properties, parent: Option<usize>, place: usize, panel: bool) -> Node {
        let placement = placement(kind, properties, parent.is_none(), panel);
        let parent_node = parent.map(|parent| &self.nodes[parent]);
        let mut node = Node {
            key: FxBuildHasher.hash_one((parent_node.map(|parent| parent.key), place)),
            parent,
            children: Vec::new(),
            kind,
            id: properties.name(|e| &e.id),
            index: properties.scope.index,
            entry: properties.scope.index.map(|_| properties.scope.value.clone()).unwrap_or_default(),
            inherited: inherit(kind, properties, parent_node, placement.anchor == Some(Anchor::Pointer)),
            selected: properties.flag(|e| &e.selected).unwrap_or(false),
            wants_focus: properties.flag(|e| &e.focus).unwrap_or(false),
            tooltip: properties.text(|e| &e.tooltip).unwrap_or_default(),
            text: properties.text(|e| &e.text).unwrap_or_default(),
            placement,
            surface: Surface {
                panel,
                background: properties.get(|e| &e.background),
                outline: properties.get(|e| &e.outline),
                skin: properties.written(|e| &e.skin).map(|skin| Box::new(self.skin(skin, properties.scope))),
            },
            widget: self.widget(kind, properties),
            handlers: Handlers {
                click: properties.name(|e| &e.on_click),
                press: properties.name(|e| &e.on_press),
                release: properties.name(|e| &e.on_release),
                drag: properties.name(|e| &e.on_drag),
                hover: properties.name(|e| &e.on_hover),
                change: properties.name(|e| &e.on_change),
                submit: properties.name(|e| &e.on_submit),
            },
        };
        if kind == Kind::Slot {
            self.fill_slot(&mut node, properties);
        }
        node
    }

    fn widget(&self, kind: Kind, properties: &Properties) -> Widget {
        let picture = || self.picture(properties);
        match kind {
            Kind::Row | Kind::Column | Kind::Grid | Kind::List | Kind::Button => Widget::Container,
            Kind::Scroll => Widget::Scroll { stick_to_end: properties.flag(|e| &e.stick_to_end).unwrap_or(false) },
            Kind::Text => Widget::Text {
                wrap: properties.flag(|e| &e.wrap).unwrap_or(true),
                align: properties.get(|e| &e.text_align).unwrap_or(Align::Start),
            },
            Kind::Image => Widget::Image {
                picture: picture(),
                fit: properties.get(|e| &e.fit).unwrap_or(Fit::Contain),
                tint: properties.get(|e| &e.color).unwrap_or(Color::WHITE),
            },
            Kind::Bar => {
                let (picture, max) = (picture(), properties.get(|e| &e.max).unwrap_or(1.0));
                let fill = if picture.is_some() { Color::WHITE } else { theme::FILL };
                let share = share(properties.get(|e| &e.value).unwrap_or(0.0) / max);
                Widget::Bar { share, max, fill: properties.get(|e| &e.color).unwrap_or(fill), picture }
            }
            Kind::Slot => {
                let picture = properties.get(|e| &e.sprite).map(|sprite| self.sprite(&sprite));
                Widget::Slot { picture, is_empty: true, count: 0.0, wear: 0.0 }
            }
            Kind::Minimap => {
                let centre = [properties.get(|e| &e.center_x), properties.get(|e| &e.center_y)];
                Widget::Minimap(MapArea::new(centre, properties.get(|e| &e.span), self.content.game.extent()))
            }
            Kind::Input => Widget::Input {
                placeholder: properties.text(|e| &e.placeholder).unwrap_or_default(),
                max_length: properties.get(|e| &e.max_length).map_or(256, |length| length as usize),
                clear_on_submit: properties.flag(|e| &e.clear_on_submit).unwrap_or(false),
            },
        }
    }

    fn fill_slot(&self, node: &mut Node, properties: &Properties) {
        let stack = properties.written(|e| &e.stack).map_or(node.entry.clone(), |stack| properties.scope.value(stack));
        let in_stack = || stack.get("item").unwrap_or(&stack).as_str().map(Into::into);
        let item = properties.get(|e| &e.item).map(|item| item.0).or_else(in_stack);
        let Some(item) = item.filter(|item| !item.is_empty()) else {
            node.tooltip.truncate(node.tooltip.trim_end().len());
            return;
        };
        let count = properties.get(|e| &e.count).map(f64::from).or_else(|| stack.get("count")?.as_f64());
        let wear = properties.get(|e| &e.wear).or_else(|| Some(stack.get("data")?.get("wear")?.as_f64()? as f32));
        let (count, wear) = (count.unwrap_or(1.0), share(wear.unwrap_or(0.0)));
        node.widget = Widget::Slot { picture: Some(self.item(&item)), is_empty: false, count, wear };
        node.text = format!("{count} {item}");
        if node.tooltip.is_empty() {
            let name = self.content.items.get(&item).map(|def| def.name.as_str()).filter(|name| !name.is_empty());
            let translated = properties.scope.wording.and_then(|to| to.translations.name(to.language, "item", &item));
            node.tooltip = translated.or(name).unwrap_or(&item).to_owned();
        }
    }

    /// Gives a button, a bar or a container its `sprite` and `text` as children.
    fn add_label(&mut self, at: usize, properties: &Properties) {
        let owner = &self.nodes[at];
        if !matches!(owner.widget, Widget::Container | Widget::Scroll { .. } | Widget::Bar { .. }) {
            return;
        }
        let icon = self.picture(properties).filter(|_| owner.kind != Kind::Bar);
        let icon = icon.map(|icon| Widget::Image { picture: Some(icon), fit: Fit::Contain, tint: Color::WHITE });
        let label = (!owner.text.is_empty()).then(|| Widget::Text {
            wrap: properties.flag(|e| &e.wrap).unwrap_or(false),
            align: properties.get(|e| &e.text_align).unwrap_or(Align::Start),
        });
        let bare = Properties { layers: [None; 4], scope: properties.scope };
        for (place, kind, widget) in [(usize::MAX, Kind::Image, icon), (usize::MAX - 1, Kind::Text, label)] {
            let Some(widget) = widget else { continue };
            let text = if kind == Kind::Text { self.nodes[at].text.clone() } else { String::new() };
            self.push(Node { widget, text, ..self.node(kind, &bare, Some(at), place, false) });
        }
    }

    fn picture(&self, properties: &Properties) -> Option<Picture> {
        let sprite = properties.get(|e| &e.sprite).filter(|id| !id.is_empty()).map(|id| self.sprite(&id));
        sprite.or_else(|| properties.get(|e| &e.item).filter(|id| !id.is_empty()).map(|id| self.item(&id)))
    }

    fn sprite(&self, id: &str) -> Picture {
        let found = self.content.sprites.get(id).and_then(|def| Some((def, self.content.images.get(&*def.image)?)));
        found.map_or(Picture::Swatch(theme::MISSING), |(def, image)| Picture::Sprite {
            id: def.id().clone(),
            size: def.grid(image).size.map(|side| side.max(1)),
            border: def.border,
        })
    }

    fn item(&self, id: &str) -> Picture {
        match self.content.items.get(id).and_then(|item| item.sprite.as_ref()) {
            Some(sprite) => self.sprite(sprite),
            None => Picture::Swatch(self.content.blocks.get(id).and_then(|def| def.color).unwrap_or(theme::MISSING)),
        }
    }

    fn skin(&self, skin: &Skin, scope: &Scope) -> SkinSprites {
        let picture = |bound: &Option<Bound<SpriteRef>>| Some(self.sprite(&scope.resolve(bound.as_ref()?)?));
        SkinSprites {
            sprite: picture(&skin.sprite),
            hover: picture(&skin.hover),
            pressed: picture(&skin.pressed),
            selected: picture(&skin.selected),
            disabled: picture(&skin.disabled),
            border: skin.border,
            pieces: skin.pieces.iter().flatten().map(|piece| self.sprite(piece)).collect(),
        }
    }
}

fn share(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}

/// Whether a root would be lost against the world without a panel behind it.
fn is_plain(kind: Kind, properties: &Properties) -> bool {
    let sizes = [properties.get(|e| &e.width), properties.get(|e| &e.height)];
    matches!(kind, Kind::Row | Kind::Column | Kind::Grid | Kind::List | Kind::Scroll)
        && properties.written(|e| &e.background).is_none()
        && properties.written(|e| &e.skin).is_none()
        && !sizes.iter().any(|size| matches!(size, Some(Length::Percent(_))))
}

fn inherit(kind: Kind, properties: &Properties, parent: Option<&Node>, follows_pointer: bool) -> Inherited {
    const ROOT: Inherited = Inherited {
        enabled: true,
        click_through: false,
        follows_pointer: false,
        color: theme::TEXT,
        text_size: theme::TEXT_SIZE,
        font: Font::Regular,
        shadow: true,
    };
    let parent = parent.map_or(ROOT, |parent| parent.inherited);
    let follows_pointer = follows_pointer || parent.follows_pointer;
    let colors_text = !matches!(kind, Kind::Image | Kind::Bar);
    Inherited {
        enabled: parent.enabled && properties.flag(|e| &e.enabled).unwrap_or(true),
        click_through: follows_pointer || properties.flag(|e| &e.click_through).unwrap_or(parent.click_through),
        follows_pointer,
        color: properties.get(|e| &e.color).filter(|_| colors_text).unwrap_or(parent.color),
        text_size: properties.get(|e| &e.text_size).unwrap_or(parent.text_size),
        font: properties.get(|e| &e.font).unwrap_or(parent.font),
        shadow: properties.flag(|e| &e.shadow).unwrap_or(parent.shadow),
    }
}

fn placement(kind: Kind, properties: &Properties, is_root: bool, panel: bool) -> Placement {
    let offset = [properties.get(|e| &e.x), properties.get(|e| &e.y)];
    let is_moved = offset != [None, None];
    let anchor = properties.get(|e| &e.anchor).or(is_moved.then_some(Anchor::TopLeft));
    let is_widget = matches!(kind, Kind::Button | Kind::Bar);
    let flow = if is_widget || matches!(kind, Kind::Row | Kind::Grid) { Flow::Row } else { Flow::Column };
    let direction = properties.get(|e| &e.direction).unwrap_or(flow);
    let align =
        if is_widget || (direction == Flow::Row && kind != Kind::Grid) { Align::Center } else { Align::Stretch };
    let [vertical, horizontal] = match kind {
        _ if panel => [6.0, 6.0],
        Kind::Button => [4.0, 8.0],
        Kind::Input => [4.0, 5.0],
        Kind::Bar => [1.0, 1.0],
        _ => [0.0, 0.0],
    };
    let padding = properties.get(|e| &e.padding).unwrap_or(Edges([vertical, horizontal, vertical, horizontal]));
    let margin = if is_root && panel && !is_moved { 4.0 } else { 0.0 };
    let columns = properties.get(|e| &e.columns).map(|columns| (columns as usize).max(1));
    let usual_side = match kind {
        Kind::Slot => Some(Length::Units(theme::SLOT_SIZE)),
        Kind::Minimap => Some(Length::Units(theme::MINIMAP_SIZE)),
        _ => None,
    };
    Placement {
        anchor: anchor.or(is_root.then_some(Anchor::Center)),
        offset: offset.map(Option::unwrap_or_default),
        size: [properties.get(|e| &e.width).or(usual_side), properties.get(|e| &e.height).or(usual_side)],
        min_size: [properties.get(|e| &e.min_width), properties.get(|e| &e.min_height)],
        max_size: [properties.get(|e| &e.max_width), properties.get(|e| &e.max_height)],
        grow: properties.get(|e| &e.grow).unwrap_or(0.0),
        margin: properties.get(|e| &e.margin).unwrap_or(Edges([margin; 4])),
        padding: Edges(padding.0.map(|side| side.max(0.0))),
        gap: properties.get(|e| &e.gap).unwrap_or(if kind == Kind::Grid || columns.is_some() { 2.0 } else { 4.0 }),
        direction: if columns.is_some() { Flow::Column } else { direction },
        columns,
        align: properties.get(|e| &e.align).unwrap_or(align),
        justify: properties.get(|e| &e.justify).unwrap_or(if is_widget { Justify::Center } else { Justify::Start }),
    }
}
