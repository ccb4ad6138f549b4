//! Content as one world has it, with the options that were chosen for that world.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use crate::defs::{GameDef, OptionDef};
use crate::json::{Node, unescape};
use crate::load::COMMON_KEYS;
use crate::schema::Walk;
use crate::{AIR, Content, Definition, Json, did_you_mean};

/// The values of options, by pack and then by name.
pub type Choices = BTreeMap<String, BTreeMap<String, Json>>;

impl Content {
    /// Every option, with its pack and name, in load order.
    pub fn each_option(&self) -> impl Iterator<Item = (&Arc<str>, &String, &OptionDef)> {
        let packs = self.packs.iter().filter_map(|pack| self.options.get_key_value(&pack.id));
        packs.flat_map(|(pack, options)| options.iter().map(move |(name, option)| (pack, name, option)))
    }

    pub fn option(&self, pack: &str, name: &str) -> Result<&OptionDef, String> {
        self.options.get(pack).and_then(|options| options.get(name)).ok_or_else(|| {
            let id = format!("{pack}:{name}");
            let known: Vec<_> = self.each_option().map(|(pack, name, _)| format!("{pack}:{name}")).collect();
            let listed =
                if known.is_empty() { "there are none".into() } else { format!("there are {}", known.join(", ")) };
            let hint = did_you_mean(&id, known.iter().map(String::as_str)).unwrap_or(listed);
            format!("no option is called `{id}`; {hint}")
        })
    }

    /// The same content with these values, and the defaults for all other options.
    pub fn choose(self: &Arc<Content>, given: &Choices) -> Result<Arc<Content>, String> {
        let mut choices = self.default_choices();
        for (pack, name, value) in each(given) {
            let accepted = self.option(pack, name)?.accept(value);
            let accepted =
                accepted.map_err(|wanted| format!("the option `{pack}:{name}` must be {wanted}, not {value}"))?;
            choices.entry(pack.clone()).or_default().insert(name.clone(), accepted);
        }
        let game = self.game_with(&choices)?;
        if game.is_none() && choices == self.choices {
            return Ok(self.clone());
        }
        let mut content = Content { choices, ..Content::clone(self) };
        if let Some((game, definition)) = game {
            content.game = game;
            content.definitions.insert("game".into(), [(definition.id.clone(), Arc::new(definition))].into());
        }
        Ok(Arc::new(content))
    }

    /// Those of some values that are still right for these packs, which may have changed since they were chosen.
    pub fn still_valid(&self, choices: &Choices) -> Choices {
        let is_valid = |pack, name, value| self.option(pack, name).is_ok_and(|option| option.accept(value).is_ok());
        let mut valid = Choices::new();
        for (pack, name, value) in each(choices).filter(|(pack, name, value)| is_valid(pack, name, value)) {
            valid.entry(pack.clone()).or_default().insert(name.clone(), value.clone());
        }
        valid
    }

    pub(crate) fn default_choices(&self) -> Choices {
        let mut choices = Choices::new();
        for (pack, name, option) in self.each_option() {
            let value = option.accept(&option.default).unwrap_or_default();
            choices.entry(pack.to_string()).or_default().insert(name.clone(), value);
        }
        choices
    }

    pub(crate) fn game_definition(&self) -> Option<&Arc<Definition>> {
        self.definitions.get("game")?.values().next()
    }

    /// The game with the fields that its options set, or `None` if they set none.
    pub(crate) fn game_with(&self, choices: &Choices) -> Result<Option<(GameDef, Definition)>, String> {
        let values = self.game_pack.as_deref().and_then(|pack| choices.get(pack));
        let (Some(old), Some(values)) = (self.game_definition(), values) else { return Ok(None) };
        let Some(kind) = old.kind.as_ref().filter(|_| self.game.options.values().any(OptionDef::is_fixed)) else {
            return Ok(None);
        };
        let mut json = old.json().clone();
        json.as_object_mut()
            .into_iter()
            .for_each(|fields| fields.retain(|key, _| !COMMON_KEYS.contains(&key.as_str())));
        for (name, option) in &self.game.options {
            option.writes(&values[name]).try_for_each(|(pointer, value)| write(&mut json, pointer, value))?;
        }

        let (mut node, mut references, mut problems) = (Node::from_json(&json, &old.origin), Vec::new(), Vec::new());
        Walk { references: Some(&mut references), ..Walk::new(&mut problems) }.over(&mut node, kind.schema());
        kind.schema().validate(node.view(), &mut problems);
        let refuse = |why: &str| format!("with these options the game is not valid: {why}");
        problems.first().map_or(Ok(()), |problem| Err(refuse(&problem.message)))?;
        let is_defined = |kind: &str, id: &str| {
            let is_asset = kind == "sprite" && self.sprites.get(id).is_some();
            id == AIR || is_asset || self.definitions.get(kind).is_none_or(|all| all.contains_key(id))
        };
        if let Some(missing) = references.iter().find(|used| !is_defined(&used.kind, &used.id)) {
            return Err(refuse(&format!("no {} is called `{}`", missing.kind, missing.id)));
        }
        let game = GameDef::deserialize(node.view()).map_err(|error| refuse(&error.to_string()))?;
        game.problem().map_or(Ok(()), |(_, message)| Err(refuse(&message)))?;
        let definition = Definition::new(&old.id, &node.to_json());
        let (tags, origin, kind) = (old.tags.clone(), old.origin.clone(), old.kind.clone());
        Ok(Some((game, Definition { tags, origin, kind, ..definition })))
    }
}

