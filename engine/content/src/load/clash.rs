//! Noticing when packs that know nothing of each other set one field differently.

use std::collections::BTreeMap;

use super::Catalogue;
use crate::json::{Node, escape};
use crate::{Code, Diagnostic, Json, Span};

/// What patches have set in one thing, less what a pack that knows better has set again.
#[derive(Default)]
pub(super) struct Writes {
    /// By JSON pointer, with a slash at its end.
    by_field: BTreeMap<String, Vec<Write>>,
    count: usize,
}

struct Write {
    /// `Null` when it was removed.
    value: Json,
    span: Span,
    order: usize,
}

impl Writes {
    pub fn note_merge(&mut self, field: &str, change: &Node, catalogue: &Catalogue) {
        if !change.is_map() {
            return self.note(field.into(), change.to_json(), &change.span, catalogue);
        }
        for (key, inner) in change.fields() {
            self.note_merge(&format!("{field}{}/", escape(key)), inner, catalogue);
        }
    }

    pub fn note(&mut self, field: String, value: Json, span: &Span, catalogue: &Catalogue) {
        let around = field.match_indices('/').map(|(slash, _)| field[..=slash].to_owned());
        for other in around.chain(self.within(&field).map(|(other, _)| other.clone())).collect::<Vec<_>>() {
            if let Some(writes) = self.by_field.get_mut(&other) {
                writes.retain(|earlier| !catalogue.sees(&span.file.pack, &earlier.span.file.pack));
            }
        }
        self.count += 1;
        self.by_field.entry(field).or_default().push(Write { value, span: span.clone(), order: self.count });
    }

    /// A field and those inside it.
    fn within<'a>(&'a self, field: &'a str) -> impl Iterator<Item = (&'a String, &'a Vec<Write>)> {
        self.by_field.range(field.to_owned()..).take_while(move |(other, _)| other.starts_with(field))
    }

    /// `subject` is what was patched, such as ``the block `a:b` ``.
    pub fn report(&self, subject: &str, catalogue: &Catalogue, problems: &mut Vec<Diagnostic>) {
        for (field, writes) in &self.by_field {
            for outer in writes {
                let inner =
                    self.within(field).flat_map(|(other, writes)| writes.iter().map(move |write| (other, write)));
                let rival = inner.filter(|(other, inner)| {
                    let (one, another) = (&outer.span.file.pack, &inner.span.file.pack);
                    let there = outer.value.pointer(other[field.len() - 1..].trim_end_matches('/'));
                    (*other != field || inner.order > outer.order)
                        && there.unwrap_or(&Json::Null) != &inner.value
                        && !catalogue.sees(one, another)
                        && !catalogue.sees(another, one)
                });
                if let Some((other, inner)) = rival.last() {
                    let (first, last) = if outer.order < inner.order { (outer, inner) } else { (inner, outer) };
                    problems.push(clash(subject, other.trim_matches('/'), &first.span, &last.span));
                }
            }
        }
    }
}

fn clash(subject: &str, field: &str, first: &Span, last: &Span) -> Diagnostic {
    let (loser, winner) = (&first.file.pack, &last.file.pack);
    let what = if field.is_empty() { format!("replace {subject}") } else { format!("set `{field}` of {subject}") };
    Diagnostic::warning(Code::Clash, format!("`{loser}` and `{winner}` {what} differently"))
        .at(last.clone())
        .with_related(first.clone(), format!("`{loser}` sets it here"))
        .with_help(format!("`{winner}` wins, as it loads later; to settle it, let one list the other under `optional`"))
}
