//! Marks that scripts draw over the world: highlights, cracks, bars, held tools.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tilewright_content::defs::{Color, SpriteRef};

use super::{SceneError, Stage, TICK, check_point, check_range};

/// How many overlays there can be at once.
pub const MAX_OVERLAYS: usize = 4096;
/// The longest name or text, in bytes.
const MAX_TEXT: usize = 256;

/// What an overlay draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum OverlayShape {
    /// The outline of a box.
    Frame,
    /// A filled box.
    Fill,
    /// The outline of the ellipse in a box.
    Ring,
    /// A box filled from the left as far as `value`.
    Bar,
    /// A line to `to`.
    Line,
    Sprite,
    Text,
}

/// A point of the world, or an offset from an entity's centre or from the pointer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Anchor {
    pub x: f64,
    pub y: f64,
    pub entity: Option<u64>,
    /// It wins over `entity`.
    pub pointer: bool,
}

/// One mark. Lengths are in cells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Overlay {
    /// By default whichever its other fields suggest, or else a frame.
    pub shape: Option<OverlayShape>,
    /// Its centre, as in [`Anchor`].
    pub x: f64,
    pub y: f64,
    /// The overlay goes when this entity does.
    pub entity: Option<u64>,
    pub pointer: bool,
    /// Moves it to the middle of the cell that it is in.
    pub cell: bool,
    /// Hides it while its centre is further than this from `entity`'s.
    pub reach: Option<f64>,
    /// The other end of a line, or the opposite corner of a box.
    pub to: Option<Anchor>,
    pub width: Option<f64>,
    /// Of text, the height of a line.
    pub height: Option<f64>,
    /// Of a line or an outline.
    pub thickness: Option<f64>,
    /// Of a sprite, what its pixels are multiplied by.
    pub color: Option<Color>,
    /// What a sprite's `team_colors` become.
    pub team_color: Option<Color>,
    /// Behind a bar.
    pub background: Option<Color>,
    /// How full a bar is, from 0 to 1.
    pub value: Option<f64>,
    pub text: Option<String>,
    pub sprite: Option<SpriteRef>,
    /// Draws an item or a block as a sprite.
    pub item: Option<String>,
    /// The frame to show, in place of an animation.
    pub frame: Option<u32>,
    pub animation: Option<String>,
    /// In radians, anticlockwise.
    pub rotation: f64,
    /// The point of a sprite that sits at `x` and `y` and that it turns about: [0, 0] is its bottom left, [1, 1] its
    /// top right.
    pub pivot: Option<[f64; 2]>,
    /// Mirrors a sprite, with its rotation, left to right.
    pub flip: bool,
    /// Mirrors it, and its offset, whenever `entity` is mirrored.
    pub flips_with_entity: bool,
    /// Whether the world's light falls on it.
    pub lit: bool,
    /// Draws it on the ground, lit, behind entities and standing blocks.
    pub under: bool,
    /// How long it lasts. It fades at the end.
    pub seconds: Option<f64>,
    /// How fast it floats upwards.
    pub rise: f64,
    /// Higher ones are drawn over lower ones. Ties go by name.
    pub order: i32,
    /// Seconds since it was set.
    #[serde(skip)]
    pub age: f64,
}

impl Overlay {
    pub fn shape(&self) -> OverlayShape {
        match self {
            Overlay { shape: Some(shape), .. } => *shape,
            Overlay { sprite: Some(_), .. } | Overlay { item: Some(_), .. } => OverlayShape::Sprite,
            Overlay { text: Some(_), .. } => OverlayShape::Text,
            Overlay { value: Some(_), .. } => OverlayShape::Bar,
            Overlay { to: Some(_), .. } => OverlayShape::Line,
            _ => OverlayShape::Frame,
        }
    }

    pub fn anchor(&self) -> Anchor {
        Anchor { x: self.x, y: self.y, entity: self.entity, pointer: self.pointer }
    }

    fn check(&self) -> Result<(), SceneError> {
        check_point(self.x, self.y)?;
        self.to.map_or(Ok(()), |to| check_point(to.x, to.y))?;
        let [pivot_x, pivot_y] = self.pivot.unwrap_or_default();
        let tallest = if self.shape() == OverlayShape::Text { 8.0 } else { 1024.0 };
        for (field, value, min, max) in [
            ("reach", self.reach, 0.0, f64::INFINITY),
            ("width", self.width, 0.0, 1024.0),
            ("height", self.height, 0.0, tallest),
            ("thickness", self.thickness, 0.0, 4.0),
            ("value", self.value, f64::NEG_INFINITY, f64::INFINITY),
            ("rotation", Some(self.rotation), -1e9, 1e9),
            ("pivot", Some(pivot_x), -16.0, 16.0),
            ("pivot", Some(pivot_y), -16.0, 16.0),
            ("seconds", self.seconds, 0.0, f64::INFINITY),
            ("rise", Some(self.rise), -100.0, 100.0),
        ] {
            value.map_or(Ok(()), |value| check_range(field, value, min, max))?;
        }
        let missing = match self.shape() {
            _ if self.reach.is_some() && self.entity.is_none() => "`reach` needs an `entity` to measure from",
            OverlayShape::Sprite if self.sprite.is_none() && self.item.is_none() => "it needs a `sprite` or an `item`",
            OverlayShape::Text if self.text.is_none() => "it needs a `text`",
            OverlayShape::Line if self.to.is_none() => "a line needs a `to`",
            _ => return Ok(()),
        };
        Err(SceneError::Incomplete(missing))
    }
}

/// The overlays that are showing, by name.
#[derive(Debug, Default, Serialize)]
pub struct Overlays(BTreeMap<String, Overlay>);

impl Overlays {
    /// Shows an overlay, in place of any other of that name.
    pub fn set(&mut self, name: String, overlay: Overlay) -> Result<(), SceneError> {
        overlay.check()?;
        if [Some(&name), overlay.text.as_ref(), overlay.animation.as_ref()].iter().flatten().any(|t| t.len() > MAX_TEXT)
        {
            return Err(SceneError::TooMany { what: "bytes in an overlay's name or text", limit: MAX_TEXT });
        }
        if self.0.len() >= MAX_OVERLAYS && !self.0.contains_key(&name) {
            return Err(SceneError::TooMany { what: "overlays", limit: MAX_OVERLAYS });
        }
        self.0.insert(name, overlay);
        Ok(())
    }

    pub fn remove(&mut self, name: &str) {
        self.0.remove(name);
    }

    /// Removes those whose names begin with `prefix`.
    pub fn remove_all(&mut self, prefix: &str) {
        let names = self.0.range(prefix.to_owned()..).map(|(name, _)| name);
        let names: Vec<_> = names.take_while(|name| name.starts_with(prefix)).cloned().collect();
        names.iter().for_each(|name| self.remove(name));
    }

    /// From the lowest to the highest.
    pub fn in_order(&self) -> Vec<&Overlay> {
        let mut overlays: Vec<_> = self.0.values().collect();
        overlays.sort_by_key(|overlay| overlay.order);
        overlays
    }

    pub(super) fn tick(&mut self, stage: &impl Stage) {
        self.0.retain(|_, overlay| {
            let expired = overlay.seconds.is_some_and(|seconds| overlay.age >= seconds);
            overlay.age += TICK;
            !expired && overlay.entity.is_none_or(|id| stage.entity_position(id).is_some())
        });
    }
}
