//! Which blocks or types of entity a search is for: one id, or `#tag` for all that carry a tag.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tilewright_content::Definition;

use crate::error::Result;
use crate::{BlockId, KindId, World, WorldError};

/// More patterns than this are not remembered at once.
const KEPT_PATTERNS: usize = 256;

/// Some blocks. It is good until content reloads.
#[derive(Clone, Debug)]
pub struct BlockSet(Arc<[bool]>);

impl BlockSet {
    #[inline]
    pub fn contains(&self, block: BlockId) -> bool {
        self.0.get(usize::from(block.0)) == Some(&true)
    }
}

/// Some types of entity. It is good until content reloads.
#[derive(Clone, Debug)]
pub struct KindSet(Arc<[bool]>);

impl KindSet {
    #[inline]
    pub fn contains(&self, kind: KindId) -> bool {
        self.0.get(kind.0 as usize) == Some(&true)
    }
}

/// The patterns that have been asked for since content last loaded.
#[derive(Default)]
pub(crate) struct Matches {
    blocks: FxHashMap<Box<str>, Arc<[bool]>>,
    kinds: FxHashMap<Box<str>, Arc<[bool]>>,
}

fn remembered(
    known: &mut FxHashMap<Box<str>, Arc<[bool]>>,
    pattern: &str,
    work_out: impl FnOnce() -> Result<Arc<[bool]>>,
) -> Result<Arc<[bool]>> {
    if let Some(members) = known.get(pattern) {
        return Ok(members.clone());
    }
    let members = work_out()?;
    // A pattern that matches nothing may be any text of any length, so it is not worth keeping.
    if members.contains(&true) {
        if known.len() >= KEPT_PATTERNS {
            known.clear();
        }
        known.insert(pattern.into(), members.clone());
    }
    Ok(members)
}

fn carries(definition: Option<&Arc<Definition>>, tag: &str) -> bool {
    definition.is_some_and(|definition| definition.tags.contains(tag))
}

impl World {
    pub fn blocks_matching(&mut self, pattern: &str) -> Result<BlockSet> {
        let palette = &self.rules.palette;
        let members = remembered(&mut self.matches.blocks, pattern, || {
            let blocks = (0..palette.names().len()).map(|number| BlockId(number as u16));
            if let Some(tag) = pattern.strip_prefix('#') {
                return Ok(blocks.map(|block| carries(palette.def(block).map(|def| &def.definition), tag)).collect());
            }
            let named = palette.id(pattern).ok_or_else(|| WorldError::UnknownBlock(pattern.into()))?;
            Ok(blocks.map(|block| block == named).collect())
        });
        members.map(BlockSet)
    }

    pub fn kinds_matching(&mut self, pattern: &str) -> Result<KindSet> {
        let kinds = &self.kinds;
        let members = remembered(&mut self.matches.kinds, pattern, || {
            if let Some(tag) = pattern.strip_prefix('#') {
                let tagged = |kind: KindId| carries(kinds[kind].def.as_ref().map(|def| &def.definition), tag);
                return Ok(kinds.ids().map(tagged).collect());
            }
            let named = kinds.defined(pattern).ok_or_else(|| WorldError::UnknownEntityType(pattern.into()))?;
            Ok(kinds.ids().map(|kind| kind == named).collect())
        });
        members.map(KindSet)
    }
}
