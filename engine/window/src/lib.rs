//! The window: keys, pointer, presenting and sound. All that a game does with them is in the runtime's `App`.

mod event_loop;
mod keys;
mod presenter;
mod sound;

pub use event_loop::{Connection, WindowError, connect};
