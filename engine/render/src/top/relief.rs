//! The ragged edge with which ground reaches into the next cell, and the cliff and shadow under that edge.

use crate::picture::Picture;
use crate::pixel::{FULL, scatter};
use crate::tiles::{ABOVE, ART_SIDE, Around, BELOW, LEFT, RIGHT, SIDES, distances};

/// The brightness, in 256ths, of a cliff's sunlit rim, its face, its foot, and its outline on the far sides.
const RIM: u16 = 300;
const FACE: u16 = 165;
const FOOT: u16 = 120;
const OUTLINE: u16 = 190;
const SHADOW_ALPHA: f32 = 70.0;
/// How opaque foam is at each pixel of art from the shore.
const FOAM: [u8; 3] = [170, 64, 30];

/// Ground that reaches into a cell from its neighbours.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Overhang {
    pub from: Around,
    /// How many blocks higher it is, up to `Overhang::MAX_DROP`.
    pub drop: u8,
    /// Whether it thins out gradually, as one liquid does into another.
    pub mingles: bool,
}

impl Overhang {
    /// Higher cliffs look no taller, since a face must fit in the cell below it.
    pub const MAX_DROP: u8 = 3;

    /// For each pixel of art, how bright the neighbours' ground is there, if it shows at all.
    pub fn relief(self) -> [[Option<u16>; ART_SIDE]; ART_SIDE] {
        std::array::from_fn(|y| std::array::from_fn(|x| self.brightness_at(x as i32, y as i32)))
    }

    fn brightness_at(self, x: i32, y: i32) -> Option<u16> {
        if self.covers(x, y) {
            return Some(match self.drop {
                0 => FULL,
                _ if !self.covers(x, y + 1) || !self.covers(x - 1, y) => RIM,
                _ if !self.covers(x, y - 1) || !self.covers(x + 1, y) => OUTLINE,
                _ => FULL,
            });
        }
        let down = (1..=self.face_height()).find(|down| self.covers(x, y - down))?;
        let furrow = (scatter(x / 2, 7) % 3) as u16 * 12;
        Some(if down == self.face_height() { FOOT } else { FACE - furrow })
    }

    fn face_height(self) -> i32 {
        [0, 3, 5, 7][usize::from(self.drop.min(Self::MAX_DROP))]
    }

    /// Whether the top of the neighbours' ground is over a pixel. The raggedness repeats with each cell, so that the
    /// pieces of one edge meet.
    fn covers(self, x: i32, y: i32) -> bool {
        const WAVE: [f32; ART_SIDE] = [2.0, 2.1, 2.6, 2.8, 2.8, 2.6, 2.2, 2.0, 1.8, 1.4, 1.4, 1.7, 2.0, 2.2, 2.0, 1.8];
        const DITHER: [[f32; 4]; 4] = [[0., 8., 2., 10.], [12., 4., 14., 6.], [3., 11., 1., 9.], [15., 7., 13., 5.]];
        let side = ART_SIDE as i32;
        let reach = WAVE[(x + y).rem_euclid(side) as usize];
        let reach = match self.drop {
            0 if self.mingles => 3.0 + DITHER[(y & 3) as usize][(x & 3) as usize] * 0.55,
            0 => reach * 1.2 + 1.2,
            _ => reach * 0.6 + 0.9,
        };
        self.distance([x as f32 + 0.5, y as f32 + 0.5]) < reach
    }

    /// In pixels of art. Where two sides meet, the corner is filled in, so that a staircase of cells becomes a slope.
    fn distance(self, point: [f32; 2]) -> f32 {
        let side = ART_SIDE as f32;
        let to = |some: Around| distances(self.from & some, point.map(|along| along / side)).fold(2.0, f32::min) * side;
        let (across, down) = (to(LEFT | RIGHT), to(ABOVE | BELOW));
        let radius = if self.drop == 0 && !self.mingles { 13.0 } else { 7.0 };
        let fillet = (radius - (across - down).abs()).max(0.0).powi(2) / (4.0 * radius);
        (across.min(down) - fillet).min(to(!SIDES))
    }

    /// Whether a pixel shows the neighbours' ground or the face of their cliff.
    fn hides(self, x: i32, y: i32) -> bool {
        (0..=self.face_height()).any(|down| self.covers(x, y - down))
    }
}

/// A bright line along the edge, and a faint one outside it.
pub fn foam(side: usize, overhang: Overhang) -> Picture {
    let alphas: [[u8; ART_SIDE]; ART_SIDE] = std::array::from_fn(|y| {
        std::array::from_fn(|x| {
            let steps = |far: i32| [[far, 0], [-far, 0], [0, far], [0, -far]].into_iter();
            let is_near = |&far: &i32| steps(far).any(|[dx, dy]| overhang.hides(x as i32 + dx, y as i32 + dy));
            (1..).take(FOAM.len()).find(is_near).map_or(0, |far| FOAM[far as usize - 1])
        })
    });
    Picture::from_fn([side; 2], |x, y| [alphas[y * ART_SIDE / side][x * ART_SIDE / side]; 4])
}

/// The sun is in the north-west.
pub fn ground_shadow(side: usize, overhang: Overhang) -> Picture {
    let fall = [1.0 + f32::from(overhang.drop), overhang.face_height() as f32];
    Picture::from_fn([side; 2], |x, y| {
        let [x, y] = [x, y].map(|along| (along as f32 + 0.5) * ART_SIDE as f32 / side as f32);
        let away = overhang.distance([x - fall[0], y - fall[1]]).min(overhang.distance([x, y]) + 2.0);
        [8, 8, 40, 255]
            .map(|channel| (channel as f32 / 255.0 * SHADOW_ALPHA * ((6.5 - away) / 3.0).clamp(0.0, 1.0)) as u8)
    })
}
