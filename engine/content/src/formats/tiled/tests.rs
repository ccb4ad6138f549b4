use std::path::Path;

use serde_json::json;

use super::Map;
use crate::formats::{Converted, Result};
use crate::{Image, Json};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

/// Two tiles of 2 by 2 pixels: a red one, and one with a blue top right corner.
fn tiles_png() -> Vec<u8> {
    Image { width: 4, height: 2, pixels: vec![RED, RED, CLEAR, BLUE, RED, RED, CLEAR, CLEAR] }.to_png().unwrap()
}

fn convert(tiles: &str, layers: &str) -> Result<Converted> {
    let map = format!(
        "\u{feff}<?xml version='1.0'?>\r\n<map orientation='orthogonal' width='2' height='1' tilewidth='2' tileheight='2'>
           <tileset firstgid='1' name='set' tilewidth='2' tileheight='2'><image source='../t.png'/>{tiles}</tileset>
           {layers}</map>"
    );
    let mut files = |path: &str| match path {
        "maps/a.tmx" => Ok(map.clone().into_bytes()),
        "t.png" => Ok(tiles_png()),
        _ => Err(format!("no {path}")),
    };
    Map::read("maps/a.tmx", &mut files)?.convert("a", "maps/a.tmx", &mut files)
}

fn layer(tiles: &str) -> String {
    format!("<layer name='l' width='2' height='1'><data encoding='csv'>{tiles}</data></layer>")
}

impl Converted {
    fn get(&self, kind: &str, name: &Json) -> &Json {
        &self.definitions.iter().find(|(other, own, _)| *other == kind && name == own).unwrap().2
    }

    fn name_at(&self, rows: &str, x: usize) -> &Json {
        let structure = self.get("structure", &json!("a"));
        &structure["key"][structure[rows][0].as_str().unwrap().chars().nth(x).unwrap().to_string()]
    }

    fn pixels_at(&self, rows: &str, x: usize) -> &[[u8; 4]] {
        let path = &self.get("sprite", self.name_at(rows, x))["image"];
        &self.images.iter().find(|(own, _)| path == own).unwrap().1.pixels
    }
}

#[test]
fn the_first_layer_is_the_back_and_the_others_pile_up_in_front() {
    let map = convert("", &[layer("1,1"), layer("1,0"), layer("2,2147483650")].concat()).unwrap();
    assert_eq!(map.pixels_at("back_rows", 1), [RED; 4]);
    assert_eq!(map.pixels_at("rows", 0), [RED, BLUE, RED, RED]);
    assert_eq!(map.pixels_at("rows", 1), [BLUE, CLEAR, CLEAR, CLEAR]);
    assert_eq!(map.get("block", map.name_at("rows", 0))["shape"], "solid");
}

#[test]
fn a_diagonal_flip_comes_before_the_others() {
    let map = convert("", &layer("536870914,2684354562")).unwrap();
    assert_eq!(map.pixels_at("rows", 0), [CLEAR, CLEAR, BLUE, CLEAR]);
    assert_eq!(map.pixels_at("rows", 1), [CLEAR, CLEAR, CLEAR, BLUE]);
}

#[test]
fn tiles_name_blocks_and_objects_name_entities() {
    let tiles = "<tile id='0'><properties><property name='block' value='sandbox:stone'/></properties></tile>";
    let objects =
        "<objectgroup><object type='BigSlime' x='2' y='0' width='2' height='1'/><object x='1'/></objectgroup>";
    let map = convert(tiles, &(layer("1,0") + objects)).unwrap();
    assert_eq!(map.name_at("rows", 0), "sandbox:stone");
    assert_eq!(map.get("structure", &json!("a"))["spawns"], json!([{ "entity": "big_slime", "at": [1.5, 0.75] }]));
}

#[test]
fn a_collision_layer_decides_what_is_solid() {
    let fence = "<objectgroup name='Collisions'><object x='3.5' y='0' width='0.2' height='2'/></objectgroup>";
    let map = convert("", &(layer("1,1") + fence)).unwrap();
    assert_eq!([0, 1].map(|x| &map.get("block", map.name_at("rows", x))["shape"]), ["none", "solid"]);
}

#[test]
fn a_block_keeps_its_name_when_the_map_is_edited() {
    let [before, after] = ["2,0", "1,2"].map(|tiles| convert("", &layer(tiles)).unwrap());
    assert_eq!(before.name_at("rows", 0), after.name_at("rows", 1));
}

#[test]
fn what_is_wrong_is_named() {
    let huge = "<layer name='big' width='4000000000' height='4000000000'><data encoding='base64'/></layer>";
    let cases = [
        (layer("1"), "layer `l`: it has 1 tiles where 2 by 1 are due"),
        (layer("1,x"), "`x` is not a tile's number"),
        (layer("1,9"), "the tileset `set` has no tile 8"),
        (huge.into(), "layer `big`: the layers have over"),
        ("<group>".repeat(100_000), "nests too deeply"),
        ("<objectgroup><object template='gone.tx'/></objectgroup>".into(), "no maps/gone.tx"),
    ];
    for (layers, expected) in cases {
        let message = convert("", &layers).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn other_peoples_maps_have_the_published_tiles() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/outside/tiled");
    let mut files = |path: &str| std::fs::read(folder.join(path)).map_err(|error| format!("{path}: {error}"));
    let expected = String::from_utf8(files("expected.tsv").unwrap()).unwrap();
    for row in expected.lines().skip(1) {
        let [path, name, _, cells, crc] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let map = Map::read(path, &mut files).unwrap();
        let tiles = &map.layers.iter().find(|layer| layer.has_tiles() && layer.name == name).unwrap().tiles;
        let mut sum = flate2::Crc::new();
        tiles.iter().for_each(|(y, x, gid)| sum.update(format!("{x},{y},{gid}\n").as_bytes()));
        assert_eq!((tiles.len().to_string(), format!("{:08x}", sum.sum())), (cells.into(), crc.into()), "{row}");
        map.convert("map", path, &mut files).unwrap();
    }
}
