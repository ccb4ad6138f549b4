//! Starts, places and stops voices.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Weak};
use std::time::Duration;

use kira::effect::compressor::CompressorBuilder;
use kira::sound::PlaybackState;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Decibels, Frame, Panning, Tween};
use tilewright_content::defs::SoundDef;
use tilewright_content::{Audio, Content, Def};
use tilewright_ui::scene::{Playback, Sounds};

use super::output::{Handover, SoundOutput};

/// How many of one sound can play at once: a hundred blasts together are not a hundred times as loud.
const VOICES_PER_SOUND: usize = 6;
/// How far to one side, in cells, a sound is panned furthest, and how far that is.
const PAN_DISTANCE: f64 = 20.0;
const WIDEST_PAN: f64 = 0.8;
/// How long a loop takes to come in or go out.
const LOOP_FADE: Duration = Duration::from_millis(400);

/// The player's settings, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    pub effects: f64,
    pub music: f64,
}

struct Voice {
    handle: StaticSoundHandle,
    def: Arc<Def<SoundDef>>,
    playback: Playback,
    /// The file that it plays, and the pitch that chance gave it.
    file: (usize, Weak<Audio>),
    pitch: f64,
}

/// The end of the mixer that the game's thread holds.
pub struct Mixer {
    pub volumes: Volumes,
    manager: AudioManager<Handover>,
    output: Weak<()>,
    voices: Vec<Voice>,
    loops: BTreeMap<String, Voice>,
    /// Files as the mixer plays them, for as long as any content holds them.
    converted: Vec<(Weak<Audio>, StaticSoundData)>,
    last_file: BTreeMap<Arc<str>, usize>,
    random: (RandomState, u64),
}

impl Mixer {
    pub fn new() -> (Mixer, SoundOutput) {
        let limiter = CompressorBuilder::new().threshold(-4.0).ratio(10.0).attack_duration(Duration::from_millis(2));
        let main_track_builder = MainTrackBuilder::new().with_effect(limiter);
        let Ok(mut manager) =
            AudioManager::<Handover>::new(AudioManagerSettings { main_track_builder, ..Default::default() });
        let renderer = manager.backend_mut().0.take().expect("a new manager starts its backend");
        let listening = Arc::new(());
        let mixer = Mixer {
            volumes: Volumes { effects: 1.0, music: 1.0 },
            manager,
            output: Arc::downgrade(&listening),
            voices: Vec::new(),
            loops: BTreeMap::new(),
            converted: Vec::new(),
            last_file: BTreeMap::new(),
            random: (RandomState::new(), 0),
        };
        (mixer, SoundOutput { renderer, _listening: listening })
    }

    /// Plays what has been asked for since the last call, as heard from `listener`, a point of the world.
    pub fn update(&mut self, sounds: &mut Sounds, content: &Content, listener: [f64; 2]) {
        if self.output.strong_count() == 0 {
            return sounds.drain().for_each(drop);
        }
        self.converted.retain(|(audio, _)| audio.strong_count() > 0);
        self.voices.retain(|voice| voice.handle.state() != PlaybackState::Stopped);
        for playback in sounds.drain() {
            if self.voices.iter().filter(|voice| voice.playback.sound == playback.sound).count() < VOICES_PER_SOUND {
                let voice = self.start(playback, content, listener, false);
                self.voices.extend(voice);
            }
        }
        self.update_loops(sounds.loops(), content, listener);
        for voice in self.voices.iter_mut().chain(self.loops.values_mut()) {
            let (gain, panning) = placement(&voice.def, &voice.playback, listener, self.volumes);
            voice.handle.set_volume(decibels(gain), Tween::default());
            voice.handle.set_panning(panning, Tween::default());
        }
    }

    /// Fades everything out, as when the player leaves a world.
    pub fn stop_all(&mut self) {
        self.voices.drain(..).chain(std::mem::take(&mut self.loops).into_values()).for_each(fade_out);
    }

