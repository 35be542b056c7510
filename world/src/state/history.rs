//! What has happened, and what each character has seen or heard happen: `times`, `since` and `doing`.
//!
//! Acts are counted under each [`Heading`] that the scenario asks by, so that a question is one look-up.
//! A witness keeps only what they could come to ask, and what many witness together is stored once.

mod audiences;
pub(crate) mod save;

use crate::{
    Act, Bindings, Change, Heading, Model, Phase, Roster, Thing, Tick, Viewpoint,
    basics::{
        act::FORGOTTEN,
        paged::{Key, Paged},
    },
    state::change::RecordKey,
};
use alloc::{collections::BTreeSet, vec::Vec};
use audiences::{Audiences, Showing};

/// So few witnesses each keep their own count.
const FEW: usize = 3;

/// How often something has been seen, and when last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) count: u32,
    pub(crate) last: Tick,
}

impl Tally {
    #[inline]
    fn add(&mut self, other: Self) {
        *self =
            Self { count: self.count.saturating_add(other.count), last: self.last.max(other.last) };
    }
}

impl Key for Bindings {
    fn newest(&self) -> Thing {
        self.0.into_iter().filter(|&it| it != FORGOTTEN).max().unwrap_or_default()
    }
}

impl Key for (Thing, Bindings) {
    fn newest(&self) -> Thing {
        self.0.max(self.1.newest())
    }
}

/// The counts under one [`Heading`]. A cast in it has only the slots that the heading has.
///
/// What someone remembers of a cast is their own count, and those of the audiences that they were in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ledger {
    /// By witness, or none for the truth.
    own: Paged<(Thing, Bindings), Tally>,
    /// Each list is in order.
    shared: Paged<Bindings, Vec<(Showing, Tally)>>,
    audiences: Audiences,
}

impl Ledger {
    /// What `who` remembers of a cast. For none, it is what is true.
    #[inline]
    pub(crate) fn tally(&self, who: Thing, cast: &Bindings) -> Tally {
        let mut tally = self.own.get(&(who, *cast)).copied().unwrap_or_default();
        if let Some(shared) = who.is_some().then(|| self.shared.get(cast)).flatten() {
            tally.add(self.audiences.seen_by(who, shared));
        }
        tally
    }

    /// What `who` remembers of all the casts that fit a pattern, which this goes through one by one.
    pub(crate) fn total(&self, who: Thing, pattern: &Bindings) -> Tally {
        let mut total = Tally::default();
        let own = self.own.from((who, Bindings::default())).take_while(|((own, _), _)| *own == who);
        own.filter(|((_, cast), _)| cast.fits(pattern)).for_each(|&(_, it)| total.add(it));
        let shared = self.shared.iter().take_while(|_| who.is_some());
        for (_, shared) in shared.filter(|(cast, _)| cast.fits(pattern)) {
            total.add(self.audiences.seen_by(who, shared));
        }
        total
    }

    /// Counts a cast for these witnesses, who are in order, of an act in a place.
    fn add(&mut self, cast: Bindings, place: Thing, witnesses: &[Thing], tally: Tally) {
        if witnesses.len() <= FEW {
            return witnesses.iter().for_each(|&who| self.own.entry((who, cast)).add(tally));
        }
        let showing = self.audiences.gather(place, witnesses);
        // With more audiences than there are people in one, a count for each person is the smaller.
        if self.share(cast, showing, tally) > witnesses.len() {
            self.hand_out(cast);
        }
    }

    /// Counts a cast for an audience, and gives how many have seen it.
    fn share(&mut self, cast: Bindings, showing: Showing, tally: Tally) -> usize {
        let shared = self.shared.entry(cast);
        match shared.binary_search_by_key(&showing, |(it, _)| *it) {
            Ok(at) => shared[at].1.add(tally),
            Err(at) => {
                crate::make_room(shared, 1);
                shared.insert(at, (showing, tally));
                self.audiences.hold(showing);
            }
        }
        shared.len()
    }

    /// Makes what audiences have seen of a cast into each witness's own count.
    fn hand_out(&mut self, cast: Bindings) {
        let shared = self.shared.remove(&cast).unwrap_or_default();
        self.audiences.release(&shared, |who, tally| self.own.entry((who, cast)).add(tally));
    }

    /// Drops what these things, which are in order, remember. Others keep their counts, but not of which thing.
    fn forget(&mut self, things: &[Thing]) {
        self.audiences.forget(things);
        for cast in self.shared.keys_from_thing(things[0], |cast| cast.has_any(things)) {
            self.hand_out(cast);
        }
        let is_gone =
            |(who, cast): &(Thing, Bindings)| things.contains(who) || cast.has_any(things);
        for (who, cast) in self.own.keys_from_thing(things[0], is_gone) {
            let tally = self.own.remove(&(who, cast)).unwrap_or_default();
            if !things.contains(&who) {
                let nameless = cast.0.map(|it| if things.contains(&it) { FORGOTTEN } else { it });
                self.own.entry((who, Bindings(nameless))).add(tally);
            }
        }
    }
}

