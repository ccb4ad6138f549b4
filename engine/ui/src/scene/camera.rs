//! What part of the world is on the screen.

use tilewright_content::defs::ART_PIXELS_PER_CELL;

use super::viewport::pixels_in;
use super::{SceneError, Stage, TICK, Viewport, check_point, check_range, lerp};

/// The widest and the closest zoom that a game may allow.
pub const ZOOM_RANGE: [f64; 2] = [0.25, 16.0];
/// The height of a frame on which a zoom of 1 gives each pixel of art one pixel.
const PLAIN_HEIGHT: f64 = 720.0;
/// The zooms that `Camera::step_zoom` stops at.
const ZOOM_STEPS: [f64; 10] = [0.25, 0.5, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0];
/// How near to the window's edge the pointer scrolls the view, as a share of its height.
const EDGE_SHARE: f64 = 0.01;
/// A camera that falls further behind than this many cells jumps instead of gliding.
const LONGEST_GLIDE: f64 = 24.0;

/// What the camera looks at.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Focus {
    /// Nothing has said, so whoever draws it chooses.
    #[default]
    Unset,
    Point([f64; 2]),
    Entity(u64),
}

/// The player's view of the world.
#[derive(Clone, Debug)]
pub struct Camera {
    /// The team whose fog is drawn.
    pub team: Option<u8>,
    focus: Focus,
    /// Where the focus was at the last tick.
    last_seen: Option<[f64; 2]>,
    /// How far the camera trails its focus, at the tick before and now.
    lag: [[f64; 2]; 2],
    /// The share of the lag that outlasts a tick.
    lag_kept: f64,
    zoom: f64,
    zoom_limits: [f64; 2],
    /// How far the shaking reaches, in cells, and by how much less each tick.
    shake: f64,
    shake_decay: f64,
    ticks: u32,
    /// How many cells it may show past the world's edges.
    margin: f64,
    /// In cells a second.
    edge_speed: f64,
    /// The window's size, and which way the pointer pushes against its edges.
    window: [u32; 2],
    push: [f64; 2],
}

impl Default for Camera {
    fn default() -> Self {
        Camera {
            focus: Focus::Unset,
            last_seen: None,
            lag: [[0.0; 2]; 2],
            lag_kept: 0.0,
            zoom: 2.0,
            zoom_limits: [0.5, 8.0],
            shake: 0.0,
            shake_decay: 0.0,
            ticks: 0,
            team: None,
            margin: 0.0,
            edge_speed: 0.0,
            window: [0; 2],
            push: [0.0; 2],
        }
    }
}

impl Camera {
    pub fn focus(&self) -> Focus {
        self.focus
    }

    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    /// How far it shakes now, in cells.
    pub fn shaking(&self) -> f64 {
        self.shake
    }

    /// Where the focus was at the last tick. The camera stays there if its entity is removed.
    pub fn last_seen(&self) -> Option<[f64; 2]> {
        self.last_seen
    }

    /// Keeps an entity in the middle, about `smoothing` seconds behind it.
    pub fn follow(&mut self, entity: u64, smoothing: f64) -> Result<(), SceneError> {
        check_range("smoothing", smoothing, 0.0, 10.0)?;
        self.focus = Focus::Entity(entity);
        self.lag_kept = smoothing / (smoothing + TICK);
        Ok(())
    }

    /// Jumps to a point and stays there.
    pub fn look_at(&mut self, x: f64, y: f64) -> Result<(), SceneError> {
        check_point(x, y)?;
        (self.focus, self.last_seen) = (Focus::Point([x, y]), Some([x, y]));
        (self.lag, self.lag_kept) = ([[0.0; 2]; 2], 0.0);
        Ok(())
    }

    /// Notes where an unset camera is, for [`Camera::move_by`] to start from.
    pub fn rest_at(&mut self, point: [f64; 2]) {
        self.last_seen = Some(point);
    }

    /// Leaves any entity and moves over the next tick, but not out of a world of the given size.
    pub fn move_by(&mut self, dx: f64, dy: f64, world_size: [Option<u32>; 2]) -> Result<(), SceneError> {
        let from = if let Focus::Point(point) = self.focus { point } else { self.last_seen.unwrap_or_default() };
        let to = [(0, dx), (1, dy)].map(|(axis, step)| match world_size[axis] {
            Some(size) => {
                // Further out the picture stands still, so coming back would begin with a pause.
                let half_seen = f64::from(self.window[axis]) / f64::from(self.cell_pixels(self.window[1])) / 2.0;
                let (middle, reach) =
                    (f64::from(size) / 2.0, (f64::from(size) / 2.0 + self.margin - half_seen).max(0.0));
                let inside = |along: f64| along.clamp(middle - reach, middle + reach);
                inside(inside(from[axis]) + step)
            }
            None => from[axis] + step,
        });
        check_point(to[0], to[1])?;
        (self.focus, self.lag_kept) = (Focus::Point(to), 0.0);
        Ok(())
    }

    pub fn set_margin(&mut self, cells: f64) -> Result<(), SceneError> {
        check_range("cells", cells, 0.0, 1000.0)?;
        self.margin = cells;
        Ok(())
    }

    pub fn scroll_at_edges(&mut self, speed: f64) -> Result<(), SceneError> {
        check_range("speed", speed, 0.0, 1000.0)?;
        self.edge_speed = speed;
        Ok(())
    }

