//! Whatever a player picks in an option's form makes a valid game.

use crate::defs::OptionDef;
use crate::json::escape;
use crate::load::Catalogue;
use crate::{Code, Content, Diagnostic, Json};

/// Each trial validates the whole game.
const MAX_OPTIONS: usize = 64;

pub(super) fn check(catalogue: &Catalogue, content: &Content, problems: &mut Vec<Diagnostic>) {
    // Trying values would report again whatever is wrong with the game as it is written.
    let may_try = !problems.iter().any(Diagnostic::is_error);
    for (pack, name, option) in content.each_option() {
        let game = content
            .game_definition()
            .filter(|game| game.origin.file.pack == *pack && content.game.options.contains_key(name));
        let found = match game {
            _ if content.options[pack].len() > MAX_OPTIONS => Some(format!("a pack has at most {MAX_OPTIONS} options")),
            None if option.is_fixed() => Some("only an option in `game.json` can set the game's fields".into()),
            _ => own_problem(option).or_else(|| may_try.then(|| try_values(content, pack, name, option)).flatten()),
        };
        let Some(message) = found else { continue };
        let pointer = format!("/options/{}", escape(name));
        let span = game
            .map(|game| game.span_of(&pointer))
            .or_else(|| Some(catalogue.options.get(pack)?.get(name)?.key_span().clone()));
        let problem = Diagnostic::error(Code::BadValue, format!("in the option `{name}`: {message}"));
        // One bad default spoils the trials of every other option.
        return problems.push(problem.at(span.unwrap_or_else(crate::Span::nowhere)));
    }
}

fn own_problem(option: &OptionDef) -> Option<String> {
    let listed = std::iter::once(&option.default).chain(&option.values);
    let mut wrong = listed.filter_map(|value| Some(format!("{value} must be {}", option.accept(value).err()?)));
    let case = option.cases.keys().find(|case| option.accept(&case.as_str().into()).is_err());
    wrong.next().or_else(|| Some(format!("it cannot be `{}`, so that case never applies", case?)))
}

fn try_values(content: &Content, pack: &str, name: &str, option: &OptionDef) -> Option<String> {
    let limits = [option.minimum, option.maximum].into_iter().flatten().map(Json::from);
    let cases = option.cases.keys().map(|case| case.as_str().into());
    let values = [option.default.clone()].into_iter().chain(option.values.iter().cloned()).chain(limits).chain(cases);
    values.filter(|_| option.is_fixed()).filter_map(|value| option.accept(&value).ok()).find_map(|value| {
        let mut choices = content.choices.clone();
        choices.get_mut(pack)?.insert(name.to_owned(), value.clone());
        Some(format!("when it is {value}, {}", content.game_with(&choices).err()?))
    })
}
