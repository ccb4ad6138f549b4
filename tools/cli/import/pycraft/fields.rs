//! An object in one of Pycraft's files, where numbers are mostly written as strings.

use std::collections::BTreeSet;

use tilewright_content::Json;
use tilewright_content::formats::Result;

pub struct Fields<'a> {
    json: &'a Json,
    read: BTreeSet<&'static str>,
}

pub fn number(value: &Json, what: &str) -> Result<f64> {
    let number = value.as_f64().or(value.as_bool().map(f64::from)).or_else(|| value.as_str()?.trim().parse().ok());
    number.filter(|number| number.is_finite()).ok_or_else(|| format!("`{what}` must be a number, not {value}"))
}

pub fn text(value: &Json, what: &str) -> Result<String> {
    let text = value.as_str().map(str::to_owned).or_else(|| value.as_number().map(ToString::to_string));
    text.ok_or_else(|| format!("`{what}` must be a text, not {value}"))
}

impl<'a> Fields<'a> {
    pub fn of(json: &'a Json) -> Fields<'a> {
        Fields { json, read: BTreeSet::new() }
    }

    /// An empty text stands for nothing.
    pub fn get(&mut self, key: &'static str) -> Option<&'a Json> {
        self.read.insert(key);
        self.json.get(key).filter(|value| !value.is_null() && *value != "")
    }

    pub fn number(&mut self, key: &'static str, default: f64) -> Result<f64> {
        self.get(key).map_or(Ok(default), |value| number(value, key))
    }

    pub fn whole(&mut self, key: &'static str, default: i32) -> Result<i32> {
        Ok(self.number(key, default.into())?.round() as i32)
    }

    pub fn text(&mut self, key: &'static str) -> Result<Option<String>> {
        self.get(key).map(|value| text(value, key)).transpose()
    }

    /// One value alone is a list of one.
    pub fn list(&mut self, key: &'static str) -> &'a [Json] {
        self.get(key).map_or(&[], |value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice))
    }

    pub fn texts(&mut self, key: &'static str) -> Result<Vec<String>> {
        self.list(key).iter().map(|value| text(value, key)).collect()
    }

    pub fn unread(self) -> impl Iterator<Item = &'a String> {
        let keys = self.json.as_object().into_iter().flat_map(|fields| fields.keys());
        keys.filter(move |key| !self.read.contains(key.as_str()))
    }
}
