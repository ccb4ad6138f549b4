//! Smooth noise.

use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};

use super::random::Seed;

/// Fractal simplex noise from -1 to 1.
pub struct Noise(FastNoiseLite, f64);

impl Noise {
    /// `scale` is about the distance from one peak to the next; each further octave adds finer detail.
    pub fn new(seed: Seed, scale: f64, octaves: u8) -> Noise {
        let mut noise = FastNoiseLite::with_seed(seed.0 as i32);
        noise.set_noise_type(Some(NoiseType::OpenSimplex2));
        noise.set_frequency(Some(1.0));
        if octaves > 1 {
            noise.set_fractal_type(Some(FractalType::FBm));
            noise.set_fractal_octaves(Some(octaves.min(8).into()));
        }
        Noise(noise, 1.0 / scale)
    }

    pub fn at(&self, x: f64, y: f64) -> f32 {
        // The lattice is indexed by i32, so the pattern repeats, with one seam, before its finest octave could overflow.
        const PERIOD: f64 = (1 << 22) as f64;
        let wrap = |value: f64| if value.abs() < PERIOD { value } else { libm::fmod(value, PERIOD) };
        // Simplex noise is 0 at the origin whatever the seed.
        self.0.get_noise_2d(wrap(x * self.1) + 0.37, wrap(y * self.1) + 0.61)
    }

    pub fn cell(&self, x: i32, y: i32) -> f32 {
        self.at(x.into(), y.into())
    }

    /// Noise along a line, from 0 to 1.
    pub fn along(&self, x: i32) -> f64 {
        (0.5 + 0.62 * f64::from(self.cell(x, 0))).clamp(0.0, 1.0)
    }
}
