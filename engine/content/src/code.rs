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
    /// An id names nothing that is loaded. Check its spelling, and that it starts with the pack that defines it.
    UnknownId = "unknown-id",

    /// A Lua file does not parse. The message says what was expected at that line.
    LuaSyntax = "lua-syntax",
    /// The top level of a Lua file raised an error. It may only declare things: use `world`, `entity`, `ui` and
    /// `storage` inside handlers.
    LuaLoad = "lua-load",
    /// A file in `behaviours/` does not return a table of `settings`, `state`, `interval`, `order` and handlers.
    BadBehaviour = "bad-behaviour",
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
}
