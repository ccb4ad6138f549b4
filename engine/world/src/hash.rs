//! One number for all of a world's state, by name, so that it does not depend on block numbers or on what is loaded.

use std::hash::{Hash, Hasher};

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::entities::Entity;
use crate::error::Result;
use crate::{BlockId, Chunk, ChunkPos, Header, Look, Motion, StoredEntity, World};

impl World {
    /// Hashes the header and every chunk that exists. It reads those that are in the store, so it is for tests and
    /// recordings, not for every tick. Write the behaviours' state back first.
    pub fn hash(&mut self) -> Result<u64> {
        let names: Vec<_> = self.palette().names().iter().map(|name| xxh3_64(name.as_bytes())).collect();
        let mut sum = hash_header(self.header());
        for (&position, chunk) in self.chunks.iter().filter(|(_, chunk)| chunk.exists()) {
            sum = sum.wrapping_add(hash_chunk(position, chunk, &names));
        }
        for entity in self.entities.iter() {
            sum = sum.wrapping_add(hash_entity(entity.to_stored(&self.kinds)));
        }
        for position in self.unloaded.clone() {
            let Some(mut stored) = self.store().load(position)? else { continue };
            for entity in std::mem::take(&mut stored.entities) {
                let renamed = Entity::from_stored(entity, &mut self.kinds, &self.rules.item_renames);
                sum = sum.wrapping_add(hash_entity(renamed.to_stored(&self.kinds)));
            }
            sum = sum.wrapping_add(hash_chunk(position, &self.revive(position, stored), &names));
        }
        Ok(sum)
    }
}

fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = Xxh3::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Scrambles the bits of a number (the finaliser of SplitMix64).
#[inline]
pub(crate) fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

fn hash_header(header: Header) -> u64 {
    let Header {
        seed,
        tick,
        last_entity,
        entity_count,
        hour_shift,
        blocks: _,
        holds,
        pinned,
        keepers,
        footprints,
        sights,
        stand_ins,
    } = header;
    let counts = (seed, tick, last_entity, entity_count, hour_shift.to_bits());
    let hash = hash_of((counts, holds, pinned, keepers, footprints, sights));
    stand_ins.into_iter().map(hash_of).fold(hash, u64::wrapping_add)
}

fn hash_chunk(position: ChunkPos, chunk: &Chunk, names: &[u64]) -> u64 {
    let mut cells = 0u64;
    for (z, layer) in chunk.cells.layers.iter().enumerate() {
        for (index, (&block, &variant)) in layer.blocks.iter().zip(&*layer.variants).enumerate() {
            if block != BlockId::AIR {
                let place = (z as u64) << 32 | (index as u64) << 8 | u64::from(variant);
                cells = cells.wrapping_add(mix(names[usize::from(block.0)] ^ place));
            }
        }
    }
    hash_of((position, cells, chunk.awake, &chunk.data))
}

fn hash_entity(entity: StoredEntity) -> u64 {
    let StoredEntity {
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
    } = entity;
    let Motion { gravity, drop, climb, anchored } = motion;
    let numbers = [position[0], position[1], velocity[0], velocity[1], gravity].map(f64::to_bits);
    hash_of((
        (id, team),
        kind,
        numbers,
        [on_ground, in_liquid, drop, climb, anchored],
        hash_look(&look),
        state,
        route,
        inventories,
    ))
}

fn hash_look(look: &Look) -> u64 {
    let numbers = [look.facing, look.scale, Some(look.rotation), Some(look.offset[0]), Some(look.offset[1])];
    let picture = (&look.sprite, &look.item, look.frame, &look.animation, look.animation_start);
    let colors = (look.team_color, look.flash, look.tint, look.light);
    hash_of((picture, colors, numbers.map(|number| number.map(f64::to_bits)), look.layer, look.flip, look.hidden))
}
