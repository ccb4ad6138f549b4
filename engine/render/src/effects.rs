//! The scene's overlays and particles.

use tilewright_content::Content;
use tilewright_content::defs::{Color, Font};
use tilewright_ui::scene::{Anchor, Overlay, OverlayShape, Pointer, Scene, Viewport};
use tilewright_ui::{Face, Rect, Typesetter};
use tilewright_world::{EntityId, World};

use crate::cast;
use crate::fog::Fog;
use crate::layer::{Layer, Placement, Shape, bounds, rect_at};
use crate::look::Art;
use crate::menus::{Sources, add_draws};
use crate::picture::{Cutout, Pictures};
use crate::pixel::{Tint, faded, premultiply};
use crate::plan::Plan;
use crate::sheet::white;

/// The seconds over which an overlay with a lifetime fades.
const FADE: f64 = 0.25;
const BAR_BACKGROUND: Color = Color([16, 16, 24, 200]);
const TEXT_SHADOW: Color = Color([0, 0, 0, 200]);

/// An entity's centre as it is drawn, and whether it is mirrored.
pub type Pose = ([f64; 2], bool);

pub struct Effects<'a> {
    pub scene: &'a Scene,
    pub content: &'a Content,
    pub view: &'a Viewport,
    pub world: &'a World,
    pub fog: Fog<'a>,
    pub alpha: f64,
    /// The world's age, by which animations play.
    pub seconds: f64,
}

/// Where an overlay is this frame, in pixels.
struct Placed<'a> {
    overlay: &'a Overlay,
    at: [i64; 2],
    to: Option<[i64; 2]>,
    mirrored: bool,
    opacity: f64,
}

