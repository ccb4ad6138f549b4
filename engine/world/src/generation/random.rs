//! Random streams that depend only on the seed, a name and a position. Worlds depend on every bit, so they are
//! written out here and pinned by golden tests.

use tilewright_content::defs::Interval;
use xxhash_rust::xxh3::xxh3_64_with_seed;

const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// The SplitMix64 finaliser.
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

/// The source of one feature's randomness. Features with different names never disturb each other.
#[derive(Clone, Copy, Debug)]
pub struct Seed(pub u64);

impl Seed {
    pub fn named(self, name: &str) -> Seed {
        Seed(xxh3_64_with_seed(name.as_bytes(), self.0))
    }

    /// The stream that belongs to a position.
    pub fn at(self, x: i32, y: i32) -> Stream {
        Stream(mix(self.0 ^ (u64::from(x as u32) << 32 | u64::from(y as u32)).wrapping_mul(GOLDEN_RATIO)))
    }
}

/// A SplitMix64 stream.
#[derive(Clone, Debug)]
pub struct Stream(u64);

impl Stream {
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_RATIO);
        mix(self.0)
    }

    /// From 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn chance(&mut self, chance: f64) -> bool {
        self.unit() < chance
    }

    /// From `low` to `high`, both included.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        let count = (i64::from(high) - i64::from(low) + 1).max(1) as u64;
        (i64::from(low) + (((self.bits() >> 32) * count) >> 32) as i64) as i32
    }

    pub fn within<const LEAST: i32, const MOST: i32>(&mut self, interval: Interval<LEAST, MOST>) -> i32 {
        self.between(interval.low(), interval.high())
    }

    /// A whole number whose mean is `mean`.
    pub fn count(&mut self, mean: f64) -> u32 {
        (mean + self.unit()) as u32
    }

    /// The index of one of the weights, in proportion to them; `None` if all are 0.
    pub fn weighted(&mut self, weights: impl Iterator<Item = f64> + Clone) -> Option<usize> {
        let mut left = self.unit() * weights.clone().sum::<f64>();
        let mut chosen = None;
        for (index, weight) in weights.enumerate().filter(|&(_, weight)| weight > 0.0) {
            chosen = Some(index);
            left -= weight;
            if left < 0.0 {
                break;
            }
        }
        chosen
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_splitmix64() {
        let mut stream = Stream(1_234_567);
        assert_eq!([stream.bits(), stream.bits()], [6_457_827_717_110_365_317, 3_203_168_211_198_807_973]);
    }

    #[test]
    fn named_streams_never_change() {
        let mut stream = Seed(7).named("caves").at(-3, 1_000_000_000);
        let drawn = (stream.bits(), stream.between(-10, 10), stream.weighted([1.0, 0.0, 2.0].into_iter()));
        assert_eq!(drawn, (7_176_901_899_028_026_568, -7, Some(2)));
    }

    #[test]
    fn between_reaches_both_ends_and_nothing_else() {
        let mut stream = Seed(1).at(0, 0);
        let drawn: std::collections::BTreeSet<_> = (0..200).map(|_| stream.between(-2, 2)).collect();
        assert!(drawn.into_iter().eq(-2..=2));
    }
}
