//! A structure's rows are all of one length.

use std::cmp::Reverse;

use crate::{Code, Content, Diagnostic};

pub(super) fn check(content: &Content, problems: &mut Vec<Diagnostic>) {
    for structure in content.structures.iter() {
        for (field, rows) in [("rows", &structure.rows), ("back_rows", &structure.back_rows)] {
            let lengths: Vec<_> = rows.iter().map(|row| row.chars().count()).collect();
            let rarity = |length: &&usize| Reverse((lengths.iter().filter(|other| other == length).count(), **length));
            let Some(&usual) = lengths.iter().min_by_key(rarity) else { continue };
            let Some(odd) = lengths.iter().position(|&length| length != usual) else { continue };
            let message = format!("this row is {} wide, but others are {usual}", lengths[odd]);
            let problem = Diagnostic::error(Code::RaggedStructure, message)
                .at(structure.definition.span_of(&format!("/{field}/{odd}")));
            problems.push(problem.with_help("pad the short rows with spaces, which leave cells alone"));
        }
    }
}
