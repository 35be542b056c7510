//! What is known, in a save. The links between goals and tasks follow from it, and are rebuilt.

use crate::{KindId, Knowledge, Loader, Note, Saver, Tick, World};
use alloc::{string::String, sync::Arc, vec::Vec};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SavedRecord {
    matter: Vec<String>,
    /// Who, the predicate, from whom, and when.
    notes: Vec<(String, String, String, Tick)>,
}

impl Saver<'_> {
    pub(crate) fn knowledge(self) -> Option<Vec<SavedRecord>> {
        let mut records: Vec<_> =
            self.world.knowledge.records.iter().filter(|it| !it.notes.is_empty()).collect();
        records.sort_unstable_by_key(|record| record.matter);
        let note = |it: &Note| {
            (self.thing(it.who), self.thing(it.predicate), self.thing(it.from), it.tick)
        };
        let saved = records.into_iter().map(|record| SavedRecord {
            matter: self.cast(&record.matter),
            notes: record.notes.iter().map(note).collect(),
        });
        (!self.model.topics.is_empty()).then(|| saved.collect())
    }
}

impl Loader<'_> {
    pub(crate) fn load_knowledge(&mut self, world: &mut World, saved: &[SavedRecord]) {
        let (model, mut knowledge) = (self.model, Knowledge::new(&self.model.topics));
        for record in saved {
            let Some(matter) = self.topic(world, &record.matter) else { continue };
            let id = knowledge.open(matter);
            for (who, predicate, from, tick) in &record.notes {
                let mut note = || {
                    let predicate = self.thing(world, predicate, model.topics.kind)?;
                    let [who, from] =
                        [who, from].map(|it| self.thing(world, it, KindId::CHARACTER));
                    Some(Note { who: who?, predicate, from: from?, tick: *tick })
                };
                note().into_iter().for_each(|note| knowledge.add(&model.topics, id, note));
            }
        }
        let noted = knowledge.records.len() as u32;
        world.knowledge = Arc::new(knowledge);
        for id in 0..noted {
            if world.knowledge.get(id).is_known_to_anyone(model.topics.predicates.wants) {
                world.link_means(model, id);
            }
            for (index, obstacle) in
                model.obstacles(&world.knowledge.get(id).matter).iter().enumerate()
            {
                if world.knowledge.get(id).is_known_to_anyone(obstacle.head) {
                    world.link_obstacle(model, id, index);
                }
            }
        }
    }
}
