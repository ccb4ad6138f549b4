//! Starts a game on a Tiled map. The map and what it uses are copied as they are, so Tiled goes on editing them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde_json::json;
use tilewright_content::defs::View;
use tilewright_content::formats::tiled::Map;
use tilewright_content::formats::{Files, Result, beside, snake_case};
use tilewright_content::{AIR, Json};

use crate::draft::{self, Draft, color_of, hex};
use crate::starter::{self, PLAYER};

pub fn convert(source: &Path, view: Option<View>, draft: &mut Draft) -> Result<()> {
    let whole = std::path::absolute(source).map_err(|error| error.to_string())?.to_string_lossy().replace('\\', "/");
    let path = match whole.split_once('/') {
        Some((root, rest)) => beside(&format!("{root}/"), rest),
        None => whole,
    };
    let mut used = BTreeMap::new();
    let mut files =
        |path: &str| draft::read(Path::new(path)).inspect(|bytes| _ = used.insert(path.to_owned(), bytes.clone()));
    let map = Map::read(&path, &mut files)?;
    let name = snake_case(&source.file_stem().unwrap_or_default().to_string_lossy());
    let definitions = map.convert(&name, "", &mut files)?.definitions;
    // The images of tiles that are not used yet are wanted too, as long as they are there.
    map.images().iter().for_each(|image| _ = files.image(image));

    let structure = definitions.iter().rfind(|(kind, ..)| *kind == "structure").map_or(&Json::Null, |(.., json)| json);
    let blocks = structure["key"].as_object().into_iter().flat_map(|key| key.values());
    let entities = structure["spawns"].as_array().into_iter().flatten().map(|spawn| &spawn["entity"]);
    let is_named = |id: &&str| *id != AIR && definitions.iter().all(|(_, own, _)| own != id);
    let blocks: BTreeSet<_> = blocks.filter_map(Json::as_str).filter(is_named).collect();
    let entities: BTreeSet<_> = entities.filter_map(Json::as_str).filter(is_named).collect();
    let depends: BTreeSet<_> = blocks.union(&entities).filter_map(|id| Some(id.split_once(':')?.0)).collect();

    // A map made of another pack's blocks is a structure for that pack's game.
    if draft.is_new && depends.iter().all(|pack| *pack == draft.id) {
        let view = view.unwrap_or(if map.has_back() { View::Top } else { View::Side });
        add_game(&map, &name, view, entities.contains(PLAYER), draft)?;
    }
    draft.add_manifest(depends);
    for block in blocks {
        add_stand_in("blocks", block, json!({ "color": hex(color_of(block)) }), draft);
    }
    for entity in entities {
        add_entity(&map, entity, &mut files, draft)?;
    }
    for layer in map.layers.iter().filter(|layer| layer.is_image()) {
        draft.warn(format!("the image layer `{}` is not shown: put its picture in a tileset", layer.name));
    }
    copy(&used, &path, &name, draft);
    Ok(())
}

/// Puts files under `structures/`, as far from each other as they were.
fn copy(files: &BTreeMap<String, Vec<u8>>, map: &str, name: &str, draft: &mut Draft) {
    let mut folders = map.rmatch_indices('/').map(|(end, _)| &map[..=end]);
    let root = folders.find(|folder| files.keys().all(|path| path.starts_with(folder))).unwrap_or_default();
    for (path, bytes) in files {
        let inner = path[root.len()..].replace(':', "");
        let ending = if bytes.trim_ascii_end().ends_with(b">") { "tmx" } else { "tmj" };
        let inner = if path == map { beside(&inner, &format!("{name}.{ending}")) } else { inner };
        draft.add(format!("structures/{inner}"), bytes.clone());
    }
}

/// Defines what the map names in this pack, unless the pack has it.
fn add_stand_in(folder: &str, name: &str, definition: Json, draft: &mut Draft) -> bool {
    let path = format!("{folder}/{name}.json");
    let is_missing = name == snake_case(name) && !draft.has(&path);
    if is_missing {
        draft.add_json(&path, &definition);
        draft.warn(format!("the map names `{name}`, so {path} is a placeholder to fill in"));
    }
    is_missing
}

fn add_entity(map: &Map, name: &str, files: &mut dyn Files, draft: &mut Draft) -> Result<()> {
    let objects = map.objects()?;
    let object = objects.iter().find(|(object, _)| map.entity_of(object).as_deref() == Some(name));
    let picture = object.map(|(object, _)| map.sprite_of(object, files)).transpose()?.flatten();
    let mut entity = json!({ "color": hex(color_of(name)), "body": { "size": [0.8, 0.8] } });
    if picture.is_some() {
        entity["sprite"] = name.into();
    }
    if add_stand_in("entities", name, entity, draft)
        && let Some((mut sprite, image)) = picture
    {
        let path = format!("textures/{name}.png");
        draft.add_image(&path, &image)?;
        sprite["image"] = path.into();
        draft.add_json(format!("sprites/{name}.json"), &sprite);
    }
    Ok(())
}

fn add_game(map: &Map, name: &str, view: View, has_player: bool, draft: &mut Draft) -> Result<()> {
    let size = map.size()?;
    draft.add_json(
        "game.json",
        &json!({ "view": view, "size": size, "generator": { "type": "level", "structure": name } }),
    );
    starter::add_player(draft, view);
    if !has_player {
        let is_start = |name: &str| ["player", "spawn", "start"].iter().any(|word| name.to_lowercase().contains(word));
        let start = map.objects()?.into_iter().find(|(object, _)| is_start(&object.name));
        starter::add_start(draft, start.map_or(size.map(|side| side as f64 / 2.0), |(_, at)| at));
    }
    Ok(())
}
