//! A range of whole numbers.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

/// Two whole numbers between `LEAST` and `MOST`, in either order, and all that lie between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Interval<const LEAST: i32 = 0, const MOST: i32 = 1_000_000>(pub i32, pub i32);

impl<const LEAST: i32, const MOST: i32> Interval<LEAST, MOST> {
    pub fn low(self) -> i32 {
        self.0.min(self.1)
    }

    pub fn high(self) -> i32 {
        self.0.max(self.1)
    }

    pub fn contains(self, value: i32) -> bool {
        (self.low()..=self.high()).contains(&value)
    }
}

impl<const LEAST: i32, const MOST: i32> JsonSchema for Interval<LEAST, MOST> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Interval{LEAST}To{MOST}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": "array",
            "items": { "type": "integer", "minimum": LEAST, "maximum": MOST },
            "minItems": 2,
            "maxItems": 2,
        })
    }
}
