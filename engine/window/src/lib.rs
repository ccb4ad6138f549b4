//! The window: keys, pointer and presenting.
