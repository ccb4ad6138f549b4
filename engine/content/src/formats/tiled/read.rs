//! Reading a map, its tilesets and its templates, and unpacking its layers.

use std::collections::BTreeMap;

use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use serde::Deserialize;
use serde_json::json;

use super::model::{Chunk, Layer, Map};
use crate::Json;
use crate::defs::StructureDef;
use crate::formats::{Files, Result, beside, unpack};

/// The most cells in all the layers of a map.
const MAX_CELLS: usize = 8 * StructureDef::MAX_CELLS;
const MAX_TILE_SIDE: u32 = 1024;
const MAX_TILESETS: usize = 256;
/// Tiles of templates' tilesets are numbered from here, far above a map's own.
const TEMPLATE_TILES: u64 = 1 << 27;

impl Map {
    /// Reads the map at `path` and the files that it names.
    pub fn read(path: &str, files: &mut dyn Files) -> Result<Map> {
        let mut json = document(path, "map", files)?;
        let mut reader = Reader { files, tilesets: Vec::new(), templates: BTreeMap::new() };
        json["tilesets"].as_array().into_iter().flatten().try_for_each(|set| reader.add_tileset(set.clone(), path))?;
        reader.apply_templates(&mut json, path)?;
        json["tilesets"] = reader.tilesets.into();

        let mut map =
            Map::deserialize(json).map_err(|error| format!("this is not a map as Tiled saves it: {error}"))?;
        if map.orientation != "orthogonal" {
            return Err(format!("the map is {:?}, and only orthogonal ones can be used", map.orientation));
        }
        if [map.tilewidth, map.tileheight].iter().any(|side| !(1..=MAX_TILE_SIDE).contains(side)) {
            return Err(format!("a tile must be from 1 to {MAX_TILE_SIDE} pixels wide and high"));
        }
        map.tilesets.iter_mut().for_each(|set| set.tiles.sort_by_key(|tile| tile.id));
        map.layers = ungroup(std::mem::take(&mut map.layers), &Layer::default());
        let mut cells_left = MAX_CELLS;
        for layer in map.layers.iter_mut().filter(|layer| layer.has_tiles()) {
            unpack_tiles(layer, map.infinite, &mut cells_left)
                .map_err(|why| format!("layer `{}`: {why}", layer.name))?;
        }
        Ok(map)
    }

    /// The paths of its tilesets' images.
    pub fn images(&self) -> Vec<String> {
        let images = self.tilesets.iter().flat_map(|set| {
            let named = set.tiles.iter().map(|tile| &tile.image).chain([&set.image]);
            named.filter(|image| !image.is_empty()).map(|image| beside(&set.path, image))
        });
        images.collect()
    }
}

fn document(path: &str, kind: &str, files: &mut dyn Files) -> Result<Json> {
    let bytes = files.read(path)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let parsed = match text.trim_start().starts_with('<') {
        true => super::xml::to_json(text.trim_start()),
        false => serde_json::from_str(&text).map_err(|error| format!("bad JSON: {error}")),
    };
    let json = parsed.map_err(|why| format!("`{path}`: {why}"))?;
    if json.is_object() && json.get("type").is_none_or(|found| found == kind) {
        return Ok(json);
    }
    Err(format!("`{path}` is not a Tiled {kind}"))
}

struct Reader<'a> {
    files: &'a mut dyn Files,
    tilesets: Vec<Json>,
    /// The object of each template, by path.
    templates: BTreeMap<String, Json>,
}

