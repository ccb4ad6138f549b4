//! The part of the `entity` table that is about how entities are drawn.

use tilewright_content::defs::{Color, View};
use tilewright_content::{Content, Value};
use tilewright_world::{Entity, EntityId, EntityKind, Look};

use super::ids::{ItemId, SpriteId, unknown};
use super::params::{expected, with_text};
use super::{Cx, Param, Refusal, Result, functions, refuse};

/// No picture reaches further from its entity than this many cells and can still be picked there.
const PICKING_REACH: f64 = 24.0;

/// Each field that `set_look` takes, with its Luau type.
const FIELDS: [(&str, &str); 15] = [
    ("flip", "boolean"),
    ("hidden", "boolean"),
    ("sprite", "(string | false)"),
    ("item", "(string | false)"),
    ("frame", "(number | false)"),
    ("rotation", "(number | false)"),
    ("facing", "(number | false)"),
    ("scale", "(number | false)"),
    ("offset", "({ [any]: number } | false)"),
    ("layer", "(number | false)"),
    ("tint", "(string | false)"),
    ("flash", "(string | false)"),
    ("team_color", "(string | false)"),
    ("light", "(number | false)"),
    ("light_color", "(string | false)"),
];

/// A table of [`FIELDS`], not yet checked.
struct Changes(mlua::Table);

impl Param for Changes {
    fn lua_type() -> String {
        format!("{{ {} }}", FIELDS.map(|(name, lua_type)| format!("{name}: {lua_type}?")).join(", "))
    }

    fn read(value: mlua::Value, name: &'static str, _: &Cx) -> Result<Self> {
        match value {
            mlua::Value::Table(table) => Ok(Changes(table)),
            other => Err(expected(name, "a table", &other)),
        }
    }
}

impl Param for Color {
    fn lua_type() -> String {
        "string".to_owned()
    }

    fn read(value: mlua::Value, name: &'static str, _: &Cx) -> Result<Self> {
        let not_one = || Refusal(format!("`{name}` must be a colour such as `#ff8040`"));
        with_text(&value, name, |text| Color::parse(text).ok_or_else(not_one))
    }
}

/// One entry of [`Changes`].
struct Change<'a> {
    name: &'static str,
    value: mlua::Value,
    cx: &'a Cx,
}

impl Change<'_> {
    /// `None` for false.
    fn get<T: Param>(&self) -> Result<Option<T>> {
        let is_given = self.value.as_boolean() != Some(false);
        is_given.then(|| T::read(self.value.clone(), self.name, self.cx)).transpose()
    }

    fn within(&self, least: f64, most: f64) -> Result<Option<f64>> {
        match self.get()? {
            Some(number) if !(least..=most).contains(&number) => {
                refuse(format!("`{}` must be from {least} to {most}, but is {number}", self.name))
            }
            number => Ok(number),
        }
    }

    fn offset(&self) -> Result<[f64; 2]> {
        let Some(Changes(point)) = self.get()? else { return Ok([0.0; 2]) };
        let along = |key: &str, place: u8| {
            let named: mlua::Value = point.raw_get(key)?;
            let value = if named.is_nil() { point.raw_get(place)? } else { named };
            Result::Ok(if value.is_nil() { 0.0 } else { Change { value, ..*self }.within(-64.0, 64.0)?.unwrap_or(0.0) })
        };
        Ok([along("x", 1)?, along("y", 2)?])
    }
}

fn changed(mut look: Look, usual_light: (u8, Color), changes: &mlua::Table, cx: &Cx) -> Result<Look> {
    let mut light_color = None;
    for entry in changes.pairs::<mlua::Value, mlua::Value>() {
        let (key, value) = entry?;
        let names = FIELDS.iter().map(|(name, _)| *name);
        let find =
            |key: &str| names.clone().find(|name| *name == key).ok_or_else(|| unknown("field", key, names.clone()));
        let change = Change { name: with_text(&key, "each key", find)?, value, cx };
        match change.name {
            "flip" => look.flip = change.get()?.unwrap_or(false),
            "hidden" => look.hidden = change.get()?.unwrap_or(false),
            "sprite" => look.sprite = change.get()?.map(|SpriteId(id)| id),
            "item" => look.item = change.get()?.map(|ItemId(id)| id),
            "frame" => look.frame = change.get()?,
            "rotation" => look.rotation = change.within(-1e9, 1e9)?.unwrap_or(0.0),
            "facing" => look.facing = change.within(-1e9, 1e9)?,
            "scale" => look.scale = change.within(0.0, 16.0)?,
            "offset" => look.offset = change.offset()?,
            "layer" => look.layer = change.within(-128.0, 127.0)?.map(|layer| layer as i8),
            "tint" => look.tint = change.get()?,
            "flash" => look.flash = change.get()?,
            "team_color" => look.team_color = change.get()?,
            "light" => {
                look.light = change.within(0.0, 15.0)?.map(|level| (level as u8, look.light.unwrap_or(usual_light).1))
            }
            _ => light_color = Some(change.get()?.unwrap_or(usual_light.1)),
        }
    }
    if let Some(color) = light_color {
        look.light = Some((look.light.unwrap_or(usual_light).0, color)).filter(|light| *light != usual_light);
    }
    Ok(look)
}

