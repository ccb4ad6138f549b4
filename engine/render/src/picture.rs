//! Images made ready to draw: scaled to the screen and premultiplied.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tilewright_content::Image;
use tilewright_content::defs::Color;

use crate::pixel::{Aligned, Pixel, premultiply};

/// When the pictures hold this many pixels at the start of a frame, all are dropped and made again as needed.
const PIXELS_KEPT: usize = 24 << 20;
/// Within a frame, anything that would take them past this many is sampled from its image instead.
const MOST_PIXELS: usize = 40 << 20;

pub struct Picture {
    pub width: usize,
    pub pixels: Aligned,
    /// The rows that have anything in them.
    pub rows: std::ops::Range<usize>,
    /// Every row from this one on is opaque.
    pub opaque_from: usize,
}

impl Picture {
    pub fn from_fn([width, height]: [usize; 2], mut pixel: impl FnMut(usize, usize) -> Pixel) -> Picture {
        let mut pixels = Vec::with_capacity(width * height);
        (0..height).for_each(|y| pixels.extend((0..width).map(|x| pixel(x, y))));
        Picture::new(width, pixels)
    }

    pub fn new(width: usize, pixels: Vec<Pixel>) -> Picture {
        let rows = || pixels.chunks_exact(width.max(1));
        let shows = |row: &[Pixel]| row.iter().any(|pixel| pixel[3] > 0);
        let shown = rows().position(shows).unwrap_or(0)..rows().rposition(shows).map_or(0, |last| last + 1);
        let opaque_from = rows().rposition(|row| row.iter().any(|pixel| pixel[3] < 255)).map_or(0, |last| last + 1);
        let mut aligned = Aligned::default();
        aligned.set_length(pixels.len());
        aligned.copy_from_slice(&pixels);
        Picture { width, pixels: aligned, rows: shown, opaque_from }
    }

    pub fn is_opaque(&self) -> bool {
        self.opaque_from == 0
    }
}

/// A rectangle of an image: left, top, width and height.
#[derive(Clone, Copy)]
pub struct Cutout<'a> {
    pub image: &'a Arc<Image>,
    pub rect: [u32; 4],
}

