//! The `terrain` table.

use std::cell::RefMut;

use mlua::Table;
use tilewright_content::defs::View;
use tilewright_world::generation::Noise;
use tilewright_world::{BlockId, CHUNK_AREA, CellPos, CellRect, Creature, MAX_LAYERS};

use super::ids::{BiomeId, EntityType, StructureId, unknown};
use super::params::{expected, with_text};
use super::world::rect;
use super::{ApiTable, Audience, Cx, Param, Refusal, Result, functions, refuse};
use crate::generator::Sketch;

pub(super) const TABLE: ApiTable = ApiTable {
    name: "terrain",
    doc: "The chunk that a generator written in Lua is making. Coordinates are the world's, and whatever is written \
          outside the chunk is ignored, so each chunk can draw all of a feature that reaches it. With `z` left out, a \
          block goes to the layer of bodies from the side; from above, cover goes on the ground and ground replaces its top.",
    audience: Audience::Generators,
    parts: &[FUNCTIONS],
};

const MAX_CREATURES: usize = 4096;

fn sketch(cx: &Cx) -> Result<RefMut<'_, Sketch>> {
    let outside = |_| Refusal("call it inside the function that the generator's file returns".into());
    RefMut::filter_map(cx.host.sketch.borrow_mut(), Option::as_mut).map_err(outside)
}

/// A block's whole id, or `air`.
struct Material(BlockId);

impl Param for Material {
    const ID_OF: Option<&'static str> = Some("block");

    fn lua_type() -> String {
        "string".to_owned()
    }

    fn read(value: mlua::Value, name: &'static str, cx: &Cx) -> Result<Self> {
        let palette = &sketch(cx)?.sources.palette;
        let known = palette.names().iter().map(|id| &**id);
        with_text(&value, name, |id| palette.id(id).map(Material).ok_or_else(|| unknown("block", id, known)))
    }
}

/// A list whose entries are read one by one.
struct List(Table);

impl Param for List {
    fn lua_type() -> String {
        "{}".to_owned()
    }

    fn read(value: mlua::Value, name: &'static str, _: &Cx) -> Result<Self> {
        value.as_table().cloned().map(List).ok_or_else(|| expected(name, "a list", &value))
    }
}

fn noise_named(cx: &Cx, name: &str, scale: Option<f64>, octaves: Option<u8>) -> Result<Noise> {
    match (scale.unwrap_or(32.0), octaves.unwrap_or(1)) {
        (scale @ 0.001.., octaves @ 1..=8) => Ok(Noise::new(sketch(cx)?.sources.seed.named(name), scale, octaves)),
        _ => refuse("`scale` must be above 0.001, and `octaves` from 1 to 8"),
    }
}

fn draw(cx: &Cx, cells: impl IntoIterator<Item = (CellPos, BlockId)>, z: Option<usize>) -> Result<()> {
    let layers = if cx.content()?.game.view == View::Side { 2 } else { MAX_LAYERS };
    if z.is_some_and(|z| z >= layers) {
        return refuse(format!("`z` must be from 0 to {}", layers - 1));
    }
    let Sketch { canvas, sources, .. } = &mut *sketch(cx)?;
    for (cell, block) in cells {
        canvas.set(cell, z.unwrap_or_else(|| canvas.usual_layer(cell, block, &sources.palette)), block);
    }
    Ok(())
}

fn area(cx: &Cx) -> Result<CellRect> {
    Ok(sketch(cx)?.canvas.rect)
}

