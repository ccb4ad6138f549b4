//! An element with its style applied and its data filled in. Sizes are still in interface units.

use std::sync::Arc;

use tilewright_content::Value;
use tilewright_content::defs::{Align, Anchor, Color, Edges, ElementType, Fit, Flow, Font, Justify, Length};

/// Tells an element from the others of its menu, and stays the same when the data changes.
pub type NodeKey = u64;

/// Nodes are kept in a list, parents before children, which is also the order of painting and of Tab.
#[derive(Clone)]
pub struct Node {
    pub key: NodeKey,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    pub kind: ElementType,
    pub id: Option<String>,
    /// Its place in the innermost list, from 1, and that list's entry.
    pub index: Option<usize>,
    pub entry: Value,
    pub inherited: Inherited,
    pub selected: bool,
    pub wants_focus: bool,
    pub tooltip: String,
    pub text: String,
    pub placement: Placement,
    pub surface: Surface,
    pub widget: Widget,
    pub handlers: Handlers,
}

/// What children take from their parent.
#[derive(Clone, Copy)]
pub struct Inherited {
    pub enabled: bool,
    pub click_through: bool,
    pub follows_pointer: bool,
    pub color: Color,
    pub text_size: f32,
    pub font: Font,
    pub shadow: bool,
}

#[derive(Clone)]
pub struct Placement {
    pub anchor: Option<Anchor>,
    pub offset: [f32; 2],
    pub size: [Option<Length>; 2],
    pub min_size: [Option<Length>; 2],
    pub max_size: [Option<Length>; 2],
    pub grow: f32,
    pub margin: Edges,
    pub padding: Edges,
    pub gap: f32,
    pub direction: Flow,
    pub columns: Option<usize>,
    pub align: Align,
    pub justify: Justify,
}

/// What is drawn behind an element.
#[derive(Clone, Default)]
pub struct Surface {
    pub panel: bool,
    pub background: Option<Color>,
    pub outline: Option<Color>,
    pub skin: Option<Box<SkinSprites>>,
}

#[derive(Clone)]
pub struct SkinSprites {
    pub sprite: Option<Picture>,
    pub hover: Option<Picture>,
    pub pressed: Option<Picture>,
    pub selected: Option<Picture>,
    pub disabled: Option<Picture>,
    pub border: Option<Edges>,
    pub pieces: Vec<Picture>,
}

#[derive(Clone)]
pub enum Picture {
    Sprite { id: Arc<str>, size: [u32; 2], border: Option<[u32; 4]> },
    Swatch(Color),
}

#[derive(Clone)]
pub enum Widget {
    Container,
    /// Stands for pages of a long list that are not built, which are so many pixels high.
    Blank(i32),
    Scroll {
        stick_to_end: bool,
    },
    Text {
        wrap: bool,
        align: Align,
    },
    Image {
        picture: Option<Picture>,
        fit: Fit,
        tint: Color,
    },
    Bar {
        share: f32,
        max: f32,
        fill: Color,
        picture: Option<Picture>,
    },
    Slot {
        picture: Option<Picture>,
        is_empty: bool,
        count: f64,
        wear: f32,
    },
    Input {
        placeholder: String,
        max_length: usize,
        clear_on_submit: bool,
    },
    Minimap(crate::scene::MapArea),
}

#[derive(Clone, Default, PartialEq)]
pub struct Handlers {
    pub click: Option<String>,
    pub press: Option<String>,
    pub release: Option<String>,
    pub drag: Option<String>,
    pub hover: Option<String>,
    pub change: Option<String>,
    pub submit: Option<String>,
}

impl Node {
    pub fn is_input(&self) -> bool {
        self.kind == ElementType::Input
    }

    pub fn is_blank(&self) -> bool {
        matches!(self.widget, Widget::Blank(_))
    }

    pub fn is_slider(&self) -> bool {
        self.kind == ElementType::Bar && self.handlers.change.is_some()
    }

    pub fn is_interactive(&self) -> bool {
        self.is_input() || self.handlers != Handlers::default()
    }

    pub fn takes_focus(&self) -> bool {
        let clickable = self.handlers.click.is_some() || self.handlers.press.is_some();
        self.inherited.enabled && (clickable || self.is_input() || self.is_slider())
    }

    /// Whether it stops the pointer. A bare container does not, so a HUD may span the window.
    pub fn is_solid(&self) -> bool {
        let Surface { panel, background, skin, .. } = &self.surface;
        let shows = *panel || background.is_some_and(|color| color.0[3] > 0) || skin.is_some();
        let is_widget =
            !matches!(self.widget, Widget::Container | Widget::Blank(_)) || self.kind == ElementType::Button;
        !self.inherited.click_through && (shows || is_widget || self.is_interactive() || !self.tooltip.is_empty())
    }
}

/// A node and then its ancestors.
pub fn ancestry(nodes: &[Node], from: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(from), |&at| nodes[at].parent)
}
