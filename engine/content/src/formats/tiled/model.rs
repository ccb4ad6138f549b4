//! A map in the shape of Tiled's JSON, with everything that it refers to read in.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};

use crate::Json;

/// The bits of a tile's number that flip it: left to right, top to bottom, and along its diagonal.
pub const FLIP_X: u32 = 1 << 31;
pub const FLIP_Y: u32 = 1 << 30;
pub const FLIP_DIAGONAL: u32 = 1 << 29;
const NUMBER: u32 = (1 << 28) - 1;

/// A Tiled map. Its y runs down.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Map {
    pub(super) orientation: String,
    pub(super) infinite: bool,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) tilewidth: u32,
    pub(super) tileheight: u32,
    pub(super) properties: Properties,
    pub(super) tilesets: Vec<Tileset>,
    /// From the bottom one up, with those of groups in place of the groups.
    pub layers: Vec<Layer>,
}

/// A layer of tiles or of objects.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Layer {
    pub name: String,
    #[serde(rename = "type")]
    pub(super) kind: String,
    pub(super) visible: Option<bool>,
    pub(super) opacity: Option<f64>,
    pub(super) offsetx: f64,
    pub(super) offsety: f64,
    pub(super) properties: Properties,
    pub(super) layers: Vec<Layer>,
    pub(super) compression: String,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) data: Json,
    pub(super) chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    /// Each tile's y, x and number with its flips, sorted.
    #[serde(skip)]
    pub tiles: Vec<(i32, i32, u32)>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Json,
}

/// Something placed freely, in pixels.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub name: String,
    #[serde(rename = "type", alias = "class")]
    pub(super) class: String,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) gid: u32,
    pub(super) visible: Option<bool>,
    pub(super) properties: Properties,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    pub name: String,
    pub image: String,
    pub transparentcolor: String,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub columns: u32,
    pub margin: u32,
    pub spacing: u32,
    pub properties: Properties,
    /// Those that have anything of their own, sorted by id.
    pub tiles: Vec<Tile>,
    /// The file that it is in, which its paths start from.
    pub path: String,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub id: u32,
    #[serde(rename = "type", alias = "class")]
    pub class: String,
    /// In a collection of images, its image and the part that it uses.
    pub image: String,
    pub x: u32,
    pub y: u32,
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub properties: Properties,
    pub animation: Vec<Step>,
    /// Its collision shapes.
    pub objectgroup: Option<Layer>,
}

#[derive(Debug, Deserialize)]
pub struct Step {
    pub tileid: u32,
    pub duration: u32,
}

/// Custom properties by name.
#[derive(Clone, Debug, Default)]
pub struct Properties(pub BTreeMap<String, Json>);

impl<'de> Deserialize<'de> for Properties {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Property {
            name: String,
            #[serde(default)]
            value: Json,
        }
        let listed = Vec::<Property>::deserialize(deserializer)?;
        Ok(Properties(listed.into_iter().map(|property| (property.name, property.value)).collect()))
    }
}

impl Properties {
    pub fn flag(&self, name: &str) -> Option<bool> {
        self.0.get(name)?.as_bool()
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name)?.as_str().filter(|text| !text.is_empty())
    }
}

/// One tile of a tileset.
#[derive(Clone, Copy)]
pub struct TileRef<'a> {
    pub set: &'a Tileset,
    pub id: u32,
    pub flips: u32,
}

impl<'a> TileRef<'a> {
    pub fn own(self) -> Option<&'a Tile> {
        self.set.tiles.binary_search_by_key(&self.id, |tile| tile.id).ok().map(|index| &self.set.tiles[index])
    }

    /// Its own property, or else its tileset's.
    pub fn property(self, name: &str) -> Option<&'a Json> {
        self.own().and_then(|tile| tile.properties.0.get(name)).or_else(|| self.set.properties.0.get(name))
    }
}

impl Tile {
    pub fn has_shapes(&self) -> bool {
        self.objectgroup.as_ref().is_some_and(|shapes| !shapes.objects.is_empty())
    }
}

impl Map {
    pub(super) fn tile(&self, gid: u32) -> Result<TileRef<'_>, String> {
        let number = gid & NUMBER;
        let set = self.tilesets.iter().filter(|set| set.firstgid <= number).max_by_key(|set| set.firstgid);
        let set = set.ok_or_else(|| format!("tile {number} is in no tileset"))?;
        Ok(TileRef { set, id: number - set.firstgid, flips: gid & (FLIP_X | FLIP_Y | FLIP_DIAGONAL) })
    }
}

impl Layer {
    pub fn has_tiles(&self) -> bool {
        self.kind == "tilelayer"
    }

    pub fn is_image(&self) -> bool {
        self.kind == "imagelayer"
    }

    pub(super) fn is_visible(&self) -> bool {
        self.visible != Some(false)
    }

    /// Whether its tiles or objects mark the solid cells.
    pub(super) fn is_solid(&self) -> bool {
        self.properties.flag("solid").unwrap_or_else(|| self.name.to_lowercase().starts_with("collision"))
    }
}
