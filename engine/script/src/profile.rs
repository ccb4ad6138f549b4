//! Where each pack's time and memory go.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use crate::host::Host;

/// What one pack has cost since the profile was last taken.
#[derive(Clone, Debug)]
pub struct PackProfile {
    pub pack: Arc<str>,
    /// The bytes that its VM holds now, garbage included.
    pub memory: usize,
    /// The time of each behaviour, event handler and exported function that ran, the longest first.
    pub parts: Vec<(String, Duration)>,
}

impl PackProfile {
    pub fn time(&self) -> Duration {
        self.parts.iter().map(|(_, time)| *time).sum()
    }
}

impl Host {
    pub fn take_profile(&self) -> Vec<PackProfile> {
        let mut times: BTreeMap<Arc<str>, BTreeMap<String, Duration>> = BTreeMap::new();
        for unit in self.meter().profiled.take() {
            let of_pack = times.entry(unit.account.pack.clone()).or_default();
            *of_pack.entry(unit.label.clone()).or_default() += unit.profiled.take();
        }
        let profile = |vm: &std::rc::Rc<crate::vm::Vm>| {
            let mut parts: Vec<_> = times.remove(&vm.account.pack).into_iter().flatten().collect();
            parts.sort_by_key(|(_, time)| std::cmp::Reverse(*time));
            PackProfile { pack: vm.account.pack.clone(), memory: vm.lua.used_memory(), parts }
        };
        self.vms().map(profile).collect()
    }
}
