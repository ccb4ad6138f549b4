//! Checks of pictures that are drawn with characters. Each gives a JSON pointer and a message.

pub fn pointer(field: &str, key: &str) -> String {
    format!("/{field}/{}", key.replace('~', "~0").replace('/', "~1"))
}

pub fn key_problem<'a>(field: &str, mut keys: impl Iterator<Item = &'a String>) -> Option<(String, String)> {
    let key = keys.find(|key| key.chars().count() != 1 || *key == " ")?;
    Some((pointer(field, key), format!("`{key}` must be one character, and not a space")))
}

pub fn rows_problem(field: &str, rows: &[String], is_known: impl Fn(&str) -> bool) -> Option<(String, String)> {
    rows.iter().enumerate().find_map(|(index, row)| {
        let unknown = row.chars().find(|&key| key != ' ' && !is_known(key.encode_utf8(&mut [0; 4])))?;
        Some((format!("/{field}/{index}"), format!("`{unknown}` is not in `key`")))
    })
}
