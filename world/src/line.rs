//! Lines as written. The `behaviors` crate words them.

use crate::{Cast, LineId, Operand};
use alloc::{boxed::Box, vec::Vec};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PronounForm {
    They,
    Them,
    Their,
    Theirs,
    Themself,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pronouns {
    /// In the order of [`PronounForm`].
    pub forms: [Box<str>; 5],
    /// Whether verbs agree as they do with "they".
    pub plural: bool,
}

#[derive(Clone, Debug)]
pub enum Piece {
    Text(Box<str>),
    Label(Operand),
    Pronoun(Operand, PronounForm),
    /// A verb that agrees with a pronoun: its singular form, then its plural.
    Verb(Operand, [Box<str>; 2]),
    /// `salt` tells this choice from the others in its line.
    Choice {
        salt: u64,
        options: Vec<Vec<Piece>>,
    },
}

#[derive(Clone, Debug)]
pub struct Line {
    /// Made from its owner's name and its text, unless the writer gave one.
    pub id: Box<str>,
    pub hash: u64,
    /// None for narration.
    pub by: Option<Operand>,
    pub to: Option<Operand>,
    /// How it is said: the screenplay's parenthetical.
    pub manner: Option<Box<str>>,
    pub pieces: Vec<Piece>,
    pub has_choices: bool,
}

/// One saying of a line. With the seed, it is all that wording needs, so a run that nobody reads
/// words nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Utterance {
    pub line: LineId,
    pub cast: Cast,
    /// How often this performer has come to this line before.
    pub nth: u32,
}