functions! {
    /// The block that has been put in a cell of this chunk so far. Outside the chunk it is `"air"`.
    fn get(cx: &Cx, x: f64, y: f64, z: Option<usize>) -> Result<std::sync::Arc<str>> {
        let (Sketch { canvas, sources, .. }, cell) = (&*sketch(cx)?, CellPos::containing(x, y));
        let z = z.unwrap_or_else(|| canvas.face(cell, &sources.palette));
        Ok(sources.palette.name(canvas.get(cell, z)).clone())
    }

    /// Puts a block in a cell.
    fn set(cx: &Cx, x: f64, y: f64, block: Material, z: Option<usize>) -> Result<()> {
        draw(cx, [(CellPos::containing(x, y), block.0)], z)
    }

    /// Puts a block in every cell between two corners, both included.
    fn fill(cx: &Cx, x1: f64, y1: f64, x2: f64, y2: f64, block: Material, z: Option<usize>) -> Result<()> {
        draw(cx, rect(x1, y1, x2, y2).intersection(area(cx)?).cells().map(|cell| (cell, block.0)), z)
    }

    /// Writes the whole chunk from a list of 1024 blocks, row by row from the bottom left. `false` or nil leaves a
    /// cell alone.
    fn write(cx: &Cx, blocks: List, z: Option<usize>) -> Result<()> {
        let mut cells = Vec::with_capacity(CHUNK_AREA);
        let mut latest = (mlua::Nil, BlockId::AIR);
        for (number, cell) in (1..).zip(area(cx)?.cells()) {
            let entry: mlua::Value = blocks.0.raw_get(number)?;
            if !matches!(entry, mlua::Value::Nil | mlua::Value::Boolean(false)) {
                if entry != latest.0 {
                    latest = (entry.clone(), Material::read(entry, "blocks", cx)?.0);
                }
                cells.push((cell, latest.1));
            }
        }
        draw(cx, cells, z)
    }

    /// Puts a block in each cell where a noise is at least `above`. With `replaces`, only in place of that block.
    fn fill_noise(
        cx: &Cx, name: String, scale: f64, above: f64, block: Material, replaces: Option<Material>, z: Option<usize>,
    ) -> Result<()> {
        let noise = noise_named(cx, &name, Some(scale), Some(2))?;
        let cells: Vec<_> = {
            let Sketch { canvas, sources, .. } = &*sketch(cx)?;
            let old = |cell| canvas.get(cell, z.unwrap_or_else(|| canvas.face(cell, &sources.palette)));
            let cells = canvas.rect.cells().filter(|&cell| replaces.as_ref().is_none_or(|only| only.0 == old(cell)));
            cells.filter(|cell| f64::from(noise.cell(cell.x, cell.y)) >= above).map(|cell| (cell, block.0)).collect()
        };
        draw(cx, cells, z)
    }

    /// Smooth noise from -1 to 1, which depends only on the world's seed, its name and the point. `scale`, 32 by
    /// default, is about the distance between peaks, and each further octave, up to 8, adds finer detail.
    fn noise(cx: &Cx, name: String, x: f64, y: f64, scale: Option<f64>, octaves: Option<u8>) -> Result<f64> {
        Ok(noise_named(cx, &name, scale, octaves)?.at(x, y).into())
    }

    /// The same noise for all 1024 cells of the chunk, in the order of `write`.
    fn noise_map(cx: &Cx, name: String, scale: Option<f64>, octaves: Option<u8>) -> Result<Vec<f64>> {
        let noise = noise_named(cx, &name, scale, octaves)?;
        Ok(area(cx)?.cells().map(|cell| noise.cell(cell.x, cell.y).into()).collect())
    }

    /// A number from 0 up to 1 that depends only on the world's seed, a name and a cell, so that neighbouring chunks
    /// agree on it. `math.random` is each chunk's own.
    fn random(cx: &Cx, name: String, x: f64, y: f64) -> Result<f64> {
        let cell = CellPos::containing(x, y);
        Ok(sketch(cx)?.sources.seed.named(&name).at(cell.x, cell.y).unit())
    }

    /// Draws the part of a structure that falls in this chunk, with its origin at a cell.
    fn place(cx: &Cx, structure: StructureId, x: f64, y: f64) -> Result<()> {
        let Sketch { canvas, sources, .. } = &mut *sketch(cx)?;
        if let Some(stamp) = sources.stamp(&structure.0) {
            canvas.stamp(&stamp, CellPos::containing(x, y), &sources.palette);
        }
        check_crowd(canvas.creatures())
    }

    /// Has the chunk start with an entity whose centre is at a point.
    fn spawn(cx: &Cx, r#type: EntityType, x: f64, y: f64) -> Result<()> {
        let canvas = &mut sketch(cx)?.canvas;
        canvas.spawn(Creature { kind: r#type.0, position: [x, y] });
        check_crowd(canvas.creatures())
    }

    /// Sets what `world.biome` answers between two corners.
    fn set_biome(cx: &Cx, x1: f64, y1: f64, x2: f64, y2: f64, biome: BiomeId) -> Result<()> {
        let Sketch { canvas, biomes, .. } = &mut *sketch(cx)?;
        biomes.resize(CHUNK_AREA, None);
        rect(x1, y1, x2, y2).intersection(canvas.rect).cells().for_each(|cell| biomes[cell.index()] = Some(biome.0.clone()));
        Ok(())
    }
}

fn check_crowd(creatures: &mut Vec<Creature>) -> Result<()> {
    if creatures.len() <= MAX_CREATURES {
        return Ok(());
    }
    creatures.truncate(MAX_CREATURES);
    refuse(format!("a chunk starts with at most {MAX_CREATURES} entities"))
}
