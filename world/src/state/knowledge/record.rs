//! All that is known of one topic. What many heard or saw together is kept once.

use crate::{ANYTHING, Bindings, Fact, Thing, Tick, Topic, Value};
use alloc::{vec, vec::Vec};

/// An index into the records of [`Knowledge`](crate::Knowledge). A load numbers them anew, so their order must decide nothing.
pub type RecordId = u32;

/// How many of a record's latest hearings are tried for one that a new note can share.
const SHARED_WITHIN: usize = 4;

/// One character's knowledge that a predicate holds of a topic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    /// Who knows it.
    pub who: Thing,
    /// What they know of the topic. None for a fact that they were told.
    pub predicate: Thing,
    /// Who they have it from. What they saw or thought is from themself.
    pub from: Thing,
    /// When they last learnt it.
    pub tick: Tick,
}

/// One occasion on which something was learnt, by however many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Hearing {
    pub(crate) tick: Tick,
    pub(crate) predicate: Thing,
    /// None if each has it from themself.
    pub(crate) from: Thing,
}

impl Hearing {
    #[inline]
    pub(crate) fn note(self, who: Thing) -> Note {
        let Self { tick, predicate, from } = self;
        Note { who, predicate, from: if from.is_none() { who } else { from }, tick }
    }
}

/// A link from a task to a goal that it is a way to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Service {
    /// The goal's record.
    pub goal: RecordId,
    /// An index into the goal's means.
    pub means: u32,
    /// The goal's roles, and then what was picked.
    pub scope: Bindings,
}

/// All that is known of one goal, task or fact.
#[derive(Clone, Debug, Default)]
pub struct TopicRecord {
    /// The goal, task or fact.
    pub matter: Topic,
    /// Each note, as whose it is and an index into `hearings`. They are in the order of whose they are.
    pub(crate) knowers: Vec<(Thing, u32)>,
    /// One that no note has is kept only while some note has its predicate.
    pub(crate) hearings: Vec<Hearing>,
    /// For a fact: which, and the value that the topic claims for it.
    pub claim: Option<(Fact, Value)>,
    /// For a task: the goals that it is a way to.
    pub serves: Vec<Service>,
    /// For a goal: its tasks, in the order of their topics.
    pub tasks: Vec<RecordId>,
    /// For a goal: each task that opens it, with the index of the obstacle by which it does.
    pub openers: Vec<(RecordId, u32)>,
    /// When it was last done, or else was first spoken of, if anyone has it as [news](Self::is_news).
    pub(crate) broke: Option<Tick>,
    /// How many characters it is an open thread for.
    pub(crate) open_for: u32,
}

impl TopicRecord {
    /// Everyone's notes of it, in the order of whose they are.
    pub fn notes(&self) -> impl Iterator<Item = Note> {
        self.knowers.iter().map(|&(who, at)| self.hearings[at as usize].note(who))
    }

    /// Whose goal or task it is.
    #[inline]
    pub fn doer(&self) -> Thing {
        self.matter.doer()
    }

    #[inline]
    fn first_of(&self, who: Thing) -> usize {
        self.knowers.partition_point(|&(own, _)| own < who)
    }

    /// What one character knows of it, in no particular order.
    #[inline]
    pub fn notes_of(&self, who: Thing) -> impl Iterator<Item = Note> {
        let own = self.knowers[self.first_of(who)..].iter().take_while(move |it| it.0 == who);
        own.map(move |&(_, at)| self.hearings[at as usize].note(who))
    }

    /// Whether it is about a thing, or that knows of it or may have told of it.
    pub fn has_trace_of(&self, thing: Thing) -> bool {
        self.matter.mentions(thing)
            || self.knowers.last().is_some_and(|it| it.0 >= thing)
                && self.notes_of(thing).next().is_some()
            || self.hearings.iter().any(|it| it.from == thing)
    }

    /// Whether anyone knows that a predicate holds of it.
    pub fn is_known_to_anyone(&self, predicate: Thing) -> bool {
        self.hearings.iter().any(|it| it.predicate == predicate)
    }

    /// Whether `who` knows that a predicate holds of it.
    #[inline]
    pub fn is_known(&self, who: Thing, predicate: Thing) -> bool {
        self.notes_of(who).any(|note| note.predicate == predicate)
    }

