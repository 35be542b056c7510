//! Compiles scenarios from XML. **Internal:** depend on `greenroom`.
//!
//! Files come through [`Sources`], so this crate opens none itself. It goes on past an error
//! wherever it can, so that a writer sees them all at once, and it never panics on its input.

mod attributes;
mod compile;
mod compiled;
mod decode;
mod diagnostics;
pub mod editor;
mod entities;
mod expr;
mod files;
mod grammar;
mod lexer;
mod library;
mod names;
mod pddl;
mod sheet;
mod template;
mod xml;
mod xsd;

pub use attributes::{parse_jitter, parse_seconds, parse_seeds};
pub use compile::{FOUND, compile, compile_inert, compile_to_find};
pub use compiled::{
    Check, Compiled, Expectation, Given, Likeness, Move, Origins, Phrase, Test, Trigger, Wearer,
};
pub use decode::decoded_text;
pub use diagnostics::{Diagnostics, Problem, Remark};
pub use entities::escaped;
pub use files::Sources;
pub use library::{names as library_names, text_of as library_text};
pub use names::fold;
pub use pddl::Pddl;
pub use sheet::{csv_row, table_cells};
pub use xsd::xml_schema;

/// The version of the scenario language, and of files of player moves.
pub const FORMAT: &str = "1";
