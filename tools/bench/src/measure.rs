//! Samples, and the figure that stands for them.

use crate::Result;

/// The median of some samples, unless one failed.
pub fn try_median(samples: impl IntoIterator<Item = Result<f64>>) -> Result<f64> {
    samples.into_iter().collect::<Result<Vec<_>>>().map(median)
}

/// NaN if there are no samples.
pub fn median(samples: impl IntoIterator<Item = f64>) -> f64 {
    let mut samples: Vec<_> = samples.into_iter().collect();
    samples.sort_by(f64::total_cmp);
    samples.get(samples.len() / 2).copied().unwrap_or(f64::NAN)
}

/// The least sample that so many in a hundred do not exceed.
pub fn percentile(samples: &[f64], percent: usize) -> f64 {
    let mut samples = samples.to_vec();
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() * percent).div_ceil(100) - 1]
}
