//! The window: keys, pointer and presenting.

pub mod sound;
