//! `{name}` in a property. What the data holds is never expanded again, so a player's text stays text.

use serde::de::DeserializeOwned;
use tilewright_content::defs::Bound;
use tilewright_content::{Translations, Value};

/// The most bytes that one property expands to.
const LONGEST_TEXT: usize = 32 << 10;

/// Where translations are looked up.
#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub translations: &'a Translations,
    pub language: &'a str,
    /// The pack that a bare key belongs to.
    pub pack: &'a str,
}

/// Where names are looked up: the entries of the enclosing lists, innermost first, then the menu's data.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub value: &'a Value,
    /// The place of `value` in its list, from 1.
    pub index: Option<usize>,
    pub outer: Option<&'a Scope<'a>>,
    /// `None` inside a translation, which may show data but no other translation.
    pub wording: Option<Wording<'a>>,
}

impl Scope<'_> {
    /// Text with every `{…}` replaced. `{{` is a brace.
    pub fn text(&self, template: &str) -> String {
        let mut text = String::new();
        let mut rest = template;
        while let Some((before, after)) = rest.split_once('{').filter(|_| text.len() < LONGEST_TEXT) {
            text += &before.replace("}}", "}");
            rest = match after.split_once('}').filter(|_| !after.starts_with('{')) {
                Some((expression, after)) => {
                    text += &self.shown(expression);
                    after
                }
                None => {
                    text.push('{');
                    after.strip_prefix('{').unwrap_or(after)
                }
            };
        }
        text += &rest.replace("}}", "}");
        text.truncate(text.floor_char_boundary(LONGEST_TEXT));
        text
    }

    /// The value itself if the template is one `{…}` and nothing else; otherwise its text.
    pub fn value(&self, template: &str) -> Value {
        match template.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
            Some(expression) if !expression.contains(['{', '}']) => self.evaluate(expression),
            _ => self.text(template).as_str().into(),
        }
    }

    /// A property's value, or nothing if the data holds nothing of its type.
    pub fn resolve<T: Clone + DeserializeOwned>(&self, bound: &Bound<T>) -> Option<T> {
        match bound {
            Bound::Fixed(value) => Some(value.clone()),
            Bound::Template(template) => {
                let value = self.value(template);
                // No property takes more than a list of four numbers, so anything larger is not worth converting.
                let small = value.entries().len() <= 4 && value.entries().iter().all(|(_, v)| v.as_f64().is_some());
                small.then(|| serde_json::from_value(value.to_json()).ok())?
            }
        }
    }

    pub fn flag(&self, bound: &Bound<bool>) -> bool {
        match bound {
            Bound::Fixed(value) => *value,
            Bound::Template(template) => is_true(&self.value(template)),
        }
    }

    fn shown(&self, expression: &str) -> String {
        let decimals = expression.rsplit_once(":.").and_then(|(name, digits)| Some((name, digits.parse().ok()?)));
        let (expression, decimals): (_, Option<usize>) = decimals.map_or((expression, None), |(a, b)| (a, Some(b)));
        match (self.evaluate(expression), decimals) {
            (Value::Nil, _) => String::new(),
            (Value::Number(number), Some(decimals)) => format!("{number:.*}", decimals.min(16)),
            (Value::Table(entries), _) => entries.len().to_string(),
            (value, _) => value.to_string(),
        }
    }

    fn evaluate(&self, expression: &str) -> Value {
        if let Some(key) = expression.strip_prefix('@') {
            self.translate(key)
        } else if let Some(field) = expression.strip_prefix('$') {
            self.operand(field).as_str().map(|key| self.translate(key)).unwrap_or_default()
        } else if let Some((left, right)) = expression.split_once("==") {
            (self.operand(left) == self.operand(right)).into()
        } else if let Some((left, right)) = expression.split_once("!=") {
            (self.operand(left) != self.operand(right)).into()
        } else if let Some(negated) = expression.trim().strip_prefix('!') {
            (!is_true(&self.operand(negated))).into()
        } else {
            self.operand(expression)
        }
    }

    /// A key that has no translation shows as it is.
    fn translate(&self, key: &str) -> Value {
        let template = self.wording.and_then(|Wording { translations, language, pack }| {
            translations.get(language, &if key.contains(':') { key.to_owned() } else { format!("{pack}:{key}") })
        });
        template.map_or(key.into(), |template| Scope { wording: None, ..*self }.text(template).as_str().into())
    }

    fn operand(&self, operand: &str) -> Value {
        let operand = operand.trim();
        if let Some(quoted) = operand.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
            return quoted.into();
        }
        let is_number = operand.starts_with(|first: char| first.is_ascii_digit() || first == '-');
        match operand {
            "." => self.value.clone(),
            "#" => self.index.map_or(Value::Nil, |index| (index as f64).into()),
            _ if is_number => operand.parse().map_or(Value::Nil, Value::Number),
            path => self.look_up(path).cloned().unwrap_or_default(),
        }
    }

    fn look_up(&self, path: &str) -> Option<&Value> {
        let mut names = path.split('.');
        let first = match names.next()? {
            "" => self.value,
            name => std::iter::successors(Some(self), |scope| scope.outer).find_map(|scope| scope.value.get(name))?,
        };
        names.try_fold(first, |table, name| table.get(name).or_else(|| entry(table, name.parse().ok()?)))
    }
}

/// The entry of a list at a place counted from 1. The list may have holes.
pub fn entry(list: &Value, index: usize) -> Option<&Value> {
    let (entries, wanted) = (list.entries(), Value::Number(index as f64));
    let in_place = entries.get(index.wrapping_sub(1)).filter(|(key, _)| *key == wanted);
    let found = || entries.binary_search_by(|(key, _)| key.cmp(&wanted)).ok().map(|found| &entries[found]);
    in_place.or_else(found).map(|(_, value)| value)
}

/// The last place in a list that may have holes.
pub fn length(list: &Value) -> usize {
    list.entries().iter().rev().find_map(|(key, _)| key.as_f64()).map_or(0, |last| last as usize)
}

fn is_true(value: &Value) -> bool {
    match value {
        Value::Nil => false,
        Value::Bool(value) => *value,
        Value::Number(number) => *number != 0.0,
        Value::String(bytes) => !bytes.is_empty(),
        Value::Table(entries) => !entries.is_empty(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn templates_expand_once() {
        let data = Value::from(&json!({ "n": 3, "name": "{n}", "a": { "b": [7, 2.125] }, "tab": "ores" }));
        let item = Value::from(&json!({ "n": 9 }));
        let outer = Scope { value: &data, index: None, outer: None, wording: None };
        let scope = Scope { value: &item, index: Some(2), outer: Some(&outer), wording: None };
        for (template, expected) in [
            ("{n} of {a.b}, at {#}", "9 of 2, at 2"),
            ("{name}", "{n}"),
            ("{a.b.1} {a.b.2:.1} {missing.deep}|", "7 2.1 |"),
            ("{{n}} {", "{n} {"),
            ("{tab == 'ores'} {# != 2} {!missing}", "true false true"),
            ("{.n}{.tab}", "9"),
        ] {
            assert_eq!(scope.text(template), expected, "{template}");
        }
    }
}
