//! The workloads, one file for each group.

mod api;
mod blocks;
mod check;
mod commands;
mod crowding;
mod drawing;
mod entities;
mod generation;
mod island;
mod launcher;
mod lua;
mod memory;
mod menus;
mod packs;
mod paths;
mod playing;
mod reload;
mod replay;
mod runaways;
mod sandbox;
mod saving;
mod skirmish;

use crate::Result;
use crate::bench::Bench;
use crate::report::Row;

const GROUPS: &[&[Workload]] = &[
    drawing::WORKLOADS,
    playing::WORKLOADS,
    menus::WORKLOADS,
    entities::WORKLOADS,
    blocks::WORKLOADS,
    generation::WORKLOADS,
    paths::WORKLOADS,
    lua::WORKLOADS,
    sandbox::WORKLOADS,
    island::WORKLOADS,
    skirmish::WORKLOADS,
    reload::WORKLOADS,
    check::WORKLOADS,
    saving::WORKLOADS,
    launcher::WORKLOADS,
    memory::WORKLOADS,
    runaways::WORKLOADS,
    commands::WORKLOADS,
    replay::WORKLOADS,
    api::WORKLOADS,
    packs::WORKLOADS,
    crowding::WORKLOADS,
];

pub struct Workload {
    pub name: &'static str,
    /// Measures it, and fails if a result is wrong.
    pub run: fn(&Bench) -> Result<Vec<Row>>,
}

pub fn all() -> impl Iterator<Item = &'static Workload> {
    GROUPS.iter().copied().flatten()
}
