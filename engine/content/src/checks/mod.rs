//! What no schema can say. Each check is a small pass over the finished content.

mod biomes;
mod fields;
mod menus;
mod options;
mod references;
mod renames;
mod structures;

use crate::load::{Catalogue, Resolved};
use crate::{Content, Diagnostic};

pub(crate) fn run(catalogue: &Catalogue, resolved: &Resolved, content: &Content, problems: &mut Vec<Diagnostic>) {
    references::check(catalogue, resolved, content, problems);
    fields::check(content, problems);
    structures::check(content, problems);
    menus::check(content, problems);
    renames::check(content, problems);
    options::check(catalogue, content, problems);
    if resolved.of_kind("biome").all(|biome| !content.broken.contains(biome.id())) {
        biomes::check(content, problems);
    }
}
