//! What is known, in a save. A town has hundreds of thousands of notes, so they are packed.
//!
//! The links between goals and tasks follow from the notes and talk rebuilds them, but for the ways that a large cast has thought of.

use crate::{
    Bindings, KindId, Knowledge, Loader, Note, Packer, RecordId, Saver, Service, Thing, Tick,
    Topic, TopicRecord, Unpacker,
    form::{Character, Saved},
    state::knowledge::record::Hearing,
};
use alloc::{string::String, vec, vec::Vec};
use serde::{Deserialize, Serialize};

/// A record as saves had it before they were packed.
#[derive(Serialize, Deserialize)]
pub(super) struct PlainRecord {
    matter: Saved<Topic>,
    /// Who, the predicate, from whom, and when.
    notes: Vec<(String, String, String, Tick)>,
}

/// The records, each packed by itself. A list in one has its length first.
/// - Its topic.
/// - One more than the tick at which its news broke, or 0.
/// - The list of its hearings. Each has the ticks since the last, the predicate as a step from the last, and twice the number of
///   hearers, with one more if they had a teller. Then come any teller and the hearers, each as a step from whoever was last written.
/// - The list of ways to it. Each has the index of its means, and what was picked.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedKnowledge(Vec<String>);

/// The end of a chain of indices.
const END: usize = usize::MAX;

fn pack_hearings(packer: &mut Packer, record: &TopicRecord) {
    // The order in which they are kept is an accident, and two of them may be alike.
    let mut order = Vec::from_iter(record.hearings.iter().zip(0..));
    order.sort();
    // The hearers of each are chained in their order, from the first of those that are alike.
    let (mut alike, mut firsts) = (vec![0; order.len()], vec![END; order.len()]);
    for same in order.chunk_by(|a, b| a.0 == b.0) {
        same.iter().for_each(|&(_, at)| alike[at] = same[0].1);
    }
    let mut nexts = vec![END; record.knowers.len()];
    for (at, &(_, hearing)) in record.knowers.iter().enumerate().rev() {
        nexts[at] = core::mem::replace(&mut firsts[alike[hearing as usize]], at);
    }
    order.retain(|&(_, at)| firsts[at] != END);
    packer.length(order.len());
    let (mut last_tick, mut last_predicate, mut last) = (0, record.matter.head(), record.doer());
    for (&Hearing { tick, predicate, from }, at) in order {
        let chain =
            core::iter::successors(Some(firsts[at]), |&it| Some(nexts[it]).filter(|&it| it != END));
        let hearers = chain.map(|it| record.knowers[it].0);
        packer.number(tick - core::mem::replace(&mut last_tick, tick));
        packer.step(&mut last_predicate, predicate);
        packer.length(hearers.clone().count() * 2 + usize::from(from.is_some()));
        for who in from.is_some().then_some(from).into_iter().chain(hearers) {
            packer.step(&mut last, who);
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
        let mut packer = Packer::default();
        packer.cast(matter.flat()).number(broke.map_or(0, |tick| tick + 1));
        pack_hearings(&mut packer, record);
        let ways = ways_thought_of(knowledge, saver, record);
        packer.length(ways.len());
        for (means, picked) in ways {
            packer.number(means).cast(&picked);
        }
        packer.finish()
    };
    SavedKnowledge(records.into_iter().map(|it| &**it).map(pack).collect())
}

/// The names that a cast had in the story that was saved.
fn names(loader: &Loader, saved: Bindings) -> Option<Vec<String>> {
    saved.things().map(|it| loader.names.get(it.index()).map(|(name, _)| name.clone())).collect()
}

/// The thing that had an index in the story that was saved, if it is still of a kind.
fn numbered(loader: &mut Loader, saved: Thing, kind: KindId) -> Option<Thing> {
    let thing = loader.numbered(saved)?;
    if thing.is_none() || loader.model.schema.is_a(loader.roster.get(thing).kind, kind) {
        return Some(thing);
    }
    // This says why it does not fit.
    let name = loader.names[saved.index()].0.clone();
    loader.thing(&name, kind)
}

/// Reads one record into the knowledge, as far as it still fits the scenario.
fn unpack(text: &str, loader: &mut Loader, knowledge: &mut Knowledge) -> Option<()> {
    let (mut packed, topics) = (Unpacker::new(text), &loader.model.topics);
    let flat = packed.cast()?;
    let (matter, [mut last_predicate, mut last, ..]) = (names(loader, flat)?, flat.0);
    let id = knowledge.open(loader.load::<Topic>(&matter)?);
    let (broke, mut tick) = (packed.small()?.checked_sub(1), 0_u32);
    for _ in 0..packed.small()? {
        tick = tick.checked_add(packed.small()?)?;
        let predicate = numbered(loader, packed.step(&mut last_predicate)?, topics.kind);
        let count = packed.small()?;
        let from = if count % 2 == 1 { packed.step(&mut last)? } else { Thing::NONE };
        let told = predicate.zip(numbered(loader, from, KindId::CHARACTER));
        for _ in 0..count / 2 {
            let who = numbered(loader, packed.step(&mut last)?, KindId::CHARACTER);
            if let Some(((predicate, from), who)) = told.zip(who) {
                knowledge.add(topics, id, Hearing { tick, predicate, from }.note(who));
            }
        }
    }
    if broke.is_some() && knowledge.get(id).broke.is_some() {
        knowledge.set_broke(topics, id, broke);
    }
    for _ in 0..packed.small()? {
        let (means, picked) = (packed.small()?, names(loader, packed.cast()?)?);
        if let Some((task, service)) = way(loader, (id, knowledge.get(id)), means, &picked) {
            let task = knowledge.open(task);
            knowledge.add_service(task, service);
        }
    }
    Some(())
}

/// The task that a saved way to a goal comes to, and its link, if those still fit.
fn way(
    loader: &mut Loader,
    (goal, record): (RecordId, &TopicRecord),
    means: u32,
    picked: &[String],
) -> Option<(Topic, Service)> {
    let (model, roles) = (loader.model, record.matter.args());
    let written = model.topics.aim(record.matter.head())?.means.get(means as usize)?;
    let kinds = Vec::from_iter(written.picks.iter().map(|&(_, kind)| kind));
    let scope = roles.then(roles.things().count(), &loader.cast(picked, &kinds)?);
    let task = model.task_of(&written.act.of_roles(&scope)?)?;
    Some((task, Service { goal, means, scope }))
}

pub(super) fn load(saved: &SavedKnowledge, loader: &mut Loader) -> Knowledge {
    let mut knowledge = Knowledge::new(&loader.model.topics);
    for record in &saved.0 {
        unpack(record, loader, &mut knowledge);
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