    /// Tells it the window's size, and the pixel that the pointer is on, if that may scroll the view.
    pub fn set_window(&mut self, size: [u32; 2], pointer: Option<[f64; 2]>) {
        let edge = (f64::from(size[1]) * EDGE_SHARE).max(2.0);
        let push = |axis: usize| {
            let along = pointer?[axis];
            Some(f64::from(along >= f64::from(size[axis]) - edge) - f64::from(along < edge))
        };
        (self.window, self.push) = (size, [push(0).unwrap_or(0.0), -push(1).unwrap_or(0.0)]);
    }

    /// Sets how large the art is drawn on a frame 720 pixels high, as near as the limits allow.
    pub fn set_zoom(&mut self, zoom: f64) -> Result<(), SceneError> {
        check_range("zoom", zoom, 0.0, f64::INFINITY)?;
        self.zoom = zoom.clamp(self.zoom_limits[0], self.zoom_limits[1]);
        Ok(())
    }

    /// Zooms in by a number of notches, or out if it is negative.
    pub fn step_zoom(&mut self, notches: i32) {
        for _ in 0..notches.unsigned_abs().min(ZOOM_STEPS.len() as u32) {
            let mut steps = ZOOM_STEPS.into_iter();
            let next = if notches > 0 { steps.find(|&z| z > self.zoom) } else { steps.rfind(|&z| z < self.zoom) };
            self.zoom = next.unwrap_or(self.zoom).clamp(self.zoom_limits[0], self.zoom_limits[1]);
        }
    }

    pub fn set_zoom_limits(&mut self, widest: f64, closest: f64) -> Result<(), SceneError> {
        check_range("widest", widest, ZOOM_RANGE[0], ZOOM_RANGE[1])?;
        check_range("closest", closest, widest, ZOOM_RANGE[1])?;
        self.zoom_limits = [widest, closest];
        self.set_zoom(self.zoom)
    }

    /// Shakes by up to `strength` cells, dying away over `seconds`, unless it already shakes harder.
    pub fn shake(&mut self, strength: f64, seconds: f64) -> Result<(), SceneError> {
        check_range("strength", strength, 0.0, 16.0)?;
        check_range("seconds", seconds, 0.0, 60.0)?;
        if strength >= self.shake {
            (self.shake, self.shake_decay) = (strength, strength * TICK / seconds.max(TICK));
        }
        Ok(())
    }

    /// The side of a cell on a frame of this height: a whole number of pixels for each pixel of art, where it has one.
    pub fn cell_pixels(&self, frame_height: u32) -> u32 {
        let scale = (self.zoom * f64::from(frame_height) / PLAIN_HEIGHT).min(ZOOM_RANGE[1]);
        let crisp = if scale < 1.0 { (scale * 4.0).round().max(1.0) / 4.0 } else { (scale - 0.5).ceil() };
        (crisp * ART_PIXELS_PER_CELL) as u32
    }

    /// Lays a frame over the world, `alpha` of the way from the tick before to the last, when the focus is at `target`.
    /// It shows nothing beyond the world's edges unless the world is smaller than the frame.
    pub fn viewport(&self, frame: [u32; 2], target: [f64; 2], world_size: [Option<u32>; 2], alpha: f64) -> Viewport {
        let cell_pixels = self.cell_pixels(frame[1]);
        let lag = lerp(self.lag[0], self.lag[1], alpha);
        let phase = f64::from(self.ticks) + alpha;
        let shake = [(phase * 1.9).sin() * self.shake, (phase * 2.3 + 1.0).sin() * self.shake];
        let [left, bottom] = [0, 1].map(|axis| {
            let length = i64::from(frame[axis]);
            // Rounding the two apart keeps a followed entity from trembling by a pixel.
            let start = pixels_in(target[axis], cell_pixels) + pixels_in(lag[axis], cell_pixels) - length / 2;
            let spare = world_size[axis].map(|size| i64::from(size) * i64::from(cell_pixels) - length);
            let margin = pixels_in(self.margin, cell_pixels);
            let inside =
                |spare: i64| if spare < -2 * margin { spare / 2 } else { start.clamp(-margin, spare + margin) };
            let start = spare.map_or(start, inside);
            start + pixels_in(shake[axis], cell_pixels)
        });
        Viewport { width: frame[0], height: frame[1], cell_pixels, left, top: bottom + i64::from(frame[1]) }
    }

    pub(super) fn tick(&mut self, stage: &impl Stage) {
        self.ticks = self.ticks.wrapping_add(1);
        let [dx, dy] = self.push.map(|push| push * self.edge_speed * TICK);
        if [dx, dy] != [0.0; 2] {
            // It fails only at the limit of coordinates, where standing still is right.
            _ = self.move_by(dx, dy, stage.world_size());
        }
        self.shake = (self.shake - self.shake_decay).max(0.0);
        let now = match self.focus {
            Focus::Unset => None,
            Focus::Point(point) => Some(point),
            Focus::Entity(id) => stage.entity_position(id),
        };
        let Some(now) = now.or(self.last_seen) else { return };
        let before = self.last_seen.replace(now).unwrap_or(now);
        let behind = [0, 1].map(|axis| self.lag[1][axis] + before[axis] - now[axis]);
        self.lag = match self.focus {
            _ if behind[0].hypot(behind[1]) > LONGEST_GLIDE => [[0.0; 2]; 2],
            // An entity is drawn between its last two positions, but a point has only one.
            Focus::Entity(_) => [self.lag[1], behind.map(|lag| lag * self.lag_kept)],
            _ => [behind, [0.0; 2]],
        };
    }
}
