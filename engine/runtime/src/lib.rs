//! A running game: the tick, input and reload.
