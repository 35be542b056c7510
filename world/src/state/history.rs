//! What has happened, and what each character has seen or heard happen: `times`, `since` and `doing`.
//!
//! Only the actions that some expression asks about are counted, and each different act is one entry.

use crate::{Act, Change, Phase, Thing, Tick, Viewpoint, World};
use alloc::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

/// How often an act has been seen, and when last.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) count: u32,
    pub(crate) last: Tick,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ActHistory {
    /// Under the viewpoint that remembers it.
    pub(crate) counts: BTreeMap<(Viewpoint, Phase, Act), Tally>,
    pub(crate) under_way: BTreeSet<Act>,
}

impl World {
    /// Counts an act in the memory of `who`, or with none, in truth.
    pub fn remember(&mut self, who: Thing, phase: Phase, act: Act) {
        let history = Arc::make_mut(&mut self.history);
        let Tally { count, last } =
            history.counts.entry((Viewpoint::of(who), phase, act)).or_default();
        (*count, *last) = (count.saturating_add(1), self.now);
        if who.is_some() {
            return;
        } else if phase == Phase::Started {
            history.under_way.insert(act);
        } else {
            history.under_way.remove(&act);
        }
        self.changes.push(Change::History);
    }

    /// Forgets that acts are under way, if a save could not put them back.
    pub fn keep_under_way(&mut self, is_playing: impl FnMut(&Act) -> bool) {
        Arc::make_mut(&mut self.history).under_way.retain(is_playing);
    }
}
