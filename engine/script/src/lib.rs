//! The Lua host and API.
