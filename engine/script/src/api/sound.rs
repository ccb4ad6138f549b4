//! The `sound` table.

use schemars::JsonSchema;
use serde::Deserialize;
use tilewright_ui::scene::Playback;

use super::ids::SoundId;
use super::options::Options;
use super::overlay::own_name;
use super::{ApiTable, Audience, Result, functions, refuse};

pub(super) const TABLE: ApiTable = ApiTable {
    name: "sound",
    doc: "Sounds and music. One with a position is placed in stereo, and fades with its distance from the middle of \
          the screen. One without is heard everywhere.",
    audience: Audience::Everyone,
    parts: &[FUNCTIONS],
};

/// Each multiplies the definition's.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Manner {
    volume: Option<f64>,
    pitch: Option<f64>,
}

fn playback(sound: SoundId, x: Option<f64>, y: Option<f64>, options: Option<Options<Manner>>) -> Result<Playback> {
    if x.is_some() != y.is_some() {
        return refuse("give both `x` and `y`, or neither");
    }
    let Manner { volume, pitch } = Options::or_default(options);
    let position = x.zip(y).map(Into::into);
    Ok(Playback { sound: sound.0, position, volume: volume.unwrap_or(1.0), pitch: pitch.unwrap_or(1.0) })
}

functions! {
    /// Plays a sound once.
    fn play(cx: &Cx, sound: SoundId, x: Option<f64>, y: Option<f64>, options: Option<Options<Manner>>) -> Result<()> {
        Ok(cx.stage()?.scene.sounds.play(playback(sound, x, y, options)?)?)
    }

    /// Repeats a sound until `stop`. Calling it again with the same name moves or changes it without a break.
    fn r#loop(
        cx: &Cx,
        name: String,
        sound: SoundId,
        x: Option<f64>,
        y: Option<f64>,
        options: Option<Options<Manner>>,
    ) -> Result<()> {
        Ok(cx.stage()?.scene.sounds.set_loop(own_name(cx, &name), playback(sound, x, y, options)?)?)
    }

    /// Fades out one of this pack's loops, if it is playing.
    fn stop(cx: &Cx, name: String) -> Result<()> {
        cx.stage()?.scene.sounds.stop_loop(&own_name(cx, &name));
        Ok(())
    }
}
