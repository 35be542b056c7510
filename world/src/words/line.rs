//! Lines as written. The `behaviors` crate words them.

use crate::{Bindings, Expr, Family, Grouping, LineId, Operand, Thing, Value, limits};
use alloc::{boxed::Box, vec::Vec};
use serde::{Deserialize, Serialize};

/// An index into [`Words::forms`](crate::Words::forms).
pub type FormId = u32;

/// How long a line takes, if nothing says.
pub const SECONDS_A_LINE: u32 = 2;

/// One of the five forms of a pronoun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PronounForm {
    /// The subject: "she".
    They,
    /// The object: "him".
    Them,
    /// The possessive before a noun: "her".
    Their,
    /// The possessive alone: "hers".
    Theirs,
    /// The reflexive: "herself".
    Themself,
}

/// The pronouns that someone goes by.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pronouns {
    /// The words, in the order of [`PronounForm`].
    pub forms: [Box<str>; 5],
    /// Whether verbs agree as they do with "they".
    pub plural: bool,
}

/// What a name is to its clause, which decides the pronoun that may stand for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Case {
    /// It does the verb.
    Subject,
    /// The verb is done to it.
    Object,
    /// It owns what follows.
    Possessive,
}

/// Whether a name or a phrase is given a capital.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Capital {
    /// If it opens a sentence.
    Opening,
    /// Wherever it stands.
    Always,
    /// It is put in as it is, and does not change the word before it either.
    Never,
}

/// One part of a line or a phrase as written.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Piece {
    /// Words that are said as they stand.
    Text(Box<str>),
    /// What the writer has said of the capital of the piece that follows.
    Capital(Capital),
    /// A thing's label.
    Label(Operand),
    /// One form of a thing's pronoun.
    Pronoun(Operand, PronounForm),
    /// A name, or a pronoun if it is of the speaker, the hearer, or someone just named.
    Person(Operand, Case),
    /// A verb's forms for "she", "they" and "I", and then for "you" if that is not as for "they".
    Verb(Operand, Vec<Box<str>>),
    /// Words that agree with someone: each with the index of the pronouns that it is for, or none for the rest.
    Agreeing(Operand, Vec<(Option<u32>, Box<str>)>),
    /// The wording of a thing, or of the topic that a role holds.
    Phrase {
        /// The thing, or the role that holds the topic.
        of: Operand,
        /// Which of its forms.
        form: FormId,
        /// Someone to word the topic of, in place of its own doer.
        doer: Option<Operand>,
    },
    /// One of the line's values, which is a number. `#` stands for it in the words for each of its [classes](crate::PLURALS).
    Number(usize, Grouping, Vec<(usize, Box<str>)>),
    /// One of the line's values that is not said as a number.
    Value(usize, Shown),
    /// Words that go by one of the line's values: each with the case that it is for. `other` is for the rest.
    Cases(usize, Selector, Vec<(Box<str>, Vec<Piece>)>),
    /// The start of a stretch that is marked for the engine, or a point that is.
    Mark(Box<Marker>),
    /// The end of the latest stretch of this name that is still open, or with none, of them all.
    Unmark(Option<Box<str>>),
    /// One of several wordings.
    Choice {
        /// Tells this choice from the others in its line.
        salt: u64,
        /// Its options come one after another, and the last stays.
        is_ordered: bool,
        /// The wordings.
        options: Vec<Vec<Piece>>,
    },
}

/// Markup: something that an engine is told of a part of a line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Marker {
    /// Its name, as written.
    pub name: Box<str>,
    /// Each property's name and value.
    pub properties: Vec<(Box<str>, Vec<Piece>)>,
    /// It marks a point, and is never closed.
    pub is_point: bool,
}

/// How a value picks one of some [cases](Piece::Cases).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Selector {
    /// By its own words.
    Words(Shown),
    /// By the class of a number of things.
    Plural,
    /// By the class of a number in an order.
    Ordinal,
}

/// How a value that a line works out is put in words.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Shown {
    /// A thing of this family, as this piece has its first role.
    Thing(Family, Box<Piece>),
    /// One of a property's words.
    Word,
    /// Seconds since midnight, as a time of day.
    Time,
    /// A text, as it stands.
    Text,
    /// `True` or `False`.
    Flag,
    /// A number, with all its decimals.
    Figure,
}

/// A line of speech or narration, as written.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Line {
    /// The name by which translations and clips know it. It is made from its owner's name and its text, unless the writer gave one.
    pub id: Box<str>,
    /// The hash that its choices are rolled by.
    pub hash: u64,
    /// Who says it. None for narration.
    pub by: Option<Operand>,
    /// Who it is said to.
    pub to: Option<Operand>,
    /// How it is said: the screenplay's parenthetical.
    pub manner: Option<Box<str>>,
    /// What an engine is told of it, besides its words.
    pub tags: Vec<Box<str>>,
    /// It is left out unless this is true.
    pub when: Option<Expr>,
    /// Its text, parsed.
    pub pieces: Vec<Piece>,
    /// It comes with Greenroom, and so is in English.
    pub is_built_in: bool,
    /// Its text, as written.
    pub text: Box<str>,
    /// Whether it has a choice of wordings in some language or style, or in a phrase that it may use.
    pub has_choices: bool,
    /// Whether any of those choices goes in order.
    pub has_order: bool,
    /// What it counts or names by an expression, on the truth as it is said.
    pub values: Vec<Expr>,
}

impl Line {
    /// Who says it and whom it is said to, in this cast. Either may be none.
    pub fn parties(&self, cast: &Bindings) -> [Thing; 2] {
        [self.by, self.to].map(|role| role.map_or(Thing::NONE, |role| role.of(cast)))
    }
}

/// One saying of a line. With the seed, it is all that wording needs, so a run that nobody reads
/// words nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Utterance {
    /// The line.
    pub line: LineId,
    /// The things in the roles of its scope.
    pub cast: Bindings,
    /// How often this performer has come to this line before. If it has choices in order, that is with this speaker and hearer.
    pub nth: u32,
    /// What the line's values came to.
    pub values: [Value; limits::LINE_VALUES],
    /// Something at hand that the speaker takes for another, and so calls by that name.
    pub mistake: [Thing; 2],
}
