//! Finding the mods that a fault needs.

/// A part of `suspects` for which `fails` holds, and from which no single one can be left out. It must hold for all.
pub fn bisect<T: Clone, E>(suspects: &[T], mut fails: impl FnMut(&[T]) -> Result<bool, E>) -> Result<Vec<T>, E> {
    let mut needed = suspects.to_vec();
    let mut run = needed.len().max(1);
    loop {
        let (before, mut start) = (needed.len(), 0);
        while start < needed.len() {
            let rest = [&needed[..start], &needed[(start + run).min(needed.len())..]].concat();
            if fails(&rest)? {
                needed = rest;
            } else {
                start += run;
            }
        }
        // Leaving out a later one may have made an earlier one needless.
        if run == 1 && needed.len() == before {
            return Ok(needed);
        }
        run = run.div_ceil(2);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_pair_among_thirty_is_found_in_fewer_trials_than_there_are_mods() {
        let all: Vec<_> = (0..30).collect();
        for pair in (0..30).flat_map(|second| (0..second).map(move |first| [first, second])) {
            let mut trials = 0;
            let found = bisect(&all, |some| {
                trials += 1;
                Ok::<_, ()>(pair.iter().all(|needed| some.contains(needed)))
            });
            assert_eq!(found.unwrap(), pair);
            assert!(trials < 30, "{pair:?} took {trials}");
        }
    }
}