impl Reader<'_> {
    fn add_tileset(&mut self, named: Json, within: &str) -> Result<()> {
        if self.tilesets.len() == MAX_TILESETS || !named.is_object() {
            return Err(format!("a map has a list of at most {MAX_TILESETS} tilesets"));
        }
        let (first, source) = (named["firstgid"].clone(), named["source"].as_str().map(|path| beside(within, path)));
        let mut set = source.as_ref().map_or(Ok(named), |path| document(path, "tileset", self.files))?;
        (set["firstgid"], set["path"]) = (first, source.as_deref().unwrap_or(within).into());
        self.tilesets.push(set);
        Ok(())
    }

    fn apply_templates(&mut self, layer: &mut Json, path: &str) -> Result<()> {
        for child in layer.get_mut("layers").and_then(Json::as_array_mut).into_iter().flatten() {
            self.apply_templates(child, path)?;
        }
        let objects = layer.get_mut("objects").and_then(Json::as_array_mut).into_iter().flatten();
        for object in objects.filter_map(Json::as_object_mut) {
            let Some(template) = object.get("template").and_then(Json::as_str) else { continue };
            for (name, inherited) in self.template(beside(path, template))?.as_object().into_iter().flatten() {
                match (object.get_mut(name), inherited) {
                    // Of two properties of one name the later wins.
                    (Some(Json::Array(own)), Json::Array(first)) if name == "properties" => {
                        own.splice(..0, first.iter().cloned());
                    }
                    (Some(_), _) => {}
                    (None, _) => drop(object.insert(name.clone(), inherited.clone())),
                }
            }
        }
        Ok(())
    }

    fn template(&mut self, path: String) -> Result<&Json> {
        if !self.templates.contains_key(&path) {
            let mut template = document(&path, "template", self.files)?;
            if let (Some(gid), Some(source)) = (template["object"]["gid"].as_u64(), template["tileset"].get("source")) {
                let first = TEMPLATE_TILES + ((self.tilesets.len() as u64) << 18);
                self.add_tileset(json!({ "firstgid": first, "source": source }), &path)?;
                let own_first = template["tileset"]["firstgid"].as_u64().unwrap_or(1);
                template["object"]["gid"] = gid.saturating_sub(own_first).saturating_add(first).into();
            }
            self.templates.insert(path.clone(), template["object"].take());
        }
        Ok(&self.templates[&path])
    }
}

/// The layers within a group, each with what it inherits.
fn ungroup(layers: Vec<Layer>, group: &Layer) -> Vec<Layer> {
    let mut flat = Vec::new();
    for mut layer in layers {
        layer.visible = Some(layer.is_visible() && group.is_visible());
        layer.opacity = Some(layer.opacity.unwrap_or(1.0) * group.opacity.unwrap_or(1.0));
        (layer.offsetx, layer.offsety) = (layer.offsetx + group.offsetx, layer.offsety + group.offsety);
        for name in ["back", "solid"] {
            if let Some(inherited) = group.properties.0.get(name) {
                layer.properties.0.entry(name.into()).or_insert_with(|| inherited.clone());
            }
        }
        match layer.kind.as_str() {
            "group" => flat.extend(ungroup(std::mem::take(&mut layer.layers), &layer)),
            _ => flat.push(layer),
        }
    }
    flat
}

fn unpack_tiles(layer: &mut Layer, is_infinite: bool, cells_left: &mut usize) -> Result<()> {
    let mut chunks = std::mem::take(&mut layer.chunks);
    if !is_infinite {
        chunks.push(Chunk { x: 0, y: 0, width: layer.width, height: layer.height, data: layer.data.take() });
    }
    for Chunk { x, y, width, height, data } in chunks {
        let count = (width as usize).saturating_mul(height as usize);
        *cells_left = cells_left.checked_sub(count).ok_or(format!("the layers have over {MAX_CELLS} cells"))?;
        let gids = match data {
            Json::String(text) => decode(&text, &layer.compression, count)?,
            listed => Vec::deserialize(listed).map_err(|error| format!("its tiles cannot be read: {error}"))?,
        };
        if gids.len() != count {
            return Err(format!("it has {} tiles where {width} by {height} are due", gids.len()));
        }
        let place = |(index, gid): (u32, u32)| {
            (y.saturating_add_unsigned(index / width), x.saturating_add_unsigned(index % width), gid)
        };
        layer.tiles.extend((0..).zip(gids).filter(|&(_, gid)| gid != 0).map(place));
    }
    layer.tiles.sort_unstable();
    Ok(())
}

fn decode(text: &str, compression: &str, count: usize) -> Result<Vec<u32>> {
    let text: String = text.split_ascii_whitespace().collect();
    let packed = base64::prelude::BASE64_STANDARD.decode(text).map_err(|error| format!("bad Base64: {error}"))?;
    let (packed, length) = (&packed[..], count * 4);
    let bytes = match compression {
        "" => unpack(packed, length),
        "zlib" => unpack(ZlibDecoder::new(packed), length),
        "gzip" => unpack(GzDecoder::new(packed), length),
        "zstd" => {
            let decoder = ruzstd::decoding::StreamingDecoder::new(packed);
            unpack(decoder.map_err(|error| format!("packed data is damaged: {error}"))?, length)
        }
        other => Err(format!("the compression `{other}` is not known")),
    }?;
    Ok(bytes.as_chunks().0.iter().map(|&gid| u32::from_le_bytes(gid)).collect())
}
