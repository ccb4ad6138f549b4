//! A map as a structure.
//!
//! A structure has two layers and a map any number, so the tiles that share a cell's back or front are drawn into one
//! sprite. Each different pile is a block, unless one of its tiles names a block.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use serde_json::json;
use xxhash_rust::xxh3::xxh3_64;

use super::model::{Layer, Map, Object, TileRef};
use super::pictures::Pictures;
use crate::Json;
use crate::defs::{Legend, StructureDef};
use crate::formats::{Converted, Files, Result, snake_case};

/// The custom properties of a tile or a tileset that become fields of its block.
const BLOCK_FIELDS: [&str; 9] =
    ["extends", "name", "shape", "cover", "walk_cost", "climbable", "falls", "fragile", "friction"];
/// The custom properties of a map that become fields of its structure.
const STRUCTURE_FIELDS: [&str; 4] = ["mirror", "spacing", "unevenness", "underwater"];
/// The most different piles in one map.
const MAX_BLOCKS: usize = 16_384;
/// The most cells that solid objects cover, counting overlaps.
const MAX_SOLID_CELLS: usize = 8 * StructureDef::MAX_CELLS;

/// The part of a map that is used, in its cells.
#[derive(Clone, Copy)]
struct Extent {
    left: i64,
    top: i64,
    width: usize,
    height: usize,
}

/// The tiles in the back or the front of one cell, from the bottom up, with their opacities.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Pile {
    tiles: Vec<(u32, u8)>,
    is_marked_solid: bool,
}

impl Map {
    /// The width and height of its structure, in cells.
    pub fn size(&self) -> Result<[usize; 2]> {
        self.extent().map(|extent| [extent.width, extent.height])
    }

    /// Whether any layer lies behind the others: as the back wall from the side, as the ground from above.
    pub fn has_back(&self) -> bool {
        self.drawn_layers().any(|(_, is_back)| is_back)
    }

    /// The type of entity that an object names: its property `entity`, or else its class or its tile's.
    pub fn entity_of(&self, object: &Object) -> Option<String> {
        let tile = self.tile(object.gid).ok();
        let named = object.properties.text("entity").or_else(|| tile?.property("entity")?.as_str());
        let classes = [Some(&object.class), tile.and_then(TileRef::own).map(|tile| &tile.class)];
        let class = classes.into_iter().flatten().find(|class| !class.is_empty());
        let id = |class: &String| if class.contains(':') { class.clone() } else { snake_case(class) };
        named.map(str::to_owned).or_else(|| class.map(id))
    }

    /// The visible objects that do not just mark solid cells, each with its centre in the structure's cells.
    pub fn objects(&self) -> Result<Vec<(&Object, [f64; 2])>> {
        let extent = self.extent()?;
        let layers = self.layers.iter().filter(|layer| layer.is_visible() && !layer.is_solid());
        let objects = layers.flat_map(|layer| layer.objects.iter().map(move |object| (layer, object)));
        let placed = objects.filter(|(_, object)| object.visible != Some(false)).map(|(layer, object)| {
            let [x, y] = self.sides(layer, object).map(|(from, to)| (from + to) / 2.0);
            let at = [x - extent.left as f64, (extent.top as f64 + extent.height as f64) - y];
            // An entity on the edge, or beyond it, would fall outside a world of the map's size.
            let inside = |at: f64, size: usize| at.min(size as f64 - 0.01).max(0.0);
            (object, [inside(at[0], extent.width), inside(at[1], extent.height)])
        });
        Ok(placed.collect())
    }

    /// The picture of a tile object, as a sprite's definition without its `image`, and that image.
    pub fn sprite_of(&self, object: &Object, files: &mut dyn Files) -> Result<Option<(Json, crate::Image)>> {
        let Some(tile) = self.tile(object.gid).ok() else { return Ok(None) };
        Pictures::new(files, [self.tilewidth, self.tileheight]).sprite(&[(tile, 255)]).map(Some)
    }

    /// The structure `name`, with the blocks, sprites and entities that it needs. Their images' paths start with `path`.
    pub fn convert(&self, name: &str, path: &str, files: &mut dyn Files) -> Result<Converted> {
        let extent = self.extent()?;
        let mut converter = Converter {
            map: self,
            name,
            path,
            pictures: Pictures::new(files, [self.tilewidth, self.tileheight]),
            marks_solids: self.marks_solids(),
            has_back: self.has_back(),
            defined: BTreeSet::new(),
            legend: Legend::default(),
            out: Converted::default(),
        };
        let (rows, back_rows) = (converter.rows(extent, false)?, converter.rows(extent, true)?);
        let mut structure = converter.legend.structure(rows, back_rows);
        let mut spawns = Vec::new();
        for (object, at) in self.objects()? {
            let entity = match self.entity_of(object) {
                None if object.gid != 0 => Some(converter.prop(object)?),
                named => named,
            };
            spawns.extend(entity.map(|entity| json!({ "entity": entity, "at": at })));
        }
        structure["spawns"] = spawns.into();
        let property = |name: &str| self.properties.0.get(name).cloned();
        structure["origin"] = ["origin_x", "origin_y"].map(|name| property(name).unwrap_or(json!(0))).to_vec().into();
        for (field, value) in STRUCTURE_FIELDS.into_iter().filter_map(|field| Some((field, property(field)?))) {
            structure[field] = value;
        }
        converter.out.definitions.push(("structure", name.to_owned(), structure));
        Ok(converter.out)
    }

