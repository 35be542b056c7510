//! Compiles scenarios from XML and Yarn. **Internal:** depend on `greenroom`.
//!
//! Files come through [`Sources`], and only [`Disk`] opens any. It goes on past an error
//! wherever it can, so that a writer sees them all at once, and it never panics on its input.
//!
//! - [`load()`] makes a scenario that is ready to play. `files.rs` reads its files into one tree of elements,
//!   `grammar.rs` checks their shape, and `compile.rs` lists the passes that compile them.
//! - [`Sources`] supplies files: from the [`Disk`], from a function ([`Supplied`]), or as a recording has [`Kept`] them.
//! - `yarn.rs` has Yarn Spinner as it is written, and lists the parts of its reader.
//! - [`Pddl`] is a PDDL domain and problem, grounded for the planner.
//! - [`editor::Index`] answers an editor's questions about files that may not compile.

mod compile;
mod decode;
pub mod editor;
mod entities;
mod files;
mod grammar;
mod library;
mod load;
mod pddl;
mod sheet;
mod sources;
mod template;
mod xml;
mod xsd;
mod yarn;

pub use compile::compile;
pub use decode::decoded_text;
pub use entities::escaped;
pub use files::Sources;
pub use library::{names as library_names, text_of as library_text};
pub use load::{finding, first_file, idle, load, load_file, moves, pack, sought};
pub use pddl::{Pddl, PddlFile};
pub use sheet::{TableCell, csv_row, table_cells};
pub use sources::{Disk, Kept, Recorded, Supplied, read_up_to};
pub use xsd::xml_schema;
pub use yarn::{definitions::yarn_definitions, project::is_yarn};

/// The version of the scenario language, and of files of player moves.
pub const FORMAT: &str = "1";
