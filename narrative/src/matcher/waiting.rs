//! The matches that are waiting for one step of a sequence, indexed by the things that an act must name to bear on them.

use super::{SequencePattern, StepPattern};
use alloc::{collections::BTreeSet, vec::Vec};
use core::ops::Bound;
use greenroom_world::{Bindings, Term, Thing, Tick, limits, limits::Limit};

/// So many stale matches are dropped for each that is added, so that they dwindle and no tick drops them all.
const SWEPT: usize = 4;

/// A match that is part way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Partial {
    /// The variables so far.
    pub(super) cast: Bindings,
    /// The ticks of its first step, if the sequence asks, and of its latest.
    pub(super) first: Tick,
    pub(super) latest: Tick,
}

/// A bit for each variable.
pub(super) type Slots = u32;

impl Partial {
    /// No match is less.
    const LEAST: Self = Self { cast: Bindings([Thing::NONE; _]), first: 0, latest: 0 };
}

/// The matches again, each under those of its variables that one pattern names.
#[derive(Clone, Debug)]
struct Index {
    slots: Slots,
    entries: BTreeSet<(Bindings, Partial)>,
}

#[derive(Clone, Debug)]
pub(super) struct Waiting {
    all: BTreeSet<Partial>,
    indices: Vec<Index>,
    /// The variables that the steps before have filled.
    filled: Slots,
    /// Those that anything from here on asks about. Matches that differ only in others are one.
    wanted: Slots,
    /// The most ticks since the first step and since the latest, and the least since the latest.
    within: [Option<Tick>; 2],
    after: Tick,
    /// Those that can go stale, by the last tick at which they are not.
    expiries: BTreeSet<(Tick, Partial)>,
}

impl StepPattern {
    pub(super) fn named(&self) -> Slots {
        let bit = |term: &Term| if let Term::Variable(slot) = *term { 1 << slot } else { 0 };
        self.on.terms.iter().fold(0, |slots, term| slots | bit(term))
    }

    fn asked(&self) -> Slots {
        // An expression with dice in it is barred here, so nothing reads a variable without naming it.
        self.when.iter().fold(self.named(), |slots, when| slots | when.roles_at(when.root()))
    }
}

impl Index {
    /// An optional role may have left a variable empty, and such a match is filed under nothing.
    fn key(&self, cast: &Bindings) -> Bindings {
        let is_whole =
            cast.0.iter().enumerate().all(|(slot, it)| it.is_some() || self.slots >> slot & 1 == 0);
        cast.only(if is_whole { self.slots } else { 0 })
    }

    fn under(&self, key: Bindings, after: Option<Partial>) -> impl Iterator<Item = Partial> {
        let from =
            after.map_or(Bound::Included((key, Partial::LEAST)), |it| Bound::Excluded((key, it)));
        let from = self.entries.range((from, Bound::Unbounded));
        from.take_while(move |(own, _)| *own == key).map(|(_, it)| *it)
    }
}

impl Waiting {
    /// For the step at `index`. A whole match is told with its first `roles` variables, if it is told at all.
    pub(super) fn new(sequence: &SequencePattern, index: usize, roles: Option<usize>) -> Self {
        let (before, rest) = sequence.steps.split_at(index);
        let filled = before.iter().fold(0, |slots, step| slots | step.pattern.named());
        let asked =
            rest.iter().flat_map(|step| step.patterns()).fold(0, |slots, it| slots | it.asked());
        let wanted = match roles {
            // Two that are ready at different times are each told in their turn.
            Some(_) if rest.iter().any(|step| step.after > 0) => Slots::MAX,
            roles => asked | ((1 << roles.unwrap_or(0)) - 1),
        };
        let keys: BTreeSet<Slots> = rest[0].patterns().map(|it| it.named() & filled).collect();
        let indices = keys.into_iter().filter(|&slots| slots != 0);
        Self {
            all: BTreeSet::new(),
            indices: indices.map(|slots| Index { slots, entries: BTreeSet::new() }).collect(),
            filled,
            wanted,
            within: [sequence.within, rest[0].within],
            after: rest[0].after,
            expiries: BTreeSet::new(),
        }
    }

    /// The last tick at which a match can take this step.
    fn expiry(&self, partial: &Partial) -> Tick {
        let ends = self.within.iter().zip([partial.first, partial.latest]);
        let ends = ends.filter_map(|(most, since)| Some(since.saturating_add((*most)?)));
        ends.min().unwrap_or(Tick::MAX)
    }

