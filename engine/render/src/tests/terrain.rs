use fearless_simd::Level;
use proptest::prelude::*;
use tilewright_ui::scene::{Burst, Overlay, OverlayShape, Pointer};
use tilewright_world::{CellRect, Team};

use super::*;
use crate::tick_scene;

const LAMP: (&str, &str) = (
    "blocks/lamp.json",
    r##"{ "shape": "none", "color": "#00000000", "light": { "emits": 12, "blocks": 0, "color": "#ffa040" } }"##,
);

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn the_highlight_covers_exactly_the_block_under_the_pointer(
        size in [1..500u32, 1..900u32],
        zoom in 0.5..8.0,
        camera in (prop_oneof![-40.0..40.0, 1e9..1.00001e9], 0.0..256.0),
        pointer in [0.0..1.0, 0.0..1.0],
    ) {
        let mut studio = Studio::new(EVENLY_LIT, &[]);
        studio.size = size;
        studio.scene.camera.look_at(camera.0, camera.1).unwrap();
        studio.scene.camera.set_zoom(zoom).unwrap();
        let pointer = [0, 1].map(|axis| pointer[axis] * f64::from(size[axis]));
        let cell = studio.shoot().view.to_world(pointer).map(|along| along.floor() as i32);
        studio.set(cell, None, "white");
        let block: Vec<_> = studio.shoot().find(WHITE).collect();
        prop_assert!(block.contains(&pointer.map(|along| along as i64)));

        let color = tilewright_content::defs::Color::parse("#f00");
        let highlight = Overlay { shape: Some(OverlayShape::Fill), pointer: true, cell: true, color, ..Overlay::default() };
        studio.scene.overlays.set("highlight".into(), highlight).unwrap();
        studio.scene.pointer = Some(Pointer::Pixel(pointer));
        prop_assert!(studio.shoot().find(RED).eq(block));
    }
}

