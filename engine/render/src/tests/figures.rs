use tilewright_content::defs::Color;
use tilewright_ui::scene::{Overlay, OverlayShape};
use tilewright_world::Look;

use super::*;
use crate::tick_scene;

/// A walker whose sprite is two cells square, with these frames of two pixels side by side.
fn walker(game: &str, sprite: &str, frames: &str) -> (Studio, EntityId) {
    let sprite = format!(r#"{{ "image": "textures/a.png", "frame_size": [2, 1], "size": [2, 2], {sprite} }}"#);
    let entity = r#"{ "sprite": "walker", "body": { "size": [1, 1], "gravity": 0 } }"#;
    let files = [("entities/walker.json", entity), ("sprites/walker.json", &sprite), ("textures/a.png", frames)];
    let mut studio = Studio::new(game, &files);
    let id = studio.spawn("walker", [32.0, 32.0]);
    (studio, id)
}

/// The colours of the left and right halves of a walker with a look.
fn halves(studio: &mut Studio, id: EntityId, look: Look) -> [Rgb; 2] {
    studio.world.belongings_mut(id).unwrap().look = look.into();
    let shot = studio.shoot();
    [31.5, 32.5].map(|x| shot.at(x, 33.0))
}

#[test]
fn a_look_mirrors_turns_tints_flashes_and_hides() {
    let (mut studio, id) = walker(EVENLY_LIT, r#""frames": [0]"#, "rw gb");
    let plain = Look::default;
    for (look, expected) in [
        (plain(), [RED, WHITE]),
        (Look { flip: true, ..plain() }, [WHITE, RED]),
        (Look { rotation: std::f64::consts::PI, ..plain() }, [WHITE, RED]),
        (Look { frame: Some(1), ..plain() }, [GREEN, BLUE]),
        (Look { tint: Color::parse("#0f0"), ..plain() }, [BLACK, GREEN]),
        (Look { flash: Color::parse("#00f"), ..plain() }, [BLUE, BLUE]),
        (Look { offset: [1.0, 0.0], ..plain() }, [BLACK, RED]),
        (Look { scale: Some(0.5), ..plain() }, [BLACK, BLACK]),
        (Look { hidden: true, ..plain() }, [BLACK, BLACK]),
    ] {
        assert_eq!(halves(&mut studio, id, look.clone()), expected, "{look:?}");
    }
}

#[test]
fn an_animation_plays_from_the_tick_on_which_it_began() {
    let sprite = r#""names": ["idle", "die", "die"], "animations": { "die": { "fps": 6, "loop": false } }"#;
    let (mut studio, id) = walker(EVENLY_LIT, sprite, "ww rr gg");
    let dying = Look { animation: Some("die".into()), animation_start: 20, ..Look::default() };
    for (ticks, color) in [(20, RED), (9, RED), (2, GREEN), (60, GREEN)] {
        (0..ticks).for_each(|_| studio.world.begin_tick().unwrap());
        assert_eq!(halves(&mut studio, id, dying.clone()), [color; 2]);
    }
    assert_eq!(halves(&mut studio, id, Look { animation: Some("fly".into()), ..dying }), [WHITE; 2]);
}

#[test]
fn from_above_it_walks_and_then_stands_facing_the_way_that_it_went() {
    let (mut studio, id) = walker(PLAIN, r#""names": ["idle_s", "idle_e", "walk_n", "walk_e"]"#, "bb rb gg rg");
    for (velocity, expected) in [
        ([0.0, 0.0], [BLUE, BLUE]),
        ([0.0, 1.0], [GREEN, GREEN]),
        ([1.0, 0.0], [RED, GREEN]),
        ([-1.0, 0.0], [GREEN, RED]),
        ([0.0, 0.0], [BLUE, RED]),
    ] {
        studio.world.set_velocity(id, velocity).unwrap();
        tick_scene(&mut studio.scene, &studio.world);
        assert_eq!(halves(&mut studio, id, Look::default()), expected, "{velocity:?}");
    }
    assert_eq!(halves(&mut studio, id, Look { facing: Some(0.0), ..Look::default() }), [RED, BLUE]);
}

#[test]
fn a_team_colour_replaces_only_the_listed_colours_and_keeps_their_shading() {
    let (mut studio, id) = walker(EVENLY_LIT, r##""team_colors": ["#00f", "#006"]"##, "bn gb");
    let dyed = |frame| Look { team_color: Color::parse("#f00"), frame: Some(frame), ..Look::default() };
    assert_eq!(halves(&mut studio, id, dyed(0)), [RED, [102, 0, 0]]);
    assert_eq!(halves(&mut studio, id, dyed(1)), [GREEN, RED]);
}

#[test]
fn a_held_frame_is_one_of_those_that_the_sprite_shows() {
    let (mut studio, id) = walker(EVENLY_LIT, r#""names": ["hall", "mine", "mine"], "show": "mine""#, "rr gg bb");
    for (frame, color) in [(0, GREEN), (1, BLUE), (2, GREEN)] {
        assert_eq!(halves(&mut studio, id, Look { frame: Some(frame), ..Look::default() }), [color; 2]);
    }
}

#[test]
fn from_above_the_southern_one_is_in_front_unless_a_layer_says_otherwise() {
    let (mut studio, southern) = walker(PLAIN, r#""frames": [0]"#, "rr gg");
    let northern = studio.spawn("walker", [32.0, 32.5]);
    studio.world.belongings_mut(northern).unwrap().look.frame = Some(1);
    assert_eq!(halves(&mut studio, southern, Look::default()), [RED; 2]);
    assert_eq!(halves(&mut studio, southern, Look { layer: Some(-1), ..Look::default() }), [GREEN; 2]);
}

#[test]
fn overlays_follow_an_entity_over_it_or_under_it() {
    let (mut studio, id) = walker(EVENLY_LIT, r#""frames": [0]"#, "gg");
    let (entity, color) = (Some(id.0), Color::parse("#f00"));
    let bar = Overlay { entity, color, y: 1.0, width: Some(4.0), value: Some(0.5), ..Overlay::default() };
    for (under, on_entity) in [(false, RED), (true, GREEN)] {
        studio.scene.overlays.set("bar".into(), Overlay { under, ..bar.clone() }).unwrap();
        let shot = studio.shoot();
        assert_eq!([30.5, 31.5].map(|x| shot.at(x, 33.0)), [RED, on_entity]);
        assert_ne!(shot.at(33.5, 33.0), RED);
    }
}

#[test]
fn scattered_blocks_are_mirrored_and_moved_within_their_reach() {
    let sprite = r#"{ "image": "textures/a.png", "size": [0.5, 0.25], "offset": [0, 0.5], "scatter": 0.25 }"#;
    let block = r#"{ "sprite": "tuft", "cover": true, "shape": "none" }"#;
    let mut studio =
        Studio::new(PLAIN, &[("blocks/tuft.json", block), ("sprites/tuft.json", sprite), ("textures/a.png", "rg")]);
    (24..40).for_each(|y| studio.set([32, y], None, "tuft"));
    let shot = studio.shoot();
    let left_edge = shot.view.cell_corner(32, 0)[0];
    let columns = std::collections::BTreeSet::from_iter(shot.find(RED).map(|[x, _]| x - left_edge));
    assert_eq!(shot.find(RED).count(), 16 * 8 * 8);
    assert!(columns.len() > 24 && columns.iter().all(|x| (0..32).contains(x)), "{columns:?}");
}

#[test]
fn what_a_missing_pack_left_is_drawn_checked_and_named_under_the_pointer() {
    const CHECK: Rgb = [255, 0, 220];
    let files = [("entities/crab.json", r#"{ "body": {} }"#), ("blocks/coral.json", "{}")];
    let mut studio = Studio::new(EVENLY_LIT, &files);
    studio.spawn("crab", [30.5, 32.5]);
    studio.set([33, 32], None, "coral");
    studio.world.set_content(Studio::new(EVENLY_LIT, &[]).world.content().clone()).unwrap();
    let shot = studio.shoot();
    assert_eq!([30.25, 33.25].map(|x| shot.at(x, 32.75)), [CHECK; 2]);
    for (x, is_named) in [(30.5, true), (32.0, false), (33.5, true)] {
        studio.scene.pointer = Some(tilewright_ui::scene::Pointer::World([x, 32.5]));
        assert_eq!(studio.shoot() != shot, is_named, "at {x}");
    }
}

#[test]
fn a_ring_is_hollow_and_unbroken() {
    let mut studio = Studio::new(EVENLY_LIT, &[]);
    let (shape, width, height, thickness) = (Some(OverlayShape::Ring), Some(10.0), Some(4.0), Some(0.25));
    let ring = Overlay { shape, x: 32.0, y: 32.0, width, height, thickness, ..Overlay::default() };
    studio.scene.overlays.set("ring".into(), ring).unwrap();
    let shot = studio.shoot();
    for (sin, cos) in (0..63).map(|step| (f64::from(step) / 10.0).sin_cos()) {
        let [on, inside] = [0.125, 0.5].map(|by| shot.at(32.0 + (5.0 - by) * cos, 32.0 + (2.0 - by) * sin));
        assert_eq!([on, inside], [WHITE, BLACK]);
    }
}
