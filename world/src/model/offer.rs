//! A question that is put to one character in the middle of an act.

use crate::{Act, ActionId, Bindings, Expr, Length, LineId, Operand};
use alloc::vec::Vec;

#[derive(Clone, Debug)]
pub struct Answer {
    /// To give it is to do this, whose one role is whoever was asked.
    pub action: ActionId,
    pub label: LineId,
    pub when: Option<Expr>,
    pub cost: Option<Expr>,
}

/// Its node has a child for each answer.
#[derive(Clone, Debug)]
pub struct Offer {
    pub who: Operand,
    pub answers: Vec<Answer>,
    /// How long the player has.
    pub timeout: Option<Length>,
    pub default: Option<usize>,
}

impl Offer {
    pub fn act(&self, index: usize, cast: &Bindings) -> Act {
        Act { action: self.answers[index].action, cast: Bindings::of(self.who.of(cast)) }
    }
}
