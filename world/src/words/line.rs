//! Lines as written. The `behaviors` crate words them.

use crate::{Bindings, Expr, Grouping, LineId, Operand, Thing, Value, limits};
use alloc::{boxed::Box, vec::Vec};

/// An index into [`Words::forms`](crate::Words::forms).
pub type FormId = u32;

/// How long a line takes, if nothing says.
pub const SECONDS_A_LINE: u32 = 2;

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

/// What a name is to its clause, which decides the pronoun that may stand for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    Subject,
    Object,
    Possessive,
}

/// Whether a name or a phrase is given a capital.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capital {
    /// If it opens a sentence.
    Opening,
    Always,
    /// It is put in as it is, and does not change the word before it either.
    Never,
}

#[derive(Clone, Debug)]
pub enum Piece {
    Text(Box<str>),
    /// What the writer has said of the capital of the piece that follows.
    Capital(Capital),
    Label(Operand),
    Pronoun(Operand, PronounForm),
    /// A name, or a pronoun if it is of the speaker, the hearer, or someone just named.
    Person(Operand, Case),
    /// A verb's forms for "she", "they" and "I", and then for "you" if that is not as for "they".
    Verb(Operand, Vec<Box<str>>),
    /// Words that agree with someone: each with the index of the pronouns that it is for, or none for the rest.
    Agreeing(Operand, Vec<(Option<u32>, Box<str>)>),
    /// The wording of a thing, or of the topic that a role holds, perhaps with another `doer`.
    Phrase {
        of: Operand,
        form: FormId,
        doer: Option<Operand>,
    },
    /// One of the line's numbers. `#` stands for it in the words for each of its [classes](crate::PLURALS).
    Number(usize, Grouping, Vec<(usize, Box<str>)>),
    /// `salt` tells this choice from the others in its line.
    Choice {
        salt: u64,
        /// Its options come one after another, and the last stays.
        is_ordered: bool,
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
    /// It is left out unless this is true.
    pub when: Option<Expr>,
    pub pieces: Vec<Piece>,
    /// It comes with Greenroom, and so is in English.
    pub is_built_in: bool,
    /// As it was written.
    pub text: Box<str>,
    /// In some language or style, or in a phrase that it may use.
    pub has_choices: bool,
    /// What it counts, on the truth as it is said.
    pub numbers: Vec<Expr>,
}

/// One saying of a line. With the seed, it is all that wording needs, so a run that nobody reads
/// words nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Utterance {
    pub line: LineId,
    pub cast: Bindings,
    /// How often this performer has come to this line before.
    pub nth: u32,
    pub numbers: [Value; limits::NUMBERS],
    /// Something at hand that the speaker takes for another, and so calls by that name.
    pub mistake: [Thing; 2],
}
