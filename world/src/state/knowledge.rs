//! Who knows what of each goal, task and fact, and from whom.

pub(crate) mod recency;
pub(crate) mod record;

use crate::{Claim, Map, Thing, Tick, Topic, Topics};
use alloc::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    vec::Vec,
};
use recency::Recency;
use record::{Note, RecordId, Service, TopicRecord};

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

/// The topics that have to do with one character.
#[derive(Clone, Debug, Default)]
pub struct Concerns {
    /// All that they know anything of, by when they last learnt of each.
    pub known: Recency,
    /// The part of that which is their own to act on: their goals and tasks, and the questions that they have been asked.
    pub business: Recency,
    /// The topics of which they are the doer and anyone has news, by when that broke.
    pub news: Recency,
    /// How many threads of the story are theirs.
    pub threads: u32,
}

static NO_CONCERNS: Concerns =
    Concerns { known: Recency::new(), business: Recency::new(), news: Recency::new(), threads: 0 };

/// All that the indexes hold of one character's notes of one record.
#[derive(Clone, Copy, Default, PartialEq)]
struct Entry {
    known: Option<Tick>,
    business: Option<Tick>,
    is_open: bool,
    is_wanted: bool,
}

impl Entry {
    fn of(topics: &Topics, record: &TopicRecord, who: Thing) -> Self {
        let (mut entry, is_doer) = (Self::default(), record.doer() == who);
        for Note { predicate, tick, .. } in record.notes_of(who) {
            // A fact has no doer, so a question is a thread for whoever was asked.
            let is_open = (is_doer || record.claim.is_some()) && topics.is_open(predicate);
            let is_a_plan =
                !record.is_news(topics, predicate) && predicate != topics.predicates.secret;
            entry.known = entry.known.max(Some(tick));
            entry.business = entry.business.max((is_open || is_doer && is_a_plan).then_some(tick));
            entry.is_open |= is_open;
            entry.is_wanted |= is_doer && predicate == topics.predicates.wants;
        }
        entry
    }
}

/// Who has heard what of each goal, task and fact, and from whom.
///
/// A copy shares each record and each character's lists until one of the two changes it.
#[derive(Clone, Debug, Default)]
pub struct Knowledge {
    /// Those of facts come first, in the order of [`Topics::claims`].
    pub(crate) records: Vec<Arc<TopicRecord>>,
    /// By record: its head, so that a search need not fetch those of another.
    pub(crate) heads: Vec<Thing>,
    /// The records that hold nothing, and can be used again.
    pub(crate) free: Vec<RecordId>,
    pub(crate) index: Map<Topic, RecordId>,
    pub(crate) concerns: Map<Thing, Arc<Concerns>>,
    /// The goals that are wanted, by whose they are.
    pub(crate) wanted: BTreeMap<(Thing, Topic), RecordId>,
    /// The news that will be forgotten, by when.
    pub(crate) fading: BTreeSet<(Tick, Topic)>,
    pub(crate) threads: usize,
}

impl Knowledge {
    pub(crate) fn new(topics: &Topics) -> Self {
        let mut knowledge = Self::default();
        for &Claim { topic, fact, value } in &topics.claims {
            let id = knowledge.open(topic);
            knowledge.edit(id).claim = Some((fact, value));
        }
        knowledge
    }

    /// The record with this id.
    #[inline]
    pub fn get(&self, id: RecordId) -> &TopicRecord {
        &self.records[id as usize]
    }

    fn edit(&mut self, id: RecordId) -> &mut TopicRecord {
        Arc::make_mut(&mut self.records[id as usize])
    }

    /// The record of a goal, task or fact, if it has come up. `guess` is tried first, and may be anything.
    #[inline]
    pub fn find(&self, matter: &Topic, guess: RecordId) -> Option<RecordId> {
        match self.records.get(guess as usize) {
            Some(record) if record.matter == *matter && matter.head().is_some() => Some(guess),
            _ => self.index.get(matter).copied(),
        }
    }

