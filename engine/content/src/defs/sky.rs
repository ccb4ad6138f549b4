//! A game's sky, and its day and night.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Color, SpriteRef};

/// What is behind the world, and how the hour colours it. The default is an everlasting blue noon.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SkyDef {
    /// How many seconds a day and its night last. At 0 the hour never changes.
    #[schemars(range(min = 0))]
    pub day_length: f64,
    /// The hour at which a new world begins.
    #[schemars(range(min = 0, max = 24))]
    pub start_hour: f64,
    /// The sky's colours, spread evenly over the day from midnight and blended: with 24, one for each hour.
    #[schemars(length(min = 1, max = 288))]
    pub colors: Vec<Color>,
    /// The same for the horizon, towards which the sky fades. By default a paler `colors`.
    #[schemars(length(max = 288))]
    pub horizon: Vec<Color>,
    /// The same for the light that the sky casts on the world. By default it follows `colors`, and is white by day.
    #[schemars(length(max = 288))]
    pub daylight: Vec<Color>,
    /// The least light that any cell is drawn with.
    pub ambient: Color,
    /// How bright back walls are drawn, from 0 to 1.
    #[schemars(range(min = 0, max = 1))]
    pub wall_brightness: f64,
    /// What crosses the sky, such as a sun and a moon, by name.
    pub bodies: IndexMap<String, SkyBody>,
    /// How many stars come out on the screen when the sky is dark.
    #[schemars(range(max = 5000))]
    pub stars: u32,
    /// Drifting clouds.
    pub clouds: Option<Clouds>,
    /// Distant scenery, by name. The smaller its `parallax`, the further back it is drawn.
    pub backdrops: IndexMap<String, Backdrop>,
    /// From the side: the height at which the camera sees clouds and backdrops where their definitions put them.
    /// Without it they do not move up and down. From above: the height that is drawn neither lighter nor darker.
    pub ground_level: Option<f64>,
    /// What shows in place of the sky where the ground is dug right through.
    pub underground: Option<Underground>,
}

impl Default for SkyDef {
    fn default() -> Self {
        SkyDef {
            day_length: 0.0,
            start_hour: 12.0,
            colors: vec![Color([180, 220, 255, 255])],
            horizon: Vec::new(),
            daylight: Vec::new(),
            ambient: Color([10, 10, 16, 255]),
            wall_brightness: 0.6,
            bodies: IndexMap::new(),
            stars: 0,
            clouds: None,
            backdrops: IndexMap::new(),
            ground_level: None,
            underground: None,
        }
    }
}

/// A sun or a moon. It crosses the screen from left to right, at a height of 4t(1-t) when t of its time has passed.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SkyBody {
    /// A sprite's id or an image's path.
    pub sprite: SpriteRef,
    /// The hour at which it rises.
    #[schemars(range(min = 0, max = 24))]
    pub rises: f64,
    /// The hour at which it sets, which may be on the next day.
    #[schemars(range(min = 0, max = 24))]
    pub sets: f64,
    /// The colour of a wide, soft glow around it. It may be translucent.
    #[serde(default)]
    pub glow: Option<Color>,
}

/// Clouds, tinted by the daylight.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Clouds {
    /// Each cloud shows one frame of one of these.
    pub sprites: Vec<SpriteRef>,
    /// About how many are on the screen.
    #[schemars(range(max = 100))]
    pub count: u32,
    /// How fast the nearest drift to the right, in pixels of art a second.
    #[schemars(range(min = -1000, max = 1000))]
    pub speed: f64,
}

impl Default for Clouds {
    fn default() -> Self {
        Clouds { sprites: Vec::new(), count: 8, speed: 3.0 }
    }
}

/// A strip of scenery that repeats sideways, tinted by the daylight. Its last row of pixels continues downwards.
///
/// Whatever the zoom, the sky's art is scaled by the whole number that makes the screen nearest to 360 of its pixels high.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Backdrop {
    /// A sprite's id or an image's path.
    pub sprite: Option<SpriteRef>,
    /// How much it moves with the world, from 0 (not at all) to 1.
    #[schemars(range(min = 0, max = 1))]
    pub parallax: f64,
    /// How far its middle is above the middle of the screen, in pixels of art.
    #[schemars(range(min = -10000, max = 10000))]
    pub height: f64,
    /// How far it fades into the horizon's colour, from 0 to 1.
    #[schemars(range(min = 0, max = 1))]
    pub haze: f64,
}

impl Default for Backdrop {
    fn default() -> Self {
        Backdrop { sprite: None, parallax: 0.2, height: 0.0, haze: 0.0 }
    }
}

/// A wall behind the back walls, lit as they are.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Underground {
    /// It shows in cells below this height.
    pub below: i32,
    /// A sprite's id or an image's path, drawn as a block's is.
    pub sprite: SpriteRef,
}

impl SkyDef {
    /// The hour, from 0 to 24, when a world is `seconds` old.
    pub fn hour_after(&self, seconds: f64) -> f64 {
        let days = if self.day_length > 0.0 { seconds % self.day_length / self.day_length } else { 0.0 };
        (self.start_hour + days * 24.0).rem_euclid(24.0)
    }

    /// The sky's red, green and blue at an hour, from 0 to 1.
    pub fn color_at(&self, hour: f64) -> [f64; 3] {
        blend_by_hour(&self.colors, hour).unwrap_or([0.0; 3])
    }

    /// The same for the horizon.
    pub fn horizon_at(&self, hour: f64) -> [f64; 3] {
        blend_by_hour(&self.horizon, hour).unwrap_or_else(|| {
            const DAY_HAZE: [f64; 3] = [1.0, 0.97, 0.9];
            const NIGHT_GLOW: [f64; 3] = [0.05, 0.06, 0.12];
            let sky = self.color_at(hour);
            let day = sky[0].max(sky[1]).max(sky[2]);
            [0, 1, 2].map(|channel| (sky[channel] + DAY_HAZE[channel] * day) / 2.0 + NIGHT_GLOW[channel] * (1.0 - day))
        })
    }

    /// The same for the light that the sky casts.
    pub fn daylight_at(&self, hour: f64) -> [f64; 3] {
        const MOONLIGHT: [f64; 3] = [0.16, 0.19, 0.28];
        blend_by_hour(&self.daylight, hour).unwrap_or_else(|| {
            let sky = self.color_at(hour);
            [0, 1, 2].map(|channel| (MOONLIGHT[channel] + sky[channel] * 0.9 + sky[1] * 0.3).min(1.0))
        })
    }
}

fn blend_by_hour(colors: &[Color], hour: f64) -> Option<[f64; 3]> {
    let place = hour.rem_euclid(24.0) / 24.0 * colors.len() as f64;
    let before = (place as usize).checked_rem(colors.len())?;
    let (Color(from), Color(to)) = (colors[before], colors[(before + 1) % colors.len()]);
    Some([0, 1, 2].map(|channel| {
        let (from, to) = (f64::from(from[channel]), f64::from(to[channel]));
        (from + (to - from) * place.fract()) / 255.0
    }))
}
