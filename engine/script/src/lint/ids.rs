//! Ids written as literals where the API takes a definition's id.

use std::sync::Arc;

use tilewright_content::{AIR, Code, Content, Diagnostic, SourceFile, did_you_mean, whole_path};

use super::uses::{Read, Word};
use crate::api::TABLES;

const QUOTES: [char; 3] = ['"', '\'', '`'];

pub(super) fn check(read: &Read, file: &Arc<SourceFile>, content: &Content) -> Vec<Diagnostic> {
    let table = TABLES.iter().find(|table| table.name == read.global.text);
    let mut functions = table.into_iter().flat_map(|table| table.functions());
    let Some(function) =
        functions.find(|function| read.field.as_ref().is_some_and(|field| field.text == function.name()))
    else {
        return Vec::new();
    };
    let literals =
        function.params.iter().zip(&read.arguments).filter_map(|(param, word)| Some((param, word.as_ref()?)));
    let kind = literals
        .clone()
        .find(|(param, _)| read.global.text == "content" && param.identifier == "kind")
        .map(|(_, word)| word);
    let problems = literals.filter_map(|(param, word)| match (param.id_of, kind) {
        (Some(kind), _) => unknown(kind, word, file, content),
        (None, Some(_)) if param.identifier == "kind" && function.name() != "define" => {
            unknown("kind", word, file, content)
        }
        // Asking is how a script finds out whether something exists, so this may be meant.
        (None, Some(kind)) if param.identifier == "id" && !super::is_in(file, "tests/") => {
            unknown(&kind.text, word, file, content).map(Diagnostic::into_warning)
        }
        _ => None,
    });
    problems.collect()
}

fn unknown(kind: &str, word: &Word, file: &Arc<SourceFile>, content: &Content) -> Option<Diagnostic> {
    let id = word.text.as_str();
    let owner = id.split_once(':').map(|(owner, _)| owner);
    let is_absent = owner.is_some_and(|owner| content.pack(&file.pack).is_some_and(|pack| pack.absent.contains(owner)));
    if is_absent || id.starts_with('#') || content.broken.contains(id) {
        return None;
    }
    let (exists, known): (_, Box<dyn Iterator<Item = &Arc<str>>>) = match kind {
        "kind" => (content.definitions.contains_key(id), Box::new(content.definitions.keys())),
        "behaviour" => (content.behaviours.contains_key(id), Box::new(content.behaviours.keys())),
        "sprite" => {
            let path = whole_path(id, "");
            let exists =
                content.sprites.get(id).or(content.sprites.get(&path)).is_some() || content.broken.contains(&*path);
            (exists, Box::new(content.sprites.iter().map(|sprite| sprite.id())))
        }
        _ => {
            let all = content.definitions.get(kind)?;
            (all.contains_key(id) || kind == "block" && id == AIR, Box::new(all.keys()))
        }
    };
    (!exists).then(|| {
        let problem =
            Diagnostic::error(Code::UnknownId, format!("no {kind} is called `{id}`")).at(word.span(file, &QUOTES));
        let whole =
            (owner.is_none() && kind != "kind").then_some("in Lua, an id starts with its pack, as in `pack:name`");
        problem.with_optional_help(whole).with_optional_help(did_you_mean(id, known.map(|id| &**id)))
    })
}
