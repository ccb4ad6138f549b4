//! Keeps the latest plans of large areas, which many chunks share.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

pub struct PlanCache<K, V, const KEPT: usize = 32>(Mutex<VecDeque<(K, Arc<V>)>>);

impl<K, V, const KEPT: usize> Default for PlanCache<K, V, KEPT> {
    fn default() -> Self {
        PlanCache(Mutex::default())
    }
}

impl<K: PartialEq, V, const KEPT: usize> PlanCache<K, V, KEPT> {
    /// `plan` must depend on the key alone: two threads may both run it, and either answer is kept.
    pub fn get(&self, key: K, plan: impl FnOnce() -> V) -> Arc<V> {
        let plans = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = plans().iter().find(|(known, _)| *known == key) {
            return known.clone();
        }
        let planned = Arc::new(plan());
        let mut plans = plans();
        plans.truncate(KEPT - 1);
        plans.push_front((key, planned.clone()));
        planned
    }
}
