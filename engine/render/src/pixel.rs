//! One pixel's arithmetic. `kernels` does the same to whole rows.

use std::ops::{Deref, DerefMut};

use tilewright_content::defs::Color;

/// Red, green, blue and alpha, with the colours already multiplied by alpha.
pub type Pixel = [u8; 4];

pub const CLEAR: Pixel = [0; 4];
/// The factor that changes nothing.
pub const FULL: u16 = 256;

/// The pixels in a line of the cache.
pub const LINE: usize = 16;

/// Pixels that begin where a line of the cache does, so that no wide load or store of them straddles two.
#[derive(Default)]
pub struct Aligned {
    words: Vec<u32>,
    start: usize,
    length: usize,
}

impl Aligned {
    /// The pixels are then of any colour.
    pub fn set_length(&mut self, length: usize) {
        self.words.resize(self.words.len().max(length + LINE), 0);
        (self.start, self.length) = (self.words.as_ptr().align_offset(LINE * 4).min(LINE), length);
    }
}

impl Deref for Aligned {
    type Target = [Pixel];

    #[inline]
    fn deref(&self) -> &[Pixel] {
        bytemuck::cast_slice(&self.words[self.start..][..self.length])
    }
}

impl DerefMut for Aligned {
    fn deref_mut(&mut self) -> &mut [Pixel] {
        bytemuck::cast_slice_mut(&mut self.words[self.start..][..self.length])
    }
}

pub fn premultiply([red, green, blue, alpha]: [u8; 4]) -> Pixel {
    let scaled = |channel: u8| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8;
    [scaled(red), scaled(green), scaled(blue), alpha]
}

/// An opaque pixel from channels that run from 0 to 1.
pub fn opaque(color: [f64; 3]) -> Pixel {
    let [red, green, blue] = color.map(|channel| (channel * 255.0).round() as u8);
    [red, green, blue, 255]
}

/// A colour made more transparent.
pub fn faded(Color([red, green, blue, alpha]): Color, opacity: f64) -> Color {
    Color([red, green, blue, (f64::from(alpha) * opacity).round() as u8])
}

pub fn over(top: Pixel, bottom: Pixel) -> Pixel {
    let through = FULL - u16::from(top[3]);
    std::array::from_fn(|channel| top[channel].wrapping_add(((u16::from(bottom[channel]) * through) >> 8) as u8))
}

/// `brightness` is in 256ths.
pub fn brightened([red, green, blue, alpha]: Pixel, brightness: u32) -> Pixel {
    let scaled = |channel: u8| ((u32::from(channel) * brightness) >> 8).min(u32::from(alpha)) as u8;
    [scaled(red), scaled(green), scaled(blue), alpha]
}

/// A change of colour: each channel times `scale`, plus alpha times `wash`, both in 256ths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tint {
    pub scale: [u16; 4],
    pub wash: [u16; 4],
}

impl Tint {
    pub const NONE: Tint = Tint { scale: [FULL; 4], wash: [0; 4] };

    /// Multiplies by a colour, alpha included.
    pub fn by(color: Color) -> Tint {
        Tint { scale: premultiply(color.0).map(|channel| u16::from(channel) + u16::from(channel > 0)), wash: [0; 4] }
    }

    /// One multiplication after another.
    pub fn and_by(self, color: Color) -> Tint {
        let other = Tint::by(color).scale;
        Tint {
            scale: std::array::from_fn(|channel| {
                ((u32::from(self.scale[channel]) * u32::from(other[channel])) >> 8) as u16
            }),
            ..self
        }
    }

    /// Goes towards a colour by as much as that is opaque.
    #[inline]
    pub fn flashed(self, flash: Option<Color>) -> Tint {
        let Some(flash) = flash else { return self };
        let [red, green, blue, amount] = Tint::by(flash).scale.map(u32::from);
        let [mut scale, mut wash] = [self.scale, [0; 4]];
        for (channel, color) in [red, green, blue].into_iter().enumerate() {
            scale[channel] = ((u32::from(self.scale[channel]) * (u32::from(FULL) - amount)) >> 8) as u16;
            wash[channel] = ((color * u32::from(self.scale[3])) >> 8) as u16;
        }
        Tint { scale, wash }
    }

    /// Multiplies by `light`, then goes `amount` of the way to `haze`. All run from 0 to 1.
    pub fn lit(light: [f64; 3], haze: [f64; 3], amount: f64) -> Tint {
        let share = |color: [f64; 3], part: f64, alpha: u16| {
            let [red, green, blue] = color.map(|channel| (channel.clamp(0.0, 1.0) * part * f64::from(FULL)) as u16);
            [red, green, blue, alpha]
        };
        Tint { scale: share(light, 1.0 - amount, FULL), wash: share(haze, amount, 0) }
    }

    pub fn apply(&self, pixel: Pixel) -> Pixel {
        std::array::from_fn(|channel| {
            let scaled = u16::from(pixel[channel]) * self.scale[channel];
            (scaled.wrapping_add(u16::from(pixel[3]) * self.wash[channel]) >> 8) as u8
        })
    }
}

/// A well-mixed number for a place, the same on every frame.
pub fn scatter(x: i32, y: i32) -> u32 {
    let mixed = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77).rotate_left(13);
    let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d);
    let mixed = (mixed ^ (mixed >> 13)).wrapping_mul(0x297a_2d39);
    mixed ^ (mixed >> 16)
}
