//! The load order: dependencies first, and ties by id.

use std::sync::Arc;

use super::Found;
use super::select::{Ids, Packs};
use crate::{Code, Diagnostic};

fn links<'a>(packs: &'a Packs, pack: &'a Found, optional: bool) -> impl Iterator<Item = &'a Arc<str>> {
    let optional = pack.manifest.optional.keys().filter(move |_| optional);
    pack.manifest.depends.keys().chain(optional).filter(|id| packs.contains_key(*id))
}

/// The packs that one leads to. It is among them itself only if it is on a cycle.
pub(super) fn reachable(packs: &Packs, id: &str, optional: bool) -> Ids {
    let (mut reached, mut pending) = (Ids::new(), vec![id]);
    while let Some(id) = pending.pop() {
        pending.extend(links(packs, &packs[id], optional).filter(|id| reached.insert(Arc::clone(id))).map(|id| &**id));
    }
    reached
}

pub(super) fn load_order(packs: &Packs, problems: &mut Vec<Diagnostic>) -> Vec<Arc<str>> {
    let (mut waiting, mut order) = (packs.keys().cloned().collect::<Ids>(), Vec::new());
    while let Some(first) = waiting.first() {
        let blocker = |id: &str, optional| links(packs, &packs[id], optional).find(|link| waiting.contains(*link));
        // An optional link gives way only when it is part of a cycle that waits for nothing outside itself.
        let may_go_early = |id: &&Arc<str>| {
            let leads_back = |other: &Arc<str>| reachable(packs, other, true).contains(*id);
            blocker(id, false).is_none() && reachable(packs, id, true).intersection(&waiting).all(leads_back)
        };
        let ready = waiting.iter().find(|id| blocker(id, true).is_none()).or_else(|| waiting.iter().find(may_go_early));
        let next = ready.cloned().unwrap_or_else(|| {
            let on_cycle = |id: &&Arc<str>| cycle(id, |id| blocker(id, false)).is_some();
            let start = waiting.iter().find(on_cycle).unwrap_or(first);
            problems.extend(cycle(start, |id| blocker(id, false)).map(|chain| cycle_error(&packs[start], &chain)));
            start.clone()
        });
        waiting.remove(&next);
        order.push(next);
    }
    order
}

/// The chain from `start` back to itself, if following `next` makes one.
fn cycle<'a>(start: &'a str, next: impl Fn(&str) -> Option<&'a Arc<str>>) -> Option<Vec<&'a str>> {
    let mut chain = vec![start];
    loop {
        let link = &**next(chain[chain.len() - 1])?;
        let seen = chain.contains(&link);
        chain.push(link);
        if seen {
            return (link == start).then_some(chain);
        }
    }
}

fn cycle_error(start: &Found, chain: &[&str]) -> Diagnostic {
    let message = format!("packs depend on each other in a circle: {}", describe_chain(chain));
    let problem = Diagnostic::error(Code::DependencyCycle, message)
        .with_help("remove one of these links, or move it to `optional`");
    start.blame(&format!("/depends/{}", chain[1]), problem)
}

pub(super) fn describe_chain(chain: &[&str]) -> String {
    format!("`{}` needs `{}`", chain[0], chain[1..].join("`, which needs `"))
}
