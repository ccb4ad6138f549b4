//! Smooth noise.

use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
use fearless_simd::{Level, dispatch};

use super::random::Seed;
use super::simplex::{self, LANES};

/// Fractal simplex noise from -1 to 1.
pub struct Noise {
    library: FastNoiseLite,
    frequency: f64,
    octaves: u8,
}

impl Noise {
    /// `scale` is about the distance from one peak to the next; each further octave adds finer detail.
    pub fn new(seed: Seed, scale: f64, octaves: u8) -> Noise {
        let mut noise = FastNoiseLite::with_seed(seed.0 as i32);
        noise.set_noise_type(Some(NoiseType::OpenSimplex2));
        noise.set_frequency(Some(1.0));
        let octaves = octaves.clamp(1, 8);
        if octaves > 1 {
            noise.set_fractal_type(Some(FractalType::FBm));
            noise.set_fractal_octaves(Some(octaves.into()));
        }
        Noise { library: noise, frequency: 1.0 / scale, octaves }
    }

    pub fn at(&self, x: f64, y: f64) -> f32 {
        self.library.get_noise_2d(self.scaled(x, 0), self.scaled(y, 1))
    }

    /// [`Noise::at`] for each point of a grid, row by row, several times as fast.
    pub(super) fn on_grid(&self, level: Level, columns: &[f64], rows: &[f64], values: &mut [f32]) {
        let (mut column, mut row) = (0, 0);
        for values in values[..columns.len() * rows.len()].chunks_mut(LANES) {
            let (mut xs, mut ys) = ([0.0; LANES], [0.0; LANES]);
            for lane in 0..values.len() {
                (xs[lane], ys[lane]) = (self.scaled(columns[column], 0), self.scaled(rows[row], 1));
                (column, row) = if column + 1 < columns.len() { (column + 1, row) } else { (0, row + 1) };
            }
            let group = dispatch!(level, _ => simplex::fractal(self.library.seed, self.octaves, xs, ys));
            values.copy_from_slice(&group[..values.len()]);
        }
    }

    #[inline]
    fn scaled(&self, coordinate: f64, axis: usize) -> f64 {
        // The lattice is indexed by i32, so the pattern repeats, with one seam, before its finest octave could overflow.
        const PERIOD: f64 = (1 << 22) as f64;
        let value = coordinate * self.frequency;
        // Simplex noise is 0 at the origin whatever the seed.
        (if value.abs() < PERIOD { value } else { libm::fmod(value, PERIOD) }) + [0.37, 0.61][axis]
    }

    pub fn cell(&self, x: i32, y: i32) -> f32 {
        self.at(x.into(), y.into())
    }

    /// Noise along a line, from 0 to 1.
    pub fn along(&self, x: i32) -> f64 {
        (0.5 + 0.62 * f64::from(self.cell(x, 0))).clamp(0.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grid_has_exactly_the_values_of_its_points_with_any_instruction_set() {
        for case in 0..200 {
            let mut random = Seed(case).at(0, 0);
            let noise = Noise::new(Seed(random.bits() >> 34), 0.5 + random.unit() * 80.0, case as u8 % 8 + 1);
            let reach = 1 << random.between(3, 30);
            let mut coordinates = |count| Vec::from_iter((0..count).map(|_| f64::from(random.between(-reach, reach))));
            let (columns, rows) = (coordinates(9), coordinates(11));
            let expected = Vec::from_iter(rows.iter().flat_map(|&y| columns.iter().map(move |&x| (x, y))));
            let expected = Vec::from_iter(expected.into_iter().map(|(x, y)| noise.at(x, y)));
            for level in [Level::new(), Level::baseline()] {
                let mut values = vec![0.0; expected.len()];
                noise.on_grid(level, &columns, &rows, &mut values);
                assert_eq!(values, expected, "case {case}");
            }
        }
    }
}
