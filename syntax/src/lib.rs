//! Reads the scenario language's expressions, acts and patterns. **Internal:** depend on `greenroom`.
//!
//! The compiler uses it on a writer's files, and the runtime on the text of a game's inputs. It reads no file format.
//!
//! - [`source::Text`] is text that remembers where it was written, and [`source::Element`] is a tree of it.
//! - [`encoding::decode`] turns bytes into text, for every format.
//! - [`names::Context`] makes sense of names, and has a method for each thing that can be read.
//! - [`expr::functions`] is the table of built-in functions.
//! - [`diagnostics::Report`] collects errors and warnings, and ends as [`Diagnostics`].

pub mod attributes;
pub mod diagnostics;
pub mod encoding;
pub mod expr;
mod lexer;
pub mod names;
pub mod source;

pub use attributes::{parse_jitter, parse_seconds, parse_seeds};
pub use diagnostics::{Diagnostics, Problem, Remark};
pub use names::fold;
