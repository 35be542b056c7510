//! What is known, in a save.
//!
//! A town has hundreds of thousands of notes. So each name is written once, and the rest is numbers, packed into text.
//! The links between goals and tasks follow from the notes and talk rebuilds them, but for the ways that a large cast has thought of.

use crate::{
    Bindings, Eval, KindId, Knowledge, Loader, Map, Note, RecordId, Saver, Service, Thing, Tick,
    Topic, TopicRecord, World,
    form::{Character, Saved},
    state::knowledge::record::Hearing,
};
use alloc::{string::String, vec::Vec};
use serde::{Deserialize, Serialize};

/// A number is written five bits to a letter, the lowest first. Its last letter is from the first half of these.
const LETTERS: &[u8; 64] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVabcdefghijklmnopqrstuvwxyzWXYZ-_";

/// A record as saves had it before they were packed.
#[derive(Serialize, Deserialize)]
pub(super) struct PlainRecord {
    matter: Saved<Topic>,
    /// Who, the predicate, from whom, and when.
    notes: Vec<(String, String, String, Tick)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedKnowledge {
    /// Each thing that is mentioned. The records give a thing as an index into this.
    names: Vec<String>,
    /// Each is a run of numbers, in which a list has its length first:
    /// - the list of things in its topic;
    /// - one more than the tick at which its news broke, or 0;
    /// - the list of its hearings. Each has the ticks since the last, the predicate, the teller, and the list of hearers, each as the step from the last;
    /// - the list of ways to it. Each has the index of its means, and the list of things that were picked.
    records: Vec<String>,
}

#[derive(Default)]
struct Packer {
    things: Vec<Thing>,
    /// By thing: one more than its index in `things`, or 0.
    indices: Vec<u32>,
    text: String,
}

impl Packer {
    fn number(&mut self, mut number: usize) {
        while number >= 32 {
            self.text.push(LETTERS[32 + number % 32].into());
            number /= 32;
        }
        self.text.push(LETTERS[number].into());
    }

    fn index(&mut self, thing: Thing) -> usize {
        let index = &mut self.indices[thing.index()];
        if *index == 0 {
            self.things.push(thing);
            *index = self.things.len() as u32;
        }
        *index as usize - 1
    }

    fn thing(&mut self, thing: Thing) {
        let index = self.index(thing);
        self.number(index);
    }

    fn cast(&mut self, cast: &Bindings) {
        self.number(cast.things().count());
        cast.things().for_each(|thing| self.thing(thing));
    }

    fn hearings(&mut self, record: &TopicRecord) {
        // The order in which they are kept is an accident, and two of them may be alike.
        let mut hearings = record.hearings.clone();
        hearings.sort_unstable();
        let rank = |it: &Hearing| hearings.partition_point(|other| other < it) as u64;
        let ranks = Vec::from_iter(record.hearings.iter().map(rank));
        let key = |&(who, at): &(Thing, u32)| ranks[at as usize] << 32 | self.index(who) as u64;
        let mut notes = Vec::from_iter(record.knowers.iter().map(key));
        notes.sort_unstable();
        let groups = || notes.chunk_by(|a, b| a >> 32 == b >> 32);
        self.number(groups().count());
        let mut last_tick = 0;
        for group in groups() {
            let Hearing { tick, predicate, from } = hearings[(group[0] >> 32) as usize];
            self.number((tick - core::mem::replace(&mut last_tick, tick)) as usize);
            [predicate, from].into_iter().for_each(|thing| self.thing(thing));
            self.number(group.len());
            let mut last = 0;
            for who in group.iter().map(|&it| it as u32) {
                self.number((who - core::mem::replace(&mut last, who)) as usize);
            }
        }
    }
}

/// The ways to a goal that do not follow from its being wanted, each as its means and what was picked.
fn ways_thought_of(
    knowledge: &Knowledge,
    saver: Saver,
    goal: &TopicRecord,
) -> Vec<(u32, Bindings)> {
    let roles = goal.matter.args().things().count();
    let services = goal.tasks.iter().flat_map(|&task| &knowledge.get(task).serves);
    let own = services.filter(|it| knowledge.get(it.goal).matter == goal.matter);
    let mut ways = Vec::from_iter(own.map(|it| (it.means, it.scope.after(roles))));
    ways.retain(|(_, picked)| saver.model.topics.is_crowded && picked.0[0].is_some());
    ways.sort_unstable();
    ways
}

pub(super) fn save(knowledge: &Knowledge, saver: Saver) -> SavedKnowledge {
    // The rest are indexes and counters, which adding the notes rebuilds.
    let Knowledge {
        records,
        heads: _,
        free: _,
        index: _,
        concerns: _,
        wanted: _,
        fading: _,
        threads: _,
    } = knowledge;
    let mut records = Vec::from_iter(records.iter().filter(|it| !it.knowers.is_empty()));
    records.sort_unstable_by_key(|record| record.matter);
    let indices = alloc::vec![0; saver.roster.things().len()];
    let mut packer = Packer { indices, ..Packer::default() };
    let pack = |record: &TopicRecord| {
        // The model gives the claim, and the rest follow from the notes and the ways.
        let TopicRecord {
            matter,
            broke,
            knowers: _,
            hearings: _,
            claim: _,
            serves: _,
            tasks: _,
            openers: _,
            open_for: _,
        } = record;
        packer.cast(matter.flat());
        packer.number(broke.map_or(0, |tick| tick as usize + 1));
        packer.hearings(record);
        let ways = ways_thought_of(knowledge, saver, record);
        packer.number(ways.len());
        for (means, picked) in ways {
            packer.number(means as usize);
            packer.cast(&picked);
        }
        core::mem::take(&mut packer.text)
    };
    let records = records.into_iter().map(|it| &**it).map(pack).collect();
    SavedKnowledge { names: packer.things.iter().map(|&it| saver.thing(it)).collect(), records }
}

struct Unpacker<'a, 'm> {
    names: &'a [String],
    loader: &'a mut Loader<'m>,
    /// What each name has been found to be, as a thing of some kind.
    found: Map<(u32, KindId), Option<Thing>>,
    letters: core::str::Bytes<'a>,
    /// By byte: its index in [`LETTERS`].
    values: [u8; 256],
}

impl Unpacker<'_, '_> {
    fn number(&mut self) -> Option<u32> {
        let mut number = 0;
        for shift in (0..32).step_by(5) {
            let value = u32::from(self.values[usize::from(self.letters.next()?)]);
            number |= (value % 32) << shift;
            if value < 32 {
                return Some(number);
            }
        }
        None
    }

