//! The kind `menu`.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Behaviours, Bound, Color, Edges, ItemRef, Length, SpriteRef};

/// A screen or a part of one. Sizes are in interface units, which are pixels of pixel art: a window of 1280 by 720
/// is 640 by 360 of them.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct MenuDef {
    /// The element that holds all others.
    pub root: Element,
    /// Properties for elements to share, by name. An entry named after a type, such as `button`, applies to every
    /// element of that type, and `panel` to every panel.
    pub styles: IndexMap<String, Element>,
    /// Whether it takes the keyboard, and keeps the pointer from the world and from the menus below it.
    pub modal: bool,
    /// Whether Escape closes it, if it is modal. Its behaviours then get the message `close`.
    pub closable: bool,
    /// Whether Tab, the arrows and Enter work its buttons even though it is not modal.
    pub keyboard: bool,
    /// Higher is drawn on top. Among equals, the one opened last is.
    pub order: f64,
    /// A colour to lay over everything behind it, such as `#00000080`.
    pub backdrop: Option<Color>,
    /// Lays it out on a screen of this width and height, which is then scaled to fit the window.
    pub screen: Option<[f32; 2]>,
    /// The message for a click that misses it, if it is modal.
    pub on_click_outside: Option<String>,
    /// The behaviours that it has, each with its settings.
    pub behaviours: Behaviours,
}

impl Default for MenuDef {
    fn default() -> Self {
        MenuDef {
            root: Element::default(),
            styles: IndexMap::new(),
            modal: false,
            closable: true,
            keyboard: false,
            order: 0.0,
            backdrop: None,
            screen: None,
            on_click_outside: None,
            behaviours: Behaviours::default(),
        }
    }
}

/// A part of a menu. Any property but `type` may show the menu's data as `{name}`.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = never_null)]
pub struct Element {
    /// What it is. The default is `column`.
    pub r#type: Option<ElementType>,
    /// Its name in events and tests.
    pub id: Option<String>,
    /// The entry of the menu's `styles` that supplies the properties that it leaves out.
    pub style: Option<Bound<String>>,
    /// Whether it is shown and takes up room. Missing data, `false`, 0, `""` and an empty list all hide it.
    pub visible: Option<Bound<bool>>,
    /// Whether it and its children answer the player. If not, they are dimmed.
    pub enabled: Option<Bound<bool>>,
    /// Whether it is marked, as the current tab or hotbar slot is.
    pub selected: Option<Bound<bool>>,
    /// Shown beside the pointer. A slot's default is the name of its item.
    pub tooltip: Option<String>,

    /// The elements inside it.
    pub children: Option<Vec<Element>>,
    /// The list in the data, such as `"{worlds}"`, for each entry of which `template` is repeated.
    pub items: Option<String>,
    /// What to repeat. It sees the entry's fields, the entry itself as `{.}` and its place, from 1, as `{#}`.
    pub template: Option<Box<Element>>,
    /// How many times to repeat `template`, whatever `items` holds.
    pub length: Option<Bound<f32>>,

    /// Takes it out of the flow and pins it to this part of its parent. A root's default is `center`.
    pub anchor: Option<Bound<Anchor>>,
    /// Moves it right of its anchor. With `x` or `y`, the default anchor is `top_left`.
    pub x: Option<Bound<f32>>,
    /// Moves it down from its anchor.
    pub y: Option<Bound<f32>>,
    /// Its width. The default fits what it holds.
    pub width: Option<Bound<Length>>,
    /// Its height. The default fits what it holds.
    pub height: Option<Bound<Length>>,
    /// The least width that it takes.
    pub min_width: Option<Bound<Length>>,
    /// The least height that it takes.
    pub min_height: Option<Bound<Length>>,
    /// The most width that it takes.
    pub max_width: Option<Bound<Length>>,
    /// The most height that it takes.
    pub max_height: Option<Bound<Length>>,
    /// Its share of the room left over in its parent's row or column.
    pub grow: Option<Bound<f32>>,
    /// Room around it: one number, `[vertical, horizontal]` or `[top, right, bottom, left]`.
    pub margin: Option<Bound<Edges>>,
    /// Room between its edge and what it holds, written as `margin` is.
    pub padding: Option<Bound<Edges>>,
    /// Room between its children.
    pub gap: Option<Bound<f32>>,
    /// Which way its children flow. The default is `row` for a row or a button, and otherwise `column`.
    pub direction: Option<Bound<Flow>>,
    /// Sets its children in rows of this many. Without it, a grid fits as many as its width allows.
    pub columns: Option<Bound<f32>>,
    /// Where its children sit across the flow. The default is `center` in a row and `stretch` in a column.
    pub align: Option<Bound<Align>>,
    /// Where its children sit along the flow.
    pub justify: Option<Bound<Justify>>,

