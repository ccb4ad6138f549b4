//! The options that a world keeps.

use std::sync::Arc;

use tilewright_content::{Choices, Code, Content, Diagnostic};

/// What a world keeps once `given` is chosen on top of what it `kept`. An option that shapes the terrain is settled
/// the first time, even if only by its default. Those of packs that are not loaded stay as they are.
pub(crate) fn settle(content: &Arc<Content>, mut kept: Choices, given: &Choices) -> Result<Choices, String> {
    let chosen = content.choose(given)?;
    for (pack, name, option) in content.each_option() {
        let is_given = given.get(&**pack).is_some_and(|values| values.contains_key(name));
        let is_kept = kept.get(&**pack).is_some_and(|values| values.contains_key(name));
        let is_new = if option.is_fixed() { !is_kept } else { is_given };
        if is_new {
            kept.entry(pack.to_string()).or_default().insert(name.clone(), chosen.choices[&**pack][name].clone());
        }
    }
    Ok(kept)
}

/// The content as a world with these options has it.
pub(crate) fn apply(content: &Arc<Content>, kept: &Choices) -> Result<Arc<Content>, Vec<Diagnostic>> {
    content.choose(&content.still_valid(kept)).map_err(|why| vec![Diagnostic::error(Code::BadValue, why)])
}
