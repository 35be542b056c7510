//! Yarn Spinner 3, as it is written. `compile/dialogues.rs` and `compile/behaviors/yarn.rs` turn it into trees and facts.
//!
//! - `rows` cuts a node's body into lines, commands and changes of indentation, and `parser` nests those.
//! - `terms` reads expressions, and `types` infers the type of each.
//! - `names` gives each node and line the name that saves and translations know it by.
//! - `slips` warns of what is valid and is likely to be a mistake.
//! - `markup` turns a line's words, or a translation of them, into pieces.
//! - `project` reads a `.yarnproject`, and `definitions` the functions that a game declares to Yarn's editor.

pub(crate) mod definitions;
pub(crate) mod markup;
pub(crate) mod names;
pub(crate) mod parser;
pub(crate) mod project;
mod rows;
pub(crate) mod slips;
mod terms;
pub(crate) mod types;

use greenroom_syntax::{Span, Text};
use greenroom_world::Saliency;
use std::{collections::HashMap, sync::Arc};

/// In [`Words::text`], it stands for the next of the values. No file can hold either of these.
pub(crate) const VALUE: char = '\u{1}';
/// In [`Words::text`], it comes before a bracket or a colon that is only itself.
pub(crate) const PLAIN: char = '\u{2}';

/// All the Yarn in a scenario.
#[derive(Default)]
pub(crate) struct Script {
    pub(crate) nodes: Vec<Node>,
    pub(crate) declarations: Vec<Declaration>,
    pub(crate) enums: Vec<Enum>,
    pub(crate) functions: Vec<Function>,
    /// The text of each file, by its number.
    texts: HashMap<usize, Arc<str>>,
    /// How many [`Term`]s there are.
    terms: u32,
    /// There is no scenario but this, so it has no roles, and nothing of ours to read or to do.
    pub(crate) is_alone: bool,
}

impl Script {
    /// What is written at a span of one of its files.
    pub(crate) fn source(&self, span: Span) -> &str {
        self.texts.get(&span.file).and_then(|it| it.get(span.start..span.end)).unwrap_or("")
    }
}

/// What an `<include>` says of the nodes that it brings in.
#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub(crate) saliency: Saliency,
    pub(crate) shows_closed: bool,
    /// The place in which a character is made for each speaker who has none.
    pub(crate) cast: Option<Text>,
}

/// A name, and where it is written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Name {
    pub(crate) text: String,
    pub(crate) span: Span,
}

pub(crate) struct Node {
    pub(crate) title: Name,
    pub(crate) subtitle: Option<Name>,
    /// Its `when` headers. If it has any, it is one of a group that share its title.
    pub(crate) when: Vec<Condition>,
    pub(crate) roles: Option<Text>,
    pub(crate) is_tracked: bool,
    pub(crate) body: Vec<Statement>,
    pub(crate) settings: Arc<Settings>,
    /// Its title, and for one of a group, a dot and what tells it from the rest.
    pub(crate) name: String,
    /// For one of a group, what its showings are counted under: its name, and if it is played once, several of its lines.
    pub(crate) counts: Vec<String>,
}

/// `if`, `once`, both, or neither.
#[derive(Default)]
pub(crate) struct Condition {
    pub(crate) is_once: bool,
    pub(crate) test: Option<Term>,
    pub(crate) span: Span,
}

pub(crate) enum Statement {
    Line(Box<Line>),
    Options(Vec<Line>),
    Group(Vec<Line>),
    /// `if` or `once`, with what follows it. The first whose condition holds is played.
    Clauses(Vec<Clause>),
    Set {
        variable: Term,
        operator: Option<Operator>,
        value: Term,
        span: Span,
    },
    Call(Term),
    Command(Words),
    /// A jump, or with true, a detour. A node's name is a text here.
    Leap(Term, bool),
    Return(Span),
}

pub(crate) struct Clause {
    pub(crate) condition: Condition,
    pub(crate) body: Vec<Statement>,
    /// If it is played once, what that is counted under: several of its lines, so that any one of them can be edited.
    pub(crate) counts: Vec<String>,
}

/// A line, an option, or one of a group of lines.
#[derive(Default)]
pub(crate) struct Line {
    pub(crate) words: Words,
    pub(crate) condition: Condition,
    pub(crate) tags: Vec<Name>,
    /// What is indented under it.
    pub(crate) body: Vec<Statement>,
    /// What its counts are kept under. But for a shadow's, that is also what it is translated by.
    pub(crate) id: String,
    /// For an option, the name of the action that answers with it.
    pub(crate) answer: String,
}

/// Text with expressions in it.
#[derive(Default)]
pub(crate) struct Words {
    /// With no escapes but [`PLAIN`], and with [`VALUE`] for each expression.
    pub(crate) text: String,
    pub(crate) values: Vec<Term>,
    pub(crate) span: Span,
    /// If it may open with a speaker: where the colon is in `text`, and in the file.
    pub(crate) colon: Option<(usize, usize)>,
}

