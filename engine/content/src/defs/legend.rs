//! Choosing characters for the blocks of a structure that a program draws.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use serde_json::json;

use crate::Json;

const SYMBOLS: &str = "#@%&*+=~^$?!<>/|:;-_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// When the symbols run out, characters are taken from here on.
const FIRST_IDEOGRAPH: char = '\u{4e00}';

/// The `key` and `variants` of a structure, built while its rows are drawn.
#[derive(Default)]
pub struct Legend {
    symbols: IndexMap<(String, u8), char>,
    taken: FxHashSet<char>,
}

impl Legend {
    /// The character of a block: if it is free, the first letter of its name.
    pub fn symbol(&mut self, block: &str, variant: u8) -> char {
        let number = self.symbols.len();
        *self.symbols.entry((block.to_owned(), variant)).or_insert_with(|| {
            let initial = block.rsplit(':').next().and_then(|name| name.chars().find(char::is_ascii_alphabetic));
            let initials = initial.into_iter().flat_map(|letter| [letter, letter.to_ascii_uppercase()]);
            let wanted = (block == "air").then_some('.').into_iter().chain(initials);
            let mut all = wanted.chain(SYMBOLS.chars()).chain((FIRST_IDEOGRAPH..=char::MAX).skip(number));
            all.find(|&symbol| self.taken.insert(symbol)).unwrap_or(' ')
        })
    }

    /// A structure's definition, from rows as seen on screen. A layer of nothing but spaces is left out.
    pub fn structure(&self, rows: Vec<String>, back_rows: Vec<String>) -> Json {
        let entries = || self.symbols.iter().map(|((block, variant), symbol)| (symbol.to_string(), block, *variant));
        let key: Json = entries().map(|(symbol, block, _)| (symbol, block.as_str())).collect();
        let mut structure = json!({ "key": key, "rows": rows });
        if back_rows.iter().any(|row| !row.trim().is_empty()) {
            structure["back_rows"] = json!(back_rows);
        }
        if entries().any(|(.., variant)| variant != 0) {
            let varied = entries().filter(|&(.., variant)| variant != 0);
            structure["variants"] = varied.map(|(symbol, _, variant)| (symbol, variant)).collect();
        }
        structure
    }
}