    fn extent(&self) -> Result<Extent> {
        let tiles = || self.layers.iter().flat_map(|layer| &layer.tiles);
        let span = |along: fn(&(i32, i32, u32)) -> i32, size: u32| match (tiles().map(along).min(), self.infinite) {
            (Some(least), true) => {
                (least.into(), tiles().map(along).fold(least, i32::max).abs_diff(least) as usize + 1)
            }
            _ => (0, size as usize),
        };
        let ((left, width), (top, height)) = (span(|tile| tile.1, self.width), span(|tile| tile.0, self.height));
        let (side, cells) = (StructureDef::MAX_SIDE, StructureDef::MAX_CELLS);
        if width.max(height) > side || !(1..=cells).contains(&(width * height)) {
            return Err(format!("the map is {width} by {height}, and may have from 1 to {cells} cells, {side} a side"));
        }
        Ok(Extent { left, top, width, height })
    }

    /// The layers whose tiles are seen, each with whether it is in the back. Unless any says, the first of several is.
    fn drawn_layers(&self) -> impl Iterator<Item = (&Layer, bool)> {
        let drawn = || self.layers.iter().filter(|layer| layer.has_tiles() && layer.is_visible());
        let is_guessed = drawn().count() > 1 && drawn().all(|layer| layer.properties.flag("back").is_none());
        let is_back = move |number, layer: &Layer| layer.properties.flag("back").unwrap_or(is_guessed && number == 0);
        drawn().enumerate().map(move |(number, layer)| (layer, is_back(number, layer)))
    }

    /// Whether the map says what is solid. If it does not, every tile in front is.
    fn marks_solids(&self) -> bool {
        let mut tiles = self.tilesets.iter().flat_map(|set| &set.tiles);
        self.layers.iter().any(|layer| layer.is_solid() || layer.properties.flag("solid").is_some())
            || tiles.any(|tile| tile.has_shapes() || tile.properties.flag("solid") == Some(true))
    }

    /// Where an object starts and ends along each axis, in the map's cells.
    fn sides(&self, layer: &Layer, object: &Object) -> [(f64, f64); 2] {
        // A tile stands on its position, and other shapes hang from it.
        let top = if object.gid == 0 { object.y } else { object.y - object.height };
        let axes = [(object.x + layer.offsetx, object.width), (top + layer.offsety, object.height)];
        let tile = [self.tilewidth, self.tileheight].map(f64::from);
        [0, 1].map(|axis| (axes[axis].0 / tile[axis], (axes[axis].0 + axes[axis].1) / tile[axis]))
    }
}

impl Extent {
    fn index(self, x: i64, y: i64) -> Option<usize> {
        let (x, y) = (usize::try_from(x - self.left).ok()?, usize::try_from(y - self.top).ok()?);
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }
}

/// The cells whose centres a shape covers along one axis, or the one that holds its own centre if it is too thin.
fn covered((from, to): (f64, f64), start: i64, count: usize) -> RangeInclusive<i64> {
    let (first, last) = ((from - 0.5).ceil() as i64, (to - 0.5).floor() as i64);
    let middle = ((from + to) / 2.0).floor() as i64;
    let (first, last) = if first <= last { (first, last) } else { (middle, middle) };
    first.max(start)..=last.min(start + count as i64 - 1)
}

struct Converter<'a> {
    map: &'a Map,
    name: &'a str,
    path: &'a str,
    pictures: Pictures<'a>,
    marks_solids: bool,
    has_back: bool,
    defined: BTreeSet<String>,
    legend: Legend,
    out: Converted,
}

