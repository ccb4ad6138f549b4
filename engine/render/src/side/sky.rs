//! The sky: its gradient, stars, sun and moon, clouds and distant scenery.

use tilewright_content::Content;
use tilewright_content::defs::{ART_PIXELS_PER_CELL, Backdrop, Clouds, Color, SkyBody, SkyDef};
use tilewright_ui::Rect;
use tilewright_ui::scene::Viewport;

use crate::layer::{Brush, Placement, rect_at};
use crate::picture::{Cutout, PictureId};
use crate::pixel::{Tint, faded, opaque, scatter};
use crate::plan::Plan;
use crate::sheet::Sheet;

/// The height of the screen in the sky's pixels of art, give or take the rounding of its scale.
const ART_HEIGHT: f64 = 360.0;
/// How far down the screen the gradient ends and the sun rises.
const HORIZON: f64 = 0.62;
/// In pixels of art.
const GLOW_RADIUS: f64 = 190.0;

struct Sky<'a> {
    content: &'a Content,
    def: &'a SkyDef,
    hour: f64,
    seconds: f64,
    /// The frame's size.
    size: [f64; 2],
    /// Pixels of the frame to one of art.
    scale: f64,
    /// How far the camera is right of x = 0 and above the ground, in pixels of art.
    camera: [f64; 2],
}

/// A backdrop, ready to repeat across the frame.
struct Strip {
    picture: PictureId,
    rect: Rect,
    tint: Tint,
    /// It hides everything from this row down.
    solid_from: i32,
}

pub fn add_sky(plan: &mut Plan, content: &Content, view: &Viewport, hour: f64, seconds: f64) {
    let Some(last_gap) = plan.gaps.iter().rposition(|gap| !gap.is_empty()) else { return };
    let def = &content.game.sky;
    let size = [view.width, view.height].map(f64::from);
    let [x, y] = view.centre();
    let camera = [x, y - def.ground_level.unwrap_or(y)].map(|cells| cells * ART_PIXELS_PER_CELL);
    let sky = Sky { content, def, hour, seconds, size, scale: (size[1] / ART_HEIGHT).round().max(1.0), camera };

    let mut backdrops: Vec<_> = def.backdrops.values().collect();
    backdrops.sort_by(|one, other| one.parallax.total_cmp(&other.parallax));
    let strips: Vec<_> = backdrops.into_iter().filter_map(|backdrop| sky.strip(plan, backdrop)).collect();
    let shown = Rect { height: plan.bands.rect(last_gap).bottom(), ..plan.bands.frame };
    let above = |nearer: &[Strip]| Rect {
        height: nearer.iter().map(|strip| strip.solid_from).fold(shown.height, i32::min),
        ..shown
    };

    plan.sky.clip = above(&strips);
    sky.add_gradient(plan);
    sky.add_stars(plan);
    def.bodies.values().for_each(|body| sky.add_body(plan, body));
    def.clouds.iter().for_each(|clouds| sky.add_clouds(plan, clouds));
    for (index, strip) in strips.iter().enumerate() {
        plan.sky.clip = above(&strips[index + 1..]);
        add_strip(plan, strip);
    }
}