/// The counts of the acts that the scenario asks about, and which of those are under way.
#[derive(Clone, Debug, Default)]
pub(crate) struct ActHistory {
    /// By the index of its heading, as far as any has been written in.
    ledgers: Vec<Ledger>,
    pub(crate) under_way: BTreeSet<Act>,
}

/// An act's start or end, as the history is told of it.
pub(crate) struct Deed<'a> {
    pub(crate) phase: Phase,
    pub(crate) act: &'a Act,
    pub(crate) place: Thing,
    pub(crate) now: Tick,
    /// In order, each with what they took it for.
    pub(crate) witnesses: &'a [(Thing, Act)],
}

impl ActHistory {
    #[inline]
    pub(crate) fn ledger(&self, index: usize) -> Option<&Ledger> {
        self.ledgers.get(index)
    }

    /// Counts an act in truth and for each witness who could ask, and adds a change for each of those.
    pub(crate) fn add(
        &mut self,
        model: &Model,
        roster: &Roster,
        deed: Deed,
        out: &mut Vec<Change>,
    ) {
        let Deed { phase, act, place, now, witnesses } = deed;
        let (memory, tally) = (&model.memory, Tally { count: 1, last: now });
        self.ledgers.resize_with(memory.headings.len(), Ledger::default);
        for index in memory.headings_of(act.action, phase) {
            let (heading @ Heading { slots, .. }, ledger) =
                (memory.headings[index], &mut self.ledgers[index]);
            let real = act.cast.only(slots);
            ledger.own.entry((Thing::NONE, real)).add(tally);
            out.push(Change::History(Viewpoint::TRUTH, RecordKey::of_count(index, Some(&real))));
            let keeps = |(who, seen): &&(Thing, Act)| {
                memory.keeps((&model.schema, roster), *who, heading, &seen.cast)
            };
            let seen = witnesses.iter().filter(keeps).map(|(who, it)| (it.cast.only(slots), *who));
            let mut seen = Vec::from_iter(seen);
            seen.sort_unstable();
            for alike in seen.chunk_by(|a, b| a.0 == b.0) {
                let (cast, all) = (alike[0].0, Vec::from_iter(alike.iter().map(|(_, who)| *who)));
                ledger.add(cast, place, &all, tally);
                let key = RecordKey::of_count(index, Some(&cast));
                out.extend(all.iter().map(|&who| Change::History(Viewpoint::of(who), key)));
            }
        }
        let has_changed = match phase {
            Phase::Started => self.under_way.insert(*act),
            Phase::Done | Phase::Failed | Phase::Cancelled => self.under_way.remove(act),
        };
        let key = RecordKey::of_doing(act.action, Some(act.performer()));
        out.extend(has_changed.then_some(Change::History(Viewpoint::TRUTH, key)));
    }

    /// Leaves nothing that names these things, which are in order.
    pub(crate) fn forget(&mut self, things: &[Thing]) {
        self.ledgers.iter_mut().for_each(|ledger| ledger.forget(things));
        self.under_way.retain(|act| !act.cast.has_any(things));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ANYTHING, mix};
    use alloc::collections::BTreeMap;

    #[test]
    fn shared_counts_are_those_that_each_witness_would_have_kept() {
        let (mut ledger, mut plain) = (Ledger::default(), BTreeMap::<_, Tally>::new());
        let (mut rooms, people) = ([Thing(2); 24], || (4..24).map(Thing));
        for (now, roll) in (0..4_000).map(|now| (now, mix(now.into(), 2))) {
            let (who, room) =
                (Thing(4 + (roll >> 8) as u32 % 20), Thing(2 + (roll >> 20) as u32 % 2));
            if roll % 4 == 0 {
                rooms[who.index()] = room;
            } else if roll % 301 == 0 {
                ledger.forget(&[who]);
                let gone = Vec::from_iter(
                    plain.extract_if(.., |key: &(Thing, Thing), _| key.0 == who || key.1 == who),
                );
                for ((witness, _), tally) in gone.into_iter().filter(|(key, _)| key.0 != who) {
                    plain.entry((witness, FORGOTTEN)).or_default().add(tally);
                }
            } else {
                let (place, tally) = (rooms[who.index()], Tally { count: 1, last: now });
                let all = Vec::from_iter(people().filter(|it| rooms[it.index()] == place));
                ledger.add(Bindings::of(who), place, &all, tally);
                all.iter().for_each(|&witness| plain.entry((witness, who)).or_default().add(tally));
            }
            let (witness, mut total) = (Thing(4 + now % 20), Tally::default());
            for doer in people().chain([FORGOTTEN]) {
                let kept = plain.get(&(witness, doer)).copied().unwrap_or_default();
                assert_eq!(ledger.tally(witness, &Bindings::of(doer)), kept);
                total.add(kept);
            }
            assert_eq!(ledger.total(witness, &Bindings::of(ANYTHING)), total);
        }
        // Once nothing is shared, nothing is left of who was where but who is there now.
        people().for_each(|who| ledger.hand_out(Bindings::of(who)));
        assert!(ledger.audiences.stays().all(|(_, stays)| stays.len() == 1));
    }
}
