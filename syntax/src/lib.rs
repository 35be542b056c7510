//! Reads the scenario language's expressions, acts and patterns. **Internal:** depend on `greenroom`.
//!
//! The compiler uses it on a writer's files, and the runtime on the text of a game's inputs. It reads no file format.
//!
//! - [`Text`] is text that remembers where it was written, and [`Element`] is a tree of it.
//! - [`encoding::decode`] turns bytes into text, for every format.
//! - [`Context`] makes sense of names, and has a method for each thing that can be read.
//! - [`functions`] is the table of built-in functions.
//! - [`Report`] collects errors and warnings, and ends as [`Diagnostics`].

mod attributes;
mod diagnostics;
pub mod encoding;
mod expr;
mod lexer;
mod names;
mod source;

pub use attributes::{parse_number, parse_percentage, parse_seconds, parse_seeds};
pub use diagnostics::{CellIndex, Diagnostics, Problem, Remark, Report, Reported, Row, Span};
pub use expr::{Definition, Function, Luck, functions};
pub use names::{
    Context, MISTAKEN, Names, Scope, Table, Variable, check_name, continues_name, fold, nearest,
    starts_name, thing_called, with_article,
};
pub use source::{Attribute, Element, Text, is_forbidden, offset_in, tidy};
