//! What minds are charged for, in the units of the [budget](greenroom_world::Budget).
//!
//! A decision pays for what it weighed, and in advance for its act: the claims, the route, the cues,
//! the commit, and everyone who will perceive it. So a crowd's acts are spread over ticks by their
//! decisions. Only who will be met on the way cannot be told in advance, so each doorway is paid for as it is reached.

use crate::{MindView, Reaction};
use greenroom_world::{Act, Eval, KindId, Loudness, Term, Thing};

/// Waking a mind, and all that it does whatever its plans are.
pub(crate) const DECISION: u64 = 20;
/// Coming to a node of a plan, or weighing one.
pub(crate) const NODE: u64 = 4;
/// One thing that a quantifier goes through.
const VISIT: u64 = 2;
/// One roll of the dice.
pub(crate) const ROLL: u64 = 15;
/// Expanding a vertex of a full search.
pub(crate) const EXPANSION: u64 = 10;
/// Adding a vertex to a full search.
pub(crate) const VERTEX: u64 = 18;
/// Claiming, starting, ending and committing an act, or breaking one off.
pub const ACT: u64 = 70;

/// A walk within a place.
const WALK: u64 = 100;
/// One place that the search for a route comes to.
const PLACE: u64 = 5;
/// One character who may see a thing come or go, and one thing that is looked at or looked for. These are charged as they happen.
pub(crate) const BYSTANDER: u64 = 30;
pub(crate) const GLANCE: u64 = 12;
/// One character who remembers an act.
const ONLOOKER: u64 = 5;
/// One character in whom an act sets off a reaction.
const STIMULUS: u64 = 30;
/// How many are taken to be in range, where senses have ranges.
const IN_RANGE: u64 = 16;

/// The work that an evaluator has done, beyond what its node is charged.
#[inline(always)]
pub(crate) fn of(eval: &Eval) -> u64 {
    eval.visits * VISIT + eval.effort
}

impl MindView<'_> {
    /// The work that an act will come to, as far as can be told before its performer sets out.
    #[inline(always)]
    pub(crate) fn work_of(&self, act: &Act) -> u64 {
        let action = self.model.action(act.action);
        let is_heeded = action.is_recalled || self.library.has_reactions_to(act.action);
        if action.at.is_some() || is_heeded { ACT + self.work_among_others(act) } else { ACT }
    }

    #[inline(never)]
    fn work_among_others(&self, act: &Act) -> u64 {
        let Self { model, library, world, .. } = *self;
        let (here, target) = (world.place_of(act.performer()), model.target_of(act));
        let there = target.map(|it| world.place_of(it)).filter(|it| it.is_some()).unwrap_or(here);
        let action = model.action(act.action);
        let present = self.within_earshot(there, action.loudness);
        let reactions = library.reactions_to[act.action.index()].iter();
        let stirred: u64 =
            reactions.map(|&it| self.stirred(&library.reactions[it as usize], present)).sum();
        target.map_or(0, |_| WALK + self.journey(here, there))
            + stirred * STIMULUS
            + if action.is_recalled { present * ONLOOKER } else { 0 }
    }

    /// Finding the way between two places.
    fn journey(&self, from: Thing, to: Thing) -> u64 {
        if from == to || from.is_none() {
            return 0;
        }
        let set = self.world.layout(self.model);
        let (start, end) = (set.place(from), set.place(to));
        // A search spreads over an area, and so grows with the square of the distance.
        let metres = start.centre.distance(end.centre);
        let searched = (metres * metres / (start.size.x * start.size.y).max(1.0)) as usize;
        searched.saturating_add(start.ways.len()).min(set.places.len()) as u64 * PLACE
    }

    /// The most that could perceive an act in a place.
    fn within_earshot(&self, place: Thing, loudness: Loudness) -> u64 {
        let world = self.world;
        let count = if place.is_none() {
            world.roster().members(KindId::CHARACTER).len()
        } else if loudness > Loudness::Normal {
            let near = &world.layout(self.model).place(place).within_reach;
            near.iter().map(|&it| world.count_in(it)).sum()
        } else {
            world.count_in(place)
        };
        count as u64
    }

    /// In how many of those `present` a reaction is set off.
    fn stirred(&self, reaction: &Reaction, present: u64) -> u64 {
        if reaction.on.terms.contains(&Term::Variable(0)) {
            return 1;
        }
        let members = |subject: &crate::Subject| match *subject {
            crate::Subject::Named(_) => 1,
            crate::Subject::Any(kind) => self.world.roster().members(kind).len() as u64,
        };
        let ranged = self.library.relevance.ranged(reaction.by);
        let in_range = ranged.radius.map_or(present, |_| IN_RANGE + ranged.others.len() as u64);
        present.min(in_range).min(reaction.cast.iter().map(members).sum())
    }
}
