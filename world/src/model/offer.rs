//! A question that is put to one character in the middle of an act.

use crate::{Act, ActionId, Bindings, Expr, Length, LineId, Operand};
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// One of the answers to an [`Offer`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer {
    /// The action that is done by giving it, whose one role is whoever was asked.
    pub action: ActionId,
    /// The words by which it is offered.
    pub label: LineId,
    /// What must be true for it to be offered.
    pub when: Option<Expr>,
    /// What it costs a character who chooses for themself.
    pub cost: Option<Expr>,
}

/// A question that is put to one character in the middle of an act. Its node has a child for each answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Offer {
    /// Who is asked.
    pub who: Operand,
    /// The answers, as written.
    pub answers: Vec<Answer>,
    /// How long the player has.
    pub timeout: Option<Length>,
    /// The index of the answer that is given if time runs out.
    pub default: Option<usize>,
}

impl Offer {
    /// The act of giving the answer at `index`.
    pub fn act(&self, index: usize, cast: &Bindings) -> Act {
        Act { action: self.answers[index].action, cast: Bindings::of(self.who.of(cast)) }
    }
}