fn each(choices: &Choices) -> impl Iterator<Item = (&String, &String, &Json)> {
    choices.iter().flat_map(|(pack, values)| values.iter().map(move |(name, value)| (pack, name, value)))
}

fn write(game: &mut Json, pointer: &str, value: &Json) -> Result<(), String> {
    let missing = || format!("an option sets `{pointer}`, which is not a field of the game");
    let (parent, key) = pointer.rsplit_once('/').filter(|_| !pointer.starts_with("/options")).ok_or_else(missing)?;
    if let Some(Json::Object(fields)) = game.pointer_mut(parent) {
        fields.entry(unescape(key)).or_insert(Json::Null);
    }
    *game.pointer_mut(pointer).ok_or_else(missing)? = value.clone();
    Ok(())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::defs::GeneratorDef;
    use crate::{NoCode, testing};

    fn files(options: Json) -> Vec<(&'static str, String)> {
        let game = json!({ "size": [8, 8], "generator": { "type": "flat", "block": "rock" }, "options": options });
        let manifest = json!({ "id": "m", "version": "1.0.0", "options": { "hard": { "default": false } } });
        let blocks = ["g/blocks/rock.json", "g/blocks/ice.json"].map(|path| (path, "{}".to_owned()));
        [("g/game.json", game.to_string()), ("m/pack.json", manifest.to_string())].into_iter().chain(blocks).collect()
    }

    fn choose(choices: Json) -> Result<Arc<Content>, String> {
        let options = json!({
            "size": { "default": 36, "minimum": 16, "maximum": 512, "sets": ["/size/0", "/size/1"] },
            "climate": { "default": "mild", "enum": ["mild", "cold"], "cases": { "cold": { "/generator/block": "ice" } } },
        });
        testing::content_with(&files(options)).choose(&serde_json::from_value(choices).unwrap())
    }

    #[test]
    fn options_set_the_games_fields() {
        assert_eq!(choose(json!({})).unwrap().game.size, [Some(36); 2]);
        let content = choose(json!({ "g": { "size": "64", "climate": "cold" }, "m": { "hard": true } })).unwrap();
        assert_eq!(content.game.size, [Some(64); 2]);
        assert!(matches!(&content.game.generator, GeneratorDef::Flat(flat) if &*flat.block == "g:ice"));
        assert_eq!(content.game_definition().unwrap().json()["size"], json!([64, 64]));
        assert_eq!(json!(content.choices), json!({ "g": { "size": 64, "climate": "cold" }, "m": { "hard": true } }));
    }

    #[test]
    fn a_wrong_choice_is_refused_with_what_would_be_right() {
        let cases = [
            (json!({ "size": 513 }), "the option `g:size` must be at most 512, not 513"),
            (json!({ "size": 20.5 }), "must be a whole number"),
            (json!({ "climate": "hot" }), r#"must be one of "mild", "cold""#),
            (json!({ "sise": 20 }), "did you mean `g:size`?"),
        ];
        for (values, expected) in cases {
            let message = choose(json!({ "g": values })).unwrap_err();
            assert!(message.contains(expected), "{message}");
        }
    }

    #[test]
    fn an_option_that_could_break_the_game_does_not_load() {
        let cases = [
            (json!({ "default": 3, "minimum": 4 }), "must be at least 4"),
            (json!({ "default": 3, "sets": ["/generator/colour/red"] }), "is not a field of the game"),
            (json!({ "default": 3, "minimum": 0, "sets": ["/size/0"] }), "when it is 0"),
            (json!({ "default": "rock", "enum": ["rock", "mud"], "sets": ["/generator/block"] }), "`g:mud`"),
            (json!({ "default": 1, "enum": [1, 2], "cases": { "3": {} } }), "cannot be `3`"),
        ];
        for (option, expected) in cases {
            let problems = testing::loader(&files(json!({ "a": option }))).load(&mut NoCode).problems;
            assert!(problems.len() == 1 && problems[0].message.contains(expected), "{expected}: {problems:?}");
        }
    }
}