    /// Gives it the default panel's colours and padding. A root is a panel unless it has a `background`, a `skin` or a
    /// size in percent.
    pub panel: Option<Bound<bool>>,
    /// The colour behind it.
    pub background: Option<Bound<Color>>,
    /// The colour of a line round its edge.
    pub outline: Option<Bound<Color>>,
    /// Pictures to draw behind it, in place of the default look.
    pub skin: Option<Skin>,
    /// The colour of its text and its children's, the tint of an image, or the fill of a bar.
    pub color: Option<Bound<Color>>,
    /// What it says.
    pub text: Option<String>,
    /// The size of its text and its children's. The default is 8.
    pub text_size: Option<Bound<f32>>,
    /// Where each line of its text sits.
    pub text_align: Option<Bound<Align>>,
    /// The face of its text and its children's.
    pub font: Option<Bound<Font>>,
    /// Whether text breaks into lines to fit. The default is true for `text`; otherwise it is cut short.
    pub wrap: Option<Bound<bool>>,
    /// Whether its text and its children's has a dark shadow. The default is true.
    pub shadow: Option<Bound<bool>>,
    /// An image's picture, a button's icon, a bar's fill, or what an empty slot shows.
    pub sprite: Option<Bound<SpriteRef>>,
    /// How an image fills a box of another shape.
    pub fit: Option<Bound<Fit>>,

    /// How full a bar is, from 0 to `max`.
    pub value: Option<Bound<f32>>,
    /// The value of a full bar. The default is 1.
    pub max: Option<Bound<f32>>,
    /// The `{item, count, data}` in the data that a slot shows. In a list, the default is the list's entry.
    pub stack: Option<String>,
    /// The item that a slot or an image shows, in place of the stack's.
    pub item: Option<Bound<ItemRef>>,
    /// The number that a slot shows, in place of the stack's.
    pub count: Option<Bound<f32>>,
    /// How worn a slot's item is, from 0 to 1. The default is the stack's `data.wear`.
    pub wear: Option<Bound<f32>>,
    /// What an empty input shows. An input starts with its `text`, and takes it again when that changes.
    pub placeholder: Option<String>,
    /// The most characters that an input takes. The default is 256.
    pub max_length: Option<Bound<f32>>,
    /// Whether Enter empties an input. The up and down arrows then recall earlier lines.
    pub clear_on_submit: Option<Bound<bool>>,
    /// Whether a scroll shows its end when it grows, as a log does.
    pub stick_to_end: Option<Bound<bool>>,
    /// How many cells across and up a minimap shows. The default is the whole world, or 128 where that is endless.
    pub span: Option<Bound<f64>>,
    /// The x of the world in the middle of a minimap. Its messages give the point clicked as `event.x` and `event.y`.
    pub center_x: Option<Bound<f64>>,
    /// The y of the world in the middle of a minimap.
    pub center_y: Option<Bound<f64>>,