    /// Whether `who` has a note of a predicate from a source, which may be [`ANYTHING`]. With no predicate, any note of a goal or a task will do.
    ///
    /// None if it is a belief that is asked for, as it is of a bare fact from any source.
    #[inline]
    pub fn has(&self, who: Thing, from: Thing, predicate: Thing) -> Option<bool> {
        let (is_bare, is_fact) = (predicate.is_none(), self.claim.is_some());
        let fits = |note: Note| {
            (note.predicate == predicate || (is_bare && !is_fact))
                && (from == ANYTHING || note.from == from)
        };
        (!(is_bare && is_fact && from == ANYTHING)).then(|| self.notes_of(who).any(fits))
    }

    /// Whether a note with this predicate is news, which can be forgotten: it is of the past, or of a fact.
    #[inline]
    pub fn is_news(&self, topics: &crate::Topics, predicate: Thing) -> bool {
        self.claim.is_some() || topics.is_past(predicate)
    }

    /// When the news of it is due to be forgotten, if there is any and it ever is.
    #[inline]
    pub fn fades(&self, topics: &crate::Topics) -> Option<Tick> {
        Some(self.broke?.saturating_add(topics.head(self.matter.head())?.forget?))
    }

    /// Adds a note, in place of any that has the same reader, predicate and source.
    pub(super) fn add(&mut self, Note { who, predicate, from, tick }: Note) {
        let hearing =
            Hearing { tick, predicate, from: if from == who { Thing::NONE } else { from } };
        let mut latest = self.hearings.iter().enumerate().rev().take(SHARED_WITHIN);
        let index = latest.find(|(_, it)| **it == hearing).map(|(at, _)| at).unwrap_or_else(|| {
            crate::make_room(&mut self.hearings, 1);
            self.hearings.push(hearing);
            self.hearings.len() - 1
        }) as u32;
        let first = self.first_of(who);
        let same = self.knowers[first..].iter().take_while(|it| it.0 == who).position(|it| {
            let own = self.hearings[it.1 as usize];
            (own.predicate, own.from) == (predicate, hearing.from)
        });
        if let Some(at) = same {
            self.knowers[first + at].1 = index;
        } else {
            crate::make_room(&mut self.knowers, 1);
            self.knowers.insert(first, (who, index));
        }
        if self.hearings.len() > 2 * self.knowers.len() {
            self.remove(|_| false);
        }
    }

    /// Drops some notes, and every hearing that no note then has.
    pub(super) fn remove(&mut self, which: impl Fn(&Note) -> bool) {
        let Self { knowers, hearings, .. } = self;
        knowers.retain(|&(who, at)| !which(&hearings[at as usize].note(who)));
        let (mut moved, mut kept) = (vec![u32::MAX; hearings.len()], Vec::new());
        for (_, at) in knowers.iter_mut() {
            if moved[*at as usize] == u32::MAX {
                moved[*at as usize] = kept.len() as u32;
                kept.push(hearings[*at as usize]);
            }
            *at = moved[*at as usize];
        }
        *hearings = kept;
        knowers.shrink_to(2 * knowers.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SEEN: Thing = Thing(1);

    #[test]
    fn what_many_saw_or_heard_together_is_kept_once() {
        let mut record = TopicRecord::default();
        for who in (10..110).map(Thing) {
            record.add(Note { who, predicate: SEEN, from: who, tick: 3 });
            record.add(Note { who, predicate: SEEN, from: Thing(9), tick: 3 });
        }
        assert_eq!((record.hearings.len(), record.notes().count()), (2, 200));
        let mut sources = Vec::from_iter(record.notes_of(Thing(50)).map(|it| it.from));
        sources.sort_unstable();
        assert_eq!(sources, [Thing(9), Thing(50)]);
    }

    #[test]
    fn hearing_the_same_again_and_again_takes_no_more_room() {
        let (mut record, who) = (TopicRecord::default(), Thing(10));
        (0..100).for_each(|tick| record.add(Note { who, predicate: SEEN, from: who, tick }));
        assert!(record.hearings.len() <= 2);
        assert_eq!(Vec::from_iter(record.notes().map(|it| it.tick)), [99]);
        record.remove(|_| true);
        assert!(!record.is_known_to_anyone(SEEN));
    }
}
