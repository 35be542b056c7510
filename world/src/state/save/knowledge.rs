//! What is known, in a save. The links between goals and tasks follow from it, and talk rebuilds them.

use crate::{
    Knowledge, Loader, Note, Saver, Tick, Topic, TopicRecord,
    form::{Character, Saved},
};
use alloc::{string::String, vec::Vec};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) struct SavedRecord {
    matter: Saved<Topic>,
    /// Who, the predicate, from whom, and when.
    notes: Vec<(String, String, String, Tick)>,
}

pub(super) fn save(knowledge: &Knowledge, saver: Saver) -> Vec<SavedRecord> {
    // The rest are indexes and counters, which adding the notes rebuilds.
    let Knowledge { records, index: _, known: _, wanted: _, threads: _, version: _, recent: _ } =
        knowledge;
    let mut records: Vec<_> = records.iter().filter(|it| !it.notes.is_empty()).collect();
    records.sort_unstable_by_key(|record| record.matter);
    let note = |&Note { who, predicate, from, tick }: &Note| {
        (saver.thing(who), saver.thing(predicate), saver.thing(from), tick)
    };
    let saved = records.into_iter().map(|record| {
        // The model gives the claim, and the links follow from the notes.
        let TopicRecord { matter, notes, claim: _, serves: _, tasks: _, openers: _, version: _ } =
            record;
        SavedRecord { matter: saver.save::<Topic>(matter), notes: notes.iter().map(note).collect() }
    });
    saved.collect()
}

pub(super) fn load(saved: &[SavedRecord], loader: &mut Loader) -> Knowledge {
    let topics = &loader.model.topics;
    let mut knowledge = Knowledge::new(topics);
    for SavedRecord { matter, notes } in saved {
        let Some(matter) = loader.load::<Topic>(matter) else { continue };
        let id = knowledge.open(matter);
        let note = |(who, predicate, from, tick): &(String, String, String, Tick)| {
            let predicate = loader.thing(predicate, topics.kind)?;
            let [who, from] = [who, from].map(|it| loader.load::<Character>(it));
            Some(Note { who: who?, predicate, from: from?, tick: *tick })
        };
        notes.iter().filter_map(note).for_each(|note| knowledge.add(topics, id, note));
    }
    knowledge
}