impl Effects<'_> {
    pub fn add_particles(&self, plan: &mut Plan) {
        for particle in self.scene.particles.iter().filter(|particle| self.fog.shows_point(particle.position(1.0))) {
            let side = self.view.pixels(particle.size).max(1);
            let corner = self.view.to_pixel(particle.position(self.alpha)).map(|along| along - side / 2);
            let layer = if particle.glow { &mut plan.unlit } else { &mut plan.lit };
            layer.fill(rect_at(corner, [side; 2]), faded(particle.color, particle.opacity()));
        }
    }

    /// Adds those that are `under` entities, or the rest.
    pub fn add_overlays(&self, plan: &mut Plan, typesetter: &mut Typesetter, under: bool) {
        let label = crate::placeholders::label(self.world, self.scene, self.view, &self.fog);
        let overlays = self.scene.overlays.in_order().into_iter().chain(&label);
        let overlays = overlays.filter(|overlay| overlay.under == under);
        for placed in overlays.filter_map(|overlay| self.place(overlay)) {
            let Placed { overlay, at, to, opacity, .. } = placed;
            let layer = if overlay.lit || under { &mut plan.lit } else { &mut plan.unlit };
            let color = faded(overlay.color.unwrap_or(Color::WHITE), opacity);
            let thickness = self.view.pixels(overlay.thickness.unwrap_or(1.0 / 16.0)).max(1);
            match overlay.shape() {
                OverlayShape::Frame => layer.outline(self.rect(&placed, [1.0; 2]), thickness as i32, color),
                OverlayShape::Fill => layer.fill(self.rect(&placed, [1.0; 2]), color),
                OverlayShape::Ring => {
                    let rect = self.rect(&placed, [1.0; 2]);
                    let radii = [rect.width, rect.height].map(|side| f64::from(side) / 2.0);
                    let centre = [f64::from(rect.x) + radii[0], f64::from(rect.y) + radii[1]];
                    layer.shape(
                        rect,
                        Shape::Ring { centre, radii, thickness: thickness as f64, color: premultiply(color.0) },
                    );
                }
                OverlayShape::Bar => {
                    let rect = self.rect(&placed, [1.0, 3.0 / 16.0]);
                    layer.fill(rect, faded(overlay.background.unwrap_or(BAR_BACKGROUND), opacity));
                    let inner = rect.inset((rect.height / 4).min(thickness as i32));
                    let width = (f64::from(inner.width) * overlay.value.unwrap_or(1.0).clamp(0.0, 1.0)).ceil() as i32;
                    layer.fill(Rect { width, ..inner }, color);
                }
                OverlayShape::Line => {
                    let ends = [at, to.unwrap_or(at)].map(|end| end.map(|along| along as f64));
                    let thickness = thickness as f64;
                    layer.shape(bounds(&ends, thickness), Shape::Line { ends, thickness, color: premultiply(color.0) });
                }
                OverlayShape::Sprite => self.add_sprite(layer, &mut plan.pictures, &placed, color),
                OverlayShape::Text => {
                    let draws = self.set_text(typesetter, &placed, color, layer.clip);
                    add_draws(
                        layer,
                        &mut plan.pictures,
                        &draws,
                        Sources { content: self.content, seconds: self.seconds, atlas: None },
                    );
                }
            }
        }
    }

    /// `None` hides it.
    fn place<'a>(&self, overlay: &'a Overlay) -> Option<Placed<'a>> {
        let pose = overlay.entity.map_or(Some(None), |id| self.pose(id).map(Some))?;
        let turned = overlay.flips_with_entity && pose.is_some_and(|(_, mirrored)| mirrored);
        let age = self.age(overlay);
        let anchor = Anchor {
            x: if turned { -overlay.x } else { overlay.x },
            y: overlay.y + overlay.rise * age,
            ..overlay.anchor()
        };
        let (point, at) = self.resolve(anchor, overlay.cell)?;
        if let (Some(reach), Some((centre, _))) = (overlay.reach, pose)
            && (point[0] - centre[0]).hypot(point[1] - centre[1]) > reach
        {
            return None;
        }
        let to = overlay.to.map_or(Some(None), |to| self.resolve(to, overlay.cell).map(|(_, pixel)| Some(pixel)))?;
        let opacity =
            overlay.seconds.map_or(1.0, |seconds| ((seconds - age) / FADE.min(seconds / 2.0)).clamp(0.0, 1.0));
        Some(Placed { overlay, at, to, mirrored: overlay.flip != turned, opacity })
    }

    fn pose(&self, id: u64) -> Option<Pose> {
        self.world.loaded_entity(EntityId(id)).filter(|entity| self.fog.shows(entity))?;
        cast::pose(self.world, id, self.alpha)
    }

    fn age(&self, overlay: &Overlay) -> f64 {
        (overlay.age - (1.0 - self.alpha) / f64::from(tilewright_world::TICKS_PER_SECOND)).max(0.0)
    }

    /// An anchor's point in the world, and its pixel.
    fn resolve(&self, anchor: Anchor, snap: bool) -> Option<([f64; 2], [i64; 2])> {
        let base = match (anchor.pointer, anchor.entity) {
            (true, _) => match self.scene.pointer? {
                Pointer::Pixel(pixel) => self.view.to_world(pixel),
                Pointer::World(point) => point,
            },
            (false, Some(id)) => self.pose(id)?.0,
            (false, None) => [0.0; 2],
        };
        let point = [base[0] + anchor.x, base[1] + anchor.y];
        if snap {
            let centre = point.map(|along| along.floor() + 0.5);
            return Some((centre, self.view.to_pixel(centre)));
        }
        // Rounding the offset apart keeps it still against the entity that carries it.
        let [x, y] = self.view.to_pixel(base);
        Some((point, [x + self.view.pixels(anchor.x), y - self.view.pixels(anchor.y)]))
    }

    fn rect(&self, &Placed { overlay, at, to, .. }: &Placed, usual: [f64; 2]) -> Rect {
        // Between two cells, a box takes in the whole of both.
        let usual = if to.is_some() { [f64::from(overlay.cell); 2] } else { usual };
        let size = [overlay.width.unwrap_or(usual[0]), overlay.height.unwrap_or(usual[1])]
            .map(|cells| self.view.pixels(cells));
        let to = to.unwrap_or(at);
        let corner = [0, 1].map(|axis| at[axis].min(to[axis]) - size[axis] / 2);
        rect_at(corner, [0, 1].map(|axis| (at[axis] - to[axis]).abs() + size[axis]))
    }

    fn add_sprite(&self, layer: &mut Layer, pictures: &mut Pictures, placed: &Placed, color: Color) {
        let &Placed { overlay, at, mirrored, .. } = placed;
        let item = overlay.item.as_deref().filter(|_| overlay.sprite.is_none());
        let block = item.and_then(|id| self.content.blocks.get(id));
        let of_sprite = || Art::of(self.content, overlay.sprite.as_deref(), None);
        let mut dyed = None;
        let (cutout, natural, tint) = match item.map_or_else(of_sprite, |item| Art::of_item(self.content, item)) {
            Art::Plain(plain) => (white(), [1.0; 2], Tint::by(plain).and_by(color)),
            Art::Sheet(sheet) => {
                dyed = overlay.team_color.map(|color| pictures.dyed(sheet.image, &sheet.sprite.team_colors, color));
                let playing = || sheet.playing(overlay.animation.as_deref(), self.age(overlay));
                let natural = if block.is_some() { sheet.sprite.size.unwrap_or([1.0; 2]) } else { sheet.size() };
                let held = |frame| sheet.frame(sheet.sprite.held_frame(&sheet.grid, frame));
                (overlay.frame.map_or_else(playing, held), natural, Tint::by(color))
            }
        };
        let cutout = Cutout { image: dyed.as_ref().unwrap_or(cutout.image), ..cutout };
        let scale = overlay.width.map(|width| width / natural[0]).or(overlay.height.map(|height| height / natural[1]));
        let size = [(overlay.width, 0), (overlay.height, 1)]
            .map(|(given, axis)| self.view.pixels(given.unwrap_or(natural[axis] * scale.unwrap_or(1.0))));
        let [across, up] = overlay.pivot.unwrap_or([0.5; 2]);
        let from_corner = [if mirrored { 1.0 - across } else { across }, 1.0 - up];
        let rect = rect_at([0, 1].map(|axis| at[axis] - (size[axis] as f64 * from_corner[axis]) as i64), size);
        let rotation = if mirrored { -overlay.rotation } else { overlay.rotation };
        layer.cutout(
            pictures,
            cutout,
            Placement { rect, mirrored, rotation, pivot: at.map(|along| along as f64), tint },
        );
    }

    fn set_text(
        &self,
        typesetter: &mut Typesetter,
        placed: &Placed,
        color: Color,
        clip: Rect,
    ) -> Vec<tilewright_ui::Draw> {
        /// Smaller text cannot be read, however far out the camera is.
        const SMALLEST: i64 = 11;
        let face = Face::new(Font::Bold, self.view.pixels(placed.overlay.height.unwrap_or(0.5)).max(SMALLEST) as f32);
        let text = placed.overlay.text.as_deref().unwrap_or_default();
        let centre = rect_at(placed.at, [0; 2]);
        let top = centre.y - text.lines().count() as i32 * face.line_height() / 2;
        let shadow = (face.line_height() / 16).max(1);
        let mut draws = Vec::new();
        for (offset, color) in [(shadow, faded(TEXT_SHADOW, f64::from(color.0[3]) / 255.0)), (0, color)] {
            for (row, line) in (0..).zip(text.lines()) {
                let at =
                    [centre.x - typesetter.width(face, line) / 2 + offset, top + row * face.line_height() + offset];
                typesetter.draw(&mut draws, face, line, at, color, clip);
            }
        }
        draws
    }
}
