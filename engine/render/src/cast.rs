//! The entities on the screen: where each is, and which frame it shows.

use std::f64::consts::FRAC_PI_2;

use tilewright_content::defs::{Color, View};
use tilewright_ui::scene::{Scene, Viewport};
use tilewright_world::{Entity, EntityId, EntityKind, TICKS_PER_SECOND, World};

use crate::effects::Pose;
use crate::figures::{Costume, Figure, Troupe};
use crate::fog::Fog;
use crate::light::Lamp;
use crate::look::Art;
use crate::pixel::{Tint, scatter};
use crate::sheet::{Sheet, white};
use crate::stage::WALKING_SPEED;

/// How far outside the frame an entity may be and still show, by its sprite or its light.
const MARGIN: f64 = 16.0;

pub struct Cast<'a, 'b> {
    pub world: &'a World,
    pub scene: &'b Scene,
    pub fog: Fog<'a>,
    pub alpha: f64,
    /// The world's age.
    pub seconds: f64,
}

/// How an entity is drawn, wherever it is.
#[derive(Clone, Copy)]
struct Role {
    costume: u32,
    layer: i8,
    /// How far below its centre it stands.
    below: f64,
}

/// What the entities of one type have in common while none of their looks has been changed.
#[derive(Clone, Copy, Default)]
struct Usual<'a> {
    art: Option<Art<'a>>,
    /// Only if it has no animations, which differ from one to the next.
    role: Option<Role>,
}

pub fn pose(world: &World, id: u64, alpha: f64) -> Option<Pose> {
    let entity = world.loaded_entity(EntityId(id))?;
    Some((centre(entity, alpha), entity.look().flip))
}

pub fn is_walking(entity: &Entity) -> bool {
    let [vx, vy] = entity.velocity();
    vx * vx + vy * vy > WALKING_SPEED * WALKING_SPEED
}

#[inline]
fn centre(entity: &Entity, alpha: f64) -> [f64; 2] {
    let (from, to) = (entity.previous_position(), entity.position());
    if entity.is_active() { [0, 1].map(|axis| to[axis] + (from[axis] - to[axis]) * (1.0 - alpha)) } else { to }
}

