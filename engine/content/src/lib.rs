//! Pack files to one validated, immutable Content, with diagnostics.
