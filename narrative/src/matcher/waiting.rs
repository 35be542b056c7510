//! The matches that are waiting for one step of a sequence, indexed by the things that an act must name to bear on them.

use super::{SequencePattern, StepPattern};
use alloc::{collections::BTreeSet, vec::Vec};
use greenroom_world::{Bindings, Term, Thing, Tick, limits, limits::Limit};

/// So many matches may be kept before any is looked at for being stale.
const FIRST_SWEEP: usize = 64;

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
type Slots = u32;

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
    /// No match goes stale before this tick.
    fresh_until: Tick,
    /// When there are this many, the stale are dropped.
    sweep_at: usize,
}

impl StepPattern {
    fn named(&self) -> Slots {
        let bit = |term: &Term| if let Term::Variable(slot) = *term { 1 << slot } else { 0 };
        self.on.terms.iter().fold(0, |slots, term| slots | bit(term))
    }

    fn asked(&self) -> Slots {
        // An expression with dice in it is barred here, so nothing reads a variable without naming it.
        self.when.iter().fold(self.named(), |slots, when| slots | when.roles_at(when.root()))
    }
}

fn only(cast: &Bindings, slots: Slots) -> Bindings {
    let kept = |slot: usize| if slots >> slot & 1 == 1 { cast.0[slot] } else { Thing::NONE };
    Bindings(core::array::from_fn(kept))
}

impl Index {
    /// An optional role may have left a variable empty, and such a match is filed under nothing.
    fn key(&self, cast: &Bindings) -> Bindings {
        let is_whole =
            cast.0.iter().enumerate().all(|(slot, it)| it.is_some() || self.slots >> slot & 1 == 0);
        only(cast, if is_whole { self.slots } else { 0 })
    }

    fn under(&self, key: Bindings) -> impl Iterator<Item = Partial> {
        let least = Partial { cast: Bindings::default(), first: 0, latest: 0 };
        let from = self.entries.range((key, least)..);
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
            fresh_until: Tick::MAX,
            sweep_at: FIRST_SWEEP,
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

    pub(super) fn iter(&self) -> impl Iterator<Item = &Partial> {
        self.all.iter()
    }

    /// Adds each match that could agree with an act which gives a pattern's variables as in `cast`.
    pub(super) fn agreeing(
        &self,
        pattern: &StepPattern,
        cast: &Bindings,
        found: &mut Vec<Partial>,
    ) {
        match self.indices.iter().find(|it| it.slots == pattern.named() & self.filled) {
            Some(index) => {
                found.extend(index.under(index.key(cast)).chain(index.under(Bindings::default())))
            }
            None => found.extend(&self.all),
        }
    }

    pub(super) fn remove(&mut self, partial: &Partial) {
        self.all.remove(partial);
        for index in &mut self.indices {
            index.entries.remove(&(index.key(&partial.cast), *partial));
        }
    }

    /// Keeps a match, in place of those with the same variables that can lead to nothing more than it.
    pub(super) fn add(&mut self, partial: Partial, now: Tick) -> Result<(), Limit> {
        let cast = only(&partial.cast, self.wanted);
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
        if self.all.len() >= self.sweep_at && now > self.fresh_until {
            self.sweep(now);
        }
        if self.all.len() >= limits::PARTIAL_MATCHES {
            return Err(Limit::PartialMatches);
        }
        self.fresh_until = self.fresh_until.min(self.expiry(&new));
        self.all.insert(new);
        self.indices.iter_mut().for_each(|it| _ = it.entries.insert((it.key(&cast), new)));
        Ok(())
    }

    fn sweep(&mut self, now: Tick) {
        let stale: Vec<Partial> =
            self.all.iter().filter(|it| self.is_stale(it, now)).copied().collect();
        stale.iter().for_each(|it| self.remove(it));
        self.fresh_until = self.all.iter().map(|it| self.expiry(it)).min().unwrap_or(Tick::MAX);
        self.sweep_at = (2 * self.all.len()).clamp(FIRST_SWEEP, limits::PARTIAL_MATCHES);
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
        waiting.agreeing(&naming(&[0]), &Bindings::of(Thing(7)), &mut found);
        assert_eq!(Vec::from_iter(found.iter().map(|it| it.cast.0[0])), [Thing(7), Thing::NONE]);
        waiting.remove(&found[0]);
        found.clear();
        waiting.agreeing(&naming(&[0]), &Bindings::of(Thing(7)), &mut found);
        assert_eq!(found.len(), 1);
    }

    #[test]
    fn the_stale_are_swept_out_once_there_are_many_and_no_others_are() {
        for (now, left) in [(10, FIRST_SWEEP + 1), (11, 1)] {
            let mut waiting = waiting(0, Some(9), None);
            (1..=FIRST_SWEEP as u32).for_each(|who| add(&mut waiting, [who, 0], 1).unwrap());
            add(&mut waiting, [999, 0], now).unwrap();
            assert_eq!(waiting.iter().count(), left);
        }
    }
}
