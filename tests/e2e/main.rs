//! Tests that drive the binary as a user would.

mod api_arguments;
mod check;
mod commands;
mod faults;
mod generated;
mod generators;
mod import;
mod island;
mod keeping;
mod launcher;
mod overlays;
mod packs;
mod player;
mod reload;
mod replay;
mod skirmish;
mod starting;
mod support;
#[cfg(all(target_os = "linux", feature = "window"))]
mod window;
