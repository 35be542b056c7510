//! A tree's state, in a save.

use super::{Note, TreeState, TreeStates};
use crate::{acts::ActOrder, blackboard::Entry};
use alloc::{boxed::Box, string::String, vec::Vec};
use greenroom_world::{ActKey, Tick, Watch};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SavedTreeState {
    pub(crate) notes: Vec<(u32, Note)>,
    pub(crate) board: Vec<Entry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    skipped: Vec<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    queues: Vec<(u32, String)>,
    /// It is to be ticked when what it read has changed.
    watching: bool,
}

impl TreeStates {
    pub(crate) fn save(&self, key: ActKey) -> Option<SavedTreeState> {
        let Self {
            kept,
            // `restore` rebuilds these.
            keys: _,
            followers: _,
            alarms: _,
            // These hold nothing between ticks.
            spare: _,
            woken: _,
            prompted: _,
            blank: _,
        } = self;
        // The last three matter only for a tick.
        let TreeState { notes, board, skipped, queues, watch, is_woken: _, ticked_at: _, turns: _ } =
            kept.get(key)?.as_deref()?;
        Some(SavedTreeState {
            notes: notes.clone(),
            board: board.clone(),
            skipped: skipped.iter().copied().collect(),
            queues: queues.clone().into_iter().collect(),
            watching: !watch.others.is_empty() || watch.until.is_some(),
        })
    }

    pub(crate) fn restore(
        &mut self,
        now: Tick,
        order: ActOrder,
        key: ActKey,
        saved: &SavedTreeState,
    ) {
        let SavedTreeState { notes, board, skipped, queues, watching } = saved;
        // A tick that finds nothing changed does nothing, and learns again what to watch.
        let mut watch = Watch::default();
        (watch.follows_facts, watch.until) = (true, watching.then(|| now + 1));
        let state = TreeState {
            notes: notes.clone(),
            board: board.clone(),
            skipped: skipped.iter().copied().collect(),
            queues: queues.iter().cloned().collect(),
            watch,
            is_woken: false,
            ticked_at: 0,
            turns: 0,
        };
        self.register(order, key);
        self.keep(order, key, Box::new(state), None);
    }
}
