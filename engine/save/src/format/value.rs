//! Script values as CBOR: tables are maps with keys of any type, and strings that are not UTF-8 are byte strings.

use serde::de::{MapAccess, Visitor};
use serde::ser::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tilewright_content::Value;

/// How deeply tables may nest.
pub const MAX_DEPTH: usize = 256;

#[derive(Default)]
pub struct SavedValue(pub Value);

impl SavedValue {
    pub fn is_nil(&self) -> bool {
        self.0.is_nil()
    }
}

impl Serialize for SavedValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Nested { value: &self.0, depth: 0 }.serialize(serializer)
    }
}

struct Nested<'a> {
    value: &'a Value,
    depth: usize,
}

impl Serialize for Nested<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.value {
            Value::Nil => serializer.serialize_unit(),
            Value::Bool(value) => serializer.serialize_bool(*value),
            // Comparing bits keeps -0 a float.
            Value::Number(number) if f64::from(*number as i32).to_bits() == number.to_bits() => {
                serializer.serialize_i32(*number as i32)
            }
            Value::Number(number) => serializer.serialize_f64(*number),
            Value::String(bytes) => match str::from_utf8(bytes) {
                Ok(text) => serializer.serialize_str(text),
                Err(_) => serializer.serialize_bytes(bytes),
            },
            Value::Table(_) if self.depth == MAX_DEPTH => {
                Err(S::Error::custom(format!("nests tables more than {MAX_DEPTH} deep")))
            }
            Value::Table(entries) => {
                let nested = |value| Nested { value, depth: self.depth + 1 };
                serializer.collect_map(entries.iter().map(|(key, value)| (nested(key), nested(value))))
            }
        }
    }
}

impl<'de> Deserialize<'de> for SavedValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor).map(SavedValue)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("null, a boolean, a number, a string or a map")
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Nil)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Value, E> {
        Ok(Value::String(bytes.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut entries = Vec::new();
        while let Some((SavedValue(key), SavedValue(value))) = map.next_entry()? {
            entries.push((key, value));
        }
        Ok(Value::table(entries))
    }
}

#[cfg(test)]
mod tests {
    use super::super::blob::{seal, unseal};
    use super::*;

    fn round_trip(value: &Value) -> Value {
        unseal::<SavedValue>("key", &seal("key", &SavedValue(value.clone())).unwrap()).unwrap().0
    }

    #[test]
    fn values_keep_their_exact_shape() {
        let numbers = [0.0, -0.0, -7.0, 0.1, 2f64.powi(31), 2f64.powi(53) + 2.0, 5e-324, f64::NEG_INFINITY, f64::NAN];
        let value = Value::table([
            (1.0.into(), Value::list(numbers.map(Value::from))),
            (1000.0.into(), Value::table([])),
            (0.5.into(), false.into()),
            ("1".into(), "é".repeat(9000).as_str().into()),
            (true.into(), Value::String([0, 255, 128].repeat(9000).into())),
            (Value::String([255].into()), "".into()),
        ]);
        assert_eq!(round_trip(&value), value);
        assert_eq!(round_trip(&Value::Nil), Value::Nil);
    }

    #[test]
    fn what_could_not_be_read_back_is_not_written() {
        let deepest = (0..MAX_DEPTH).fold(Value::Bool(true), |inner, _| Value::list([inner]));
        assert_eq!(round_trip(&deepest), deepest);
        let error = seal("key", &SavedValue(Value::list([deepest]))).unwrap_err();
        assert_eq!(error, crate::Problem::TooLarge("key nests tables more than 256 deep".into()));
    }
}
