//! The operations that make text, and those that read it.

use super::{
    OpId,
    description::{Description, NUMBER},
};
use crate::Type;
use serde::{Deserialize, Serialize};

/// An operation on text.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TextOp {
    /// Eight bytes of a literal, or fewer and then zeroes. An expression so carries its own text.
    Letters([u8; 8]),
    /// One text, and then another.
    Join(OpId, OpId),
    /// A value of another type, as text.
    Of(Spelling, OpId),
    /// The number that a text spells, or 0.
    Number(OpId),
}

/// How a value is turned into text, which is the same in every language.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Spelling {
    /// `True` or `False`.
    Flag,
    /// A number, in the fewest digits that tell it from others.
    Number,
    /// A number to so many decimals.
    Figures {
        /// The fewest digits before the point.
        digits: u8,
        /// How many follow it.
        decimals: u8,
        /// Whether commas set the thousands apart.
        is_grouped: bool,
    },
    /// One of a property's words.
    Word,
    /// A thing's label.
    Thing,
}

impl TextOp {
    pub(super) fn describe(self) -> Description {
        match self {
            Self::Letters(_) | Self::Join(..) | Self::Of(..) => Description::pure(Type::Text),
            Self::Number(_) => NUMBER,
        }
    }

    /// Gives `add` the ops of a literal, and gives the last of them, which is the whole.
    pub fn spell(bytes: &[u8], add: &mut impl FnMut(Self) -> Option<OpId>) -> Option<OpId> {
        if bytes.len() <= 8 {
            let mut letters = [0; 8];
            letters[..bytes.len()].copy_from_slice(bytes);
            return add(Self::Letters(letters));
        }
        let (first, rest) = bytes.split_at(bytes.len().div_ceil(16) * 8);
        let (first, rest) = (Self::spell(first, add)?, Self::spell(rest, add)?);
        add(Self::Join(first, rest))
    }
}

impl Spelling {
    /// How a value of this type is spelt. None for text, which needs no spelling.
    pub fn of(ty: Type) -> Option<Self> {
        match ty {
            Type::Flag => Some(Self::Flag),
            Type::Number => Some(Self::Number),
            Type::Word(_) => Some(Self::Word),
            Type::Thing(_) | Type::Nothing => Some(Self::Thing),
            Type::Text => None,
        }
    }
}
