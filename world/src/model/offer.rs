//! A question that is put to one character in the middle of an act.

use crate::{Act, ActionId, Bindings, Expr, KindId, Length, LineId, Model, Operand, Thing};
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// One of the answers to an [`Offer`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer {
    /// The action that is done by giving it. Its roles are whoever was asked, and then what they picked.
    pub action: ActionId,
    /// The words by which it is offered.
    pub label: LineId,
    /// What must be true for it to be offered.
    pub when: Option<Expr>,
    /// What it costs a character who chooses for themself.
    pub cost: Option<Expr>,
    /// If it is offered once for each thing of a kind: the slot that has the thing from then on, and the kind.
    pub pick: Option<(u8, KindId)>,
}

impl Answer {
    /// A scope with what has been picked in its slot.
    pub fn with(&self, scope: &Bindings, picked: Thing) -> Bindings {
        self.pick.map_or(*scope, |(slot, _)| scope.with(slot.into(), picked))
    }
}

/// The acts of talk that an [`Offer`] has besides its answers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Talk {
    /// Who they are said to.
    pub to: Operand,
    /// The actions of the rules that are offered, or none for all.
    pub rules: Vec<ActionId>,
}

/// A question that is put to one character in the middle of an act. Its node has a child for each answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Offer {
    /// Who is asked, unless there is a player `among` the next.
    pub who: Operand,
    /// Those of whom the first who is a player is asked instead.
    pub among: Vec<Operand>,
    /// The answers, as written.
    pub answers: Vec<Answer>,
    /// How long the player has.
    pub timeout: Option<Length>,
    /// The index of the answer that is given if time runs out.
    pub default: Option<usize>,
    /// Whether it succeeds when no answer is open.
    pub may_lapse: bool,
    /// Whether the player is shown the answers that are not open.
    pub shows_closed: bool,
    /// The acts of talk that come before its answers.
    pub talk: Option<Talk>,
}

impl Offer {
    /// An offer of these answers, with nothing more to it.
    pub fn new(who: Operand, answers: Vec<Answer>) -> Self {
        let (among, timeout, default, may_lapse, shows_closed, talk) = Default::default();
        Self { who, among, answers, timeout, default, may_lapse, shows_closed, talk }
    }

    /// Who is asked, in this cast.
    pub fn asked(&self, model: &Model, cast: &Bindings) -> Thing {
        let player = self.among.iter().map(|it| it.of(cast)).find(|&it| model.is_player(it));
        player.unwrap_or(self.who.of(cast))
    }

    /// The act of giving the answer at `index`, in a scope that has anything that it picks.
    pub fn act(&self, model: &Model, index: usize, scope: &Bindings) -> Act {
        let Answer { action, pick, .. } = self.answers[index];
        let picked = pick.map_or(Thing::NONE, |(slot, _)| scope.0[usize::from(slot)]);
        Act { action, cast: Bindings::of(self.asked(model, scope)).with(1, picked) }
    }
}
