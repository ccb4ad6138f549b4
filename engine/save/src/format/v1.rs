//! Format 1, and its conversions from and to the live types. These name every field, so that a new live field does
//! not compile until it is saved.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use tilewright_content::defs::Color;
use tilewright_world::inventory::{Inventories, Stack};
use tilewright_world::{self as live, BlockId, CellPos, CellRect, ChunkPos, EntityId};

use super::value::SavedValue;
use crate::WorldInfo;

/// The cells in one layer of a chunk.
const AREA: usize = 32 * 32;

#[derive(Serialize, Deserialize)]
pub struct Info {
    name: String,
    seed: u64,
    game: String,
    packs: BTreeMap<String, String>,
    #[serde(default)]
    choices: BTreeMap<String, BTreeMap<String, tilewright_content::Json>>,
    last_played: u64,
}

impl From<&WorldInfo> for Info {
    fn from(info: &WorldInfo) -> Info {
        let WorldInfo { name, seed, game, packs, choices, last_played } = info.clone();
        Info { name, seed, game, packs, choices, last_played }
    }
}

impl From<Info> for WorldInfo {
    fn from(Info { name, seed, game, packs, choices, last_played }: Info) -> WorldInfo {
        WorldInfo { name, seed, game, packs, choices, last_played }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Header {
    seed: u64,
    tick: u64,
    last_entity: u64,
    entity_count: u64,
    hour_shift: f64,
    blocks: Vec<Arc<str>>,
    /// Pack, name, and the left, bottom, right and top cells.
    holds: Vec<(Arc<str>, Arc<str>, [i32; 4])>,
    pinned: Vec<[i32; 2]>,
    keepers: Vec<u64>,
    /// Owner and edges.
    #[serde(default)]
    footprints: Vec<(u64, [i32; 4])>,
    #[serde(default)]
    sights: Vec<Sight>,
    #[serde(default)]
    stand_ins: Vec<[i32; 2]>,
}

/// Team, chunk, and the visible and the explored rows.
type Sight = (u8, [i32; 2], [u32; 32], [u32; 32]);

fn edges(CellRect { min, max }: CellRect) -> [i32; 4] {
    [min.x, min.y, max.x, max.y]
}

fn rect([left, bottom, right, top]: [i32; 4]) -> CellRect {
    CellRect { min: CellPos::new(left, bottom), max: CellPos::new(right, top) }
}

impl From<&live::Header> for Header {
    fn from(header: &live::Header) -> Header {
        let live::Header {
            seed,
            tick,
            last_entity,
            entity_count,
            hour_shift,
            blocks,
            holds,
            pinned,
            keepers,
            footprints,
            sights,
            stand_ins,
        } = header.clone();
        let hold = |live::Hold { pack, name, area }| (pack, name, edges(area));
        let sight = |(live::Team(team), ChunkPos { x, y }, live::Sight { visible, explored })| {
            (team, [x, y], visible, explored)
        };
        Header {
            seed,
            tick,
            last_entity,
            entity_count,
            hour_shift,
            blocks,
            holds: holds.into_iter().map(hold).collect(),
            pinned: pinned.iter().map(|chunk| [chunk.x, chunk.y]).collect(),
            keepers: keepers.iter().map(|id| id.0).collect(),
            footprints: footprints.into_iter().map(|(owner, area)| (owner.0, edges(area))).collect(),
            sights: sights.into_iter().map(sight).collect(),
            stand_ins: stand_ins.iter().map(|chunk| [chunk.x, chunk.y]).collect(),
        }
    }
}

impl From<Header> for live::Header {
    fn from(header: Header) -> live::Header {
        let Header {
            seed,
            tick,
            last_entity,
            entity_count,
            hour_shift,
            blocks,
            holds,
            pinned,
            keepers,
            footprints,
            sights,
            stand_ins,
        } = header;
        let hold = |(pack, name, area)| live::Hold { pack, name, area: rect(area) };
        let sight = |(team, [x, y], visible, explored): Sight| {
            (live::Team(team), ChunkPos::new(x, y), live::Sight { visible, explored })
        };
        live::Header {
            seed,
            tick,
            last_entity,
            entity_count,
            hour_shift,
            blocks,
            holds: holds.into_iter().map(hold).collect(),
            pinned: pinned.into_iter().map(|[x, y]| ChunkPos::new(x, y)).collect(),
            keepers: keepers.into_iter().map(EntityId).collect(),
            footprints: footprints.into_iter().map(|(owner, area)| (EntityId(owner), rect(area))).collect(),
            sights: sights.into_iter().map(sight).collect(),
            stand_ins: stand_ins.into_iter().map(|[x, y]| ChunkPos::new(x, y)).collect(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Chunk {
    /// Each is three planes, which compress better apart: the blocks' low bytes, their high bytes, and the variants.
    layers: Vec<ByteBuf>,
    untouched: bool,
    awake: Vec<u16>,
    cells: Vec<Cell>,
    entities: Vec<Entity>,
}

impl From<&live::StoredChunk> for Chunk {
    fn from(live::StoredChunk { cells, untouched, awake, data, entities }: &live::StoredChunk) -> Chunk {
        let planes = |live::Layer { blocks, variants }: &live::Layer| {
            let (low, high) = (blocks.map(|block| block.0 as u8), blocks.map(|block| (block.0 >> 8) as u8));
            ByteBuf::from([low, high, **variants].concat())
        };
        let cell = |(&(index, z), live::CellData { state, preset, inventories }): (&(u16, u8), &live::CellData)| Cell {
            index,
            z,
            initialised: state.is_some(),
            state: SavedValue(state.clone().unwrap_or_default()),
            preset: SavedValue(preset.clone()),
            slots: slots(inventories),
        };
        Chunk {
            layers: cells.layers.iter().map(planes).collect(),
            untouched: *untouched,
            awake: awake.clone(),
            cells: data.iter().map(cell).collect(),
            entities: entities.iter().map(Entity::from).collect(),
        }
    }
}

impl TryFrom<Chunk> for live::StoredChunk {
    type Error = &'static str;

    fn try_from(Chunk { layers, untouched, awake, cells, entities }: Chunk) -> Result<Self, Self::Error> {
        if layers.len() > live::MAX_LAYERS || layers.iter().any(|layer| layer.len() != 3 * AREA) {
            return Err("has layers of the wrong size");
        }
        let mut indices = awake.iter().chain(cells.iter().map(|cell| &cell.index));
        if indices.any(|&index| usize::from(index) >= AREA) {
            return Err("names a cell outside it");
        }
        if !entities.iter().flat_map(|entity| [entity.position, entity.velocity]).flatten().all(f64::is_finite) {
            return Err("has an entity whose position or velocity is not a number");
        }
        let layer = |planes: &ByteBuf| {
            let planes: &[u8] = planes;
            live::Layer {
                blocks: std::array::from_fn(|index| BlockId(u16::from_le_bytes([planes[index], planes[AREA + index]]))),
                variants: std::array::from_fn(|index| planes[2 * AREA + index]).into(),
            }
        };
        let cell = |Cell { index, z, initialised, state, preset, slots }| {
            let state = initialised.then_some(state.0);
            ((index, z), live::CellData { state, preset: preset.0, inventories: inventories(slots) })
        };
        Ok(live::StoredChunk {
            cells: Arc::new(live::Cells { layers: layers.iter().map(layer).collect() }),
            untouched,
            awake,
            data: cells.into_iter().map(cell).collect(),
            entities: entities.into_iter().map(live::StoredEntity::from).collect(),
        })
    }
}

#[derive(Serialize, Deserialize)]
struct Cell {
    index: u16,
    z: u8,
    initialised: bool,
    #[serde(default, skip_serializing_if = "SavedValue::is_nil")]
    state: SavedValue,
    #[serde(default, skip_serializing_if = "SavedValue::is_nil")]
    preset: SavedValue,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    slots: Vec<Slot>,
}

/// Inventory, slot (from 0), item, count and data.
type Slot = (String, u32, Arc<str>, u32, SavedValue);

fn slots(inventories: &Inventories) -> Vec<Slot> {
    let slot = |(inventory, slot, Stack { item, count, data }): (&str, u32, &Stack)| {
        (inventory.into(), slot, item.clone(), *count, SavedValue(data.clone()))
    };
    inventories.iter().map(slot).collect()
}

fn inventories(slots: Vec<Slot>) -> Inventories {
    let mut inventories = Inventories::default();
    for (inventory, slot, item, count, SavedValue(data)) in slots {
        inventories.put(&inventory, slot, Some(Stack { item, count, data }));
    }
    inventories
}

#[derive(Serialize, Deserialize)]
struct Entity {
    id: u64,
    kind: Arc<str>,
    #[serde(default)]
    team: u8,
    position: [f64; 2],
    velocity: [f64; 2],
    on_ground: bool,
    in_liquid: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    motion: Option<Motion>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    look: Option<Look>,
    initialised: bool,
    #[serde(default, skip_serializing_if = "SavedValue::is_nil")]
    state: SavedValue,
    #[serde(default, skip_serializing_if = "SavedValue::is_nil")]
    route: SavedValue,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    slots: Vec<Slot>,
}

impl From<&live::StoredEntity> for Entity {
    fn from(entity: &live::StoredEntity) -> Entity {
        let live::StoredEntity {
            id,
            kind,
            team,
            position,
            velocity,
            on_ground,
            in_liquid,
            motion,
            look,
            state,
            route,
            inventories,
        } = entity.clone();
        // 0 and -0 are equal, but only the first is the default.
        let plain_look = *look == live::Look::default() && look.rotation.is_sign_positive();
        Entity {
            id: id.0,
            kind,
            team: team.0,
            position,
            velocity,
            on_ground,
            in_liquid,
            motion: (motion != live::Motion::default()).then(|| motion.into()),
            look: (!plain_look).then(|| (*look).clone().into()),
            initialised: state.is_some(),
            state: SavedValue(state.unwrap_or_default()),
            route: SavedValue(route),
            slots: slots(&inventories),
        }
    }
}

impl From<Entity> for live::StoredEntity {
    fn from(entity: Entity) -> live::StoredEntity {
        live::StoredEntity {
            id: EntityId(entity.id),
            kind: entity.kind,
            team: live::Team(entity.team),
            position: entity.position,
            velocity: entity.velocity,
            on_ground: entity.on_ground,
            in_liquid: entity.in_liquid,
            motion: entity.motion.map(Into::into).unwrap_or_default(),
            look: entity.look.map(|look| live::Look::from(look).into()).unwrap_or_default(),
            state: entity.initialised.then_some(entity.state.0),
            route: entity.route.0,
            inventories: inventories(entity.slots),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Motion {
    gravity: f64,
    drop: bool,
    climb: bool,
    #[serde(default)]
    anchored: bool,
}

impl From<live::Motion> for Motion {
    fn from(live::Motion { gravity, drop, climb, anchored }: live::Motion) -> Motion {
        Motion { gravity, drop, climb, anchored }
    }
}

impl From<Motion> for live::Motion {
    fn from(Motion { gravity, drop, climb, anchored }: Motion) -> live::Motion {
        live::Motion { gravity, drop, climb, anchored }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Look {
    sprite: Option<Arc<str>>,
    item: Option<Arc<str>>,
    frame: Option<u32>,
    facing: Option<f64>,
    team_color: Option<[u8; 4]>,
    flash: Option<[u8; 4]>,
    scale: Option<f64>,
    offset: [f64; 2],
    layer: Option<i8>,
    animation: Option<Arc<str>>,
    animation_start: u64,
    flip: bool,
    tint: Option<[u8; 4]>,
    rotation: f64,
    hidden: bool,
    light: Option<(u8, [u8; 4])>,
}

impl From<live::Look> for Look {
    fn from(look: live::Look) -> Look {
        Look {
            sprite: look.sprite,
            item: look.item,
            frame: look.frame,
            facing: look.facing,
            team_color: look.team_color.map(|color| color.0),
            flash: look.flash.map(|color| color.0),
            scale: look.scale,
            offset: look.offset,
            layer: look.layer,
            animation: look.animation,
            animation_start: look.animation_start,
            flip: look.flip,
            tint: look.tint.map(|color| color.0),
            rotation: look.rotation,
            hidden: look.hidden,
            light: look.light.map(|(level, color)| (level, color.0)),
        }
    }
}

impl From<Look> for live::Look {
    fn from(look: Look) -> live::Look {
        live::Look {
            sprite: look.sprite,
            item: look.item,
            frame: look.frame,
            facing: look.facing,
            team_color: look.team_color.map(Color),
            flash: look.flash.map(Color),
            scale: look.scale,
            offset: look.offset,
            layer: look.layer,
            animation: look.animation,
            animation_start: look.animation_start,
            flip: look.flip,
            tint: look.tint.map(Color),
            rotation: look.rotation,
            hidden: look.hidden,
            light: look.light.map(|(level, color)| (level, Color(color))),
        }
    }
}
