//! The part of the `test` table that reads what packs can only write: the camera, overlays, particles and sounds.

use tilewright_content::Value;
use tilewright_ui::scene::{Focus, Playback};

use super::functions;

fn describe(playback: &Playback) -> Value {
    let [x, y] = playback.position.map_or([Value::Nil, Value::Nil], |position| position.map(Value::from));
    let (volume, pitch) = (playback.volume.into(), playback.pitch.into());
    Value::record([("sound", (*playback.sound).into()), ("x", x), ("y", y), ("volume", volume), ("pitch", pitch)])
}

fn or_nil(number: Option<f64>) -> Value {
    number.map(Value::from).unwrap_or_default()
}

functions! {
    /// What the camera looked at on the last tick, and its settings.
    #[returns = "{ x: number?, y: number?, entity: number?, zoom: number, shake: number, team: number? }"]
    fn camera(cx: &Cx) -> Result<Value> {
        let camera = &cx.stage()?.scene.camera;
        let entity = if let Focus::Entity(id) = camera.focus() { Some(id as f64) } else { None };
        Ok(Value::record([
            ("x", or_nil(camera.last_seen().map(|point| point[0]))),
            ("y", or_nil(camera.last_seen().map(|point| point[1]))),
            ("entity", or_nil(entity)),
            ("zoom", camera.zoom().into()),
            ("shake", camera.shaking().into()),
            ("team", or_nil(camera.team.map(f64::from))),
        ]))
    }

    /// The overlays that are set, each under `pack:name`.
    #[returns = "{ [string]: { [string]: any } }"]
    fn overlays(cx: &Cx) -> Result<Value> {
        Ok((&serde_json::to_value(&cx.stage()?.scene.overlays)?).into())
    }

    /// How many particles are in flight.
    fn particles(cx: &Cx) -> Result<usize> {
        Ok(cx.stage()?.scene.particles.iter().len())
    }

    /// The last 64 sounds played since the last call, and then the loops that are playing, each under `pack:name`.
    #[returns = "({ { [string]: any } }, { [string]: { [string]: any } })"]
    fn sounds(cx: &Cx) -> Result<(Value, Value)> {
        let sounds = &mut cx.stage()?.scene.sounds;
        let played = Value::list(sounds.drain().map(|playback| describe(&playback)));
        Ok((played, Value::record(sounds.loops().iter().map(|(name, playback)| (name.as_str(), describe(playback))))))
    }
}