    /// The topics that have to do with a character.
    #[inline]
    pub fn concerns(&self, who: Thing) -> &Concerns {
        self.concerns.get(&who).map_or(&NO_CONCERNS, |it| it)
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

    /// The topics whose news will be forgotten, each with when, the earliest first.
    pub fn fading(&self) -> impl Iterator<Item = (Tick, Topic)> {
        self.fading.iter().copied()
    }

    /// How many threads of the story are open.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The id of every record that there now is. Some may be of no topic, and hold nothing.
    pub fn ids(&self) -> core::ops::Range<RecordId> {
        0..self.records.len() as RecordId
    }

    /// Notes that a task is a way to a goal.
    pub fn add_service(&mut self, task: RecordId, service: Service) {
        if self.get(task).serves.contains(&service) {
            return;
        }
        let serves = &mut self.edit(task).serves;
        crate::make_room(serves, 1);
        serves.push(service);
        let (tasks, matter) = (&self.get(service.goal).tasks, &self.get(task).matter);
        if let Err(at) = tasks.binary_search_by(|&it| self.get(it).matter.cmp(matter)) {
            self.edit(service.goal).tasks.insert(at, task);
        }
    }

    /// Notes that some of a task's services are no more.
    pub fn remove_services(&mut self, goal: RecordId, which: impl Fn(&Service) -> bool) {
        let mut tasks = core::mem::take(&mut self.edit(goal).tasks);
        tasks.retain(|&task| {
            let serves = &mut self.edit(task).serves;
            serves.retain(|it| it.goal != goal || !which(it));
            let remains = serves.iter().any(|it| it.goal == goal);
            self.release(task);
            remains
        });
        tasks.shrink_to_fit();
        self.edit(goal).tasks = tasks;
    }

    /// Notes whether a goal is opened by the obstacle to a task that has this index.
    pub fn set_opener(&mut self, goal: RecordId, opener: (RecordId, u32), opens: bool) {
        match (self.get(goal).openers.iter().position(|&it| it == opener), opens) {
            (None, true) => self.edit(goal).openers.push(opener),
            (Some(at), false) => _ = self.edit(goal).openers.swap_remove(at),
            _ => {}
        }
    }

    /// The record of a topic, which is made if there is none.
    pub fn open(&mut self, matter: Topic) -> RecordId {
        *self.index.entry(matter).or_insert_with(|| {
            let record = Arc::new(TopicRecord { matter, ..TopicRecord::default() });
            if let Some(id) = self.free.pop() {
                (self.records[id as usize], self.heads[id as usize]) = (record, matter.head());
                return id;
            }
            self.records.push(record);
            self.heads.push(matter.head());
            self.records.len() as RecordId - 1
        })
    }

    /// Gives up a record if nothing is known of it, and nothing is joined to it.
    pub fn release(&mut self, id: RecordId) {
        let record = self.get(id);
        let is_joined =
            !(record.serves.is_empty() && record.tasks.is_empty() && record.openers.is_empty());
        let (matter, is_held) = (record.matter, record.claim.is_some() || is_joined);
        if record.knowers.is_empty() && !is_held && self.index.remove(&matter).is_some() {
            *self.edit(id) = TopicRecord::default();
            self.free.push(id);
        }
    }

    /// Adds a note, in place of any that has the same reader, predicate and source.
    pub fn add(&mut self, topics: &Topics, id: RecordId, note: Note) {
        let before = Entry::of(topics, self.get(id), note.who);
        self.edit(id).add(note);
        self.reindex(topics, id, note.who, before);
        let (record, known) = (self.get(id), topics.predicates);
        let is_done_again =
            note.from == note.who && [known.finished, known.reached].contains(&note.predicate);
        if record.is_news(topics, note.predicate) && (record.broke.is_none() || is_done_again) {
            self.set_broke(topics, id, Some(note.tick));
        }
    }

    /// Drops some of a record's notes. Gives whose they were, in order.
    pub fn remove(
        &mut self,
        topics: &Topics,
        id: RecordId,
        which: impl Fn(&Note) -> bool,
    ) -> Vec<Thing> {
        let record = self.get(id);
        let mut losers = Vec::from_iter(record.notes().filter(&which).map(|note| note.who));
        if losers.is_empty() {
            return losers;
        }
        losers.dedup();
        let before = Vec::from_iter(losers.iter().map(|&who| Entry::of(topics, record, who)));
        self.edit(id).remove(which);
        losers.iter().zip(before).for_each(|(&who, before)| self.reindex(topics, id, who, before));
        let record = self.get(id);
        if !record.hearings.iter().any(|it| record.is_news(topics, it.predicate)) {
            self.set_broke(topics, id, None);
        }
        losers
    }

    /// Says when a record's news broke, or that there is none.
    pub(crate) fn set_broke(&mut self, topics: &Topics, id: RecordId, broke: Option<Tick>) {
        let record = self.get(id);
        let (matter, before, faded) = (record.matter, record.broke, record.fades(topics));
        if before == broke {
            return;
        }
        self.edit(id).broke = broke;
        if let Some(tick) = faded {
            self.fading.remove(&(tick, matter));
        }
        self.fading.extend(self.get(id).fades(topics).map(|tick| (tick, matter)));
        self.alter_concerns(matter.doer(), |own, all| own.news.shift(all, id, [before, broke]));
    }

    /// Brings the indexes into line with one character's notes of a record.
    fn reindex(&mut self, topics: &Topics, id: RecordId, who: Thing, before: Entry) {
        let (after, matter) = (Entry::of(topics, self.get(id), who), self.get(id).matter);
        if after == before {
            return;
        }
        let [was_open, is_open] = [before.is_open, after.is_open].map(u32::from);
        self.alter_concerns(who, |own, all| {
            own.known.shift(all, id, [before.known, after.known]);
            own.business.shift(all, id, [before.business, after.business]);
            own.threads = own.threads + is_open - was_open;
        });
        if is_open != was_open {
            self.threads -= usize::from(self.get(id).open_for > 0);
            self.edit(id).open_for = self.get(id).open_for + is_open - was_open;
            self.threads += usize::from(self.get(id).open_for > 0);
        }
        if after.is_wanted {
            self.wanted.insert((who, matter), id);
        } else if before.is_wanted {
            self.wanted.remove(&(who, matter));
        }
    }

    fn alter_concerns(
        &mut self,
        who: Thing,
        change: impl FnOnce(&mut Concerns, &[Arc<TopicRecord>]),
    ) {
        let own = Arc::make_mut(self.concerns.entry(who).or_default());
        change(own, &self.records);
        if own.known.is_empty() && own.news.is_empty() {
            self.concerns.remove(&who);
        }
    }
}
