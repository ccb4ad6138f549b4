//! JSON in which each value keeps the place that set it.

mod node;
mod ops;
mod parse;
#[cfg(test)]
mod tests;

pub(crate) use node::{Data, Fields, Node, escape, unescape};
pub(crate) use ops::{Operation, Verb};
pub(crate) use parse::{insert_once, parse};