    /// Whether it has the keyboard when its menu opens.
    pub focus: Option<Bound<bool>>,
    /// Whether the pointer passes through it and its children to what is behind.
    pub click_through: Option<Bound<bool>>,
    /// The message for a click with any button, or Enter: `"reset"` calls `on_reset` of the menu's behaviours.
    pub on_click: Option<String>,
    /// The message for a mouse button going down on it.
    pub on_press: Option<String>,
    /// The message for a mouse button coming up on it. `event.from` says where it went down.
    pub on_release: Option<String>,
    /// The message for the pointer entering it with a button held. `event.from` says where that went down.
    pub on_drag: Option<String>,
    /// The message for the pointer entering it with no button held.
    pub on_hover: Option<String>,
    /// The message for an edit of an input, with `event.text`. On a bar it makes a slider, with `event.value`.
    pub on_change: Option<String>,
    /// The message for Enter in an input, with `event.text`.
    pub on_submit: Option<String>,
}

/// Nine-slice pictures: the corners keep their size, and the edges and the middle fill the rest.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = never_null)]
pub struct Skin {
    /// The usual picture.
    pub sprite: Option<Bound<SpriteRef>>,
    /// The picture under the pointer or with the keyboard's focus.
    pub hover: Option<Bound<SpriteRef>>,
    /// The picture while a button is held on it.
    pub pressed: Option<Bound<SpriteRef>>,
    /// The picture while it is `selected`.
    pub selected: Option<Bound<SpriteRef>>,
    /// The picture while it is not `enabled`.
    pub disabled: Option<Bound<SpriteRef>>,
    /// How many of the picture's pixels each edge is thick, written as `margin` is. The default is a third of it.
    pub border: Option<Edges>,
    /// In place of `sprite`, separate square pictures for the left end, the repeated middle and the right end. Three
    /// more may follow for hover, and three for pressed.
    #[schemars(length(min = 3, max = 9))]
    pub pieces: Option<Vec<SpriteRef>>,
}

/// Takes `null` out of the choices of optional properties, so that an error speaks only of the real one.
fn never_null(schema: &mut schemars::Schema) {
    let properties = schema.get_mut("properties").and_then(|properties| properties.as_object_mut());
    for property in properties.into_iter().flat_map(|all| all.values_mut()).filter_map(|one| one.as_object_mut()) {
        if let Some(crate::Json::Array(choices)) = property.remove("anyOf") {
            property.extend(choices.first().and_then(|real| real.as_object()).cloned().unwrap_or_default());
        }
        for keyword in ["type", "enum"] {
            if let Some(crate::Json::Array(choices)) = property.get_mut(keyword) {
                choices.retain(|choice| !choice.is_null() && choice != "null");
            }
        }
        if let Some([only]) = property.get("type").and_then(|types| types.as_array()).map(Vec::as_slice) {
            property.insert("type".into(), only.clone());
        }
    }
}

/// Declares the words that a property chooses from. Their schema is a plain `enum`, which gives the clearest errors.
macro_rules! choices {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident),+ })+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "snake_case")]
        #[schemars(inline)]
        pub enum $name {
            $($variant,)+
        }
    )+};
}

choices! {
    /// What an element is.
    ElementType { Row, Column, Grid, List, Scroll, Text, Image, Button, Bar, Slot, Input, Minimap }
    /// A part of the parent to pin an element to. `pointer` centres it on the pointer, above every menu.
    Anchor { TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight, Pointer }
    /// The way that children follow each other.
    Flow { Row, Column }
    /// A place across the flow.
    Align { Start, Center, End, Stretch }
    /// A place along the flow.
    Justify { Start, Center, End, SpaceBetween }
    /// One of the built-in faces.
    Font { Regular, Bold, Mono }
    /// `contain` shows all of a picture, `cover` crops it, `stretch` distorts it and `tile` repeats it.
    Fit { Contain, Cover, Stretch, Tile }
}

impl ElementType {
    pub fn name(self) -> &'static str {
        match self {
            ElementType::Row => "row",
            ElementType::Column => "column",
            ElementType::Grid => "grid",
            ElementType::List => "list",
            ElementType::Scroll => "scroll",
            ElementType::Text => "text",
            ElementType::Image => "image",
            ElementType::Button => "button",
            ElementType::Bar => "bar",
            ElementType::Slot => "slot",
            ElementType::Input => "input",
            ElementType::Minimap => "minimap",
        }
    }
}
