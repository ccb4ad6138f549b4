//! The Lua host: one sandboxed VM for each pack, behaviours and their messages, and the API that scripts call.

mod api;
mod behaviour;
mod budget;
mod carried;
mod code;
mod events;
mod exports;
mod globals;
mod guest;
mod happenings;
mod host;
mod instances;
mod inventory;
mod menus;
mod messages;
mod placeholders;
mod plain;
mod problems;
mod profile;
mod scripts;
mod shell;
mod stage;
mod ticking;
mod timers;
mod vm;

pub use api::describe::{Signature, generated_files, signatures, type_definitions};
pub use carried::Carried;
pub use code::LuaCode;
pub use guest::{Driver, Guest, Reading, Request};
pub use instances::Holder;
pub use plain::describe_difference;
pub use problems::Problem;
pub use profile::PackProfile;
pub use scripts::Scripts;
pub use shell::{ShellRequest, WorldPlan};
pub use stage::{Globals, InputState, Stage, TickInput};
