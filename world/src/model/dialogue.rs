//! The nodes of a written conversation: passages, the leaps between them, and choices by saliency.

use crate::{Expr, Operand};
use alloc::{boxed::Box, vec::Vec};
use serde::{Deserialize, Serialize};

/// A conversation whose children are its [`Passage`]s. It begins with the first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Dialogue {
    /// For each passage, how many nodes it lies past this one.
    pub passages: Vec<u32>,
    /// Those whom it claims. Anyone else who has a line in it says that from where they are.
    pub company: Vec<Operand>,
}

/// A named stretch of a [`Dialogue`], whose children run in order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Passage {
    /// Its name, as written.
    pub name: Box<str>,
    /// The effect of leaving it, which counts the visit.
    pub leaving: Option<Expr>,
}

/// A move from one place in a [`Dialogue`] to another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Leap {
    /// Leaves this passage, and each that made a detour to it, for another.
    Jump(Destination),
    /// Plays another passage, and comes back.
    Detour(Destination),
    /// Leaves this passage, as its end does.
    Return,
    /// Ends the dialogue.
    Stop,
}

/// The passage that a [`Leap`] goes to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Destination {
    /// The one at this index.
    Fixed(u32),
    /// The one whose name this gives.
    Named(Expr),
}

impl Leap {
    /// Where it goes, if that is to a passage's start.
    pub fn destination(&self) -> Option<&Destination> {
        match self {
            Self::Jump(to) | Self::Detour(to) => Some(to),
            Self::Return | Self::Stop => None,
        }
    }
}

/// How one is chosen of the [`Candidate`]s whose conditions hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Saliency {
    /// The earliest.
    First,
    /// The most complex, and then the earliest.
    Best,
    /// The least often shown, and then as for `Best`.
    #[default]
    Freshest,
    /// The least often shown, then the most complex, and then by the dice.
    RandomFreshest,
    /// By the dice.
    Random,
}

impl Saliency {
    /// Each, with its name in a scenario.
    pub const NAMED: [(&str, Self); 5] = [
        ("first", Self::First),
        ("best", Self::Best),
        ("best_least_recently_seen", Self::Freshest),
        ("random_best_least_recently_seen", Self::RandomFreshest),
        ("random", Self::Random),
    ];

    /// Whether it goes by how often each has been shown.
    pub fn counts_showings(self) -> bool {
        matches!(self, Self::Freshest | Self::RandomFreshest)
    }
}

/// What is known of one child of a [`TreeOp::Select`](crate::TreeOp).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Candidate {
    /// What must be true for it to be chosen.
    pub when: Option<Expr>,
    /// How many terms that has.
    pub complexity: u32,
    /// How often it has been chosen before.
    pub showings: Option<Expr>,
}
