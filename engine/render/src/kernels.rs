//! The inner loops, in portable SIMD. All are inlined into one function for each instruction set.
//!
//! A pixel is two 16-bit lanes: red under green, and blue under alpha. The low bytes and the high bytes are multiplied
//! apart, so nothing is ever widened or packed.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u16x16, u16x32, u32x4, u32x8, u32x16};

use crate::pixel::{CLEAR, FULL, LINE, Pixel, Tint};

/// The weight of a row of light that is the only one to count.
pub const WHOLE_WEIGHT: u16 = 128;

/// Some pixels.
pub trait Lanes<S: Simd>: SimdInt<S, Element = u16> {
    /// The same two lanes for every pixel.
    fn of_each(simd: S, lanes: [u16; 2]) -> Self;
}

macro_rules! lanes {
    ($($lanes:ident = $words:ident),+) => {$(
        impl<S: Simd> Lanes<S> for $lanes<S> {
            #[inline(always)]
            fn of_each(simd: S, [first, second]: [u16; 2]) -> Self {
                Self::from_bytes($words::splat(simd, u32::from(first) | u32::from(second) << 16).to_bytes())
            }
        }
    )+};
}

lanes!(u16x8 = u32x4, u16x16 = u32x8, u16x32 = u32x16);

/// How pixels combine with those beneath them.
pub trait Blend: Copy {
    /// Whether `bottom` goes unused, so that it need not be fetched.
    const HIDES: bool = false;

    fn blend<S: Simd, V: Lanes<S>>(self, simd: S, top: V, bottom: V) -> V;
}

#[derive(Clone, Copy)]
pub struct Replace;

impl Blend for Replace {
    const HIDES: bool = true;

    #[inline(always)]
    fn blend<S: Simd, V: Lanes<S>>(self, _: S, top: V, _: V) -> V {
        top
    }
}

#[derive(Clone, Copy)]
pub struct Over;

impl Blend for Over {
    #[inline(always)]
    fn blend<S: Simd, V: Lanes<S>>(self, simd: S, top: V, bottom: V) -> V {
        let through = V::splat(simd, FULL) - alpha(simd, top);
        V::from_bytes(top.to_bytes() + scale(bottom, through, through).to_bytes())
    }
}

impl Blend for Tint {
    #[inline(always)]
    fn blend<S: Simd, V: Lanes<S>>(self, simd: S, top: V, bottom: V) -> V {
        let alpha = alpha(simd, top);
        let low = (top & 0xff) * pairs::<S, V>(simd, self.scale, 0) + alpha * pairs::<S, V>(simd, self.wash, 0);
        let high = (top >> 8) * pairs::<S, V>(simd, self.scale, 1) + alpha * pairs::<S, V>(simd, self.wash, 1);
        Over.blend(simd, (low >> 8) | (high & 0xff00), bottom)
    }
}

/// Rows of pixels, of which the first begins the slice.
pub struct Rows<T> {
    pub pixels: T,
    pub stride: usize,
}

/// Light that lies between two rows of it.
pub struct Lit<'a> {
    /// For each pixel, factors for red and blue and then, apart, for green and the sky, times `WHOLE_WEIGHT`. Each slice
    /// has 4 pixels to spare.
    pub above: [&'a [u16]; 2],
    pub below: [&'a [u16]; 2],
    /// For each row of pixels, how much `below` counts, up to `WHOLE_WEIGHT`.
    pub weights: &'a [u16],
}

impl Lit<'_> {
    /// Multiplies rows by the light and blends them on. It goes down a few columns at a time, whose light then stays
    /// in registers.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, then: impl Blend, mut target: Rows<&mut [Pixel]>, source: Rows<&[Pixel]>) {
        let width = target.stride;
        // Wide stores are quicker when each fills one line of the cache.
        let unaligned = (target.pixels.as_ptr().addr().wrapping_neg() / 4 % LINE).min(width);
        self.narrow_columns(simd, then, &mut target, &source, 0..unaligned);
        let mut at = unaligned;
        while S::u16s::LEN >= 32 && at + 16 <= width {
            self.columns::<S, u16x32<S>, _>(simd, then, &mut target, &source, at, 16);
            at += 16;
        }
        while at + 8 <= width {
            self.columns::<S, u16x16<S>, _>(simd, then, &mut target, &source, at, 8);
            at += 8;
        }
        self.narrow_columns(simd, then, &mut target, &source, at..width);
    }

    #[inline(always)]
    fn narrow_columns<S: Simd>(
        &self,
        simd: S,
        then: impl Blend,
        target: &mut Rows<&mut [Pixel]>,
        source: &Rows<&[Pixel]>,
        columns: Range<usize>,
    ) {
        for at in columns.clone().step_by(4) {
            match columns.end - at {
                4.. => self.columns::<S, u16x8<S>, _>(simd, then, target, source, at, 4),
                count => self.columns::<S, u16x8<S>, _>(simd, then, target, source, at, count),
            }
        }
    }

    #[inline(always)]
    fn columns<S: Simd, V: Lanes<S>, B: Blend>(
        &self,
        simd: S,
        then: B,
        target: &mut Rows<&mut [Pixel]>,
        source: &Rows<&[Pixel]>,
        at: usize,
        count: usize,
    ) {
        let lanes = at * 2..at * 2 + V::LEN;
        let low = V::from_slice(simd, &self.above[0][lanes.clone()]);
        let high = V::from_slice(simd, &self.above[1][lanes.clone()]);
        // These wrap round where the light falls, and their sums with the starts wrap back.
        let low_rise = (V::from_slice(simd, &self.below[0][lanes.clone()]) >> 7) - (low >> 7);
        let high_rise = (V::from_slice(simd, &self.below[1][lanes]) >> 7) - (high >> 7);
        let (mut to, mut from) = (at as u32, at as u32);
        for &weight in self.weights {
            let (low, high) = ((low + low_rise * weight) >> 7, (high + high_rise * weight) >> 7);
            let (top, bottom) =
                (load::<S, V>(simd, &source.pixels[run(from, count)]), &mut target.pixels[run(to, count)]);
            // What is scaled is not alpha but its opposite, the share of the sky that shows through.
            let alphas = V::of_each(simd, [0, 0xff00]);
            let lit = if B::HIDES {
                scale(top, low, high) | alphas
            } else {
                then.blend(simd, scale(top ^ alphas, low, high) ^ alphas, load(simd, bottom))
            };
            store(lit, bottom);
            (to, from) = (to + target.stride as u32, from + source.stride as u32);
        }
    }
}

