//! Tests that drive the binary as a user would.

mod api_arguments;
mod commands;
mod faults;
mod generated;
mod generators;
mod import;
mod keeping;
mod packs;
mod reload;
mod support;
