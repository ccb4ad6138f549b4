//! Text to a tree. Comments and trailing commas are the only additions to JSON.

use std::ops::Range;
use std::sync::Arc;

use jsonc_parser::ast::Value as Ast;
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::{CollectOptions, ParseOptions};

use super::{Data, Fields, Node, Text};
use crate::{Code, Diagnostic, SourceFile, Span, limits};

const OPTIONS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub(crate) fn parse(file: &Arc<SourceFile>, problems: &mut Vec<Diagnostic>) -> Option<Node> {
    let problem = match jsonc_parser::parse_to_ast(&file.text, &CollectOptions::default(), &OPTIONS) {
        Ok(parsed) => match parsed.value {
            Some(root) => return Builder { file, problems, values: 0 }.node(root, 0),
            None => Diagnostic::error(Code::EmptyFile, "the file is empty")
                .at(Span::within(file, 0..0))
                .with_help("write at least `{}`, or delete the file"),
        },
        Err(error) => syntax_error(file, &error),
    };
    problems.push(problem);
    None
}

struct Builder<'a> {
    file: &'a Arc<SourceFile>,
    problems: &'a mut Vec<Diagnostic>,
    values: usize,
}

impl Builder<'_> {
    fn span(&self, part: &impl Ranged) -> Span {
        Span { file: self.file.clone(), range: part.start()..part.end() }
    }

    fn refuse<T>(&mut self, problem: Diagnostic) -> Option<T> {
        self.problems.push(problem);
        None
    }

    fn node(&mut self, ast: Ast, depth: usize) -> Option<Node> {
        let span = self.span(&ast);
        self.values += 1;
        if self.values > limits::DEFINITION_VALUES {
            let message = format!("the file holds more than {} values", limits::DEFINITION_VALUES);
            return self.refuse(Diagnostic::error(Code::OverLimit, message).at(span.start()));
        }
        let data = match ast {
            Ast::Array(_) | Ast::Object(_) if depth == limits::NESTING => return self.refuse(too_deep(span.start())),
            Ast::NullKeyword(_) => Data::Null,
            Ast::BooleanLit(literal) => Data::Bool(literal.value),
            Ast::StringLit(literal) => Data::Text(literal.value.into()),
            Ast::NumberLit(literal) => match number(literal.value) {
                Some(number) => Data::Number(number),
                None => return self.refuse(Diagnostic::error(Code::JsonSyntax, "this number is too large").at(span)),
            },
            Ast::Array(list) => {
                Data::List(list.elements.into_iter().map(|item| self.node(item, depth + 1)).collect::<Option<_>>()?)
            }
            Ast::Object(object) => {
                let mut fields = Fields::with_capacity(object.properties.len().min(64));
                for property in object.properties {
                    let key = Some(self.span(&property.name));
                    let value = Node { key, ..self.node(property.value, depth + 1)? };
                    insert_once(&mut fields, property.name.as_str().into(), value, self.problems);
                }
                Data::Map(fields)
            }
        };
        Some(Node::new(data, span))
    }
}

/// Adds a field, unless its key is taken.
pub(crate) fn insert_once(fields: &mut Fields, key: Text, value: Node, problems: &mut Vec<Diagnostic>) {
    match fields.get(&key) {
        None => fields.push(key, value),
        Some(_) if problems.len() > limits::PROBLEMS_PER_FILE => {}
        Some(first) => problems.push(
            Diagnostic::error(Code::DuplicateKey, format!("the key `{key}` is written twice"))
                .at(value.key_span().clone())
                .with_related(first.key_span().clone(), "first written here")
                .with_help("keep one of the two"),
        ),
    }
}

/// `16.0` is the whole number 16.
fn number(text: &str) -> Option<serde_json::Number> {
    const EXACT_INTEGERS: f64 = (1u64 << 53) as f64;
    if let Ok(whole) = text.parse::<i64>() {
        return Some(whole.into());
    }
    let value: f64 = text.parse().ok()?;
    let is_whole = value.fract() == 0.0 && value.abs() <= EXACT_INTEGERS;
    if is_whole { Some((value as i64).into()) } else { serde_json::Number::from_f64(value) }
}

fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(Code::OverLimit, format!("lists and objects are nested more than {} deep", limits::NESTING))
        .at(span)
}

fn syntax_error(file: &Arc<SourceFile>, error: &ParseError) -> Diagnostic {
    use ParseErrorKind::*;
    let span = Span::within(file, error.range().start..error.range().end);
    if let Some(quote) = curly_quote(&span, error.kind()) {
        return Diagnostic::error(Code::CurlyQuotes, "JSON needs straight quotes, and this one is curly")
            .at(Span::within(file, quote))
            .with_help("replace each with `\"`, and edit packs in a text editor, not a word processor");
    }
    let (message, help) = match error.kind() {
        _ if file.text[span.range.start..].starts_with("```") => {
            ("this is Markdown, not JSON", Some("delete the lines of backticks round the JSON"))
        }
        NestingDepthExceeded => return too_deep(span.start()),
        ExpectedComma => ("a comma is missing", Some("put `,` between one entry and the next")),
        ExpectedColonAfterObjectKey => ("a colon is missing after the key", Some("write `\"key\": value`")),
        ExpectedObjectValue => ("the key has no value", None),
        ExpectedStringObjectProperty => ("a key needs double quotes", Some("write `\"key\": value`")),
        SingleQuotedStringsNotAllowed => ("text needs double quotes", Some("replace each `'` with `\"`")),
        UnexpectedWord => {
            ("this is not a value", Some("text needs double quotes; `true`, `false` and `null` are in lower case"))
        }
        UnterminatedArray => ("this list is never closed", Some("add the missing `]`")),
        UnterminatedObject => ("this object is never closed", Some("add the missing `}`")),
        MultipleRootJsonValues => ("the file goes on after its value has ended", Some("look for a `}` too many")),
        BareDecimalPointNumbersNotAllowed => {
            ("a decimal point needs a digit on each side", Some("write `0.5`, not `.5`"))
        }
        String(_) if file.text[span.range.start..].starts_with('\\') => {
            ("a backslash starts an escape, and this is not one", Some("write `/` in paths, or `\\\\` for a backslash"))
        }
        other => {
            let text = other.to_string();
            return Diagnostic::error(Code::JsonSyntax, text[..1].to_lowercase() + &text[1..]).at(span);
        }
    };
    let span = if matches!(error.kind(), UnterminatedArray | UnterminatedObject) { span.start() } else { span };
    Diagnostic::error(Code::JsonSyntax, message).at(span).with_optional_help(help)
}

/// The curly quote that caused an error: one where a token should start, or one that should have closed a text.
fn curly_quote(span: &Span, kind: &ParseErrorKind) -> Option<Range<usize>> {
    const CURLY: [char; 5] = ['“', '”', '„', '‘', '’'];
    let (text, start) = (&span.file.text, span.range.start);
    let at = if text[start..].starts_with(CURLY) {
        start
    } else {
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line = text[line_start..].lines().next()?;
        let unbalanced = line.matches('"').count() % 2 == 1 || matches!(kind, ParseErrorKind::String(_));
        line_start + line.find(&CURLY[..3]).filter(|_| unbalanced)?
    };
    Some(at..at + CURLY[0].len_utf8())
}
