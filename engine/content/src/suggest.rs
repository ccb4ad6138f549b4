//! "Did you mean".

/// The candidate most like a misspelt word, if any is close. An id in the wrong pack counts as close.
pub fn suggest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 200;
    if word.len() > LONGEST {
        return None;
    }
    let word = word.to_lowercase();
    let (pack, name) = split(&word);
    // A shared pack or folder must not make two different names look alike.
    let allowed = (stem(name).chars().count() / 3).max(1);
    let score = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let (other_pack, other_name) = split(&candidate);
        let distance = match name.len().abs_diff(other_name.len()) <= allowed {
            true => strsim::osa_distance(name, other_name),
            false => usize::MAX,
        };
        let moved = name.contains('.') && stem(name) == stem(other_name);
        let distance = if moved { distance.min(allowed) } else { distance };
        (distance <= allowed).then(|| 2 * distance + usize::from(pack != other_pack))
    };
    candidates.into_iter().filter_map(|candidate| Some((score(candidate)?, candidate))).min().map(|(_, best)| best)
}

/// The help for a misspelt word: ``did you mean `stone`?``.
pub fn did_you_mean<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    suggest(word, candidates).map(|best| format!("did you mean `{best}`?"))
}

/// Words as prose, cut short if there are many: "`a`, `b` or `c`".
pub(crate) fn one_of<T: std::fmt::Display>(words: impl IntoIterator<Item = T>) -> String {
    const MOST: usize = 12;
    let mut words: Vec<_> = words.into_iter().map(|word| format!("`{word}`")).collect();
    if words.len() > MOST {
        let more = words.len() - (MOST - 1);
        words.truncate(MOST - 1);
        words.push(format!("one of {more} more"));
    }
    match words.pop() {
        Some(last) if !words.is_empty() => format!("{} or {last}", words.join(", ")),
        last => last.unwrap_or_default(),
    }
}

fn split(id: &str) -> (&str, &str) {
    id.split_once(':').unwrap_or(("", id))
}

fn stem(path: &str) -> &str {
    let file = path.rsplit('/').next().unwrap_or(path);
    if path.contains('/') { file.split('.').next().unwrap_or(file) } else { file.trim_end_matches(".png") }
}
