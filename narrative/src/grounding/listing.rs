//! The ways to cast one event that its conditions do not rule out for good, tried one candidate at a time.

use super::Grounder;
use crate::casting::Shortlist;
use alloc::vec::Vec;
use greenroom_world::{Act, Bindings, OpId, limits};

/// An event with some of its roles filled, by its place on a shortlist.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PartCast {
    pub(super) event: usize,
    pub(super) given: Bindings,
}

impl PartCast {
    /// Whether every cast that fits `other` fits this too.
    pub(super) fn takes_in(&self, other: &Self) -> bool {
        let mut roles = self.given.0.iter().zip(other.given.0);
        self.event == other.event && roles.all(|(&own, its)| own.is_none() || own == its)
    }
}

#[derive(Clone)]
pub(super) struct Listing {
    pub(super) part: PartCast,
    pub(super) act: Act,
    /// The conjuncts of its conditions: how many roles must be filled first, which condition, and where in that.
    conjuncts: Vec<(usize, usize, OpId)>,
    /// The role that is being filled, and for each role how many have been tried in it.
    slot: usize,
    tried: [usize; limits::ROLES],
    pub(super) is_over: bool,
}

impl Listing {
    /// Also gives the event's one cast, if it has no roles and can be played.
    pub(super) fn new(
        grounder: &mut Grounder,
        shortlist: &Shortlist,
        part: PartCast,
    ) -> (Self, Option<Act>) {
        let action = grounder.view.spec.events[shortlist.bearing.events[part.event]].action;
        let conjuncts = grounder.view.conditions(action).enumerate().flat_map(|(nth, expr)| {
            expr.conjuncts().into_iter().map(move |at| (expr.roles_in(at), nth, at))
        });
        let (act, tried) = (Act { action, cast: Bindings::default() }, Default::default());
        let mut listing =
            Self { part, act, conjuncts: conjuncts.collect(), slot: 0, tried, is_over: false };
        let (can_be, has_roles) =
            (listing.admits(grounder, 0), !shortlist.roles[part.event].is_empty());
        listing.is_over = !can_be || !has_roles;
        grounder.vars.work += 20 + 5 * listing.conjuncts.len() as u64;
        (listing, (can_be && !has_roles).then_some(act))
    }

    /// Whether the conjuncts that can first be judged with so many roles filled could hold.
    fn admits(&self, grounder: &mut Grounder, filled: usize) -> bool {
        grounder.bind(&self.act.cast);
        self.conjuncts.iter().filter(|it| it.0 == filled).all(|&(_, nth, at)| {
            let expr = grounder.view.conditions(self.act.action).nth(nth);
            let before = grounder.has_leant.get();
            let could_hold = expr.is_none_or(|expr| !grounder.cond(&expr.ops, at).is_false());
            // Only a cast that is ruled out is lost: the rest are judged again as they are grounded.
            grounder.has_leant.set(if could_hold { before } else { grounder.has_leant.get() });
            could_hold
        })
    }

    /// Tries one more candidate, and gives the cast if that completes one.
    pub(super) fn step(&mut self, grounder: &mut Grounder, shortlist: &Shortlist) -> Option<Act> {
        let (roles, slot) = (&shortlist.roles[self.part.event], self.slot);
        let given = &self.part.given.0[slot..=slot];
        let candidates = if given[0].is_some() { given } else { &roles[slot].things };
        grounder.vars.work += 3;
        let Some(&next) = candidates.get(self.tried[slot]) else {
            self.act.cast.0[slot] = Default::default();
            (self.is_over, self.slot, self.tried[slot]) = (slot == 0, slot.saturating_sub(1), 0);
            return None;
        };
        (self.act.cast.0[slot], self.tried[slot]) = (next, self.tried[slot] + 1);
        if self.act.cast.0[..slot].contains(&next) || !self.admits(grounder, slot + 1) {
            return None;
        }
        let is_whole = slot + 1 == roles.len();
        self.slot += usize::from(!is_whole);
        is_whole.then_some(self.act)
    }
}
