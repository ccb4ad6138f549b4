//! Finished definitions and assets to one [`Content`].

use std::collections::BTreeMap;
use std::sync::Arc;

use super::behaviours::Behaviours;
use super::finish::Finished;
use super::{Catalogue, Resolved};
use crate::defs::GameDef;
use crate::{Code, Content, Def, Diagnostic};

pub(super) fn content(
    catalogue: &Catalogue,
    behaviours: &Behaviours,
    resolved: &Resolved,
    problems: &mut Vec<Diagnostic>,
) -> Content {
    let mut content = Content {
        packs: catalogue.packs.clone(),
        images: catalogue.assets.images.clone(),
        audio: catalogue.assets.audio.clone(),
        behaviours: behaviours.declared.clone(),
        translations: catalogue.translations.clone(),
        ..Content::default()
    };
    let mut kinds = BTreeMap::new();
    for kind in &catalogue.kinds {
        let broken = resolved.of_kind(&kind.name).filter(|entry| entry.finished.is_none() && !entry.is_abstract);
        content.broken.extend(broken.map(|entry| entry.id().clone()));
        let outlines = resolved.of_kind(&kind.name).filter_map(|entry| entry.outline.clone());
        content.abstracts.extend(outlines.map(|one| ((kind.name.clone(), one.id.clone()), one)));
        let finished = finished(&kind.name, resolved, problems);
        content.definitions.insert(
            kind.name.clone(),
            finished.iter().map(|one| (one.definition.id.clone(), one.definition.clone())).collect(),
        );
        kinds.insert(&*kind.name, finished);
    }
    let unreadable = catalogue.behaviour_ids.iter().filter(|id| !behaviours.declared.contains_key(*id));
    let undecoded = catalogue
        .assets
        .paths
        .iter()
        .filter(|path| !content.images.contains_key(*path) && !content.audio.contains_key(*path));
    content.broken.extend(unreadable.chain(undecoded).cloned());

    let blocks = kinds["block"].iter().filter_map(|block| block.item.clone());
    content.items =
        blocks.filter(|item| resolved.get("item", item.id()).is_none()).chain(typed(&kinds["item"])).collect();
    content
        .definitions
        .insert("item".into(), content.items.iter().map(|item| (item.id().clone(), item.definition.clone())).collect());
    content.sprites = typed(&kinds["sprite"]).chain(catalogue.assets.sprites.iter().cloned()).collect();
    content.blocks = typed(&kinds["block"]).collect();
    content.entities = typed(&kinds["entity"]).collect();
    content.biomes = typed(&kinds["biome"]).collect();
    content.structures = typed(&kinds["structure"]).collect();
    content.deposits = typed(&kinds["deposit"]).collect();
    content.menus = typed(&kinds["menu"]).collect();
    content.actions = typed(&kinds["action"]).collect();
    content.sounds = typed(&kinds["sound"]).collect();

    let mut games = typed::<GameDef>(&kinds["game"]);
    if let Some(game) = games.next() {
        let first = &game.definition.origin;
        (content.game, content.game_pack) = (game.fields.clone(), Some(first.file.pack.clone()));
        problems.extend(games.map(|other| {
            let second = &other.definition.origin;
            Diagnostic::error(
                Code::TwoGames,
                format!("`{}` and `{}` are both games", first.file.pack, second.file.pack),
            )
            .at(second.clone())
            .with_related(first.clone(), "the other game")
            .with_help("leave out one of them, and the packs that depend on it")
        }));
    }
    for (pack, written) in &catalogue.options {
        content.options.insert(pack.clone(), serde_json::from_value(written.to_json()).unwrap_or_default());
    }
    if let Some(pack) = content.game_pack.clone().filter(|_| !content.game.options.is_empty()) {
        content.options.entry(pack).or_default().extend(content.game.options.clone());
    }
    content.choices = content.default_choices();
    content
}

/// Sorted by id.
fn finished(kind: &str, resolved: &Resolved, problems: &mut Vec<Diagnostic>) -> Vec<Finished> {
    let carriers = |kind: &str, tag: &str| {
        let all = resolved.of_kind(kind).filter_map(|entry| Some(&entry.finished.as_ref()?.definition));
        let mut ids: Vec<_> = all.filter(|one| one.tags.contains(tag)).map(|one| one.id.to_string()).collect();
        ids.sort();
        ids
    };
    let all = resolved.of_kind(kind).filter_map(|entry| match entry.finished.as_ref()? {
        finished if finished.names_tags => {
            entry.with_tags_expanded(finished, &carriers).map_err(|problem| problems.push(*problem)).ok()
        }
        finished => Some(finished.clone()),
    });
    let mut all: Vec<_> = all.map(|one| (one.definition.id.clone(), one)).collect();
    all.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    all.into_iter().map(|(_, one)| one).collect()
}

fn typed<T: Send + Sync + 'static>(all: &[Finished]) -> impl Iterator<Item = Arc<Def<T>>> {
    all.iter().filter_map(|one| one.typed.clone()?.downcast().ok())
}
