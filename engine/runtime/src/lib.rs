//! A running game: the tick, input and reload.

pub mod app;
mod console;
mod continuity;
mod drawing;
mod game;
mod home;
mod installed;
mod options;
mod packs;
pub mod recording;
mod saving;
mod sound;
mod tick;
mod watcher;

pub use continuity::{Play, check_continuity};
pub use game::{Game, Start, StartError};
pub use home::{Home, home, library};
pub use installed::{InstallError, Installed};
pub use packs::LivePacks;
pub use saving::SaveNotice;
pub use sound::{Mixer, SAMPLE_RATE, SoundOutput, Volumes};
pub use tilewright_save::SaveError;
pub use tilewright_script::{
    Guest, Holder, LuaCode, PackProfile, Problem, Reading, Stage, TickInput, type_definitions,
};
