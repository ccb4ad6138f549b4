//! The validator's errors, in plain words and at the right places.

use jsonschema::ValidationError;
use jsonschema::error::{TypeKind, ValidationErrorKind as Kind};

use super::Schema;
use super::shape::Shapes;
use crate::json::{Data, Node, View, unescape};
use crate::suggest::one_of;
use crate::{Code, Diagnostic, Json, Span, did_you_mean, limits, suggest};

pub(super) fn explain(schema: &Schema, value: View, problems: &mut Vec<Diagnostic>) {
    let errors: Vec<_> = schema.validator.iter_errors(value).take(limits::PROBLEMS_PER_FILE + 1).collect();
    Explainer { shapes: &schema.shapes, root: value.node, problems }.all(&errors);
}

/// Why the validator refuses a schema.
pub(super) fn explain_schema(error: &ValidationError, root: &Node) -> Diagnostic {
    let mut problems = Vec::new();
    Explainer { shapes: &Shapes::of_anything(), root, problems: &mut problems }.one(error);
    let unexplained = || Diagnostic::error(Code::BadSchema, error.to_string()).at(place(root.nearest(path(error))));
    Diagnostic { code: Code::BadSchema, ..problems.pop().unwrap_or_else(unexplained) }
}

struct Explainer<'a> {
    shapes: &'a Shapes,
    root: &'a Node,
    problems: &'a mut Vec<Diagnostic>,
}

fn path<'a>(error: &'a ValidationError) -> &'a str {
    error.instance_path().as_str()
}

fn is_type_error(error: &ValidationError) -> bool {
    matches!(error.kind(), Kind::Type { .. })
}

