//! What is known, in a save. The links between goals and tasks follow from it, and talk rebuilds them.

use crate::{KindId, Knowledge, Loader, Note, Saver, Tick, TopicRecord, World};
use alloc::{string::String, sync::Arc, vec::Vec};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SavedRecord {
    matter: Vec<String>,
    /// Who, the predicate, from whom, and when.
    notes: Vec<(String, String, String, Tick)>,
}

impl Saver<'_> {
    pub(crate) fn knowledge(self, knowledge: &Knowledge) -> Option<Vec<SavedRecord>> {
        // The rest are indexes and counters, which adding the notes rebuilds.
        let Knowledge { records, index: _, known: _, wanted: _, threads: _, version: _, recent: _ } =
            knowledge;
        let mut records: Vec<_> = records.iter().filter(|it| !it.notes.is_empty()).collect();
        records.sort_unstable_by_key(|record| record.matter);
        let note = |&Note { who, predicate, from, tick }: &Note| {
            (self.thing(who), self.thing(predicate), self.thing(from), tick)
        };
        let saved = records.into_iter().map(|record| {
            // The model gives the claim, and the links follow from the notes.
            let TopicRecord {
                matter,
                notes,
                claim: _,
                serves: _,
                tasks: _,
                openers: _,
                version: _,
            } = record;
            SavedRecord {
                matter: self.cast(matter.flat()),
                notes: notes.iter().map(note).collect(),
            }
        });
        (!self.model.topics.is_empty()).then(|| saved.collect())
    }
}

impl Loader<'_> {
    pub(crate) fn load_knowledge(&mut self, world: &mut World, saved: &[SavedRecord]) {
        let (model, mut knowledge) = (self.model, Knowledge::new(&self.model.topics));
        for SavedRecord { matter, notes } in saved {
            let Some(matter) = self.topic(world, matter) else { continue };
            let id = knowledge.open(matter);
            for (who, predicate, from, tick) in notes {
                let mut note = || {
                    let predicate = self.thing(world, predicate, model.topics.kind)?;
                    let [who, from] =
                        [who, from].map(|it| self.thing(world, it, KindId::CHARACTER));
                    Some(Note { who: who?, predicate, from: from?, tick: *tick })
                };
                note().into_iter().for_each(|note| knowledge.add(&model.topics, id, note));
            }
        }
        world.knowledge = Arc::new(knowledge);
    }
}
