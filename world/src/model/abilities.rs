//! What performing takes: the parts of a body, and the abilities of an engine.

use crate::Model;
use serde::{Deserialize, Serialize};

/// A set of the parts of a body that an act needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Channels(u8);

impl Channels {
    /// The name of each channel, in the order of their bits.
    pub const NAMES: [&str; 4] = ["legs", "hands", "face", "voice"];
    /// No part of the body.
    pub const NONE: Self = Self(0);
    /// What walking and turning need.
    pub const LEGS: Self = Self(1);
    /// What speaking needs.
    pub const VOICE: Self = Self(0b1000);
    /// The whole body.
    pub const ALL: Self = Self(0b1111);

    /// The channel called `NAMES[index]`.
    pub fn one(index: usize) -> Self {
        Self(1 << index)
    }

    /// The set that has these [bits](Self::bits). Those of no channel are dropped.
    pub fn of_bits(bits: u64) -> Self {
        Self(bits as u8).shared_with(Self::ALL)
    }

    /// A bit for each channel in the set, for a save.
    pub fn bits(self) -> u64 {
        self.0.into()
    }

    /// The union of two sets.
    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// This set, less the channels of `other`.
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The intersection of two sets.
    pub fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub(crate) fn indices(self) -> impl Iterator<Item = usize> {
        let mut left = self.0;
        core::iter::from_fn(move || {
            let index = (left != 0).then(|| left.trailing_zeros() as usize % Self::NAMES.len())?;
            left &= left - 1;
            Some(index)
        })
    }
}

impl Default for Channels {
    fn default() -> Self {
        Self::ALL
    }
}

/// One thing that an engine can do in place of the built-in stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ability {
    /// Saying what a character sees and hears.
    Senses,
    /// Walking.
    Walk,
    /// Turning toward something.
    Face,
    /// Playing animations.
    Animate,
    /// Saying lines.
    Say,
    /// An author's own cue, by its index in the model's cue names.
    Cue(u32),
}

impl Ability {
    const NAMED: [(&str, Self); 5] = [
        ("senses", Self::Senses),
        ("walk", Self::Walk),
        ("face", Self::Face),
        ("animate", Self::Animate),
        ("say", Self::Say),
    ];

    /// Whether the protocol has its own meaning for this name, so that no author's cue may have it.
    pub fn is_reserved(name: &str) -> bool {
        matches!(name, "attach" | "mood" | "offer")
            || Self::NAMED.iter().any(|(own, _)| *own == name)
    }

    /// The ability with this name. None for a cue that this scenario never sends.
    pub fn called(model: &Model, name: &str) -> Option<Self> {
        let own = Self::NAMED.iter().find(|(own, _)| *own == name).map(|(_, ability)| *ability);
        own.or_else(|| {
            Some(Self::Cue(model.cue_names.iter().position(|cue| **cue == *name)? as u32))
        })
    }

    pub(crate) fn name(self, model: &Model) -> &str {
        match self {
            Self::Cue(name) => &model.cue_names[name as usize],
            own => Self::NAMED.iter().find(|(_, it)| *it == own).map_or("", |(name, _)| name),
        }
    }
}
