//! Structures: `id;width;height;`, a palette, and its indices from the bottom row up.

use serde_json::json;
use tilewright_content::defs::{Legend, StructureDef};
use tilewright_content::formats::Result;

use super::{Importer, name_of};

/// The block that leaves the world as it is.
pub const VOID: &str = "void";

impl Importer<'_> {
    pub(super) fn structure(&mut self, text: &str) -> Result<()> {
        let parts: Vec<_> = text.split([';', '\n']).map(str::trim).filter(|part| !part.is_empty()).collect();
        let side = |text: &str| text.parse().ok().filter(|side| (1..=StructureDef::MAX_SIDE).contains(side));
        let (name, width, height, rest) = match parts[..] {
            [id, width, height, ref rest @ ..] if let (Some(width), Some(height)) = (side(width), side(height)) => {
                (name_of(id), width, height, rest)
            }
            _ => {
                return Err(format!(
                    "it must start with `id;width;height;`, each side up to {}",
                    StructureDef::MAX_SIDE
                ));
            }
        };
        let (palette, indices) = rest.split_at(rest.iter().take_while(|part| part.parse::<i64>().is_err()).count());
        if indices.len() != width * height {
            return Err(format!("it has {} cells, where {width} by {height} are due", indices.len()));
        }

        let mut legend = Legend::default();
        let mut symbol = |index: &&str| match index.parse().ok().and_then(|index: usize| palette.get(index)) {
            Some(id) if name_of(id) == VOID => Ok(' '),
            Some(id) => Ok(legend.symbol(&self.use_block(id, false), 0)),
            None => Err(format!("`{index}` is not a place in its palette of {} blocks", palette.len())),
        };
        let rows = indices.chunks(width).rev().map(|row| row.iter().map(&mut symbol).collect());
        let rows = rows.collect::<Result<Vec<String>>>()?;
        // It stands on the middle of its base, as a tree does on its trunk.
        let base: Vec<_> = (0..).zip(rows[height - 1].chars()).filter(|&(_, symbol)| symbol != ' ').collect();
        let origin = base.get(base.len() / 2).map_or(width / 2, |&(x, _)| x);
        let mut structure = legend.structure(rows, Vec::new());
        structure["origin"] = json!([origin, 0]);
        self.define("structures", &name, &structure)
    }

    pub(super) fn add_missing_structures(&mut self) {
        for name in std::mem::take(&mut self.named_structures) {
            let path = format!("structures/{name}.json");
            if !self.draft.has(&path) {
                let block = self.use_block("missing_structure", false);
                self.draft.add_json(&path, &json!({ "key": { "?": block }, "rows": ["?", "?"] }));
                self.draft
                    .warn(format!("the structure `{name}` is named but not supplied, so {path} is a placeholder"));
            }
        }
    }
}
