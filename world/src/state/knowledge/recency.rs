//! Lists of topics by how fresh they are.

use super::record::{RecordId, TopicRecord};
use crate::Tick;
use alloc::{collections::VecDeque, sync::Arc};

/// Some records, in the order of a tick that each has and then of their topics, so that a load keeps the order.
#[derive(Clone, Debug, Default)]
pub struct Recency(VecDeque<(Tick, RecordId)>);

impl Recency {
    pub(super) const fn new() -> Self {
        Self(VecDeque::new())
    }

    /// How many records it has.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether it has none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The record that has so many fresher than it.
    #[inline]
    pub fn nth(&self, fresher: usize) -> RecordId {
        self.0[self.0.len() - 1 - fresher].1
    }

    /// Its records, the freshest first.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = RecordId> {
        self.0.iter().rev().map(|&(_, id)| id)
    }

    /// Moves a record from one tick to another. With no tick, it is not in the list.
    pub(super) fn shift(
        &mut self,
        records: &[Arc<TopicRecord>],
        id: RecordId,
        [from, to]: [Option<Tick>; 2],
    ) {
        let matter = |id: RecordId| &records[id as usize].matter;
        let place = |list: &VecDeque<(Tick, RecordId)>, tick: Tick| {
            list.partition_point(|&(own, it)| {
                own < tick || (own == tick && matter(it) < matter(id))
            })
        };
        if from == to {
            return;
        }
        if let Some(tick) = from {
            self.0.remove(place(&self.0, tick));
        }
        if let Some(tick) = to {
            if self.0.len() == self.0.capacity() {
                self.0.reserve_exact(2 + self.0.len() / 4);
            }
            self.0.insert(place(&self.0, tick), (tick, id));
        }
    }
}