    pub(super) fn is_stale(&self, partial: &Partial, now: Tick) -> bool {
        now > self.expiry(partial)
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = &Partial> {
        self.all.iter()
    }

    /// Adds matches that could agree with an act which gives a pattern's variables as in `cast`.
    ///
    /// They are not stale at `now`, and come `after` a match if one is given. The first `most` of them are all there, in no order.
    pub(super) fn agreeing(
        &self,
        (pattern, cast): (&StepPattern, &Bindings),
        (after, now): (Option<Partial>, Tick),
        most: usize,
        found: &mut Vec<Partial>,
    ) {
        let is_fresh = |it: &Partial| !self.is_stale(it, now);
        let Some(index) = self.indices.iter().find(|it| it.slots == pattern.named() & self.filled)
        else {
            let from =
                self.all.range((after.map_or(Bound::Unbounded, Bound::Excluded), Bound::Unbounded));
            return found.extend(from.copied().filter(is_fresh).take(most));
        };
        for key in [index.key(cast), Bindings::default()] {
            found.extend(index.under(key, after).filter(is_fresh).take(most));
        }
    }

    /// Drops each match that has one of these things.
    pub(super) fn forget(&mut self, things: &[Thing]) {
        let is_gone =
            |it: &&Partial| it.cast.0.iter().any(|it| *it >= things[0] && things.contains(it));
        Vec::from_iter(self.all.iter().filter(is_gone).copied())
            .iter()
            .for_each(|it| self.remove(it));
    }

    pub(super) fn remove(&mut self, partial: &Partial) {
        self.all.remove(partial);
        self.expiries.remove(&(self.expiry(partial), *partial));
        for index in &mut self.indices {
            index.entries.remove(&(index.key(&partial.cast), *partial));
        }
    }

    /// Keeps a match, in place of those with the same variables that can lead to nothing more than it.
    pub(super) fn add(&mut self, partial: Partial, now: Tick) -> Result<(), Limit> {
        self.sweep(now, SWEPT);
        let cast = partial.cast.only(self.wanted);
        let new = Partial { cast, first: self.within[0].map_or(0, |_| partial.first), ..partial };
        let (has_deadline, has_delay) = (self.within[1].is_some(), self.after > 0);
        let is_no_better = |own: &Partial, other: &Partial| {
            own.first <= other.first
                && (!has_deadline || own.latest <= other.latest)
                && (!has_delay || own.latest >= other.latest)
        };
        let twins = self.all.range(Partial { cast, first: 0, latest: 0 }..);
        let twins: Vec<Partial> = twins.take_while(|it| it.cast == cast).copied().collect();
        if twins.iter().any(|twin| is_no_better(&new, twin)) {
            return Ok(());
        }
        for twin in &twins {
            if is_no_better(twin, &new) || self.is_stale(twin, now) {
                self.remove(twin);
            }
        }

        if self.all.len() >= limits::PARTIAL_MATCHES {
            return Err(Limit::PartialMatches);
        }
        if self.expiry(&new) < Tick::MAX {
            self.expiries.insert((self.expiry(&new), new));
        }
        self.all.insert(new);
        self.indices.iter_mut().for_each(|it| _ = it.entries.insert((it.key(&cast), new)));
        Ok(())
    }

    /// Drops up to so many of the matches that are stale.
    pub(super) fn sweep(&mut self, now: Tick, most: usize) {
        for _ in 0..most {
            let Some(&(_, stale)) = self.expiries.first().filter(|(last, _)| *last < now) else {
                return;
            };
            self.remove(&stale);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Step;
    use alloc::vec;
    use greenroom_world::{ActionId, Pattern, Phase};

    fn naming(slots: &[u8]) -> StepPattern {
        let terms = slots.iter().map(|&slot| Term::Variable(slot)).collect();
        StepPattern { on: Pattern { phase: Phase::Done, action: ActionId(0), terms }, when: None }
    }

    /// For the second step of two. The first names two variables, and the second only the first of those.
    fn waiting(after: Tick, within: Option<Tick>, roles: Option<usize>) -> Waiting {
        let step = |pattern| Step { pattern, unless: vec![], after, within, text: "".into() };
        let steps = vec![step(naming(&[0, 1])), step(naming(&[0]))];
        Waiting::new(
            &SequencePattern { steps, within: None, scope: vec![], text: "".into() },
            1,
            roles,
        )
    }

    fn add(waiting: &mut Waiting, [a, b]: [u32; 2], now: Tick) -> Result<(), Limit> {
        let mut cast = Bindings::of(Thing(a));
        cast.0[1] = Thing(b);
        waiting.add(Partial { cast, first: now, latest: now }, now)
    }

    #[test]
    fn of_two_like_matches_only_one_that_could_lead_to_more_is_kept() {
        let kept = |after, within| {
            let mut waiting = waiting(after, within, None);
            [1, 2].into_iter().for_each(|now| add(&mut waiting, [7, 8], now).unwrap());
            Vec::from_iter(waiting.iter().map(|it| it.latest))
        };
        assert_eq!(kept(0, Some(9)), [2]);
        assert_eq!(kept(5, None), [1]);
        assert_eq!(kept(5, Some(9)), [1, 2]);
    }

    #[test]
    fn matches_that_differ_only_in_a_variable_that_nothing_wants_are_one() {
        for (roles, count) in [(None, 1), (Some(2), 2)] {
            let mut waiting = waiting(0, None, roles);
            [8, 9].into_iter().for_each(|other| add(&mut waiting, [7, other], 1).unwrap());
            assert_eq!(waiting.iter().count(), count);
        }
    }

    #[test]
    fn an_act_concerns_those_that_name_its_things_and_those_with_the_variable_open() {
        let (mut waiting, mut found) = (waiting(0, None, None), Vec::new());
        [7, 8, 0].into_iter().for_each(|who| add(&mut waiting, [who, 9], 1).unwrap());
        waiting.agreeing((&naming(&[0]), &Bindings::of(Thing(7))), (None, 1), 9, &mut found);
        assert_eq!(Vec::from_iter(found.iter().map(|it| it.cast.0[0])), [Thing(7), Thing::NONE]);
        waiting.remove(&found[0]);
        found.clear();
        waiting.agreeing((&naming(&[0]), &Bindings::of(Thing(7))), (None, 1), 9, &mut found);
        assert_eq!(found.len(), 1);
    }

    #[test]
    fn the_stale_are_swept_out_faster_than_others_come_and_no_others_are() {
        for (now, left) in [(10, 64 + 16), (11, 16)] {
            let mut waiting = waiting(0, Some(9), None);
            (1..=64).for_each(|who| add(&mut waiting, [who, 0], 1).unwrap());
            (101..=116).for_each(|who| add(&mut waiting, [who, 0], now).unwrap());
            assert_eq!(waiting.iter().count(), left);
        }
    }
}
