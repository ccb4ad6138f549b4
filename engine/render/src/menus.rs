//! Turns a display list into strokes.

use tilewright_content::Content;
use tilewright_ui::{Draw, Paint, Rect};

use crate::layer::{Layer, Placement, Shape};
use crate::minimap::Atlas;
use crate::picture::{Cutout, Pictures};
use crate::pixel::{Tint, premultiply};
use crate::sheet::Sheet;

/// What a display list refers to.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub content: &'a Content,
    /// How long sprites have been playing.
    pub seconds: f64,
    /// Without it, minimaps are blank.
    pub atlas: Option<Atlas<'a>>,
}

pub fn add_draws(layer: &mut Layer, pictures: &mut Pictures, list: &[Draw], sources: Sources) {
    let Sources { content, seconds, atlas } = sources;
    let outer_clip = layer.clip;
    for Draw { rect, clip, color, paint } in list {
        layer.clip = clip.intersect(outer_clip);
        let placement = Placement::upright(*rect, Tint::by(*color));
        match paint {
            Paint::Fill => layer.fill(*rect, *color),
            Paint::Sprite(sprite) => {
                layer.cutout(pictures, Sheet::find(content, sprite).playing(None, seconds), placement);
            }
            Paint::NineSlice { sprite, border, scale } => {
                let whole = Sheet::find(content, sprite).playing(None, seconds);
                for (part, rect) in nine_slices(whole, *rect, *border, *scale) {
                    layer.cutout(pictures, part, Placement { rect, ..placement });
                }
            }
            Paint::Minimap(area) => atlas.iter().for_each(|atlas| atlas.add(layer, pictures, *rect, *area)),
            Paint::Glyph(coverage) => {
                layer.shape(
                    *rect,
                    Shape::Glyph { coverage: coverage.clone(), rect: *rect, color: premultiply(color.0) },
                );
            }
        }
    }
    layer.clip = outer_clip;
}

fn nine_slices(whole: Cutout, rect: Rect, border: [u32; 4], scale: u32) -> impl Iterator<Item = (Cutout, Rect)> {
    let [top, right, bottom, left] = border;
    let columns = three_slices([whole.rect[0], whole.rect[2]], [rect.x, rect.width], [left, right], scale);
    let rows = three_slices([whole.rect[1], whole.rect[3]], [rect.y, rect.height], [top, bottom], scale);
    rows.into_iter().flat_map(move |([top, height], [y, tall])| {
        columns.map(|([left, width], [x, wide])| {
            (Cutout { rect: [left, top, width, height], ..whole }, Rect::new(x, y, wide, tall))
        })
    })
}

/// The start and length of each slice along one axis, in the image and on the screen. Borders that do not fit shrink.
fn three_slices(source: [u32; 2], target: [i32; 2], border: [u32; 2], scale: u32) -> [([u32; 2], [i32; 2]); 3] {
    let ([start, length], [at, room]) = (source, target);
    let first = border[0].min(length);
    let last = border[1].min(length - first);
    let fit = (f64::from(room.max(0)) / f64::from(first + last)).min(f64::from(scale));
    let [head, tail] = [first, last].map(|pixels| (f64::from(pixels) * fit) as i32);
    [
        ([start, first], [at, head]),
        ([start + first, length - first - last], [at + head, room - head - tail]),
        ([start + length - last, last], [at + room - tail, tail]),
    ]
}
