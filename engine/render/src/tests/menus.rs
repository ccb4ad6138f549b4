use tilewright_content::defs::Color;
use tilewright_ui::scene::MapArea;
use tilewright_ui::{Draw, Paint, Rect};
use tilewright_world::{CellRect, Team};

use super::*;

fn with_menu(studio: &mut Studio, rect: Rect, clip: Rect, paint: Paint) -> Shot {
    let (mut shot, list) = (studio.shoot(), [Draw { rect, clip, color: Color::WHITE, paint }]);
    let view = shot.view;
    studio.renderer.draw_game_menus(&mut shot.frame(), &list, &studio.world, &studio.scene, &view);
    shot
}

#[test]
fn a_nine_slice_keeps_its_corners_and_stays_in_its_clip() {
    let mut studio = Studio::new(EVENLY_LIT, &[("textures/skin.png", "rgr gbg rgr")]);
    let skin = Paint::NineSlice { sprite: "t:textures/skin.png".into(), border: [1; 4], scale: 3 };
    let shot = with_menu(&mut studio, Rect::new(10, 10, 26, 46), Rect::new(0, 0, 400, 53), skin);
    assert_eq!([RED, GREEN, BLUE].map(|color| shot.find(color).count()), [2 * 9, 3 * (20 + 2 * 40), 20 * 40]);
}

#[test]
fn a_minimap_shows_the_ground_and_the_entities_that_the_team_knows() {
    let files = [
        ("blocks/lawn.json", r#"{ "sprite": "textures/lawn.png" }"#),
        ("textures/lawn.png", "gg gg"),
        ("entities/hut.json", r##"{ "color": "#f00", "body": { "size": [2, 2] } }"##),
    ];
    let mut studio = Studio::new(&PLAIN.replace("white", "lawn"), &files);
    let hut = studio.spawn("hut", [10.0, 60.0]);
    studio.world.set_team(hut, Team(2)).unwrap();
    studio.world.reveal(Team(1), CellRect::around([10.0, 58.0], 5.0)).unwrap();
    studio.world.begin_tick().unwrap();
    let rect = Rect::new(0, 0, 128, 128);
    for (team, expected) in [(None, [RED, GREEN, GREEN]), (Some(1), [[0, 117, 0], [0, 117, 0], BLACK])] {
        studio.scene.camera.team = team;
        let shot = with_menu(&mut studio, rect, rect, Paint::Minimap(MapArea::new([None; 2], None, [Some(64); 2])));
        assert_eq!([[20, 8], [20, 16], [120, 120]].map(|pixel| shot.pixel(pixel)), expected);
        assert_eq!(shot.pixel([64, 42]), if team.is_some() { [220; 3] } else { [220, 255, 220] }, "the camera's frame");
    }
}
