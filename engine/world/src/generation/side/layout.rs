//! Which biome lies where.
//!
//! The x axis is cut into regions of equal length. Each starts with a biome that depends only on the region's number,
//! and a random walk over the temperatures bridges the way to the next region's first biome. So any region can be
//! laid out without looking at more than its neighbour's number.

use crate::generation::random::{Seed, Stream};

/// How much less likely than its weight a biome is to follow itself, as long as the weights leave a choice.
const REPEAT: f64 = 0.002;

/// What the layout needs to know of a biome.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub weight: f64,
    pub temperature: i32,
    pub narrowest: i32,
    pub widest: i32,
}

/// A run of columns of one biome.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    pub biome: usize,
    pub start: i32,
    pub width: i32,
}

pub struct Layout {
    seed: Seed,
    biomes: Vec<Candidate>,
    /// Each biome's temperature as a rank among those that occur, so that there is always a way between two.
    ranks: Vec<i32>,
    /// Weights for the walk, corrected so that the biomes occur by their own weights although not all may meet.
    appeal: Vec<f64>,
    first: usize,
    mean_width: f64,
    length: i32,
}

impl Layout {
    /// `first` is the biome around x = 0. At least one biome must have a weight.
    pub fn new(seed: Seed, biomes: Vec<Candidate>, first: usize) -> Layout {
        let occurring = || biomes.iter().filter(|biome| biome.weight > 0.0);
        let mut temperatures: Vec<_> = occurring().map(|biome| biome.temperature).collect();
        temperatures.sort_unstable();
        temperatures.dedup();
        let rank =
            |biome: &Candidate| temperatures.partition_point(|&t| t < biome.temperature).min(temperatures.len() - 1);
        let ranks = biomes.iter().map(|biome| rank(biome) as i32).collect();

        let total: f64 = occurring().map(|biome| biome.weight).sum();
        let mean_width = occurring().map(|b| b.weight / total * f64::from(b.narrowest + b.widest) / 2.0).sum::<f64>();
        let widest = occurring().chain([&biomes[first]]).map(|biome| biome.widest).fold(0, i32::max);
        let length = (widest * (temperatures.len() as i32 + 1)).max((mean_width * 24.0) as i32).max(1024);
        let appeal = biomes.iter().map(|biome| biome.weight / total).collect();
        let mut layout = Layout { seed, biomes, ranks, appeal, first, mean_width, length };
        layout.balance(temperatures.len());
        layout
    }

    /// Sinkhorn scaling: a biome's share of the walk is its appeal times the appeal of all that it may meet.
    fn balance(&mut self, rank_count: usize) {
        let shares = self.appeal.clone();
        for _ in 0..200 {
            let mut by_rank = vec![0.0; rank_count + 2];
            for (appeal, &rank) in self.appeal.iter().zip(&self.ranks) {
                by_rank[rank as usize + 1] += appeal;
            }
            for ((appeal, &rank), share) in self.appeal.iter_mut().zip(&self.ranks).zip(&shares) {
                let met = by_rank[rank as usize..][..3].iter().sum::<f64>() - *appeal * (1.0 - REPEAT);
                if *share > 0.0 {
                    *appeal = (*appeal * share / met).sqrt().max(1e-100);
                }
            }
        }
    }

    /// The region that holds a column.
    pub fn region_of(&self, x: i32) -> i32 {
        (x + self.lead()).div_euclid(self.length)
    }

    /// How far left of x = 0 the first biome starts.
    fn lead(&self) -> i32 {
        self.biomes[self.first].narrowest / 2
    }

    /// The biome with which a region starts.
    pub fn opening(&self, region: i32) -> usize {
        let drawn = || self.seed.at(region, 0).weighted(self.biomes.iter().map(|biome| biome.weight));
        if region == 0 { self.first } else { drawn().unwrap_or(self.first) }
    }

    /// A region's stretches, from left to right. They fill it exactly.
    pub fn stretches(&self, region: i32) -> Vec<Stretch> {
        let mut random = self.seed.at(region, 1);
        let (from, to) = (self.opening(region), self.opening(region + 1));
        let fewest = (self.ranks[from] - self.ranks[to]).abs().max(1);
        let mut count = (f64::from(self.length) / self.mean_width).round() as i32;
        let mut walk = Vec::new();
        for _ in 0..64 {
            walk = self.walk(from, to, count.max(fewest), &mut random);
            let sum = |width: fn(&Candidate) -> i32| walk.iter().map(|&biome| width(&self.biomes[biome])).sum::<i32>();
            match (sum(|biome| biome.narrowest) > self.length, sum(|biome| biome.widest) < self.length) {
                (true, _) => count -= 1,
                (_, true) => count += 1,
                _ => break,
            }
        }
        let mut start = region * self.length - self.lead();
        let widths = self.widths(&walk, &mut random);
        let stretch = |(&biome, width)| {
            start += width;
            Stretch { biome, start: start - width, width }
        };
        walk.iter().zip(widths).map(stretch).collect()
    }

