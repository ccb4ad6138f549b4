//! Biomes.

use serde_json::json;
use tilewright_content::Json;
use tilewright_content::formats::Result;

use super::fields::{Fields, number, text};
use super::{GAME, Importer, name_of};

/// Pycraft's dry land starts at about this height.
const SHORE: i32 = 62;

/// One column in `rarity` + 1.
fn chance(rarity: f64) -> f64 {
    1.0 / (rarity.max(0.0) + 1.0)
}

/// By how much heights must rise to stand as far above the game's sea as they did above Pycraft's.
fn lift() -> i32 {
    let path = format!("{GAME}/game.json");
    let game = tilewright_mods::files().find(|(name, _)| *name == path);
    let game: Option<Json> = game.and_then(|(_, bytes)| serde_json::from_slice(bytes).ok());
    game.and_then(|game| game["generator"]["sea"]["level"].as_i64()).map_or(0, |level| (level as i32 - SHORE).max(0))
}

impl Importer<'_> {
    pub(super) fn biome(&mut self, name: &str, fields: &mut Fields) -> Result<()> {
        let mut shape = Fields::of(fields.get("generation").unwrap_or(&Json::Null));
        let (heights, lift) = ([shape.whole("min_height", 64)?, shape.whole("max_height", 70)?], lift());
        let mut biome = json!({
            "temperature": fields.whole("temperature", 0)?,
            "width": [fields.whole("seize_min", 30)?.max(4), fields.whole("seize_max", 50)?.max(4)],
            "height": heights.map(|height| height.saturating_add(lift)),
            "flat": [shape.whole("min_flat_area", 5)?.max(1), shape.whole("max_flat_area", 7)?.max(1)],
            "slope": shape.whole("slope", 1)?.max(1),
        });
        self.warn_of_unread(shape);
        if lift > 0 {
            self.warn(format!("its heights are raised by {lift}, to stay above the sea of `{GAME}`"));
        }

        let (layers, []) = fields.list("tiles").as_chunks() else {
            return Err("`tiles` must list a block and a depth for each layer".into());
        };
        let layer = |[block, depth]: &[Json; 2]| {
            Ok(
                json!({ "block": self.use_block(&text(block, "tiles")?, true), "depth": number(depth, "tiles")? as u32 }),
            )
        };
        biome["layers"] = layers.iter().map(layer).collect::<Result<_>>()?;

        let plants = fields.texts("plants")?;
        let each = chance(fields.number("plants_rarety", 1.0)?) / plants.len() as f64;
        biome["plants"] = json!({});
        for plant in plants {
            // One that is listed twice is twice as common.
            let entry = &mut biome["plants"][self.use_block(&plant, false)];
            *entry = json!(entry.as_f64().unwrap_or(0.0) + each);
        }

        let (structures, rarities) = (fields.texts("structures")?, fields.list("structures_rarety"));
        if structures.len() != rarities.len() {
            return Err("`structures_rarety` must have one number for each of `structures`".into());
        }
        biome["structures"] = json!({});
        for (structure, rarity) in structures.iter().map(|id| name_of(id)).zip(rarities) {
            biome["structures"][&structure] = json!(chance(number(rarity, "structures_rarety")?));
            self.named_structures.insert(structure);
        }
        self.define("biomes", name, &biome)
    }
}