impl Explainer<'_> {
    fn all(&mut self, errors: &[ValidationError]) {
        for error in errors {
            // A value of the wrong type is wrong in other ways too, which are no news.
            if is_type_error(error) || !errors.iter().any(|other| is_type_error(other) && path(other) == path(error)) {
                self.one(error);
            }
        }
    }

    fn one(&mut self, error: &ValidationError) {
        let (pointer, node) = (path(error), self.root.nearest(path(error)));
        let subject = self.subject(pointer);
        let demand = match error.kind() {
            Kind::AdditionalProperties { unexpected } | Kind::UnevaluatedProperties { unexpected } => {
                return unexpected
                    .iter()
                    .take(limits::PROBLEMS_PER_FILE + 1)
                    .for_each(|key| self.unknown_key(pointer, key));
            }
            // The validator says this of an object that may have no keys at all.
            Kind::FalseSchema if error.schema_path().as_str().ends_with("/additionalProperties") => {
                return node
                    .fields()
                    .take(limits::PROBLEMS_PER_FILE + 1)
                    .for_each(|(key, _)| self.unknown_key(pointer, key));
            }
            Kind::Required { property } => return self.missing_key(pointer, property.as_str().unwrap_or_default()),
            Kind::AnyOf { context } | Kind::OneOfNotValid { context } => return self.choices(pointer, context),
            Kind::Type { .. } => return self.wrong_type(pointer, types(error)),
            Kind::Enum { .. } | Kind::Constant { .. } => return self.wrong_word(pointer, words(error)),
            Kind::PropertyNames { error } => {
                let key = error.instance().as_str().unwrap_or_default();
                let problem = Diagnostic::error(Code::BadValue, format!("`{key}` cannot be a key of {subject}"));
                let allowed = words(error);
                let help = (!allowed.is_empty()).then(|| format!("the keys are {}", one_of(allowed.iter().map(word))));
                return self
                    .problems
                    .push(problem.at(node.get(key).unwrap_or(node).key_span().clone()).with_optional_help(help));
            }
            Kind::Minimum { limit } => format!("be at least {limit}, not {}", node.summary()),
            Kind::Maximum { limit } => format!("be at most {limit}, not {}", node.summary()),
            Kind::ExclusiveMinimum { limit } => format!("be more than {limit}, not {}", node.summary()),
            Kind::ExclusiveMaximum { limit } => format!("be less than {limit}, not {}", node.summary()),
            Kind::MultipleOf { multiple_of } => format!("be a multiple of {multiple_of}"),
            Kind::MinItems { limit } => format!("have at least {}, not {}", count(*limit, "item"), node.items().len()),
            Kind::MaxItems { limit } => format!("have at most {}, not {}", count(*limit, "item"), node.items().len()),
            Kind::AdditionalItems { limit } => format!("have at most {}", count(*limit as u64, "item")),
            Kind::MinLength { limit } => format!("have at least {}", count(*limit, "character")),
            Kind::MaxLength { limit } => format!("have at most {}", count(*limit, "character")),
            Kind::MinProperties { limit } => format!("have at least {}", count(*limit, "key")),
            Kind::MaxProperties { limit } => format!("have at most {}", count(*limit, "key")),
            Kind::Format { format } if format == "regex" => {
                "be a regular expression without look-around or back-references".into()
            }
            Kind::UniqueItems => "not hold one item twice".into(),
            Kind::Pattern { pattern } => format!("{}, not {}", describe_pattern(pattern), node.summary()),
            Kind::OneOfMultipleValid { .. } => "fit only one of its forms, but fits several".into(),
            Kind::FalseSchema => "be left out".into(),
            _ => format!("not be {}", node.summary()),
        };
        self.problems.push(Diagnostic::error(Code::BadValue, format!("{subject} must {demand}")).at(place(node)));
    }

    /// What to call the value at a pointer.
    fn subject(&self, pointer: &str) -> String {
        match pointer.rsplit_once('/') {
            Some((parent, key)) if self.root.nearest(parent).is_map() => format!("`{}`", unescape(key)),
            Some((parent, _)) => format!("an item of {}", self.subject(parent)),
            None => "this".into(),
        }
    }

    fn known_keys(&self, pointer: &str) -> Vec<&str> {
        let facets = self.shapes.facets_at(self.root, pointer);
        facets.into_iter().flat_map(|shape| shape.properties.keys()).map(|key| key.as_str()).collect()
    }

    fn unknown_key(&mut self, pointer: &str, key: &str) {
        let (object, mut known) = (self.root.nearest(pointer), self.known_keys(pointer));
        let choices = match known.len() {
            0 => "nothing can be set here".to_owned(),
            _ => format!("expected {}", one_of(&known)),
        };
        if pointer.is_empty() && self.root.key.is_none() {
            known.extend(crate::load::COMMON_KEYS.iter().filter(|common| **common != key));
        }
        let help = did_you_mean(key, known).unwrap_or(choices);
        let problem = Diagnostic::error(Code::UnknownKey, format!("`{key}` is not a key that can be used here"));
        self.problems.push(problem.at(object.get(key).unwrap_or(object).key_span().clone()).with_help(help));
    }

    fn missing_key(&mut self, pointer: &str, key: &str) {
        let (object, known) = (self.root.nearest(pointer), self.known_keys(pointer));
        let mut unknown = object.fields().map(|(key, _)| key).filter(|key| !known.contains(key));
        if !unknown.any(|other| suggest(other, known.iter().copied()) == Some(key)) {
            let problem = Diagnostic::error(Code::MissingKey, format!("`{key}` is missing"));
            let span = object.key.clone().unwrap_or_else(|| place(object));
            self.problems.push(problem.at(span).with_help(format!("add `\"{key}\"`; it has no default")));
        }
    }

    fn wrong_type(&mut self, pointer: &str, mut wanted: Vec<String>) {
        let node = self.root.nearest(pointer);
        wanted.sort();
        wanted.dedup();
        if wanted.len() > 1 {
            wanted.retain(|name| name != "null");
        }
        let wants = |name: &str| wanted.iter().any(|wanted| wanted == name);
        let unquoted = node.text().and_then(|text| serde_json::from_str::<Json>(text).ok());
        let help = match (&node.data, unquoted) {
            (_, Some(value @ Json::Number(_))) if wants("number") || wants("integer") => Some(value),
            (_, Some(value @ Json::Bool(_))) if wants("boolean") => Some(value),
            _ => None,
        };
        let help = help.map(|value| format!("write `{value}` without the quotes")).or_else(|| match node.data {
            Data::Number(_) | Data::Bool(_) if wants("string") => {
                Some(format!("put it in quotes: `\"{}\"`", node.summary()))
            }
            Data::Text(_) if wants("array") => Some(format!("put it in brackets: `[{}]`", node.summary())),
            _ => None,
        });
        let found = match &node.data {
            Data::Text(_) => format!("the text {}", node.summary()),
            Data::List(_) => "a list".into(),
            Data::Map(_) => "an object".into(),
            _ => node.summary(),
        };
        let wanted: Vec<_> = wanted.iter().map(|name| describe_type(name)).collect();
        let message = format!("{} must be {}, not {found}", self.subject(pointer), wanted.join(" or "));
        self.problems.push(Diagnostic::error(Code::WrongType, message).at(place(node)).with_optional_help(help));
    }

    fn wrong_word(&mut self, pointer: &str, mut allowed: Vec<Json>) {
        let node = self.root.nearest(pointer);
        allowed.retain(|value| !value.is_null());
        let close = node.text().and_then(|text| did_you_mean(text, allowed.iter().filter_map(Json::as_str)));
        let help = close.unwrap_or_else(|| format!("expected {}", one_of(allowed.iter().map(word))));
        let message = format!("{} cannot be {}", self.subject(pointer), node.summary());
        self.problems.push(Diagnostic::error(Code::BadValue, message).at(place(node)).with_help(help));
    }

    /// Of a value that fits none of its forms, speaks only of the form that its author meant.
    fn choices(&mut self, pointer: &str, forms: &[Vec<ValidationError>]) {
        let own_type = |error: &&ValidationError| path(error) == pointer && is_type_error(error);
        let marks_another = |error: &&ValidationError| match error.kind() {
            Kind::Enum { .. } => path(error) == pointer,
            Kind::Constant { .. } => {
                path(error) == pointer || path(error).rsplit_once('/').is_some_and(|(parent, _)| parent == pointer)
            }
            _ => false,
        };
        let typed: Vec<_> = forms.iter().filter(|errors| !errors.iter().any(|error| own_type(&error))).collect();
        let meant = typed.iter().filter(|errors| !errors.iter().any(|error| marks_another(&error)));
        let marks: Vec<_> = typed.iter().filter_map(|errors| errors.iter().find(marks_another)).collect();
        if let Some(errors) = meant.min_by_key(|errors| errors.len()) {
            self.all(errors);
        } else if let Some(first) = marks.first() {
            let same_place = marks.iter().filter(|mark| path(mark) == path(first));
            self.wrong_word(path(first), same_place.flat_map(|mark| words(mark)).collect());
        } else {
            self.wrong_type(pointer, forms.iter().flatten().filter(own_type).flat_map(types).collect());
        }
    }
}