impl<'a> Cast<'a, '_> {
    /// A figure for each entity near the frame, and the lights that they carry.
    pub fn gather(&self, view: &Viewport) -> (Troupe<'a>, Vec<Lamp>) {
        let min = view.to_world([0.0, f64::from(view.height)]).map(|along| along - MARGIN);
        let max = view.to_world([f64::from(view.width), 0.0]).map(|along| along + MARGIN);
        let entities = self.world.entities_in(min, max);
        let mut troupe = Troupe { figures: Vec::with_capacity(entities.len()), costumes: Vec::new() };
        let mut by_kind: Vec<Usual> = Vec::new();
        let (mut lamps, from_above) = (Vec::new(), self.world.view() == View::Top);
        for entity in entities.into_iter().filter(|entity| self.fog.shows(entity)) {
            let (kind, index) = (self.world.kind(entity.kind()), entity.kind().0 as usize);
            let position = centre(entity, self.alpha);
            if let Some((level, color)) = entity.light(kind) {
                lamps.push(Lamp { position, level, color });
            }
            if by_kind.len() <= index {
                by_kind.resize(index + 1, Usual::default());
            }
            let usual = &mut by_kind[index];
            let known = usual.role.filter(|_| entity.has_usual_look());
            if let Some(Role { costume, layer, below }) = known.or_else(|| self.role(entity, kind, usual, &mut troupe))
            {
                let depth = if from_above { position[1] - below + 0.1 } else { 0.0 };
                troupe.figures.push(Figure { anchor: position, depth, layer, costume });
            }
        }
        (troupe, lamps)
    }

    /// Adds an entity's costume, unless it has nothing to show.
    fn role(&self, entity: &Entity, kind: &EntityKind, usual: &mut Usual<'a>, troupe: &mut Troupe<'a>) -> Option<Role> {
        let (look, content) = (entity.look(), self.world.content());
        let art = match (&kind.def, &look.sprite, &look.item) {
            _ if look.hidden => return None,
            (None, ..) => Art::Sheet(Sheet::placeholder()),
            (_, Some(sprite), _) => Art::Sheet(Sheet::find(content, sprite)),
            (_, None, Some(item)) => Art::of_item(content, item),
            // With nothing to show and no box, it only runs behaviours.
            (Some(def), ..) if def.sprite.is_none() && def.color.is_none() && def.body.is_none() => return None,
            (Some(def), ..) => *usual.art.get_or_insert_with(|| Art::of(content, def.sprite.as_deref(), def.color)),
        };
        let role = self.dress(entity, kind, art, &mut troupe.costumes);
        let is_animated = matches!(art, Art::Sheet(sheet) if !sheet.sprite.all_animations().is_empty());
        if entity.has_usual_look() && !is_animated {
            usual.role = Some(role);
        }
        Some(role)
    }

    fn dress(&self, entity: &Entity, kind: &EntityKind, art: Art<'a>, costumes: &mut Vec<Costume<'a>>) -> Role {
        let (look, half) = (entity.look(), kind.half);
        let (cutout, size, offset, mirrored, tint) = match art {
            Art::Plain(color) => {
                let size = if half[0] > 0.0 && look.item.is_none() { half.map(|half| half * 2.0) } else { [1.0; 2] };
                (white(), size, [0.0; 2], false, Tint::by(look.team_color.unwrap_or(color)))
            }
            Art::Sheet(sheet) => {
                let (frame, mirrored) = self.frame(entity, &sheet);
                let is_block = look.item.as_ref().is_some_and(|item| self.world.content().blocks.get(item).is_some());
                let size = if is_block { sheet.sprite.size.unwrap_or([1.0; 2]) } else { sheet.size() };
                (sheet.frame(frame), size, sheet.sprite.offset, mirrored, Tint::NONE)
            }
        };
        let scale = look.scale.unwrap_or(1.0);
        let size = size.map(|side| side * scale);
        // Without a box to stand in, it is centred.
        let below = if half[1] > 0.0 { half[1] } else { size[1] / 2.0 };
        let right = if mirrored { -offset[0] } else { offset[0] };
        let sprite = if let Art::Sheet(sheet) = art { Some(sheet.sprite) } else { None };
        let layer = look.layer.or(sprite.map(|sprite| sprite.layer)).unwrap_or(0);
        let from_above = self.world.view() == View::Top;
        let casts_shadow = from_above && layer >= 0 && look.tint.is_none_or(|Color(tint)| tint[3] > 128);
        costumes.push(Costume {
            cutout,
            foot: [right * scale + look.offset[0], offset[1] * scale + look.offset[1] - below],
            size,
            mirrored,
            rotation: look.rotation,
            tint: look.tint.map_or(tint, |color| tint.and_by(color)).flashed(look.flash),
            team: look.team_color.zip(sprite.map(|sprite| &sprite.team_colors[..])),
            shadow: sprite.and_then(|sprite| sprite.shadow).unwrap_or(half[0] * 2.2) * f64::from(casts_shadow) * scale,
        });
        Role { costume: costumes.len() as u32 - 1, layer, below }
    }

    /// Its frame, and whether that is mirrored.
    fn frame(&self, entity: &Entity, sheet: &Sheet) -> (u32, bool) {
        let (look, all) = (entity.look(), sheet.sprite.all_animations());
        if let Some(frame) = look.frame {
            return (sheet.sprite.held_frame(&sheet.grid, frame), look.flip);
        }
        if all.is_empty() {
            return (sheet.sprite.frame_at(&sheet.grid, None, self.seconds), look.flip);
        }
        let from_above = self.world.view() == View::Top;
        let (name, seconds) = match look.animation.as_deref().filter(|name| all.contains(name)) {
            Some(name) => (name, (self.seconds - look.animation_start as f64 / f64::from(TICKS_PER_SECOND)).max(0.0)),
            // A herd is not in step.
            None => {
                let name = if from_above && is_walking(entity) && all.contains("walk") { "walk" } else { "idle" };
                (name, self.seconds + f64::from(scatter(entity.id().0 as i32, 0) % 1000) / 250.0)
            }
        };
        let heading = || self.scene.headings.get(&entity.id().0).map(|[vx, vy]| vy.atan2(*vx));
        let facing = look.facing.or_else(heading);
        let usual = if from_above { -FRAC_PI_2 } else { f64::from(look.flip) * 2.0 * FRAC_PI_2 };
        if let Some((animation, mirrored)) = all.facing(name, facing.unwrap_or(usual)) {
            return (animation.frame_at(seconds), mirrored);
        }
        let turns = look.facing.is_some() || all.contains("walk");
        let mirrored = look.flip || (turns && facing.is_some_and(|angle| angle.cos() < -0.01));
        (sheet.sprite.frame_at(&sheet.grid, Some(name), seconds), mirrored)
    }
}