    /// `count` biomes, of which the first is `from` and the last may meet `to`.
    fn walk(&self, from: usize, to: usize, count: i32, random: &mut Stream) -> Vec<usize> {
        let mut walk = vec![from];
        let mut last = from;
        for left in (1..count).rev() {
            let weight = |next: usize| {
                let rank = self.ranks[next];
                let fits = (rank - self.ranks[last]).abs() <= 1 && (rank - self.ranks[to]).abs() <= left;
                let repeats = next == last || (left == 1 && next == to);
                if fits { self.appeal[next] * if repeats { REPEAT } else { 1.0 } } else { 0.0 }
            };
            last = random.weighted((0..self.biomes.len()).map(weight)).unwrap_or(to);
            walk.push(last);
        }
        walk
    }

    /// Widths that add up to the region's length, each within its biome's range if that can be done.
    fn widths(&self, walk: &[usize], random: &mut Stream) -> Vec<i32> {
        let ranges: Vec<_> =
            walk.iter().map(|&biome| (self.biomes[biome].narrowest, self.biomes[biome].widest)).collect();
        let mut widths: Vec<_> = ranges.iter().map(|&(low, high)| random.between(low, high)).collect();
        let mut missing = self.length - widths.iter().sum::<i32>();
        let mut strict = true;
        while missing != 0 {
            let before = missing;
            for (width, &(low, high)) in widths.iter_mut().zip(&ranges) {
                let changed = *width + missing.signum();
                if (low..=high).contains(&changed) || (!strict && changed > 0) {
                    *width = changed;
                    missing -= missing.signum();
                }
            }
            strict &= missing != before;
        }
        widths
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn candidate(weight: f64, temperature: i32, narrowest: i32, spread: i32) -> Candidate {
        Candidate { weight, temperature, narrowest, widest: narrowest + spread }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn stretches_tile_the_axis_and_neighbours_are_one_step_apart(
            seed: u64,
            biomes in prop::collection::vec((0.001..100.0, -6..6, 4..300, 0..200), 1..9),
            x in -1_000_000_000..1_000_000_000,
        ) {
            let biomes = biomes.into_iter().map(|(weight, t, low, spread)| candidate(weight, t, low, spread)).collect();
            let layout = Layout::new(Seed(seed), biomes, 0);
            let region = layout.region_of(x);
            prop_assert!(layout.stretches(region).iter().any(|s| (s.start..s.start + s.width).contains(&x)));
            let stretches: Vec<_> = (region - 1..=region + 1).flat_map(|region| layout.stretches(region)).collect();
            for pair in stretches.windows(2) {
                prop_assert_eq!(pair[0].start + pair[0].width, pair[1].start);
                let [a, b] = [0, 1].map(|side| layout.biomes[pair[side].biome].temperature);
                prop_assert!(!layout.biomes.iter().any(|c| a.min(b) < c.temperature && c.temperature < a.max(b)));
            }
        }
    }

    #[test]
    fn biomes_occur_by_weight_and_keep_their_widths() {
        let weights = [(3.0, 0), (2.0, 0), (1.0, 1), (1.0, 2), (1.0, -1), (2.0, -2), (0.0, 0)];
        let biomes = weights.iter().map(|&(weight, temperature)| candidate(weight, temperature, 30, 20)).collect();
        let layout = Layout::new(Seed(3), biomes, 0);
        let stretches: Vec<_> = (0..1000).flat_map(|region| layout.stretches(region)).collect();
        assert!(stretches.iter().all(|stretch| (30..=50).contains(&stretch.width)));
        for (biome, (weight, _)) in weights.into_iter().enumerate() {
            let share =
                stretches.iter().filter(|stretch| stretch.biome == biome).count() as f64 / stretches.len() as f64;
            assert!((share * 10.0 - weight).abs() <= weight * 0.15, "biome {biome} has a share of {share}");
        }
    }
}
