//! The mapping between a minimap's pixels and the world.

use crate::Rect;

/// How many cells a minimap spans where the world is endless.
const ENDLESS_SPAN: f64 = 128.0;

/// The part of the world that a minimap shows, in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapArea {
    /// Its bottom left corner.
    pub min: [f64; 2],
    pub size: [f64; 2],
}

impl MapArea {
    /// A square of `span` cells, or else the whole of a world of this size.
    pub fn new(centre: [Option<f64>; 2], span: Option<f64>, world_size: [Option<u32>; 2]) -> MapArea {
        let (span, world_size) = (span.filter(|span| span.is_finite()), world_size.map(|size| size.map(f64::from)));
        let size = world_size.map(|size| span.or(size).unwrap_or(ENDLESS_SPAN).clamp(1.0, 1e9));
        let min = [0, 1].map(|axis| {
            let centre = centre[axis].filter(|centre| centre.abs() < 1e10);
            centre.unwrap_or(world_size[axis].unwrap_or(0.0) / 2.0) - size[axis] / 2.0
        });
        MapArea { min, size }
    }

    /// The largest box of its shape in the middle of `room`.
    pub fn fitted(self, room: Rect) -> Rect {
        let scale = (f64::from(room.width) / self.size[0]).min(f64::from(room.height) / self.size[1]);
        let [width, height] = self.size.map(|cells| ((cells * scale).round() as i32).max(1));
        Rect::new(room.x + (room.width - width) / 2, room.y + (room.height - height) / 2, width, height)
    }

    /// The point under a pixel of a map that fills `rect`, or under the nearest pixel that is on it.
    pub fn to_world(self, rect: Rect, [x, y]: [i32; 2]) -> [f64; 2] {
        let share = |along: i32, side: i32| (f64::from(along.min(side - 1).max(0)) + 0.5) / f64::from(side.max(1));
        let shares = [share(x - rect.x, rect.width), 1.0 - share(y - rect.y, rect.height)];
        [0, 1].map(|axis| self.min[axis] + shares[axis] * self.size[axis])
    }

    pub fn to_pixel(self, rect: Rect, point: [f64; 2]) -> [i64; 2] {
        let [right, up] = [0, 1].map(|axis| (point[axis] - self.min[axis]) / self.size[axis]);
        let x = f64::from(rect.x) + right * f64::from(rect.width);
        let y = f64::from(rect.bottom()) - up * f64::from(rect.height);
        [x, y].map(|along| along.round().clamp(-1e15, 1e15) as i64)
    }
}