impl Words {
    /// What comes before its colon, and whether that is sure to be a speaker, since words follow after a space.
    pub(crate) fn speaker(&self) -> Option<(&str, bool)> {
        let (name, rest) = self.text.split_at(self.colon?.0);
        let is_sure = rest[1..].starts_with(char::is_whitespace);
        (!name.trim().is_empty() && !rest[1..].trim().is_empty()).then_some((name.trim(), is_sure))
    }
}

impl Line {
    /// What follows `key` and a colon in one of its hashtags, and where that stands.
    pub(crate) fn tag(&self, key: &str) -> Option<Text> {
        self.tags.iter().find_map(|Name { text, span }| {
            let value = text.strip_prefix(key)?.strip_prefix(':')?;
            Some(Text::standing_for(Span { start: span.end - value.len(), ..*span }, value.into()))
        })
    }
}

/// An expression.
pub(crate) struct Term {
    pub(crate) shape: Shape,
    pub(crate) span: Span,
    /// Its number among all the script's, by which its type is kept.
    pub(crate) id: u32,
}

pub(crate) enum Shape {
    Number(f64),
    Flag(bool),
    Text(String),
    Variable(String),
    /// A case, of the enum that is named if one is.
    Case(Option<String>, String),
    Call(String, Vec<Term>),
    Not(Box<Term>),
    Negative(Box<Term>),
    Binary(Operator, Box<[Term; 2]>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Compare(greenroom_world::Compare),
    And,
    Or,
    Xor,
}

impl Term {
    /// The terms that it is made of.
    pub(crate) fn parts(&self) -> &[Self] {
        match &self.shape {
            Shape::Call(_, args) => args,
            Shape::Not(inner) | Shape::Negative(inner) => std::slice::from_ref(inner),
            Shape::Binary(_, both) => &**both,
            Shape::Number(_)
            | Shape::Flag(_)
            | Shape::Text(_)
            | Shape::Variable(_)
            | Shape::Case(..) => &[],
        }
    }

    /// Whether it is a literal or a case.
    pub(crate) fn is_constant(&self) -> bool {
        matches!(self.shape, Shape::Number(_) | Shape::Flag(_) | Shape::Text(_) | Shape::Case(..))
    }

    /// Its text, if it is a literal one.
    pub(crate) fn literal(&self) -> Option<&str> {
        if let Shape::Text(text) = &self.shape { Some(text) } else { None }
    }

    fn connectives(&self) -> u32 {
        let is_one =
            matches!(self.shape, Shape::Binary(Operator::And | Operator::Or | Operator::Xor, _));
        u32::from(is_one) + self.parts().iter().map(Self::connectives).sum::<u32>()
    }
}

impl Condition {
    /// How particular it is, as saliency counts that.
    pub(crate) fn complexity(&self) -> u32 {
        u32::from(self.is_once) + self.test.as_ref().map_or(0, |it| 1 + it.connectives())
    }

    pub(crate) fn is_empty(&self) -> bool {
        !self.is_once && self.test.is_none()
    }
}

impl Statement {
    /// Its lines or options.
    pub(crate) fn lines(&self) -> &[Line] {
        match self {
            Self::Line(line) => std::slice::from_ref(line),
            Self::Options(lines) | Self::Group(lines) => lines,
            _ => &[],
        }
    }

    fn clauses(&self) -> &[Clause] {
        if let Self::Clauses(clauses) = self { clauses } else { &[] }
    }
}

/// Gives `visit` each statement, and then those within it.
pub(crate) fn walk<'a>(body: &'a [Statement], visit: &mut impl FnMut(&'a Statement)) {
    for statement in body {
        visit(statement);
        statement.lines().iter().for_each(|it| walk(&it.body, visit));
        statement.clauses().iter().for_each(|it| walk(&it.body, visit));
    }
}

/// `<<declare>>`.
pub(crate) struct Declaration {
    pub(crate) name: Name,
    pub(crate) value: Term,
    /// What follows `as`.
    pub(crate) ty: Option<Name>,
}

pub(crate) struct Enum {
    pub(crate) name: Name,
    pub(crate) cases: Vec<(Name, Option<Term>)>,
}

/// A function that the game is asked for.
#[derive(Clone)]
pub(crate) struct Function {
    pub(crate) name: String,
    /// The type of each argument, or none for any.
    pub(crate) takes: Vec<Option<types::Sort>>,
    /// Its last may be given any number of times.
    pub(crate) is_open: bool,
    pub(crate) gives: Option<types::Sort>,
    /// What it gives when no engine says.
    pub(crate) default: Option<Text>,
}
