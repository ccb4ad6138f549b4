//! Luau, for mlua to link to. mlua's own build keeps Luau's assertions even in a release, and they slow every call
//! across the boundary. This one keeps them only in debug builds, where they check the engine's use of the raw API.

use link_cplusplus as _;
