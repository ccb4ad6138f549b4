use std::path::Path;

use proptest::prelude::*;

use super::*;
use crate::Image;

fn part(body: &[&[u8]]) -> Vec<u8> {
    let body = body.concat();
    [&(body.len() as u32 + 4).to_le_bytes(), &body[..]].concat()
}

/// Two frames of 2 by 1 pixels, red and then green on the left, tagged `blink`.
fn blinking() -> Vec<u8> {
    let layer = part(&[&[4, 0x20, 1, 0], &[0; 10], &[255, 0, 0, 0, 0, 0]]);
    let tags = part(&[&[0x18, 0x20, 1, 0], &[0; 8], &[0, 0, 1, 0], &[0; 13], &[5, 0], b"blink"]);
    let cel = |color: [u8; 4]| part(&[&[5, 0x20], &[0; 6], &[255], &[0; 9], &[1, 0, 1, 0], &color]);
    let frame = |duration: u8, chunks: &[Vec<u8>]| {
        part(&[&[0xFA, 0xF1, chunks.len() as u8, 0, duration], &[0; 7], &chunks.concat()])
    };
    let (first, second) = (frame(100, &[layer, tags, cel([255, 0, 0, 255])]), frame(250, &[cel([0, 255, 0, 255])]));
    part(&[&[0xE0, 0xA5, 2, 0, 2, 0, 1, 0, 32, 0, 1], &[0; 113], &first, &second])
}

#[test]
fn tags_become_animations_with_each_frames_duration() {
    let Converted { definitions, images } = Sprite::decode(&blinking()).unwrap().convert("eye", "eye.png").unwrap();
    let blink = json!({ "frames": [0, 1], "durations": [0.1, 0.25], "loop": true });
    assert_eq!(definitions[0].2["animations"], json!({ "blink": blink }));
    assert_eq!(images[0].1.pixels, [[255, 0, 0, 255], [0; 4], [0, 255, 0, 255], [0; 4]]);
}

#[test]
fn a_file_in_a_pack_is_a_sprite_by_its_name_and_by_its_path() {
    let entity = br#"{"sprite": "textures/Eye.ase"}"#.to_vec();
    let files =
        [("p/sprites/eye.aseprite", blinking()), ("p/textures/Eye.ase", blinking()), ("p/entities/e.json", entity)];
    let content = crate::testing::content_with(&files);
    for id in ["p:eye", "p:textures/eye.ase"] {
        let sprite = content.sprites.get(id).unwrap();
        let grid = sprite.grid(&content.images[&*sprite.image]);
        let shown = [0.05, 0.15, 0.34, 0.36].map(|seconds| sprite.frame_at(&grid, Some("blink"), seconds));
        assert_eq!((grid.size, shown), ([2, 1], [0, 1, 1, 0]));
    }
}

#[test]
fn a_trimmed_export_is_put_back_in_its_frame() {
    let export = br#"{"meta": {"image": "C:\\art\\sheet.png"}, "frames": {"dot": {"duration": 100,
        "frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "spriteSourceSize": {"x": 1, "y": 0}, "sourceSize": {"w": 2, "h": 1}}}}"#;
    let sheet = Image { width: 1, height: 1, pixels: vec![[9; 4]] }.to_png().unwrap();
    let content =
        crate::testing::content_with(&[("p/sprites/dot.json", export.to_vec()), ("p/sprites/sheet.png", sheet)]);
    assert_eq!(content.images[&*content.sprites.get("p:dot").unwrap().image].pixels, [[0; 4], [9; 4]]);
}

#[test]
fn tags_play_in_their_direction() {
    let frames =
        |direction, repeat| Vec::from_iter(Tag { name: "".into(), from: 1, to: 3, direction, repeat }.frames());
    assert_eq!(frames(Direction::Reverse, 0), [3, 2, 1]);
    assert_eq!(frames(Direction::Pingpong, 0), [1, 2, 3, 2]);
    assert_eq!(frames(Direction::PingpongReverse, 2), [3, 2, 1, 2, 3]);
    assert_eq!(frames(Direction::Forward, 2), [1, 2, 3, 1, 2, 3]);
}

#[test]
fn a_file_that_is_cut_short_or_claims_a_huge_size_is_refused() {
    let mut file = blinking();
    assert!((0..file.len()).all(|length| Sprite::decode(&file[..length]).is_err()));
    file[8..12].fill(255);
    assert!(Sprite::decode(&file).unwrap_err().contains("more than"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_file_gives_an_error_or_whole_frames(changes in prop::collection::vec(any::<(usize, u8)>(), 1..4)) {
        let mut file = blinking();
        let length = file.len();
        changes.into_iter().for_each(|(at, byte)| file[12 + at % (length - 12)] = byte);
        if let Ok(converted) = Sprite::decode(&file).and_then(|sprite| sprite.convert("a", "a.png")) {
            prop_assert_eq!(converted.images[0].1.pixels.len(), 4);
        }
    }
}

fn outside(path: &str) -> Result<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/outside/aseprite");
    std::fs::read(folder.join(path)).map_err(|error| error.to_string())
}

fn visible(pixels: &[[u8; 4]]) -> Vec<[u8; 4]> {
    pixels.iter().map(|&pixel| if pixel[3] == 0 { [0; 4] } else { pixel }).collect()
}

#[test]
#[ignore = "reads ../shared"]
fn other_peoples_files_flatten_as_aseprite_draws_them() {
    let names = "256_color_old_palette_chunk background basic-16x16 grayscale indexed layers_and_tags linked_cels \
                 slice_advanced tilemap transparency";
    let mut compared = 0;
    for name in names.split(' ') {
        let sprite = Sprite::decode(&outside(&format!("asefile/{name}.aseprite")).unwrap()).unwrap();
        let numbered = (0..sprite.frames.len()).map(|frame| (frame, format!("{name}_{:02}", frame + 1)));
        for (frame, picture) in numbered.chain([(0, name.to_owned())]) {
            let Ok(bytes) = outside(&format!("asefile/{picture}.png")) else { continue };
            assert!(visible(&sprite.frames[frame]) == visible(&Image::decode(&bytes).unwrap().pixels), "{picture}");
            compared += 1;
        }
        if name == "layers_and_tags" {
            let tags: Vec<_> = sprite.tags.iter().map(|tag| (&*tag.name, tag.from, tag.to)).collect();
            assert_eq!(tags, [("T1", 0, 1), ("T3", 1, 3), ("T2", 3, 3)]);
        }
    }
    assert_eq!(compared, 15);
}

#[test]
#[ignore = "reads ../shared"]
fn other_peoples_exports_equal_their_sources() {
    for name in ["goaseprite/16x16Deliveryman", "peachy/man", "peachy/sound", "peachy/countAndColours"] {
        let source = Sprite::decode(&outside(&format!("{name}.aseprite")).unwrap()).unwrap();
        let path = format!("{name}.json");
        let json = serde_json::from_slice(&outside(&path).unwrap()).unwrap();
        let export = Sprite::from_export(&json, &path, &mut outside).unwrap();
        assert_eq!((export.size, &export.durations, &export.tags), (source.size, &source.durations, &source.tags));
        assert!(visible(&export.frames.concat()) == visible(&source.frames.concat()), "{name}");
    }
}