/// A value's span, or only its first character if it is too long to underline.
fn place(node: &Node) -> Span {
    if node.span.file.text[node.span.range.clone()].contains('\n') { node.span.start() } else { node.span.clone() }
}

fn types(error: &ValidationError) -> Vec<String> {
    match error.kind() {
        Kind::Type { kind: TypeKind::Single(one) } => vec![one.to_string()],
        Kind::Type { kind: TypeKind::Multiple(several) } => several.iter().map(|one| one.to_string()).collect(),
        _ => Vec::new(),
    }
}

fn words(error: &ValidationError) -> Vec<Json> {
    match error.kind() {
        Kind::Enum { options } => options.as_array().cloned().unwrap_or_default(),
        Kind::Constant { expected_value } => vec![Json::clone(expected_value)],
        _ => Vec::new(),
    }
}

fn word(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn describe_type(name: &str) -> &str {
    match name {
        "array" => "a list",
        "boolean" => "`true` or `false`",
        "integer" => "a whole number",
        "number" => "a number",
        "object" => "an object",
        "string" => "text",
        _ => "`null`",
    }
}

fn describe_pattern(pattern: &str) -> String {
    match pattern {
        _ if pattern.starts_with("^#([0-9a-f") => "be a colour such as `#ff8040`".into(),
        _ if pattern.ends_with(")?%$") => "be a number, or a percentage such as `\"50%\"`".into(),
        "^[a-z][a-z0-9_]*$" => "be lower-case letters, digits and `_`, starting with a letter".into(),
        _ => format!("match the pattern `{pattern}`"),
    }
}
