//! JSON Schemas, and all that the pipeline does by their guidance.

mod authored;
mod complete;
mod errors;
mod publish;
mod shape;

use jsonschema::{Draft, PatternOptions, Validator};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;

pub(crate) use complete::{Carriers, Reference, Walk, whole_name};
pub(crate) use publish::editor_schemas;
pub use publish::published_schemas;
use shape::Shapes;

use crate::json::{Node, Trees, View};
use crate::{Diagnostic, Json, Span};

pub(crate) struct Schema {
    pub json: Json,
    validator: Validator<Trees>,
    shapes: Shapes,
}

impl Schema {
    pub fn of<T: JsonSchema>() -> Schema {
        let node = Node::from_json(&generate::<T>(), &Span::nowhere());
        Schema::compile(&node).expect("generated schemas are valid")
    }

    fn compile(node: &Node) -> Result<Schema, Box<Diagnostic>> {
        let json = node.to_json();
        let shapes = Shapes::compile(node)?;
        let options = jsonschema::options_for::<Trees>().with_draft(Draft::Draft202012).offline();
        let validator = options.with_pattern_options(PatternOptions::regex()).build(&json);
        let validator = validator.map_err(|error| errors::explain_schema(&error, node))?;
        Ok(Schema { json, validator, shapes })
    }

    pub fn validate(&self, value: View, problems: &mut Vec<Diagnostic>) {
        if !self.validator.is_valid(value) {
            errors::explain(self, value, problems);
        }
    }

    /// The kinds that it refers to, each with the place that says so.
    pub fn kinds_referred_to(&self) -> impl Iterator<Item = &(String, Span)> {
        self.shapes.all().filter_map(|shape| shape.id_of.as_ref())
    }

    /// The default of a top-level field.
    pub fn default_of(&self, key: &str) -> Option<&Node> {
        self.shapes[*self.shapes[shape::ROOT].properties.get(key)?].default.as_ref()
    }

    pub fn has_field(&self, key: &str) -> bool {
        self.shapes[shape::ROOT].properties.contains_key(key)
    }
}

pub(crate) fn generate<T: JsonSchema>() -> Json {
    let settings = SchemaSettings::draft2020_12().with_transform(RecursiveTransform(bound_numbers));
    settings.into_generator().into_root_schema_for::<T>().into()
}

/// Says with `minimum` and `maximum` what schemars says with a `format` that no validator knows.
fn bound_numbers(schema: &mut schemars::Schema) {
    let (least, most) = match schema.remove("format").as_ref().and_then(Json::as_str) {
        Some("uint32") => (0, i64::from(u32::MAX)),
        Some("int32") => (i32::MIN, i64::from(i32::MAX)),
        _ => return,
    };
    schema.ensure_object().entry("minimum").or_insert(least.into());
    schema.ensure_object().entry("maximum").or_insert(most.into());
}