impl Converter<'_> {
    fn rows(&mut self, extent: Extent, is_back: bool) -> Result<Vec<String>> {
        let piles = self.piles(extent, is_back)?;
        let empty = Pile::default();
        let mut symbols = BTreeMap::from([(&empty, ' ')]);
        for pile in &piles {
            if !symbols.contains_key(pile) {
                let block = self.block(pile, is_back)?;
                symbols.insert(pile, self.legend.symbol(&block, 0));
            }
        }
        Ok(piles.chunks(extent.width).map(|row| row.iter().map(|pile| symbols[pile]).collect()).collect())
    }

    fn piles(&self, extent: Extent, is_back: bool) -> Result<Vec<Pile>> {
        let mut piles = vec![Pile::default(); extent.width * extent.height];
        let place = |&(y, x, gid): &(i32, i32, u32)| Some((extent.index(x.into(), y.into())?, gid));
        for (layer, _) in self.map.drawn_layers().filter(|&(_, back)| back == is_back) {
            let opacity = (layer.opacity.unwrap_or(1.0) * 255.0).round() as u8;
            layer.tiles.iter().filter_map(place).for_each(|(index, gid)| piles[index].tiles.push((gid, opacity)));
        }
        let mut cells_left = MAX_SOLID_CELLS;
        for layer in self.map.layers.iter().filter(|layer| layer.is_solid() && !is_back) {
            layer.tiles.iter().filter_map(place).for_each(|(index, _)| piles[index].is_marked_solid = true);
            for [across, down] in layer.objects.iter().map(|object| self.map.sides(layer, object)) {
                let (columns, rows) =
                    (covered(across, extent.left, extent.width), covered(down, extent.top, extent.height));
                for index in rows.flat_map(|y| columns.clone().filter_map(move |x| extent.index(x, y))) {
                    cells_left = cells_left.checked_sub(1).ok_or("the solid objects overlap too often")?;
                    piles[index].is_marked_solid = true;
                }
            }
        }
        Ok(piles)
    }

    fn block(&mut self, pile: &Pile, is_back: bool) -> Result<String> {
        let tiles = pile.tiles.iter().map(|&(gid, opacity)| Ok((self.map.tile(gid)?, opacity)));
        let tiles = tiles.collect::<Result<Vec<_>>>()?;
        let property = |name: &str| tiles.iter().rev().find_map(|(tile, _)| tile.property(name));
        if let Some(block) = property("block").and_then(Json::as_str).filter(|block| !block.is_empty()) {
            return Ok(block.to_owned());
        }
        let is_solid = |(tile, _): &(TileRef, u8)| {
            let is_shaped = !self.marks_solids || tile.own().is_some_and(|tile| tile.has_shapes());
            tile.property("solid").and_then(Json::as_bool).unwrap_or(is_shaped)
        };
        let mut block = json!({ "cover": self.has_back && !is_back });
        if !is_back && (self.marks_solids || property("extends").is_none()) {
            let is_solid = pile.is_marked_solid || tiles.iter().any(is_solid);
            block["shape"] = json!(if is_solid { "solid" } else { "none" });
        }
        if property("extends").is_none() {
            // The map looks as it does in Tiled, with no shade of its own making.
            block["light"] = json!({ "blocks": 0 });
            block["walk_cost"] = json!(u8::from(is_back || !self.has_back));
        }
        for (field, value) in BLOCK_FIELDS.into_iter().filter_map(|field| Some((field, property(field)?))) {
            block[field] = value.clone();
        }
        self.define("block", block, &tiles, |sprite| {
            // Tiled puts a large tile's left edge on its cell's, where a sprite would be centred.
            sprite["offset"] = json!([(sprite["size"][0].as_f64().unwrap_or(1.0) - 1.0) / 2.0, 0]);
            // Tiles lie flat under the entities, with only the shadows that were drawn on them.
            (sprite["layer"], sprite["shadow"]) = (json!(-1), json!(0));
        })
    }

    /// An entity that only shows a tile.
    fn prop(&mut self, object: &Object) -> Result<String> {
        let [width, height] = [(object.width, self.map.tilewidth), (object.height, self.map.tileheight)]
            .map(|(pixels, cell)| if pixels > 0.0 { (pixels / f64::from(cell)).clamp(0.01, 32.0) } else { 1.0 });
        let entity = json!({ "body": { "size": [width, height], "gravity": 0, "moves_on": "air" } });
        self.define("entity", entity, &[(self.map.tile(object.gid)?, 255)], |sprite| {
            sprite["size"] = json!([width, height]);
        })
    }

    /// Defines something with the sprite of some tiles. Its name depends only on what it is, so that saved worlds keep
    /// their meaning when the map is edited.
    fn define(
        &mut self,
        kind: &'static str,
        mut definition: Json,
        tiles: &[(TileRef, u8)],
        adjust: impl FnOnce(&mut Json),
    ) -> Result<String> {
        let parts: Vec<_> =
            tiles.iter().map(|(tile, alpha)| json!([tile.set.name, tile.id, tile.flips, alpha])).collect();
        let hash = xxh3_64(json!([definition, parts]).to_string().as_bytes()) >> 24;
        let name = format!("{}_{hash:010x}", self.name);
        if self.defined.insert(name.clone()) {
            if self.defined.len() > MAX_BLOCKS {
                return Err(format!("the map has more than {MAX_BLOCKS} different piles of tiles"));
            }
            let (mut sprite, image) = self.pictures.sprite(tiles)?;
            let path = format!("{}/{hash:010x}.png", self.path);
            adjust(&mut sprite);
            (sprite["image"], definition["sprite"]) = (json!(path), json!(name));
            self.out.images.push((path, image));
            self.out.definitions.extend([("sprite", name.clone(), sprite), (kind, name.clone(), definition)]);
        }
        Ok(name)
    }
}
