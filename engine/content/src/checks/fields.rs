//! The rules that built-in kinds have between their fields.

use crate::defs::GeneratorDef;
use crate::{Code, Content, Definition, Diagnostic, did_you_mean, ids};

pub(super) fn check(content: &Content, problems: &mut Vec<Diagnostic>) {
    let mut report = |definition: &Definition, found: Option<(String, String)>| {
        let problem = |(pointer, message): (String, _)| {
            Diagnostic::error(Code::BadValue, message).at(definition.span_of(&pointer))
        };
        problems.extend(found.map(problem));
    };
    content.biomes.iter().for_each(|biome| report(&biome.definition, biome.problem()));
    content.deposits.iter().for_each(|deposit| report(&deposit.definition, deposit.problem()));
    content.structures.iter().for_each(|structure| report(&structure.definition, structure.problem()));
    for sprite in content.sprites.iter() {
        let found = match content.images.get(&*sprite.image) {
            Some(image) => sprite.problem(image).map(|(field, message)| (format!("/{field}"), message)),
            None => sprite.image.is_empty().then(|| (String::new(), "a sprite needs an `image`".into())),
        };
        report(&sprite.definition, found);
    }
    let Some(game) = content.game_definition() else { return };
    report(game, content.game.problem());
    problems.extend(missing_script(game, content));
}

fn missing_script(game: &Definition, content: &Content) -> Option<Diagnostic> {
    let GeneratorDef::Script(generator) = &content.game.generator else { return None };
    let id = ids::whole_id(&generator.script, &game.origin.file.pack);
    let (owner, name) = id.split_once(':')?;
    let path = format!("scripts/{}", ids::fold(name.trim_start_matches("./")).replace('.', "/"));
    let scripts: Vec<_> =
        content.pack(owner).into_iter().flat_map(|pack| pack.lua.keys()).map(String::as_str).collect();
    (!scripts.contains(&path.as_str())).then(|| {
        Diagnostic::error(Code::MissingFile, format!("`{owner}` has no `{path}.lua`"))
            .at(game.span_of("/generator/script"))
            .with_optional_help(did_you_mean(name, scripts.iter().filter_map(|script| script.strip_prefix("scripts/"))))
    })
}
