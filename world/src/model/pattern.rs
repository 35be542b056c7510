//! The one matcher of acts, for reactions, endings, tests and sifting.

use crate::{Act, ActionId, Bindings, Phase, Thing};
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// What a [`Pattern`] wants in one role.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Term {
    /// Anything.
    Any,
    /// This thing.
    Named(Thing),
    /// Binds this slot if it is empty, and must agree with it otherwise.
    Variable(u8),
}

/// A description of acts, which may have wildcards and variables.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pattern {
    /// The phase that the act must have come to.
    pub phase: Phase,
    /// The act's action, or [`Self::ANY`].
    pub action: ActionId,
    /// What it wants in each role, in order.
    pub terms: Vec<Term>,
}

impl Pattern {
    /// In place of an action, this matches any, by the first things in its cast.
    pub const ANY: ActionId = ActionId(u32::MAX);

    /// `bound`, with this pattern's variables filled in, if the act matches.
    #[inline]
    pub fn bind(&self, phase: Phase, act: &Act, bound: &Bindings) -> Option<Bindings> {
        if phase != self.phase || (act.action != self.action && !self.takes_any(act)) {
            return None;
        }
        let mut cast = *bound;
        for (term, &thing) in self.terms.iter().zip(&act.cast.0) {
            let wanted = match *term {
                Term::Any => thing,
                Term::Named(named) => named,
                Term::Variable(slot) => {
                    let slot = &mut cast.0[usize::from(slot)];
                    if slot.is_none() {
                        *slot = thing;
                    }
                    *slot
                }
            };
            if wanted != thing {
                return None;
            }
        }
        Some(cast)
    }

    #[inline]
    fn takes_any(&self, act: &Act) -> bool {
        self.action == Self::ANY && act.cast.things().count() >= self.terms.len()
    }
}
