//! What players may choose for a world: a game's size and terrain, or a mod's settings.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Json;

/// One thing that players may choose for a world, described as in a JSON Schema.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OptionDef {
    /// What the form calls it.
    #[serde(default)]
    pub title: String,
    /// What it does, in a sentence.
    #[serde(default)]
    pub description: String,
    /// What kind of value it is. By default that of `default`, where a number without a fraction means whole numbers.
    #[serde(default, rename = "type")]
    pub kind: Option<OptionType>,
    /// Its value unless the player chooses another.
    pub default: Json,
    /// The only values that it may have.
    #[serde(default, rename = "enum")]
    #[schemars(length(max = 64))]
    pub values: Vec<Json>,
    /// The least number that it may be.
    #[serde(default)]
    pub minimum: Option<f64>,
    /// The greatest number that it may be.
    #[serde(default)]
    pub maximum: Option<f64>,
    /// In `game.json`: the fields that take its value, as JSON pointers such as `/size/0` or `/generator/water`.
    #[serde(default)]
    pub sets: Vec<String>,
    /// In `game.json`: for some of its values, more fields to set: `{"large": {"/size": [512, 512]}}`.
    #[serde(default)]
    pub cases: IndexMap<String, IndexMap<String, Json>>,
}

/// The kinds of value that an option may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum OptionType {
    /// `true` or `false`.
    Boolean,
    /// A whole number.
    Integer,
    /// Any number.
    Number,
    /// Text.
    String,
}

impl OptionDef {
    pub fn value_type(&self) -> OptionType {
        self.kind.unwrap_or(match &self.default {
            Json::Bool(_) => OptionType::Boolean,
            Json::Number(number) if number.is_f64() => OptionType::Number,
            Json::Number(_) => OptionType::Integer,
            _ => OptionType::String,
        })
    }

    /// Whether it shapes the terrain, and so cannot change once a world exists.
    pub fn is_fixed(&self) -> bool {
        !self.sets.is_empty() || !self.cases.is_empty()
    }

    /// A value in its one spelling, or else what it must be. Text that spells a number or a boolean serves as one.
    pub fn accept(&self, value: &Json) -> Result<Json, String> {
        const LONGEST_TEXT: usize = 1024;
        let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|it: &f64| it.is_finite());
        let whole = number.filter(|number| number.fract() == 0.0 && number.abs() < 9e15).map(|number| number as i64);
        let (typed, wanted) = match self.value_type() {
            OptionType::Boolean => {
                (value.as_bool().or_else(|| value.as_str()?.parse().ok()).map(Json::from), "true or false")
            }
            OptionType::Integer => (whole.map(Json::from), "a whole number"),
            OptionType::Number => (whole.map(Json::from).or(number.map(Json::from)), "a number"),
            OptionType::String => {
                (value.as_str().filter(|text| text.len() <= LONGEST_TEXT).map(Json::from), "a short text")
            }
        };
        let is_it = |listed: &Json| Some(listed) == typed.as_ref() || (number.is_some() && listed.as_f64() == number);
        if !self.values.is_empty() && !self.values.iter().any(is_it) {
            return Err(format!("one of {}", self.values.iter().map(Json::to_string).collect::<Vec<_>>().join(", ")));
        }
        let typed = typed.ok_or(wanted)?;
        match (typed.as_f64(), self.minimum, self.maximum) {
            (Some(number), Some(least), _) if number < least => Err(format!("at least {least}")),
            (Some(number), _, Some(most)) if number > most => Err(format!("at most {most}")),
            _ => Ok(typed),
        }
    }

    /// The fields of the game that a value sets.
    pub(crate) fn writes<'a>(&'a self, value: &'a Json) -> impl Iterator<Item = (&'a String, &'a Json)> {
        let case = value.as_str().map_or_else(|| self.cases.get(&value.to_string()), |text| self.cases.get(text));
        self.sets.iter().map(move |pointer| (pointer, value)).chain(case.into_iter().flatten())
    }
}
