//! The texts of `lang/`.

use std::collections::BTreeMap;

use crate::ids;

/// The language that is used for what the player's own lacks.
const FALLBACK: &str = "en";

/// Every pack's translations. Of two packs that translate one key, the one that loads later wins.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Translations(BTreeMap<String, BTreeMap<String, String>>);

impl Translations {
    /// The text of a whole key: in `pt-BR`, or else in `pt`, or else in English, or else in any language that has it.
    pub fn get(&self, language: &str, key: &str) -> Option<&str> {
        self.preferred(language, key).or_else(|| self.0.values().find_map(|texts| texts.get(key)).map(String::as_str))
    }

    /// The translated name of a definition, whose key is such as `block.ore`. Without one, its `name` applies.
    pub fn name(&self, language: &str, kind: &str, id: &str) -> Option<&str> {
        let (pack, name) = id.split_once(':')?;
        let of_kind = |kind: &str| self.preferred(language, &format!("{pack}:{}.{name}", kind.rsplit(':').next()?));
        of_kind(kind).or_else(|| (kind == "item").then(|| of_kind("block"))?)
    }

    /// In lower case, with `-` before a region.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.values().flat_map(BTreeMap::keys).map(String::as_str)
    }

    pub(crate) fn insert(&mut self, language: &str, pack: &str, key: &str, text: &str) {
        self.0.entry(normal(language)).or_default().insert(ids::whole_id(key, pack), text.into());
    }

    fn preferred(&self, language: &str, key: &str) -> Option<&str> {
        let language = normal(language);
        let wider = std::iter::successors(Some(language.as_str()), |language| Some(language.rsplit_once('-')?.0));
        wider.chain([FALLBACK]).find_map(|language| self.0.get(language)?.get(key)).map(String::as_str)
    }
}

/// `pt-br` for `pt_BR.UTF-8`.
fn normal(language: &str) -> String {
    language.split('.').next().unwrap_or_default().to_lowercase().replace('_', "-")
}
