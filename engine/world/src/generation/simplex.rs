//! FastNoiseLite's OpenSimplex2 (by Jordan Peck, MIT licence) for many points at once. It has no branches, so that the
//! compiler works on them together, and it rounds exactly as the library does.

/// How many points are worked on together.
pub const LANES: usize = 16;

const SKEW: f64 = 0.5 * (1.732_050_807_568_877_2 - 1.0);
const UNSKEW: f32 = (3.0 - 1.732_050_8) / 6.0;
const PRIMES: [i32; 2] = [501_125_321, 1_136_930_381];

/// Five rounds of 24 directions, clockwise from 7.5 degrees right of up, and then every third of them.
static GRADIENTS: [[f32; 2]; 128] = {
    const SINES: [f32; 6] = [0.130_526_19, 0.382_683_43, 0.608_761_4, 0.793_353_3, 0.923_879_5, 0.991_444_9];
    let (mut gradients, mut index) = ([[0.0; 2]; 128], 0);
    while index < gradients.len() {
        let direction = if index < 120 { index % 24 } else { (index - 120) * 3 + 1 };
        let (sin, cos) = (SINES[direction % 6], SINES[5 - direction % 6]);
        gradients[index] = [[sin, cos], [cos, -sin], [-sin, -cos], [-cos, sin]][direction / 6];
        index += 1;
    }
    gradients
};

/// The sum of octaves, each twice as fine and half as strong as the last.
#[inline(always)]
pub fn fractal(seed: i32, octaves: u8, mut xs: [f64; LANES], mut ys: [f64; LANES]) -> [f32; LANES] {
    for (x, y) in xs.iter_mut().zip(&mut ys) {
        let skew = (*x + *y) * SKEW;
        (*x, *y) = (*x + skew, *y + skew);
    }
    let (mut sums, mut strength) = ([0.0; LANES], 1.0 / (2.0 - 2.0 / (1 << octaves) as f32));
    for octave in 0..octaves {
        for lane in 0..LANES {
            sums[lane] += simplex(seed.wrapping_add(octave.into()), xs[lane], ys[lane]) * strength;
            (xs[lane], ys[lane]) = (xs[lane] * 2.0, ys[lane] * 2.0);
        }
        strength *= 0.5;
    }
    sums
}

#[inline(always)]
fn simplex(seed: i32, x: f64, y: f64) -> f32 {
    let ((column, x), (row, y)) = (split(x), split(y));
    let unskew = (x + y) * UNSKEW;
    let (x, y) = (x - unskew, y - unskew);
    let corner = |right: bool, up: bool, nearness: f32, x: f32, y: f32| {
        let across = column.wrapping_add(right.into()).wrapping_mul(PRIMES[0]);
        let hash = (seed ^ across ^ row.wrapping_add(up.into()).wrapping_mul(PRIMES[1])).wrapping_mul(0x27d4_eb2d);
        let [along_x, along_y] = GRADIENTS[((hash ^ (hash >> 15)) >> 1 & 127) as usize];
        let nearness = if nearness < 0.0 { 0.0 } else { nearness };
        (nearness * nearness) * (nearness * nearness) * (x * along_x + y * along_y)
    };
    const SHRUNK: f32 = 1.0 - 2.0 * UNSKEW;
    let first = 0.5 - x * x - y * y;
    let last = (2.0 * SHRUNK * (1.0 / UNSKEW - 2.0)) * unskew + ((-2.0 * SHRUNK * SHRUNK) + first);
    let is_upper = y > x;
    let middle_x = x + if is_upper { UNSKEW } else { UNSKEW - 1.0 };
    let middle_y = y + if is_upper { UNSKEW - 1.0 } else { UNSKEW };
    let middle = 0.5 - middle_x * middle_x - middle_y * middle_y;
    let sum = corner(false, false, first, x, y)
        + corner(!is_upper, is_upper, middle, middle_x, middle_y)
        + corner(true, true, last, x - SHRUNK, y - SHRUNK);
    sum * 99.836_85
}

/// A coordinate's cell of the lattice, and its place in it. A negative whole number is at the end of the cell before.
#[inline(always)]
fn split(coordinate: f64) -> (i32, f32) {
    /// Adding this rounds to a whole number, and leaves that in the lowest bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let nearest = coordinate + ROUNDER - ROUNDER;
    let is_past = (nearest > coordinate) | ((nearest == coordinate) & (coordinate < 0.0));
    let cell = nearest - if is_past { 1.0 } else { 0.0 };
    ((cell + ROUNDER).to_bits() as i32, (coordinate - cell) as f32)
}