/// Something of everything, placed by `scatter`.
fn clutter(game: &str) -> Studio {
    let files = [
        LAMP,
        ("blocks/glass.json", r##"{ "color": "#40c0ff80", "light": { "blocks": 1 } }"##),
        ("blocks/water.json", r##"{ "color": "#2040ffa0", "shape": "liquid" }"##),
        ("blocks/brick.json", r#"{ "sprite": "textures/a.png" }"#),
        ("entities/thing.json", r#"{ "sprite": "textures/a.png", "light": { "emits": 4 } }"#),
        ("textures/a.png", "rgb.w wbgr. r.r.r"),
    ];
    let mut studio = Studio::new(game, &files);
    for cell in CellRect::around([32.0; 2], 20.0).cells() {
        let chance = crate::pixel::scatter(cell.x, cell.y);
        for (z, choice) in [(0, chance % 7), (1, chance / 7 % 12)] {
            if let Some(block) = ["white", "glass", "brick", "water", "lamp"].get(choice as usize) {
                studio.set([cell.x, cell.y], z, block);
            }
        }
        if chance.is_multiple_of(23) {
            let id = studio.spawn("thing", [f64::from(cell.x) + 0.3, f64::from(cell.y) + 0.6]);
            let look = &mut studio.world.belongings_mut(id).unwrap().look;
            (look.rotation, look.scale, look.flip) =
                (f64::from(chance % 3), Some(f64::from(chance % 11)), chance.is_multiple_of(2));
        }
    }
    studio.scene.particles.burst(32.0, 32.0, &Burst::default(), studio.world.content()).unwrap();
    studio
}

fn narrower_levels() -> Vec<Level> {
    #[cfg(target_arch = "x86_64")]
    let middle = Level::new().as_avx2().map(Level::Avx2);
    #[cfg(not(target_arch = "x86_64"))]
    let middle = None;
    [Level::baseline()].into_iter().chain(middle).collect()
}

#[test]
fn pixels_depend_on_neither_threads_nor_instruction_set_nor_earlier_frames() {
    for game in ["{}", PLAIN] {
        let mut studio = clutter(game);
        for (size, zoom) in [([333, 701], 1.0), ([640, 360], 1.5), ([97, 1080], 2.0), ([1, 1], 0.5)] {
            studio.size = size;
            studio.scene.camera.set_zoom(zoom).unwrap();
            studio.scene.camera.move_by(0.37, -0.21, [None; 2]).unwrap();
            tick_scene(&mut studio.scene, &studio.world);
            studio.set([31, 31], 1, if zoom > 1.0 { "glass" } else { "brick" });
            let usual = studio.shoot();
            assert!(usual.pixels.chunks(4).all(|pixel| pixel[3] == 255));
            let used = std::mem::replace(&mut studio.renderer, Renderer::new(1));
            for (threads, level) in (2..).zip(narrower_levels()) {
                studio.renderer = Renderer::new(threads);
                studio.renderer.painters.level = level;
                assert!(studio.shoot() == usual, "{game} at {size:?} with {level:?}");
            }
            studio.renderer = used;
        }
    }
}

#[test]
fn a_lamp_fades_smoothly_in_its_own_colour() {
    let game = r##"{ "generator": { "type": "flat", "block": "white", "height": 99 }, "sky": { "ambient": "#000", "wall_brightness": 1 } }"##;
    let mut studio = Studio::new(game, &[LAMP]);
    studio.size = [1280, 720];
    studio.world.fill(CellRect::around([32.0; 2], 18.0), Some(1), tilewright_world::BlockId::AIR).unwrap();
    studio.set([32, 32], 1, "lamp");
    let shot = studio.shoot();
    let ray: Vec<_> = (0..13 * 32).map(|step| shot.at(33.0 + f64::from(step) / 32.0, 32.5)).collect();
    assert!(ray[0][0] > 170 && ray[0][0] > ray[0][1] && ray[0][1] > ray[0][2], "{:?}", ray[0]);
    assert!(ray.windows(2).all(|pair| (0..=3).contains(&(i32::from(pair[0][0]) - i32::from(pair[1][0])))), "{ray:?}");
    assert_eq!(ray.last(), Some(&BLACK));
}

#[test]
fn no_sky_shows_through_deep_water_or_between_ragged_walls() {
    let files = [
        ("blocks/water.json", r##"{ "color": "#00000080", "shape": "liquid", "light": { "blocks": 3 } }"##),
        ("blocks/rough.json", r#"{ "sprite": "rough" }"#),
        ("sprites/rough.json", r#"{ "image": "textures/rough.png", "joins": {} }"#),
        ("textures/rough.png", ".... .w.. .... ...."),
    ];
    let game = r##"{ "sky": { "colors": ["#f00"], "horizon": ["#f00"] } }"##;
    let mut studio = Studio::new(game, &files);
    let [water, white] = ["t:water", "t:white"].map(|id| studio.world.palette().id(id).unwrap());
    studio.world.fill(CellRect::spanning(CellPos::new(10, 0), CellPos::new(54, 29)), Some(1), water).unwrap();
    studio.world.fill(CellRect::around([32.5, 36.5], 1.0), Some(0), white).unwrap();
    studio.set([32, 36], 0, "rough");
    let shot = studio.shoot();
    assert_eq!([shot.at(32.5, 31.0), shot.at(32.5, 23.0)], [RED, BLACK]);
    assert!(shot.at(32.5, 29.9)[0] > 100);
    assert_eq!(shot.at(32.5, 36.5), shot.at(33.5, 36.5));
}

#[test]
fn the_sky_and_the_daylight_follow_the_hour() {
    let game = r##"{ "sky": { "colors": ["#000028", "#b4dcff"], "daylight": ["#404080", "#ffffff"] } }"##;
    let mut studio = Studio::new(game, &[("blocks/pane.json", r##"{ "color": "#fff", "light": { "blocks": 0 } }"##)]);
    studio.set([32, 32], 1, "pane");
    for (hour, sky, pane) in [(0.0, [0, 0, 40], [63, 63, 128]), (12.0, [180, 220, 255], WHITE)] {
        studio.world.set_hour(hour).unwrap();
        let shot = studio.shoot();
        assert_eq!([shot.pixel([0, 0]), shot.at(32.5, 32.5)], [sky, pane]);
    }
}

#[test]
fn a_block_shows_the_edge_tile_for_the_sides_that_it_joins() {
    let files = [
        ("blocks/vein.json", r#"{ "sprite": "vein" }"#),
        ("sprites/vein.json", r#"{ "image": "textures/vein.png", "joins": {} }"#),
        ("textures/vein.png", "wwww wwww wwww rgbn"),
    ];
    let mut studio = Studio::new(EVENLY_LIT, &files);
    [30, 31, 32, 34].into_iter().for_each(|x| studio.set([x, 32], 1, "vein"));
    let shot = studio.shoot();
    assert_eq!([30.5, 31.5, 32.5, 33.5, 34.5].map(|x| shot.at(x, 32.5)), [RED, GREEN, BLUE, BLACK, [0, 0, 102]]);
}

#[test]
fn a_liquid_fills_as_much_of_its_cell_as_it_holds() {
    let mut studio = Studio::new(EVENLY_LIT, &[("blocks/ink.json", r##"{ "color": "#00f", "shape": "liquid" }"##)]);
    studio.set([32, 32], 1, "ink");
    studio.world.set_variant(CellPos::new(32, 32), Some(1), 12).unwrap();
    assert_eq!(studio.shoot().find(BLUE).count(), 32 * 8);
}

#[test]
fn from_above_higher_ground_is_lighter_and_has_a_cliff_and_a_shadow() {
    let game = PLAIN.replace("white", "grey");
    let mut studio = Studio::new(&game, &[("blocks/grey.json", r##"{ "color": "#808080" }"##)]);
    let grey = studio.world.palette().id("t:grey").unwrap();
    (0..2).for_each(|_| studio.world.raise(CellPos::new(32, 32), grey).unwrap());
    let shot = studio.shoot();
    let [top, plain, shadow, cliff] =
        [[32.5, 32.5], [28.5, 32.5], [33.3, 32.3], [32.5, 31.7]].map(|[x, y]| shot.at(x, y)[0]);
    assert!(top > plain && plain == 128 && plain > shadow && shadow > cliff, "{top} {plain} {shadow} {cliff}");
}

#[test]
fn from_above_materials_meet_raggedly_unless_one_is_a_floor() {
    let files = [
        ("blocks/moss.json", r#"{ "sprite": "moss" }"#),
        ("blocks/floor.json", r#"{ "sprite": "floor" }"#),
        ("sprites/moss.json", r#"{ "image": "textures/a.png", "frame_size": [1, 1], "frames": [0], "spread": 2 }"#),
        ("sprites/floor.json", r#"{ "extends": "moss", "frames": [1], "spread": 0 }"#),
        ("textures/a.png", "gr"),
    ];
    let mut studio = Studio::new(PLAIN, &files);
    studio.set([30, 32], None, "moss");
    studio.set([34, 32], None, "floor");
    let shot = studio.shoot();
    assert!((40 * 40..52 * 52).contains(&shot.find(GREEN).count()));
    assert_eq!(shot.find(RED).count(), 32 * 32);
}

#[test]
fn from_above_a_cliff_cuts_through_turf_and_the_sea_goes_past_the_walls() {
    let files = [
        ("blocks/sea.json", r##"{ "color": "#00f", "shape": "liquid" }"##),
        ("blocks/turf.json", r#"{ "sprite": "turf", "cover": true, "shape": "none" }"#),
        ("sprites/turf.json", r#"{ "image": "textures/a.png", "size": [1, 1], "layer": -1 }"#),
        ("textures/a.png", "g"),
    ];
    let mut studio = Studio::new(&PLAIN.replace("64", "8"), &files);
    studio.set([0, 0], None, "sea");
    studio.world.raise(CellPos::new(4, 4), studio.world.palette().id("t:white").unwrap()).unwrap();
    [[4, 4], [4, 3]].into_iter().for_each(|cell| studio.set(cell, None, "turf"));
    let shot = studio.shoot();
    let [high, cliff, low] = [4.5, 3.8, 3.1].map(|y| shot.at(4.5, y));
    assert!(high[0] > 0 && high[1] > 250 && cliff[0] == cliff[1] && low == GREEN, "{high:?} {cliff:?} {low:?}");
    assert_eq!(shot.at(9.5, 14.0), BLUE);
    assert!(
        (0..16).any(|step| matches!(shot.at(8.0 + f64::from(step) / 16.0, 6.5), [1..=254, _, 255])),
        "there is foam"
    );
}

#[test]
fn fog_blacks_out_the_unexplored_dims_the_remembered_and_hides_strangers() {
    let files = [("entities/scout.json", r##"{ "color": "#f00", "body": {}, "sight": 4 }"##)];
    let mut studio = Studio::new(PLAIN, &files);
    studio.size = [1280, 720];
    for (x, team) in [(20.5, 1), (21.5, 2), (32.5, 2)] {
        let id = studio.spawn("scout", [x, 32.5]);
        studio.world.set_team(id, Team(team)).unwrap();
    }
    studio.world.reveal(Team(1), CellRect::around([32.0; 2], 5.0)).unwrap();
    studio.world.begin_tick().unwrap();
    studio.world.update_vision();
    let along = |shot: Shot| [19.5, 20.5, 21.5, 32.5, 38.1].map(|x| shot.at(x, 32.5));
    assert_eq!(along(studio.shoot()), [WHITE, RED, RED, RED, WHITE]);
    studio.scene.camera.team = Some(1);
    assert_eq!(along(studio.shoot()), [WHITE, RED, RED, [117; 3], BLACK]);
}

#[test]
fn a_frame_that_is_empty_or_too_short_is_left_alone() {
    let mut studio = Studio::new("{}", &[]);
    for (width, height) in [(0, 0), (0, 4), (5, 5), (u32::MAX, u32::MAX)] {
        let mut pixels = [7; 64];
        studio.renderer.draw(&mut Frame { pixels: &mut pixels, width, height }, &studio.world, &studio.scene, f64::NAN);
        assert_eq!(pixels, [7; 64]);
    }
}