impl Sky<'_> {
    fn add_gradient(&self, plan: &mut Plan) {
        let (top, bottom) = (self.def.color_at(self.hour), self.def.horizon_at(self.hour));
        let clip = plan.sky.clip;
        for y in 0..clip.bottom() {
            let low = (f64::from(y) / (self.size[1] * HORIZON)).min(1.0).powf(1.3);
            let color = opaque([0, 1, 2].map(|channel| top[channel] + (bottom[channel] - top[channel]) * low));
            plan.sky.add(Rect { y, height: 1, ..clip }, Brush::Fill(color));
        }
    }

    fn add_stars(&self, plan: &mut Plan) {
        let darkness = 1.0 - self.def.color_at(self.hour).into_iter().fold(0.0, f64::max) * 2.0;
        if darkness <= 0.0 {
            return;
        }
        let dot = self.scale as i32;
        for star in 0..self.def.stars as i32 {
            let [across, down, phase, size] = [0, 1, 2, 3].map(|quality| chance(star, quality));
            let twinkle = 0.8 + 0.2 * (self.seconds * (1.0 + phase * 2.0) + phase * 40.0).sin();
            let opacity = darkness * twinkle * (0.25 + 0.75 * size * size) * (1.0 - down * down);
            let color = Color(if phase < 0.3 { [255, 236, 200, 255] } else { [215, 228, 255, 255] });
            let centre = Rect::new((across * self.size[0]) as i32, (down * self.size[1] * 0.75) as i32, dot, dot);
            plan.sky.fill(centre, faded(color, opacity));
            if size > 0.94 {
                for step in [[dot, 0], [-dot, 0], [0, dot], [0, -dot]] {
                    plan.sky.fill(centre.moved(step), faded(color, opacity * 0.4));
                }
            }
        }
    }

    fn add_body(&self, plan: &mut Plan, body: &SkyBody) {
        let hours_up = 24.0 - (body.rises - body.sets).rem_euclid(24.0);
        let time = (self.hour - body.rises).rem_euclid(24.0) / hours_up;
        if time <= 1.0 {
            let cutout = Sheet::find(self.content, &body.sprite).playing(None, self.seconds);
            let [width, height] = self.size_of(cutout);
            let x = time * (self.size[0] + width) - width;
            let y = self.size[1] * (HORIZON - 0.1 - (HORIZON - 0.22) * 4.0 * time * (1.0 - time)) - height / 2.0;
            if let Some(color) = body.glow {
                let radius = (GLOW_RADIUS * self.scale.min(6.0)).floor();
                let picture = plan.pictures.halo(radius as usize);
                let corner = [x + width / 2.0, y + height / 2.0].map(|middle| (middle - radius) as i32);
                // It fades in and out, since it reaches the screen before the body does.
                let opacity = (time.min(1.0 - time) * 25.0).min(1.0);
                plan.sky.picture(&plan.pictures, picture, corner, Tint::by(faded(color, opacity)));
            }
            self.place(plan, cutout, [x, y], Tint::NONE);
        }
    }

    fn add_clouds(&self, plan: &mut Plan, clouds: &Clouds) {
        for cloud in 0..clouds.count as i32 {
            let [across, down, choice, frame] = [4, 5, 6, 7].map(|quality| chance(cloud, quality));
            let Some(sprite) = clouds.sprites.get((choice * clouds.sprites.len() as f64) as usize) else { return };
            let sheet = Sheet::find(self.content, sprite);
            let cutout = sheet.frame(sheet.sprite.nth_frame(&sheet.grid, (frame * 1e6) as u64));
            let near = f64::from(cloud + 1) / f64::from(clouds.count);
            let parallax = 0.02 + 0.06 * near;
            let drift = (self.seconds * clouds.speed * (0.4 + 0.6 * near) - self.camera[0] * parallax) * self.scale;
            let [width, height] = self.size_of(cutout);
            let lap = self.size[0] + width;
            // The golden ratio spreads any number of them evenly.
            let x = ((f64::from(cloud) * 0.618 + across * 0.1) * lap + drift).rem_euclid(lap) - width;
            let y = self.size[1] * (0.05 + 0.33 * down) + self.camera[1] * parallax * self.scale - height / 2.0;
            let tint =
                Tint::lit(self.def.daylight_at(self.hour), self.def.color_at(self.hour), 0.45 * (1.0 - near) + 0.05);
            self.place(plan, cutout, [x, y], tint);
        }
    }

    fn strip(&self, plan: &mut Plan, backdrop: &Backdrop) -> Option<Strip> {
        let cutout = Sheet::find(self.content, backdrop.sprite.as_ref()?).playing(None, self.seconds);
        let size = self.size_of(cutout);
        let picture =
            plan.pictures.scaled(cutout, size.map(|side| side as usize), false).filter(|_| !cutout.is_empty())?;
        let [right, up] = self.camera.map(|along| along * backdrop.parallax * self.scale);
        let top = (self.size[1] - size[1]) / 2.0 - backdrop.height * self.scale + up;
        let rect = rect_at([-right.rem_euclid(size[0]) as i64, top as i64], size.map(|side| side as i64));
        let opaque_from = plan.pictures[picture].opaque_from as i32;
        (!rect.is_empty()).then_some(Strip {
            picture,
            rect,
            tint: Tint::lit(self.def.daylight_at(self.hour), self.def.horizon_at(self.hour), backdrop.haze),
            solid_from: if opaque_from < rect.height { rect.y + opaque_from } else { i32::MAX },
        })
    }

    fn size_of(&self, cutout: Cutout) -> [f64; 2] {
        [cutout.rect[2], cutout.rect[3]].map(|side| f64::from(side) * self.scale)
    }

    fn place(&self, plan: &mut Plan, cutout: Cutout, corner: [f64; 2], tint: Tint) {
        let rect = rect_at(corner.map(|along| along.floor() as i64), self.size_of(cutout).map(|side| side as i64));
        plan.sky.cutout(&mut plan.pictures, cutout, Placement::upright(rect, tint));
    }
}

fn add_strip(plan: &mut Plan, &Strip { picture, rect, tint, .. }: &Strip) {
    let frame = plan.bands.frame;
    let continues = plan.pictures[picture].rows.end as i32 == rect.height;
    for left in (rect.x..frame.width).step_by(rect.width as usize) {
        plan.sky.picture(&plan.pictures, picture, [left, rect.y], tint);
        if continues {
            let below = Rect::new(left, rect.bottom(), rect.width, frame.height - rect.bottom());
            plan.sky.add(below, Brush::Row { picture, left, row: rect.height as u32 - 1, tint });
        }
    }
}

/// A number from 0 up to 1 that is always the same for one quality of one thing.
fn chance(thing: i32, quality: i32) -> f64 {
    f64::from(scatter(thing + 1, quality + 1)) / 2f64.powi(32)
}
