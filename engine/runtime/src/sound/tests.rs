use std::sync::Arc;

use tilewright_content::defs::{AudioRef, SoundDef};
use tilewright_content::{Audio, Content, Def, Definition};
use tilewright_ui::scene::{Playback, Sounds};

use super::*;

/// One sound, `a:hum`, whose files each hold a steady level, in 64ths, for a tenth of a second.
fn content(levels: &[i16], def: SoundDef) -> Content {
    let path = |index: usize| Arc::<str>::from(format!("a:audio/{index}.wav"));
    let audio = |level: &i16| Arc::new(Audio { sample_rate: 8000, frames: vec![[level * 512; 2]; 800] });
    let fields = SoundDef { files: (0..levels.len()).map(|index| AudioRef(path(index))).collect(), ..def };
    let definition = Arc::new(Definition::new("a:hum", &Default::default()));
    Content {
        sounds: [Arc::new(Def { definition, fields })].into_iter().collect(),
        audio: levels.iter().enumerate().map(|(index, level)| (path(index), audio(level))).collect(),
        ..Content::default()
    }
}

fn hum(position: Option<[f64; 2]>) -> Playback {
    Playback { sound: "a:hum".into(), position, volume: 1.0, pitch: 1.0 }
}

struct Room {
    mixer: Mixer,
    output: SoundOutput,
    sounds: Sounds,
}

impl Room {
    fn new() -> Room {
        let (mixer, output) = Mixer::new();
        Room { mixer, output, sounds: Sounds::default() }
    }

    /// The left and right levels, in 64ths, after so long, for a listener far from the origin.
    fn after(&mut self, seconds: f64, content: &Content) -> [i32; 2] {
        self.mixer.update(&mut self.sounds, content, [1e9, 0.0]);
        let mut samples = vec![0.0; (seconds * f64::from(SAMPLE_RATE)) as usize * 2];
        self.output.fill(&mut samples, 2);
        samples.last_chunk().unwrap().map(|sample: f32| (sample * 64.0).round() as i32)
    }

    fn hear(&mut self, playback: Playback, content: &Content) -> [i32; 2] {
        self.sounds.play(playback).unwrap();
        let heard = self.after(0.05, content);
        assert_eq!(self.after(0.1, content), [0, 0], "it ends");
        heard
    }
}

#[test]
fn a_sound_is_placed_in_stereo_and_fades_with_distance() {
    let (mut room, content) = (Room::new(), content(&[20], SoundDef::default()));
    assert_eq!(room.hear(hum(None), &content), [20, 20]);
    assert_eq!(room.hear(hum(Some([1e9, 16.0])), &content), [10, 10]);
    assert_eq!(room.hear(hum(Some([1e9 + 16.0, 0.0])), &content), [6, 13]);
    assert_eq!(room.hear(hum(Some([1e9 - 16.0, 0.0])), &content), [13, 6]);
    assert_eq!(room.hear(hum(Some([1e9 + 32.0, 0.0])), &content), [0, 0]);
}

#[test]
fn volumes_multiply_and_pitch_shortens() {
    let (mut room, content) = (Room::new(), content(&[32], SoundDef { volume: 0.5, ..SoundDef::default() }));
    room.mixer.volumes = Volumes { effects: 0.5, music: 0.0 };
    assert_eq!(room.hear(Playback { volume: 0.5, ..hum(None) }, &content), [4, 4]);
    assert_eq!(room.hear(Playback { pitch: 3.0, ..hum(None) }, &content), [0, 0]);
}

#[test]
fn no_variation_plays_twice_running() {
    let (mut room, content) = (Room::new(), content(&[4, 8, 12], SoundDef::default()));
    let heard: Vec<_> = (0..12).map(|_| room.hear(hum(None), &content)[0]).collect();
    assert!(heard.windows(2).all(|pair| pair[0] != pair[1] && [4, 8, 12].contains(&pair[1])), "{heard:?}");
}

#[test]
fn a_flood_of_one_sound_plays_only_a_few() {
    let (mut room, content) = (Room::new(), content(&[2], SoundDef::default()));
    (0..1000).for_each(|_| room.sounds.play(hum(None)).unwrap());
    assert_eq!(room.after(0.05, &content), [12, 12]);
}

#[test]
fn a_loop_lasts_follows_a_reload_and_stops() {
    let (mut room, before, after) =
        (Room::new(), content(&[8], SoundDef::default()), content(&[16], SoundDef::default()));
    room.sounds.set_loop("a:wind".into(), hum(None)).unwrap();
    assert_eq!(
        [room.after(0.5, &before), room.after(0.1, &before), room.after(0.5, &after)],
        [[8; 2], [8; 2], [16; 2]]
    );
    room.sounds.stop_loop("a:wind");
    assert_eq!(room.after(0.5, &after), [0, 0]);
}
