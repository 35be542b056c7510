//! A tree's blackboard, and the scripts that read and write it. It lasts for one act.

use crate::{Expr, Operand, Type};
use alloc::{boxed::Box, format, string::String, sync::Arc, vec::Vec};
use serde::{Deserialize, Serialize};

/// An index into a tree's keys.
pub type Slot = u32;

/// A value on a blackboard. A flag is the number 0 or 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Datum {
    /// A number or a flag.
    Number(f64),
    /// A string.
    Text(Arc<str>),
}

/// A datum in JSON, which shows for itself whether it is a number or text. A pack does not.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Datum", untagged)]
enum Bare {
    Number(f64),
    Text(Arc<str>),
}

impl Serialize for Datum {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() { Bare::serialize(self, to) } else { Self::serialize(self, to) }
    }
}

impl<'de> Deserialize<'de> for Datum {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() { Bare::deserialize(from) } else { Self::deserialize(from) }
    }
}

impl Datum {
    /// A flag, as 0 or 1.
    pub fn flag(flag: bool) -> Self {
        Self::Number(f64::from(u8::from(flag)))
    }

    /// The datum as a number. Text counts if it spells a number or a flag.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => match text.trim() {
                "true" | "True" | "TRUE" => Some(1.0),
                "false" | "False" | "FALSE" => Some(0.0),
                text => text.parse().ok().filter(|number: &f64| number.is_finite()),
            },
        }
    }

    /// The datum as text.
    pub fn text(&self) -> String {
        match self {
            Self::Number(number) => format!("{number}"),
            Self::Text(text) => String::from(&**text),
        }
    }
}

/// What an entry holds before anything is written to it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum Start {
    /// Nothing.
    #[default]
    Unset,
    /// A constant.
    Fixed(Datum),
    /// The name of a thing.
    Name(Operand),
}

/// One entry of a tree's blackboard.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Key {
    /// Its name, as written.
    pub name: Box<str>,
    /// What it holds at first.
    pub start: Start,
}

/// A node's parameter.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Port {
    /// A constant.
    Fixed(Datum),
    /// Whatever an entry of the blackboard holds.
    Entry(Slot),
    /// What an expression of this type comes to, on the truth.
    Value(Box<(Expr, Type)>),
    /// The fact that this names, which is set to what the engine gives for the port.
    Fact(Box<Expr>),
}

impl Port {
    /// Its expression, if it has one.
    pub fn expr(&self) -> Option<&Expr> {
        match self {
            Self::Value(value) => Some(&value.0),
            Self::Fact(fact) => Some(fact),
            Self::Fixed(_) | Self::Entry(_) => None,
        }
    }
}

impl From<i32> for Port {
    fn from(number: i32) -> Self {
        Self::Fixed(Datum::Number(number.into()))
    }
}

/// A binary operator in a [`Script`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operator {
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `/`
    Divide,
    /// `..`, which joins two texts.
    Join,
    /// `&`
    BitAnd,
    /// The bitwise or.
    BitOr,
    /// `^`
    BitXor,
    /// `&&`
    And,
    /// The logical or.
    Or,
    /// `==`
    Equal,
    /// `!=`
    Unequal,
    /// `<`
    Under,
    /// `<=`
    AtMost,
    /// `>`
    Over,
    /// `>=`
    AtLeast,
}

/// An expression or a statement in BehaviorTree.CPP's scripting language.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Script {
    /// A constant, or the value of an entry.
    Read(Port),
    /// An operator and its two operands.
    Binary(Operator, Box<[Script; 2]>),
    /// A test, the value if it is true, and the value if it is false.
    If(Box<[Script; 3]>),
    /// An assignment to an entry.
    Write {
        /// The entry.
        slot: Slot,
        /// If false, the entry must be set already.
        creates: bool,
        /// What is assigned.
        value: Box<Script>,
    },
    /// Empties an entry.
    Unset(Slot),
    /// Each in turn. Its value is the last one's.
    All(Vec<Script>),
}