    fn update_loops(&mut self, wanted: &BTreeMap<String, Playback>, content: &Content, listener: [f64; 2]) {
        for (name, mut voice) in std::mem::take(&mut self.loops) {
            // A reload may have changed the definition, or the file under it.
            let same_file = |def: &Def<SoundDef>| {
                let audio = def.files.get(voice.file.0).and_then(|path| content.audio.get(&**path));
                audio.is_some_and(|audio| Arc::as_ptr(audio) == voice.file.1.as_ptr())
            };
            let playback = wanted.get(&name).filter(|playback| playback.sound == voice.playback.sound);
            match playback.zip(content.sounds.get(&voice.playback.sound).filter(|def| same_file(def))) {
                Some((playback, def)) => {
                    voice.handle.set_playback_rate(voice.pitch * playback.pitch, Tween::default());
                    self.loops.insert(name, Voice { playback: playback.clone(), def: def.clone(), ..voice });
                }
                None => fade_out(voice),
            }
        }
        for (name, playback) in wanted {
            if !self.loops.contains_key(name)
                && let Some(voice) = self.start(playback.clone(), content, listener, true)
            {
                self.loops.insert(name.clone(), voice);
            }
        }
    }

    /// `None` if it could not be heard, or the mixer is full.
    fn start(&mut self, playback: Playback, content: &Content, listener: [f64; 2], looped: bool) -> Option<Voice> {
        let def = content.sounds.get(&playback.sound)?.clone();
        let (gain, panning) = placement(&def, &playback, listener, self.volumes);
        if gain <= 0.0 {
            return None;
        }
        let file = self.choose_file(&def)?;
        let audio = content.audio.get(&*def.files[file])?;
        let pitch = def.pitch[0] + (def.pitch[1] - def.pitch[0]) * self.random();
        let mut data =
            self.convert(audio).volume(decibels(gain)).panning(panning).playback_rate(pitch * playback.pitch);
        if looped {
            data = data.loop_region(..).fade_in_tween(Tween { duration: LOOP_FADE, ..Tween::default() });
        }
        Some(Voice { handle: self.manager.play(data).ok()?, def, playback, file: (file, Arc::downgrade(audio)), pitch })
    }

    fn choose_file(&mut self, def: &Def<SoundDef>) -> Option<usize> {
        let (count, chance) = (def.files.len(), self.random());
        let file = match self.last_file.get(def.id()) {
            Some(last) => last + 1 + (chance * count.saturating_sub(1) as f64) as usize,
            None => (chance * count as f64) as usize,
        };
        let file = file.checked_rem(count)?;
        self.last_file.insert(def.id().clone(), file);
        Some(file)
    }

    fn convert(&mut self, audio: &Arc<Audio>) -> StaticSoundData {
        if let Some((_, data)) = self.converted.iter().find(|(known, _)| known.as_ptr() == Arc::as_ptr(audio)) {
            return data.clone();
        }
        let frames =
            audio.frames.iter().map(|&[left, right]| Frame::new(left.into(), right.into()) / 32768.0).collect();
        let data =
            StaticSoundData { sample_rate: audio.sample_rate, frames, settings: Default::default(), slice: None };
        self.converted.push((Arc::downgrade(audio), data.clone()));
        data
    }

    /// From 0 up to 1. Sound is outside the game's state, so it need not repeat.
    fn random(&mut self) -> f64 {
        self.random.1 += 1;
        (self.random.0.hash_one(self.random.1) >> 11) as f64 / (1u64 << 53) as f64
    }
}

/// How loud a sound is, and how far to the right.
fn placement(def: &SoundDef, playback: &Playback, listener: [f64; 2], volumes: Volumes) -> (f64, Panning) {
    let [right, up] = playback.position.map_or([0.0; 2], |[x, y]| [x - listener[0], y - listener[1]]);
    let nearness = (1.0 - right.hypot(up) / def.range).max(0.0);
    let setting = if def.music { volumes.music } else { volumes.effects };
    let gain = def.volume * playback.volume * setting * nearness * nearness * (3.0 - 2.0 * nearness);
    (gain, Panning(((right / PAN_DISTANCE).clamp(-1.0, 1.0) * WIDEST_PAN) as f32))
}

fn decibels(gain: f64) -> Decibels {
    Decibels((20.0 * gain.log10() as f32).max(Decibels::SILENCE.0))
}

fn fade_out(mut voice: Voice) {
    voice.handle.stop(Tween { duration: LOOP_FADE, ..Tween::default() });
}
