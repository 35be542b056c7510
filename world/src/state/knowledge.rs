//! Who knows what of each goal, task and fact, and from whom.

use crate::{Bindings, Claim, Fact, Head, Map, Sort, Thing, Tick, Topic, Topics, Value};
use alloc::{
    collections::{BTreeMap, VecDeque},
    vec::Vec,
};

/// So many changes are remembered, for those who have only that many to catch up on.
const RECENT: usize = 256;

/// An index into the records of [`Knowledge`]. They are numbered as they come up, so their order must decide nothing.
pub type RecordId = u32;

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

/// The part of an effect by which a character comes to have a topic from someone, or ceases to.
#[derive(Clone, Copy, Debug)]
pub struct Telling {
    /// Who learns or forgets.
    pub who: Thing,
    /// Who it is from, or [`ANYTHING`](crate::ANYTHING) to forget it whoever it was from.
    pub from: Thing,
    /// What is learnt or forgotten.
    pub topic: Topic,
    /// True to learn it, and false to forget it.
    pub holds: bool,
    /// Whoever hears the act has it too.
    pub is_aloud: bool,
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
    /// In the order of who, the predicate, and from whom.
    pub(crate) notes: Vec<Note>,
    /// For a fact: which, and the value that the topic claims for it.
    pub claim: Option<(Fact, Value)>,
    /// For a task: the goals that it is a way to.
    pub serves: Vec<Service>,
    /// For a goal: its tasks.
    pub tasks: Vec<RecordId>,
    /// For a goal: each task that opens it, with the index of the obstacle by which it does.
    pub openers: Vec<(RecordId, u32)>,
    /// What [`Knowledge::version`] was after it last changed.
    pub version: u64,
}

impl TopicRecord {
    /// Everyone's notes of it.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Whose goal or task it is.
    #[inline]
    pub fn doer(&self) -> Thing {
        self.matter.doer()
    }

    /// What one character knows of it.
    #[inline]
    pub fn notes_of(&self, who: Thing) -> impl Iterator<Item = &Note> {
        let first = self.notes.partition_point(|note| note.who < who);
        self.notes[first..].iter().take_while(move |note| note.who == who)
    }

    /// Whether anyone knows that a predicate holds of it.
    pub fn is_known_to_anyone(&self, predicate: Thing) -> bool {
        self.notes.iter().any(|note| note.predicate == predicate)
    }

    /// Whether `who` knows that a predicate holds of it.
    #[inline]
    pub fn is_known(&self, who: Thing, predicate: Thing) -> bool {
        self.notes_of(who).any(|note| note.predicate == predicate)
    }
}

/// Who has heard what of each goal, task and fact, and from whom.
#[derive(Clone, Debug, Default)]
pub struct Knowledge {
    /// Those of facts come first, in the order of [`Topics::claims`].
    pub(crate) records: Vec<TopicRecord>,
    pub(crate) index: Map<Topic, RecordId>,
    /// Every record in which each has ever had a note, in order.
    pub(crate) known: Map<Thing, Vec<RecordId>>,
    /// The goals that are wanted, by whose they are.
    pub(crate) wanted: BTreeMap<(Thing, Topic), RecordId>,
    pub(crate) threads: usize,
    pub(crate) version: u64,
    /// The latest records to change, each with whose knowledge did, or none if anyone's may have.
    pub(crate) recent: VecDeque<(RecordId, Thing)>,
}

impl Knowledge {
    pub(crate) fn new(topics: &Topics) -> Self {
        let mut knowledge = Self::default();
        for &Claim { topic, fact, value } in &topics.claims {
            let id = knowledge.open(topic);
            knowledge.records[id as usize].claim = Some((fact, value));
        }
        knowledge
    }

    /// The record with this id.
    #[inline]
    pub fn get(&self, id: RecordId) -> &TopicRecord {
        &self.records[id as usize]
    }

    /// The record of a goal, task or fact, if it has come up. `guess` is tried first, and may be anything.
    #[inline]
    pub fn find(&self, matter: &Topic, guess: RecordId) -> Option<RecordId> {
        match self.records.get(guess as usize) {
            Some(record) if record.matter == *matter => Some(guess),
            _ => self.index.get(matter).copied(),
        }
    }

    /// The records in which `who` may have a note.
    pub fn known_to(&self, who: Thing) -> &[RecordId] {
        self.known.get(&who).map_or(&[], Vec::as_slice)
    }

    /// Every goal that is wanted, in an order that a save keeps.
    pub fn wanted(&self) -> impl Iterator<Item = RecordId> {
        self.wanted.values().copied()
    }

    /// The goals of their own that `who` wants.
    pub fn wanted_by(&self, who: Thing) -> impl Iterator<Item = RecordId> {
        let from_theirs = self.wanted.range((who, Topic::default())..);
        from_theirs.take_while(move |((owner, _), _)| *owner == who).map(|(_, id)| *id)
    }

    /// How many threads of the story are open.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// How many changes there have been.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Each record that has changed since a version, with whose knowledge did or none for anyone's. None if that is too long ago to say.
    pub fn changed_since(&self, version: u64) -> Option<impl Iterator<Item = (RecordId, Thing)>> {
        let skipped = (self.recent.len() as u64).checked_sub(self.version - version)?;
        Some(self.recent.range(skipped as usize..).copied())
    }

    /// The id of every record that there now is.
    pub fn ids(&self) -> core::ops::Range<RecordId> {
        0..self.records.len() as RecordId
    }

    /// Notes that a task is a way to a goal.
    pub fn add_service(&mut self, task: RecordId, service: Service) {
        if !self.get(task).serves.contains(&service) {
            self.records[task as usize].serves.push(service);
            self.records[service.goal as usize].tasks.push(task);
        }
    }

    /// Notes that a goal is opened by the obstacle to a task that has this index.
    pub fn add_opener(&mut self, goal: RecordId, task: RecordId, obstacle: u32) {
        let openers = &mut self.records[goal as usize].openers;
        if !openers.contains(&(task, obstacle)) {
            openers.push((task, obstacle));
        }
    }

    /// The record of a topic, which is made if there is none.
    pub fn open(&mut self, matter: Topic) -> RecordId {
        *self.index.entry(matter).or_insert_with(|| {
            self.records.push(TopicRecord { matter, ..TopicRecord::default() });
            self.records.len() as RecordId - 1
        })
    }

    /// Marks a record as changed for `who`, or for anyone if that is none.
    pub fn touch(&mut self, id: RecordId, who: Thing) {
        self.version += 1;
        self.records[id as usize].version = self.version;
        if self.recent.len() == RECENT {
            self.recent.pop_front();
        }
        self.recent.push_back((id, who));
    }

    /// Changes a record's notes, and all that follows from them.
    pub fn amend(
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

    /// Adds a note, in place of any that has the same reader, predicate and source.
    pub fn add(&mut self, topics: &Topics, id: RecordId, note: Note) {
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
