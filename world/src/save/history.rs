//! The acts that are remembered, in a save.

use crate::{
    KindId, Loader, Phase, SavedAct, Saver, Tick, Viewpoint, World, state::history::ActHistory,
};
use alloc::{string::String, sync::Arc, vec::Vec};
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct SavedHistory {
    counts: Vec<(String, Phase, SavedAct, u32, Tick)>,
    under_way: Vec<SavedAct>,
}

impl Saver<'_> {
    pub(crate) fn history(self) -> Option<SavedHistory> {
        let ActHistory { counts, under_way } = &*self.world.history;
        (!counts.is_empty()).then(|| SavedHistory {
            counts: counts
                .iter()
                .map(|((who, phase, act), &(count, last))| {
                    (self.thing(who.believer()), *phase, self.act(act), count, last)
                })
                .collect(),
            under_way: under_way.iter().map(|act| self.act(act)).collect(),
        })
    }
}

impl Loader<'_> {
    pub(crate) fn load_history(&mut self, world: &mut World, saved: &SavedHistory) {
        let mut history = ActHistory::default();
        for (who, phase, act, count, last) in &saved.counts {
            if let Some((who, act)) =
                self.thing(world, who, KindId::CHARACTER).zip(self.act(world, act))
            {
                history.counts.insert((Viewpoint::of(who), *phase, act), (*count, *last));
            }
        }
        history.under_way = saved.under_way.iter().filter_map(|act| self.act(world, act)).collect();
        world.history = Arc::new(history);
    }
}