    fn thing(&mut self, index: u32, kind: KindId) -> Option<Thing> {
        let (name, loader) = (self.names.get(index as usize)?, &mut *self.loader);
        *self.found.entry((index, kind)).or_insert_with(|| loader.thing(name, kind))
    }

    fn cast(&mut self) -> Option<Vec<String>> {
        (0..self.number()?).map(|_| self.names.get(self.number()? as usize).cloned()).collect()
    }

    /// Reads one record into the knowledge, as far as it still fits the scenario.
    fn record(&mut self, world: &World, knowledge: &mut Knowledge) -> Option<()> {
        let (topics, names) = (&self.loader.model.topics, self.cast()?);
        let id = knowledge.open(self.loader.load::<Topic>(&names)?);
        let (broke, mut tick) = (self.number()?.checked_sub(1), 0_u32);
        for _ in 0..self.number()? {
            tick = tick.checked_add(self.number()?)?;
            let (predicate, from) = (self.number()?, self.number()?);
            let told = self.thing(predicate, topics.kind).zip(self.thing(from, KindId::CHARACTER));
            let mut index = 0_u32;
            for _ in 0..self.number()? {
                index = index.checked_add(self.number()?)?;
                if let Some(((predicate, from), who)) =
                    told.zip(self.thing(index, KindId::CHARACTER))
                {
                    knowledge.add(topics, id, Hearing { tick, predicate, from }.note(who));
                }
            }
        }
        if broke.is_some() && knowledge.get(id).broke.is_some() {
            knowledge.set_broke(topics, id, broke);
        }
        for _ in 0..self.number()? {
            let (means, picked) = (self.number()?, self.cast()?);
            if let Some((task, service)) = self.way(world, (id, knowledge.get(id)), means, &picked)
            {
                let task = knowledge.open(task);
                knowledge.add_service(task, service);
            }
        }
        Some(())
    }

    fn way(
        &mut self,
        world: &World,
        (goal, record): (RecordId, &TopicRecord),
        means: u32,
        picked: &[String],
    ) -> Option<(Topic, Service)> {
        let (model, roles) = (self.loader.model, record.matter.args());
        let written = model.topics.aim(record.matter.head())?.means.get(means as usize)?;
        let kinds = Vec::from_iter(written.picks.iter().map(|&(_, kind)| kind));
        let scope = roles.then(roles.things().count(), &self.loader.cast(picked, &kinds)?);
        let task = model.task_of(&Eval::truth(model, world).act(&written.act, &scope)?)?;
        Some((task, Service { goal, means, scope }))
    }
}

pub(super) fn load(saved: &SavedKnowledge, world: &World, loader: &mut Loader) -> Knowledge {
    let (mut knowledge, mut values) = (Knowledge::new(&loader.model.topics), [0; 256]);
    (0..).zip(LETTERS).for_each(|(value, &letter)| values[usize::from(letter)] = value);
    let (names, found) = (&saved.names, Map::default());
    let mut unpacker = Unpacker { names, loader, found, letters: "".bytes(), values };
    for record in &saved.records {
        unpacker.letters = record.bytes();
        unpacker.record(world, &mut knowledge);
    }
    knowledge
}

pub(super) fn load_plain(saved: &[PlainRecord], loader: &mut Loader) -> Knowledge {
    let topics = &loader.model.topics;
    let mut knowledge = Knowledge::new(topics);
    for PlainRecord { matter, notes } in saved {
        let Some(matter) = loader.load::<Topic>(matter) else { continue };
        let id = knowledge.open(matter);
        let note = |(who, predicate, from, tick): &(String, String, String, Tick)| {
            let predicate = loader.thing(predicate, topics.kind)?;
            let [who, from] = [who, from].map(|it| loader.load::<Character>(it));
            Some(Note { who: who?, predicate, from: from?, tick: *tick })
        };
        let mut notes = Vec::from_iter(notes.iter().filter_map(note));
        notes.sort_by_key(|note| note.tick);
        notes.into_iter().for_each(|note| knowledge.add(topics, id, note));
    }
    knowledge
}
