//! The stable code of every diagnostic, with the entry that the book shows for it.

macro_rules! codes {
    ($($(#[doc = $entry:literal])+ $variant:ident = $name:literal,)+) => {
        /// What kind of problem a diagnostic reports.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Code {
            $($(#[doc = $entry])+ $variant,)+
        }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$variant),+];

            /// The name that users see, such as `unknown-id`.
            pub fn name(self) -> &'static str {
                match self { $(Code::$variant => $name,)+ }
            }

            /// What it means and how to mend it, in Markdown.
            pub fn explanation(self) -> &'static str {
                match self { $(Code::$variant => concat!($($entry),+).trim_start(),)+ }
            }
        }
    };
}

codes! {
    /// A `PACK` argument is not a folder, a zip, a folder of packs, or the id of an installed or bundled pack.
    NoSuchPack = "no-such-pack",
    /// The system refused to read a file or folder. Check that it exists and that you may read it.
    Unreadable = "unreadable",
    /// A pack has no `pack.json`. On Windows the file is often saved as `pack.json.txt`, with the ending hidden.
    NoManifest = "no-manifest",
    /// A zip is damaged, encrypted, compressed by a method other than deflate, or holds several packs.
    BadZip = "bad-zip",
    /// A path, link or zip entry leads out of its pack. Copy the file in, or reach a dependency's as `pack:path`.
    OutsidePack = "outside-pack",
    /// Something is larger, deeper or more numerous than the engine's limits allow. Split it up.
    OverLimit = "over-limit",
    /// Two paths in a pack differ only in letter case, so Windows and macOS can keep only one. Rename or delete one.
    CaseClash = "case-clash",
    /// A folder's name is nearly one that the engine or a kind reads, such as `block/` for `blocks/`. Rename it.
    MisspeltFolder = "misspelt-folder",
    /// A file's name cannot be an id, ends in `.txt` or `.jsonc` by mistake, or belongs in `scripts/`.
    /// Names are made of letters, digits, `_` and `-`.
    BadName = "bad-name",
    /// A text file is neither UTF-8 nor UTF-16 with a byte order mark. Save it as UTF-8.
    BadEncoding = "bad-encoding",
    /// A file has nothing in it. The smallest definition is `{}`.
    EmptyFile = "empty-file",
    /// An image, audio, Aseprite or Tiled file cannot be read, or is of another format than its name says. The message
    /// says why; export it again.
    BadAsset = "bad-asset",

    /// A version is not three numbers such as `1.0.0`, or a range is not one such as `^1.2` or `>=1.0, <3`.
    BadVersion = "bad-version",
    /// A pack depends on one that was not found among the packs given, in `--packs`, installed or bundled.
    MissingDependency = "missing-dependency",
    /// A dependency was found, but its version is outside the range that a pack asks for.
    WrongVersion = "wrong-version",
    /// Packs depend on each other in a circle. Move one of the links to `optional`, or what they share to a third pack.
    DependencyCycle = "dependency-cycle",
    /// Two packs have one id. Remove one copy.
    DuplicatePack = "duplicate-pack",
    /// A pack lists another loaded pack under `conflicts`. Leave one of them out.
    Conflict = "conflict",
    /// More than one of the packs has a `game.json`. A world is played in exactly one game.
    TwoGames = "two-games",

    /// A file is not JSON. Comments and trailing commas are the only additions that packs may use.
    JsonSyntax = "json-syntax",
    /// A word processor turned `"` into `“` and `”`. Replace them with straight quotes.
    CurlyQuotes = "curly-quotes",
    /// An object has one key twice, perhaps once bare and once as a whole id. Keep one.
    DuplicateKey = "duplicate-key",
    /// An object has a key that its kind, or the behaviour that it sets up, does not know. Check its spelling.
    UnknownKey = "unknown-key",
    /// An object lacks a key that has no default.
    MissingKey = "missing-key",
    /// A value is of the wrong type, such as the text `"5"` where the number `5` belongs.
    WrongType = "wrong-type",
    /// A value is of the right type, but is out of range or not among the choices.
    BadValue = "bad-value",
    /// Two files give one id. Subfolders only organise, so `ores/tin.json` and `tin.json` are the same definition.
    DuplicateId = "duplicate-id",
    /// A definition inherits from itself through `extends`. Remove one link of the chain.
    InheritanceCycle = "inheritance-cycle",
    /// A file in `kinds/`, or a behaviour's `settings`, is not a schema that can be used.
    BadSchema = "bad-schema",
    /// A patch has no change or more than one, or an operation lacks a part.
    BadPatch = "bad-patch",
    /// An operation's path names nothing in the definition, or a `test` did not hold. None of that patch is applied.
    PatchFailed = "patch-failed",
    /// Two packs, neither depending on the other, patch one field differently. The one that loads later wins. To
    /// settle it, let one list the other under `optional`, or patch the field in a pack that depends on both.
    Clash = "clash",
    /// A file refers to a pack that its own does not depend on. Add that pack to `depends` or `optional`.
    NotADependency = "not-a-dependency",
    /// A path names no file. Paths start at the pack's folder; images are PNG, and audio is Ogg Vorbis or WAV.
    MissingFile = "missing-file",
    /// An id names nothing that is loaded. Check its spelling, and that it starts with the pack that defines it.
    UnknownId = "unknown-id",
    /// A menu's element sends a message for which none of the menu's behaviours has a handler, or a button sends none.
    NoHandler = "no-handler",
    /// A structure's rows are not all of one length. Pad the short ones with spaces.
    RaggedStructure = "ragged-structure",
    /// No biome is one step of temperature from this one, so the landscape has to jump. Add one in between.
    TemperatureGap = "temperature-gap",
    /// With `--against`: an id that the old version had is gone, so worlds and dependants that use it would break.
    /// List it under `renamed_from` in the definition that takes its place.
    RemovedId = "removed-id",
    /// With `--against`: a key of a behaviour's `state` is of another type than before, and saved worlds hold the old
    /// type. Give the new value a new key.
    StateChanged = "state-changed",
    /// With `--against`: the pack's files have changed, but its version is no higher.
    VersionNotRaised = "version-not-raised",

    /// A Lua file does not parse. The message says what was expected at that line.
    LuaSyntax = "lua-syntax",
    /// The top level of a Lua file raised an error. It may only declare things: use `world`, `entity`, `ui` and
    /// `storage` inside handlers.
    LuaLoad = "lua-load",
    /// A file in `behaviours/` does not return a table of `settings`, `state`, `interval`, `order` and handlers.
    BadBehaviour = "bad-behaviour",
    /// Lua source uses a global that does not exist. Check its spelling, or declare it with `local`.
    UnknownGlobal = "unknown-global",
    /// Lua source uses a function that one of the engine's tables, or one of Lua's own, does not have.
    UnknownFunction = "unknown-function",
    /// A handler raised an error. Only that call stopped, and the game runs on.
    ScriptFault = "script-fault",
    /// A pack used more processor time or memory than its budget, or nested or queued messages without end.
    /// The code that was running is suspended until the next reload.
    OverBudget = "over-budget",
    /// A behaviour or handler failed time after time, so it is not called until the next reload. Its state is kept.
    Suspended = "suspended",
    /// `state` or `storage` holds something that is not plain data, such as a function or a table that contains
    /// itself. That value keeps what was last saved, and all else is saved.
    Unsavable = "unsavable",
    /// An assertion in a pack's Lua test did not hold, or the test raised an error.
    TestFailed = "test-failed",
    /// With `test --reload-every`: a world that is saved and loaded goes on differently from one that never stops.
    /// Something that matters is kept outside `state`, `storage` and timers.
    ReloadDiffers = "reload-differs",
}