impl Cutout<'_> {
    pub fn is_empty(&self) -> bool {
        self.rect[2] == 0 || self.rect[3] == 0
    }

    /// A pixel of it at another size: the nearest if that is larger, so that art stays crisp, and the mean if smaller.
    pub fn sample(&self, size: [usize; 2], x: usize, y: usize) -> Pixel {
        let [columns, rows] = [(0, x), (1, y)].map(|(axis, along)| {
            let (start, length) = (self.rect[axis] as usize, self.rect[axis + 2] as usize);
            if length <= size[axis] {
                let nearest = start + (2 * along + 1) * length / (2 * size[axis]);
                nearest..nearest + length.min(1)
            } else {
                start + along * length / size[axis]..start + (along + 1) * length / size[axis]
            }
        });
        let count = (columns.len() * rows.len()) as u64;
        let row = |y: usize| &self.image.pixels[y * self.image.width as usize..][columns.clone()];
        if count == 1 {
            return premultiply(row(rows.start)[0]);
        }
        let mut sum = [count / 2; 4];
        for pixel in rows.flat_map(row) {
            sum.iter_mut().zip(premultiply(*pixel)).for_each(|(sum, channel)| *sum += u64::from(channel));
        }
        sum.map(|sum| (sum / count.max(1)) as u8)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PictureId(u32);

/// The address of an image, a rectangle of it, a size, and whether it is mirrored.
type ScaledKey = (usize, [u32; 4], [usize; 2], bool);

/// Every picture made so far.
#[derive(Default)]
pub struct Pictures {
    all: Vec<Picture>,
    /// Holding the image keeps its address from being reused, so a reloaded one is always a new key.
    scaled: FxHashMap<ScaledKey, (PictureId, Arc<Image>)>,
    /// By the original's address, the address of the colours to replace, and what replaces them.
    dyed: FxHashMap<(usize, usize, Color), [Arc<Image>; 2]>,
    /// By radius.
    halos: FxHashMap<usize, PictureId>,
    /// The places of pictures that last for one plan, and how many of them this one has taken.
    passing: (Vec<PictureId>, usize),
    pixels: usize,
}

impl Pictures {
    pub fn is_full(&self) -> bool {
        self.pixels > PIXELS_KEPT
    }

    pub fn add(&mut self, picture: Picture) -> PictureId {
        // The bookkeeping counts too, or tiny pictures could pile up without limit.
        self.pixels += picture.pixels.len() + 64;
        self.all.push(picture);
        PictureId(self.all.len() as u32 - 1)
    }

    /// Adds a picture that lasts until [`Pictures::begin_plan`].
    pub fn add_for_now(&mut self, picture: Picture) -> PictureId {
        self.passing.1 += 1;
        if let Some(&id) = self.passing.0.get(self.passing.1 - 1) {
            self.all[id.0 as usize] = picture;
            return id;
        }
        let id = self.add(picture);
        self.passing.0.push(id);
        id
    }

    pub fn added_for_now(&self) -> usize {
        self.passing.1
    }

    pub fn begin_plan(&mut self) {
        self.passing.1 = 0;
    }

    /// A white disc that fades from its middle to nothing.
    pub fn halo(&mut self, radius: usize) -> PictureId {
        if let Some(&known) = self.halos.get(&radius) {
            return known;
        }
        let id = self.add(Picture::from_fn([2 * radius; 2], |x, y| {
            let [x, y] = [x, y].map(|along| (along as f32 + 0.5) / radius as f32 - 1.0);
            let nearness = (1.0 - (x * x + y * y).sqrt()).max(0.0);
            [(nearness * nearness * 255.0) as u8; 4]
        }));
        self.halos.insert(radius, id);
        id
    }

    /// An image with its `keys` in shades of a colour, or as it is if there is no room for another.
    pub fn dyed(&mut self, image: &Arc<Image>, keys: &[Color], color: Color) -> Arc<Image> {
        let key = (Arc::as_ptr(image) as usize, keys.as_ptr() as usize, color);
        if let Some([dyed, _]) = self.dyed.get(&key) {
            return dyed.clone();
        }
        if keys.is_empty() || self.pixels + image.pixels.len() > MOST_PIXELS {
            return image.clone();
        }
        let shades: Vec<_> = keys.iter().map(|&key| (key.0, shade_of(color, key, keys[0]))).collect();
        let dye = |pixel: &[u8; 4]| match shades.iter().find(|(key, _)| key[..3] == pixel[..3]) {
            Some(&(_, [red, green, blue])) => [red, green, blue, pixel[3]],
            None => *pixel,
        };
        let dyed = Arc::new(Image {
            width: image.width,
            height: image.height,
            pixels: image.pixels.iter().map(dye).collect(),
        });
        self.pixels += dyed.pixels.len();
        self.dyed.insert(key, [dyed.clone(), image.clone()]);
        dyed
    }

    /// A cutout at a size, unless there is no room for it.
    pub fn scaled(&mut self, cutout: Cutout, size: [usize; 2], mirrored: bool) -> Option<PictureId> {
        let key = (Arc::as_ptr(cutout.image) as usize, cutout.rect, size, mirrored);
        if let Some((id, _)) = self.scaled.get(&key) {
            return Some(*id);
        }
        let area = size[0].saturating_mul(size[1]);
        if area > PIXELS_KEPT / 4 || self.pixels + area > MOST_PIXELS {
            return None;
        }
        let column = |x: usize| if mirrored { size[0] - 1 - x } else { x };
        let id = self.add(Picture::from_fn(size, |x, y| cutout.sample(size, column(x), y)));
        self.scaled.insert(key, (id, cutout.image.clone()));
        Some(id)
    }
}

/// A colour taken as far towards black or white as `shade` is from `base`.
fn shade_of(Color(color): Color, shade: Color, base: Color) -> [u8; 3] {
    let [shade, base] =
        [shade, base].map(|Color(channels)| channels[..3].iter().copied().map(f32::from).sum::<f32>() / 3.0);
    let (towards, amount) =
        if shade > base { (255.0, (shade - base) / (255.0 - base)) } else { (0.0, (base - shade) / base.max(1.0)) };
    [0, 1, 2].map(|channel| (f32::from(color[channel]) + (towards - f32::from(color[channel])) * amount).round() as u8)
}

impl std::ops::Index<PictureId> for Pictures {
    type Output = Picture;

    fn index(&self, id: PictureId) -> &Picture {
        &self.all[id.0 as usize]
    }
}
