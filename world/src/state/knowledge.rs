//! Who knows what of each goal, task and fact, and from whom.

use crate::{Bindings, Fact, Head, Map, Sort, Thing, Tick, Topics, Value};
use alloc::{
    collections::{BTreeMap, VecDeque},
    vec::Vec,
};

/// So many changes are remembered, for those who have only that many to catch up on.
const RECENT: usize = 256;

/// An index into the dossiers. They are numbered as they come up, so their order must decide nothing.
pub type RecordId = u32;

/// That `who` has it from `from` that a predicate holds. What they saw or thought is from themself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    pub who: Thing,
    /// None for a fact that they were told.
    pub predicate: Thing,
    pub from: Thing,
    pub tick: Tick,
}

/// An effect's word that `who` has a topic from `from`, or no longer has.
#[derive(Clone, Copy, Debug)]
pub struct Telling {
    pub who: Thing,
    /// [`ANYTHING`](crate::ANYTHING) to forget it, whoever it was from.
    pub from: Thing,
    pub topic: Bindings,
    pub holds: bool,
    /// Whoever hears the act has it too.
    pub is_aloud: bool,
}

/// That a task is one of the means to a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Service {
    pub goal: RecordId,
    pub means: u32,
    pub scope: Bindings,
}

/// All that is known of one goal, task or fact.
#[derive(Clone, Debug, Default)]
pub struct TopicRecord {
    pub matter: Bindings,
    /// In the order of who, the predicate, and from whom.
    pub(crate) notes: Vec<Note>,
    pub claim: Option<(Fact, Value)>,
    /// For a task.
    pub serves: Vec<Service>,
    /// For a goal: its tasks, and each task and obstacle that opens it.
    pub tasks: Vec<RecordId>,
    pub openers: Vec<(RecordId, u32)>,
    /// What [`Knowledge::version`] was after it last changed.
    pub version: u64,
}

impl TopicRecord {
    /// Whose goal or task it is.
    #[inline]
    pub fn doer(&self) -> Thing {
        self.matter.0[1]
    }

    #[inline]
    pub fn notes_of(&self, who: Thing) -> impl Iterator<Item = &Note> {
        let first = self.notes.partition_point(|note| note.who < who);
        self.notes[first..].iter().take_while(move |note| note.who == who)
    }

    pub fn is_known_to_anyone(&self, predicate: Thing) -> bool {
        self.notes.iter().any(|note| note.predicate == predicate)
    }

    #[inline]
    pub fn is_known(&self, who: Thing, predicate: Thing) -> bool {
        self.notes_of(who).any(|note| note.predicate == predicate)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Knowledge {
    /// Those of facts come first, in the order of [`Topics::claims`].
    pub(crate) records: Vec<TopicRecord>,
    pub(crate) index: Map<Bindings, RecordId>,
    /// Every dossier in which each has ever had a note, in order.
    pub(crate) known: Map<Thing, Vec<RecordId>>,
    /// The goals that are wanted, by whose they are.
    pub(crate) wanted: BTreeMap<(Thing, Bindings), RecordId>,
    pub(crate) threads: usize,
    pub(crate) version: u64,
    /// Each with whose knowledge changed, or none if anyone's may have.
    pub(crate) recent: VecDeque<(RecordId, Thing)>,
}

impl Knowledge {
    pub(crate) fn new(topics: &Topics) -> Self {
        let mut knowledge = Self::default();
        for &(matter, fact, value) in &topics.claims {
            let id = knowledge.open(matter);
            knowledge.records[id as usize].claim = Some((fact, value));
        }
        knowledge
    }

    #[inline]
    pub fn get(&self, id: RecordId) -> &TopicRecord {
        &self.records[id as usize]
    }

    /// `guess` is tried first, and may be anything.
    #[inline]
    pub fn find(&self, matter: &Bindings, guess: RecordId) -> Option<RecordId> {
        match self.records.get(guess as usize) {
            Some(record) if record.matter == *matter => Some(guess),
            _ => self.index.get(matter).copied(),
        }
    }

    /// The dossiers in which `who` may have a note.
    pub fn known_to(&self, who: Thing) -> &[RecordId] {
        self.known.get(&who).map_or(&[], Vec::as_slice)
    }

    /// Every goal that is wanted, in an order that a save keeps.
    pub fn wanted(&self) -> impl Iterator<Item = RecordId> {
        self.wanted.values().copied()
    }

    pub fn wanted_by(&self, who: Thing) -> impl Iterator<Item = RecordId> {
        let from_theirs = self.wanted.range((who, Bindings::default())..);
        from_theirs.take_while(move |((owner, _), _)| *owner == who).map(|(_, id)| *id)
    }

    /// How many threads of the story are open.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Counts changes.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// The dossiers that have changed since a version, unless that is too long ago to say.
    pub fn changed_since(&self, version: u64) -> Option<impl Iterator<Item = (RecordId, Thing)>> {
        let skipped = (self.recent.len() as u64).checked_sub(self.version - version)?;
        Some(self.recent.range(skipped as usize..).copied())
    }

    pub(crate) fn open(&mut self, matter: Bindings) -> RecordId {
        *self.index.entry(matter).or_insert_with(|| {
            self.records.push(TopicRecord { matter, ..TopicRecord::default() });
            self.records.len() as RecordId - 1
        })
    }

    pub(crate) fn touch(&mut self, id: RecordId, who: Thing) {
        self.version += 1;
        self.records[id as usize].version = self.version;
        if self.recent.len() == RECENT {
            self.recent.pop_front();
        }
        self.recent.push_back((id, who));
    }

    /// Changes a dossier's notes, and all that follows from them.
    pub(crate) fn amend(
        &mut self,
        topics: &Topics,
        (id, who): (RecordId, Thing),
        change: impl FnOnce(&mut Vec<Note>),
    ) {
        let threads = |record: &TopicRecord| {
            let is_open = |note: &&Note| {
                let head = topics.head(note.predicate);
                matches!(head, Some(Head { sort: Sort::Predicate { is_open: true, .. }, .. }))
            };
            // A fact has no doer, so a question is a thread for whoever was asked.
            match record.claim {
                Some(_) => record.notes.iter().filter(is_open).count().min(1),
                None => record.notes_of(record.doer()).filter(is_open).count().min(1),
            }
        };
        let record = &mut self.records[id as usize];
        self.threads -= threads(record);
        change(&mut record.notes);
        self.threads += threads(record);
        let key = (record.doer(), record.matter);
        if record.is_known(key.0, topics.predicates.wants) {
            self.wanted.insert(key, id);
        } else {
            self.wanted.remove(&key);
        }
        self.touch(id, who);
    }

    pub(crate) fn add(&mut self, topics: &Topics, id: RecordId, note: Note) {
        let key = |note: &Note| (note.who, note.predicate, note.from);
        self.amend(topics, (id, note.who), |notes| {
            match notes.binary_search_by_key(&key(&note), key) {
                Ok(at) => notes[at] = note,
                Err(at) => notes.insert(at, note),
            }
        });
        let known = self.known.entry(note.who).or_default();
        if let Err(at) = known.binary_search(&id) {
            known.insert(at, id);
        }
    }
}
