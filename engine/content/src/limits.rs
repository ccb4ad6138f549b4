//! The most that packs may hold. Each is far above real use, and is checked before the work that it bounds.

/// Bytes in a JSON or Lua file.
pub const TEXT_BYTES: u64 = 4 << 20;
/// Bytes in all the definitions' files of a load.
pub const TOTAL_TEXT_BYTES: u64 = 64 << 20;
/// Bytes in an image or audio file.
pub const ASSET_BYTES: u64 = 64 << 20;
/// Lists and objects inside each other.
pub const NESTING: usize = 100;
/// Pixels along either side of an image.
pub const IMAGE_SIDE: u32 = 8192;
/// Pixels in all the images of a load.
pub const TOTAL_PIXELS: u64 = 1 << 28;
/// Files and folders in a pack or its zip.
pub const ENTRIES: usize = 200_000;
/// Folders inside each other.
pub const FOLDER_DEPTH: usize = 32;
/// Bytes that a zip unpacks to.
pub const UNPACKED_BYTES: u64 = 1 << 30;
/// Definitions in a load.
pub const DEFINITIONS: usize = 100_000;
/// Values in one definition, with what it inherits and what patches add.
pub const DEFINITION_VALUES: usize = 250_000;
/// Values in all the definitions of a load.
pub const TOTAL_VALUES: usize = 5_000_000;
/// Ancestors of a definition.
pub const INHERITANCE: usize = 64;
/// Samples in all the audio of a load, counting left and right as one.
pub const TOTAL_AUDIO_FRAMES: usize = 1 << 28;
/// Alternatives and `$ref`s that apply to one value of a schema.
pub const SCHEMA_BRANCHES: usize = 256;
/// Defaults that are filled in within other defaults, in one definition.
pub const NESTED_DEFAULTS: usize = 10_000;
/// Problems reported for one file.
pub const PROBLEMS_PER_FILE: usize = 100;
