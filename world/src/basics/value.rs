//! One word that holds any fact. Types are settled at load, so it carries no tag.

use crate::{Thing, Tick};
use serde::{Deserialize, Serialize};

/// A flag, number, word, text or thing. All zeroes is false, 0 and `none` at once.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Value(u64);

/// Numbers saturate here, so that no arithmetic reaches infinity and, from there, NaN.
const LARGEST: f64 = 1e300;

/// Numbers this close are equal, so that 0.1 + 0.2 is 0.3 as a writer expects.
pub(crate) const TOLERANCE: f64 = 1e-9;

impl Value {
    /// False, 0 or `none`: what a fact is until it is set.
    pub const UNSET: Self = Self(0);
    /// The value of a belief that someone does not have. These are the bits of a NaN, which no number has.
    pub const UNKNOWN: Self = Self(u64::MAX);

    /// A flag as a value.
    #[inline]
    pub fn from_flag(flag: bool) -> Self {
        Self(u64::from(flag))
    }

    /// A number as a value, kept within ±1e300.
    #[inline]
    pub fn from_number(number: f64) -> Self {
        // Adding zero turns -0 into 0, so that equal numbers have equal bits.
        Self((number.clamp(-LARGEST, LARGEST) + 0.0).to_bits())
    }

    /// A thing as a value.
    #[inline]
    pub fn from_thing(thing: Thing) -> Self {
        Self(u64::from(thing.0))
    }

    /// The word at `index` in the schema's list of words.
    pub fn from_word(index: usize) -> Self {
        Self(index as u64 + 1)
    }

    /// A text as a value, which is its hash. The empty text is unset.
    pub fn from_text(text: &str) -> Self {
        // Nor is it ever taken for a thing or for the unknown.
        Self(if text.is_empty() { 0 } else { crate::hash_text(text) >> 2 | 1 << 61 })
    }

    /// The value as a flag. For any other type, whether it is set.
    #[inline]
    pub fn flag(self) -> bool {
        self.0 != 0
    }

    /// The value as a number.
    #[inline]
    pub fn number(self) -> f64 {
        f64::from_bits(self.0)
    }

    /// Whether it is a number under 0, by more than rounding.
    #[inline]
    pub fn is_negative(self) -> bool {
        self.number() < -TOLERANCE
    }

    /// The value as a thing.
    #[inline]
    pub fn thing(self) -> Thing {
        Thing(self.0 as u32)
    }

    /// Its bits, for hashing.
    pub fn bits(self) -> u64 {
        self.0
    }

    /// The value that has these [bits](Self::bits).
    pub fn of_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// Its index in the schema's list of words, unless it is unset.
    pub fn word(self) -> Option<usize> {
        (self.0 as usize).checked_sub(1)
    }

    /// This value, or [`Self::UNSET`] in place of [`Self::UNKNOWN`].
    #[inline]
    pub fn or_unset(self) -> Self {
        if self == Self::UNKNOWN { Self::UNSET } else { self }
    }
}

/// A number in the fewest digits that tell it from others. A fraction has the seven or so that a game's own numbers have.
pub fn figure(number: f64) -> alloc::string::String {
    if number % 1.0 == 0.0 {
        alloc::format!("{number}")
    } else {
        alloc::format!("{}", number as f32)
    }
}

/// A value and, for a mood, the tick from which it has been fading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// The value as it was last set.
    pub value: Value,
    /// For a mood, the tick at which it was set. Otherwise 0.
    pub since: Tick,
}

impl From<Value> for Cell {
    #[inline]
    fn from(value: Value) -> Self {
        Self { value, since: 0 }
    }
}
