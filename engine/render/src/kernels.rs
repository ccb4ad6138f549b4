//! The inner loops, in portable SIMD. All are inlined into one function for each instruction set.
//!
//! A pixel is two 16-bit lanes: red under green, and blue under alpha. The low bytes and the high bytes are multiplied
//! apart, so nothing is ever widened or packed.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u16x16, u16x32, u32x4, u32x8, u32x16};

use crate::pixel::{FULL, Pixel, Tint};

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

    /// `at` counts pixels from the start of the row.
    fn blend<S: Simd, V: Lanes<S>>(self, simd: S, top: V, bottom: V, at: usize) -> V;
}

#[derive(Clone, Copy)]
pub struct Replace;

impl Blend for Replace {
    const HIDES: bool = true;

    #[inline(always)]
    fn blend<S: Simd, V: Lanes<S>>(self, _: S, top: V, _: V, _: usize) -> V {
        top
    }
}

#[derive(Clone, Copy)]
pub struct Over;

impl Blend for Over {
    #[inline(always)]
    fn blend<S: Simd, V: Lanes<S>>(self, simd: S, top: V, bottom: V, _: usize) -> V {
        let through = V::splat(simd, FULL) - alpha(simd, top);
        V::from_bytes(top.to_bytes() + scale(bottom, through, through).to_bytes())
    }
}

impl Blend for Tint {
    #[inline(always)]
    fn blend<S: Simd, V: Lanes<S>>(self, simd: S, top: V, bottom: V, at: usize) -> V {
        let alpha = alpha(simd, top);
        let low = (top & 0xff) * pairs::<S, V>(simd, self.scale, 0) + alpha * pairs::<S, V>(simd, self.wash, 0);
        let high = (top >> 8) * pairs::<S, V>(simd, self.scale, 1) + alpha * pairs::<S, V>(simd, self.wash, 1);
        Over.blend(simd, (low >> 8) | (high & 0xff00), bottom, at)
    }
}

/// Multiplies by light that lies between two rows of it, and then blends by `then`.
#[derive(Clone, Copy)]
pub struct Lit<'a, B> {
    /// For each pixel, factors for red and blue and then, apart, for green and the sky. Each slice has 4 pixels to spare.
    pub above: [&'a [u16]; 2],
    pub below: [&'a [u16]; 2],
    /// How much `below` counts, up to `WHOLE_WEIGHT`.
    pub weight: u16,
    pub then: B,
}

impl<B: Blend> Blend for Lit<'_, B> {
    const HIDES: bool = B::HIDES;

    #[inline(always)]
    fn blend<S: Simd, V: Lanes<S>>(self, simd: S, top: V, bottom: V, at: usize) -> V {
        let low = between(simd, self.above[0], self.below[0], at * 2, self.weight);
        let high = between(simd, self.above[1], self.below[1], at * 2, self.weight);
        // What is scaled is not alpha but its opposite, the share of the sky that shows through.
        let alphas = V::of_each(simd, [0, 0xff00]);
        let lit = if B::HIDES { scale(top, low, high) | alphas } else { scale(top ^ alphas, low, high) ^ alphas };
        self.then.blend(simd, lit, bottom, at)
    }
}

/// Blends a row onto another of the same length.
#[inline(always)]
pub fn blend_row<S: Simd>(simd: S, blend: impl Blend, target: &mut [Pixel], source: &[Pixel]) {
    let source = &source[..target.len()];
    let mut at = 0;
    while S::u16s::LEN >= 32 && at + 16 <= target.len() {
        blend_group::<S, u16x32<S>, _>(simd, blend, &mut target[at..at + 16], &source[at..at + 16], at);
        at += 16;
    }
    while at + 8 <= target.len() {
        blend_group::<S, u16x16<S>, _>(simd, blend, &mut target[at..at + 8], &source[at..at + 8], at);
        at += 8;
    }
    if at + 4 <= target.len() {
        blend_group::<S, u16x8<S>, _>(simd, blend, &mut target[at..at + 4], &source[at..at + 4], at);
        at += 4;
    }
    let left = target.len() - at;
    if left > 0 {
        let (mut top, mut bottom) = ([[0; 4]; 4], [[0; 4]; 4]);
        top[..left].copy_from_slice(&source[at..]);
        bottom[..left].copy_from_slice(&target[at..]);
        blend_group::<S, u16x8<S>, _>(simd, blend, &mut bottom, &top, at);
        target[at..].copy_from_slice(&bottom[..left]);
    }
}

#[inline(always)]
fn blend_group<S: Simd, V: Lanes<S>, B: Blend>(simd: S, blend: B, target: &mut [Pixel], source: &[Pixel], at: usize) {
    let top = V::from_bytes(V::ByteVector::from_slice(simd, cast_slice(source)));
    let bottom = if B::HIDES { top } else { V::from_bytes(V::ByteVector::from_slice(simd, cast_slice(target))) };
    blend.blend(simd, top, bottom, at).to_bytes().store_slice(cast_slice_mut(target));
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

#[inline(always)]
fn between<S: Simd, V: Lanes<S>>(simd: S, above: &[u16], below: &[u16], at: usize, weight: u16) -> V {
    let (above, below) = (V::from_slice(simd, &above[at..at + V::LEN]), V::from_slice(simd, &below[at..at + V::LEN]));
    (above * (WHOLE_WEIGHT - weight) + below * weight) >> 7
}
