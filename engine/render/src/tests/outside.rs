//! Images that other people made.

use std::fs;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::*;

fn outside(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/outside").join(path)
}

/// Checks that a cell shows a rectangle of an image over black, each pixel sampled at its middle.
fn assert_shows(shot: &Shot, cell: [i32; 2], image: &tilewright_content::Image, rect: [u32; 4], name: &str) {
    let (corner, side) = (shot.view.cell_corner(cell[0], cell[1]), shot.view.cell_pixels);
    for (x, y) in (0..rect[3]).flat_map(|y| (0..rect[2]).map(move |x| (x, y))) {
        let [red, green, blue, alpha] = image.pixels[((rect[1] + y) * image.width + rect[0] + x) as usize];
        let expected = [red, green, blue].map(|channel| (f64::from(channel) * f64::from(alpha) / 255.0).round() as u8);
        let [right, down] =
            [(x, rect[2]), (y, rect[3])].map(|(at, length)| i64::from((2 * at + 1) * side / (2 * length)));
        assert_eq!(shot.pixel([corner[0] + right, corner[1] + down]), expected, "{name} at {x}, {y}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn every_image_of_the_png_suite_is_drawn_as_a_block_with_the_right_pixels() {
    let table = fs::read_to_string(outside("pngsuite/expected.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows.len(), 161);
    let files = rows.iter().enumerate().flat_map(|(index, row)| {
        let image = (format!("textures/{index}.png"), fs::read(outside("pngsuite").join(row[0])).unwrap());
        [(format!("blocks/b{index}.json"), format!(r#"{{ "sprite": "{}" }}"#, image.0).into_bytes()), image]
    });
    let mut studio = Studio::of_bytes(EVENLY_LIT, files.collect());
    studio.scene.camera.set_zoom(8.0).unwrap();
    for (index, row) in rows.iter().enumerate() {
        let image = studio.world.content().images[&*format!("t:textures/{index}.png")].clone();
        let bytes = image.pixels.iter().flat_map(|pixel| if pixel[3] == 0 { [0; 4] } else { *pixel });
        let hash: String = Sha256::digest(Vec::from_iter(bytes)).iter().map(|byte| format!("{byte:02x}")).collect();
        assert!(row[4..].contains(&hash.as_str()), "{}", row[0]);
        studio.set([32, 32], 1, &format!("b{index}"));
        assert_shows(&studio.shoot(), [32, 32], &image, [0, 0, image.width, image.height], row[0]);
    }
}

#[test]
#[ignore = "reads ../shared"]
fn a_tiled_sheet_with_spacing_is_drawn_as_terrain() {
    const COLUMNS: u32 = 57;
    let sheet = fs::read(outside("tiled/dottiled/kenney_roguelike-rpg-pack/roguelikeSheet_transparent.png")).unwrap();
    let sprite = r#"{ "image": "textures/sheet.png", "frame_size": [16, 16], "spacing": 1, "pick": "pattern" }"#;
    let files = [
        ("textures/sheet.png", sheet),
        ("sprites/sheet.json", sprite.into()),
        ("blocks/tile.json", r#"{ "sprite": "sheet" }"#.into()),
    ];
    let mut studio = Studio::of_bytes(EVENLY_LIT, files.map(|(path, bytes)| (path.to_owned(), bytes)).into());
    studio.size = [1280, 720];
    studio.scene.camera.set_zoom(1.0).unwrap();
    studio.scene.camera.look_at(28.0, 46.0).unwrap();
    let tiles = (0..1767)
        .map(|tile| ([tile % COLUMNS, tile / COLUMNS], [(tile % COLUMNS) as i32, 61 - (tile / COLUMNS) as i32]));
    tiles.clone().for_each(|(_, cell)| studio.set(cell, 1, "tile"));
    let (shot, image) = (studio.shoot(), &studio.world.content().images["t:textures/sheet.png"]);
    tiles.for_each(|([column, row], cell)| {
        assert_shows(&shot, cell, image, [column * 17, row * 17, 16, 16], "the sheet")
    });
}
