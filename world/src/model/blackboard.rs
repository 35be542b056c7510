//! A tree's blackboard, and the scripts that read and write it. It lasts for one act.

use crate::Operand;
use alloc::{boxed::Box, format, string::String, sync::Arc, vec::Vec};
use serde::{Deserialize, Serialize};

/// An index into a tree's keys.
pub type Slot = u32;

/// A flag is the number 0 or 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Datum {
    Number(f64),
    Text(Arc<str>),
}

impl Datum {
    pub fn flag(flag: bool) -> Self {
        Self::Number(f64::from(u8::from(flag)))
    }

    /// Text counts if it spells a number or a flag.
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

    pub fn text(&self) -> String {
        match self {
            Self::Number(number) => format!("{number}"),
            Self::Text(text) => String::from(&**text),
        }
    }
}

/// What an entry holds before anything is written to it.
#[derive(Clone, Debug, Default)]
pub enum Start {
    #[default]
    Unset,
    Fixed(Datum),
    /// The name of a thing.
    Name(Operand),
}

#[derive(Clone, Debug)]
pub struct Key {
    pub name: Box<str>,
    pub start: Start,
}

/// A node's parameter.
#[derive(Clone, Debug)]
pub enum Port {
    Fixed(Datum),
    Entry(Slot),
}

impl From<i32> for Port {
    fn from(number: i32) -> Self {
        Self::Fixed(Datum::Number(number.into()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Join,
    BitAnd,
    BitOr,
    BitXor,
    And,
    Or,
    Equal,
    Unequal,
    Under,
    AtMost,
    Over,
    AtLeast,
}

/// BehaviorTree.CPP's scripting language.
#[derive(Clone, Debug)]
pub enum Script {
    Read(Port),
    Binary(Operator, Box<[Script; 2]>),
    If(Box<[Script; 3]>),
    /// Unless it `creates` the entry, that must be set already.
    Write {
        slot: Slot,
        creates: bool,
        value: Box<Script>,
    },
    Unset(Slot),
    /// Each in turn. Its value is the last one's.
    All(Vec<Script>),
}
