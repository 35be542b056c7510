//! The acts that are remembered, in a save.

use crate::{
    KindId, Loader, Phase, SavedAct, Saver, Tick, Viewpoint, World, state::history::ActHistory,
    state::history::Tally,
};
use alloc::{string::String, sync::Arc, vec::Vec};
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct SavedHistory {
    counts: Vec<(String, Phase, SavedAct, u32, Tick)>,
    under_way: Vec<SavedAct>,
}

impl Saver<'_> {
    pub(crate) fn history(self, history: &ActHistory) -> Option<SavedHistory> {
        let ActHistory { counts, under_way } = history;
        (!counts.is_empty()).then(|| SavedHistory {
            counts: counts
                .iter()
                .map(|((who, phase, act), &Tally { count, last })| {
                    (self.thing(who.believer()), *phase, self.act(act), count, last)
                })
                .collect(),
            under_way: under_way.iter().map(|act| self.act(act)).collect(),
        })
    }
}

impl Loader<'_> {
    pub(crate) fn load_history(&mut self, world: &World, saved: &SavedHistory) -> Arc<ActHistory> {
        let SavedHistory { counts, under_way } = saved;
        let counts = counts.iter().filter_map(|&(ref who, phase, ref act, count, last)| {
            let (who, act) = self.thing(world, who, KindId::CHARACTER).zip(self.act(world, act))?;
            Some(((Viewpoint::of(who), phase, act), Tally { count, last }))
        });
        let counts = counts.collect();
        let under_way = under_way.iter().filter_map(|act| self.act(world, act)).collect();
        Arc::new(ActHistory { counts, under_way })
    }
}
