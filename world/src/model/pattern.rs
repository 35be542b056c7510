//! The one matcher of acts, for reactions, endings, tests and sifting.

use crate::{Act, ActionId, Bindings, Phase, Thing};
use alloc::vec::Vec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Any,
    Named(Thing),
    /// Binds this slot if it is empty, and must agree with it otherwise.
    Variable(u8),
}

#[derive(Clone, Debug)]
pub struct Pattern {
    pub phase: Phase,
    pub action: ActionId,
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
