//! JSON in which each value keeps the place that set it.

mod fields;
mod node;
mod ops;
mod parse;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use fields::Fields;
pub(crate) use node::{Data, Node, Text, escape, unescape};
pub(crate) use ops::{Operation, Verb};
pub(crate) use parse::{insert_once, parse};
pub(crate) use view::{Trees, View};