fn describe(look: &Look) -> Value {
    let text = |text: &Option<std::sync::Arc<str>>| text.as_deref().map(Value::from).unwrap_or_default();
    let number = |number: Option<f64>| number.map(Value::from).unwrap_or_default();
    let color = |color: Option<Color>| color.map(|color| String::from(color).as_str().into()).unwrap_or_default();
    Value::record([
        ("animation", text(&look.animation)),
        ("flip", look.flip.into()),
        ("hidden", look.hidden.into()),
        ("sprite", text(&look.sprite)),
        ("item", text(&look.item)),
        ("frame", number(look.frame.map(f64::from))),
        ("rotation", look.rotation.into()),
        ("facing", number(look.facing)),
        ("scale", number(look.scale)),
        ("offset", Value::record([("x", look.offset[0].into()), ("y", look.offset[1].into())])),
        ("layer", number(look.layer.map(f64::from))),
        ("tint", color(look.tint)),
        ("flash", color(look.flash)),
        ("team_color", color(look.team_color)),
        ("light", number(look.light.map(|(level, _)| level.into()))),
        ("light_color", color(look.light.map(|(_, color)| color))),
    ])
}

/// If a point is in an entity's box or among the visible pixels of its sprite at rest, the layer that it is drawn in.
fn layer_at(point: [f64; 2], entity: &Entity, kind: &EntityKind, content: &Content) -> Option<i8> {
    let (look, def) = (entity.look(), kind.def.as_ref().filter(|_| !entity.look().hidden)?);
    let from_centre = [0, 1].map(|axis| point[axis] - entity.position()[axis]);
    let sprite = look.sprite.as_deref().or(def.sprite.as_deref()).and_then(|id| content.sprites.get(id));
    let in_picture = || {
        let (sprite, scale) = (sprite?, look.scale.unwrap_or(1.0));
        let image = content.images.get(&*sprite.image)?;
        let grid = sprite.grid(image);
        let size = sprite.size_in_cells(&grid).map(|side| side * scale);
        let below = if kind.half[1] > 0.0 { kind.half[1] } else { size[1] / 2.0 };
        let across =
            ((from_centre[0] - look.offset[0]) * if look.flip { -1.0 } else { 1.0 }) - sprite.offset[0] * scale;
        let up = from_centre[1] - look.offset[1] + below - sprite.offset[1] * scale;
        let shares = [across / size[0] + 0.5, 1.0 - up / size[1]];
        shares.iter().all(|share| (0.0..1.0).contains(share)).then_some(())?;
        let held = look.frame.map(|frame| sprite.held_frame(&grid, frame));
        let rect = grid.rect(held.unwrap_or_else(|| sprite.frame_at(&grid, None, 0.0)));
        let [x, y] = [0, 1].map(|axis| rect[axis] as usize + (shares[axis] * f64::from(rect[axis + 2])) as usize);
        Some(image.pixels.get(y * image.width as usize + x)?[3] >= 128)
    };
    let in_box = (0..2).all(|axis| from_centre[axis].abs() <= kind.half[axis]);
    (in_box || in_picture() == Some(true)).then(|| look.layer.or(sprite.map(|sprite| sprite.layer)).unwrap_or(0))
}

functions! {
    /// Plays one of its sprite's animations, unless that is already playing and `restart` is not true. Nil, or a name
    /// that the sprite lacks, means `idle`, or from above `walk` while it moves.
    fn animate(cx: &Cx, id: EntityId, animation: Option<String>, restart: Option<bool>) -> Result<()> {
        if animation.as_ref().is_some_and(|name| name.len() > 256) {
            return refuse("`animation` is longer than 256 bytes");
        }
        let world = &mut cx.stage()?.world;
        let (now, look) = (world.tick(), &mut world.belongings_mut(id)?.look);
        if restart == Some(true) || look.animation.as_deref() != animation.as_deref() {
            (look.animation, look.animation_start) = (animation.map(Into::into), now);
        }
        Ok(())
    }

    /// Changes the given parts of how it is drawn, and keeps the rest. `false` puts a part back as its type has it.
    /// Angles are in radians, anticlockwise from the right. Its look is saved with it.
    fn set_look(cx: &Cx, id: EntityId, changes: Changes) -> Result<()> {
        let (look, light) = {
            let world = &mut cx.stage()?.world;
            let (look, kind) = world.entity(id).map(|entity| (entity.look().clone(), entity.kind()))?;
            (look, world.kind(kind).def.as_ref().map_or((0, Color::WHITE), |def| (def.light.emits, def.light.color)))
        };
        let look = changed(look, light, &changes.0, cx)?;
        *cx.stage()?.world.belongings_mut(id)?.look = look;
        Ok(())
    }

    /// A copy of what `set_look` and `animate` have set.
    #[returns = "{ [string]: any }"]
    fn look(cx: &Cx, id: EntityId) -> Result<Value> {
        Ok(describe(cx.stage()?.world.entity(id)?.look()))
    }

    /// The entities whose box or picture is at a point, such as the pointer: the one drawn in front first.
    fn pick(cx: &Cx, x: f64, y: f64) -> Result<Vec<EntityId>> {
        let (content, world) = (cx.content()?, &mut cx.stage()?.world);
        let mut found = Vec::new();
        for id in world.near([x, y], PICKING_REACH)? {
            let Some(entity) = world.loaded_entity(id) else { continue };
            let kind = world.kind(entity.kind());
            let foot = if world.view() == View::Top { entity.position()[1] - kind.half[1] } else { 0.0 };
            found.extend(layer_at([x, y], entity, kind, content).map(|layer| (layer, foot, id)));
        }
        found.sort_by(|one, other| other.0.cmp(&one.0).then(one.1.total_cmp(&other.1)).then(other.2.cmp(&one.2)));
        Ok(found.into_iter().map(|(.., id)| id).collect())
    }
}
