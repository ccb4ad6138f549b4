//! What the pipeline needs of a pack's code. The `script` crate implements it.

use std::sync::Arc;

use crate::{BehaviourDecl, Content, Diagnostic, Pack, Span, Value};

/// Runs packs' Lua for the loading pipeline.
pub trait PackCode {
    /// Runs the top level of every behaviour. `draft` is what `content.get` answers from; when it is `None` and a
    /// file asks, the result has `needs_draft` set and is to be asked for again with one.
    fn declare(&mut self, packs: &[Arc<Pack>], draft: Option<&Arc<Content>>) -> Declarations;

    /// Runs a pack's `scripts/data.lua`, which reads `draft` and emits more definitions and patches.
    fn emit(&mut self, pack: &Arc<Pack>, draft: &Arc<Content>) -> (Vec<Emitted>, Vec<Diagnostic>);

    /// Loads every pack's `scripts/main.lua` and lints all Lua against the finished content.
    fn check(&mut self, content: &Arc<Content>) -> Vec<Diagnostic>;
}

/// The behaviours that loaded. Each one that did not has a problem instead.
#[derive(Debug, Default)]
pub struct Declarations {
    pub behaviours: Vec<BehaviourDecl>,
    pub problems: Vec<Diagnostic>,
    pub needs_draft: bool,
}

/// What a call in `scripts/data.lua` added.
#[derive(Debug, PartialEq)]
pub struct Emitted {
    pub kind: EmittedKind,
    pub value: Value,
    /// The line of the call.
    pub span: Span,
}

#[derive(Debug, PartialEq)]
pub enum EmittedKind {
    /// From `content.define(kind, name, definition)`. The name is bare or starts with the emitting pack.
    Definition { kind: String, name: String },
    /// From `content.patch(patch)`.
    Patch,
}

/// Runs no Lua: behaviours exist, with any settings, but declare nothing.
#[derive(Debug, Default)]
pub struct NoCode;

impl PackCode for NoCode {
    fn declare(&mut self, _: &[Arc<Pack>], _: Option<&Arc<Content>>) -> Declarations {
        Declarations::default()
    }

    fn emit(&mut self, _: &Arc<Pack>, _: &Arc<Content>) -> (Vec<Emitted>, Vec<Diagnostic>) {
        Default::default()
    }

    fn check(&mut self, _: &Arc<Content>) -> Vec<Diagnostic> {
        Vec::new()
    }
}
