//! Who set each field of a definition.

use crate::json::{Data, Node, escape};
use crate::{Definition, Json, Span};

/// One value of a final definition.
#[derive(Debug)]
pub struct Field {
    /// A JSON pointer.
    pub path: String,
    pub value: Json,
    /// `None` for one of the engine's defaults.
    pub set_at: Option<Span>,
    /// The values that it took the place of, latest first, each as a short text.
    pub overrode: Vec<(String, Span)>,
}

impl Definition {
    /// Every value, defaults included.
    pub fn fields(&self) -> Vec<Field> {
        let (node, mut fields) = (self.with_defaults(), Vec::new());
        node.fields().for_each(|(key, value)| list(format!("/{}", escape(key)), value, &mut fields));
        fields
    }
}

fn list(path: String, node: &Node, fields: &mut Vec<Field>) {
    let has_parts = match &node.data {
        Data::Map(inner) => !inner.is_empty(),
        Data::List(items) => {
            items.iter().any(|item| item.is_map() || item.overrode.is_some() || item.span.file != node.span.file)
        }
        _ => false,
    };
    let written = |span: &Span| !span.file.name.is_empty();
    let overrode: Vec<_> =
        node.overrode.iter().flat_map(|earlier| earlier.iter()).filter(|(_, span)| written(span)).cloned().collect();
    if !has_parts || !overrode.is_empty() {
        let set_at = Some(node.span.clone()).filter(written);
        fields.push(Field { path: path.clone(), value: node.to_json(), set_at, overrode });
    }
    if has_parts {
        node.fields().for_each(|(key, value)| list(format!("{path}/{}", escape(key)), value, fields));
        node.items().iter().enumerate().for_each(|(index, item)| list(format!("{path}/{index}"), item, fields));
    }
}