/// With a start of 32 bits the end cannot overflow, which saves inner loops a check.
#[inline(always)]
pub fn run(start: u32, length: usize) -> Range<usize> {
    start as usize..start as usize + length
}

/// Blends a row onto another of the same length.
#[inline(always)]
pub fn blend_row<S: Simd>(simd: S, blend: impl Blend, target: &mut [Pixel], source: &[Pixel]) {
    let source = &source[..target.len()];
    let mut at = 0;
    while S::u16s::LEN >= 32 && at + 16 <= target.len() {
        blend_group::<S, u16x32<S>, _>(simd, blend, &mut target[at..at + 16], &source[at..at + 16]);
        at += 16;
    }
    while at + 8 <= target.len() {
        blend_group::<S, u16x16<S>, _>(simd, blend, &mut target[at..at + 8], &source[at..at + 8]);
        at += 8;
    }
    if at + 4 <= target.len() {
        blend_group::<S, u16x8<S>, _>(simd, blend, &mut target[at..at + 4], &source[at..at + 4]);
        at += 4;
    }
    if at < target.len() {
        blend_group::<S, u16x8<S>, _>(simd, blend, &mut target[at..], &source[at..]);
    }
}

#[inline(always)]
fn blend_group<S: Simd, V: Lanes<S>, B: Blend>(simd: S, blend: B, target: &mut [Pixel], source: &[Pixel]) {
    let top: V = load(simd, source);
    store(blend.blend(simd, top, if B::HIDES { top } else { load(simd, target) }), target);
}

/// There may be fewer pixels than the narrowest vector holds.
#[inline(always)]
fn load<S: Simd, V: Lanes<S>>(simd: S, pixels: &[Pixel]) -> V {
    let mut padded = [CLEAR; 4];
    let pixels = if pixels.len() < padded.len() {
        padded[..pixels.len()].copy_from_slice(pixels);
        &padded
    } else {
        pixels
    };
    V::from_bytes(V::ByteVector::from_slice(simd, cast_slice(pixels)))
}

#[inline(always)]
fn store<S: Simd, V: Lanes<S>>(lanes: V, pixels: &mut [Pixel]) {
    let (bytes, target) = (lanes.to_bytes(), cast_slice_mut::<_, u8>(pixels));
    if target.len() == V::LEN * 2 {
        bytes.store_slice(target)
    } else {
        target.copy_from_slice(&bytes.as_slice()[..target.len()])
    }
}

/// Each pixel's alpha, in both of its lanes.
#[inline(always)]
fn alpha<S: Simd, V: Lanes<S>>(simd: S, pixels: V) -> V {
    const ALPHAS: [[[u8; 4]; 4]; 4] = [[[3; 4], [7; 4], [11; 4], [15; 4]]; 4];
    pixels
        .swizzle_dyn_within_blocks(V::ByteVector::from_slice(simd, &ALPHAS.as_flattened().as_flattened()[..V::LEN * 2]))
        >> 8
}

#[inline(always)]
fn scale<S: Simd, V: Lanes<S>>(pixels: V, low: V, high: V) -> V {
    (((pixels & 0xff) * low) >> 8) | (((pixels >> 8) * high) & 0xff00)
}

/// The factors of the low bytes, or of the high, for every pixel.
#[inline(always)]
fn pairs<S: Simd, V: Lanes<S>>(simd: S, factors: [u16; 4], byte: usize) -> V {
    V::of_each(simd, [factors[byte], factors[byte + 2]])
}
