//! A tree's state, in a save.

use super::{Note, TreeState, TreeStates};
use crate::{acts::ActOrder, blackboard::Entry, bookmark::Place};
use alloc::{
    boxed::Box,
    collections::{BTreeMap, BTreeSet},
    string::String,
    vec::Vec,
};
use greenroom_world::{
    ActKey, Loader, Saver, Tick,
    form::{AnyThing, Plain},
    saved,
};

impl Plain for Entry {}

saved! {
    struct SavedTreeState for TreeState {
        pub(crate) notes as Vec<(u32, Note)>,
        pub(crate) board as Vec<Entry>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        skipped as BTreeSet<u32>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        queues as BTreeMap<u32, String>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub(crate) detours as Vec<Place>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub(crate) picks as Vec<(u32, AnyThing)>,
        /// It is to be ticked when what it read has changed.
        watching: bool,
    }
    // The last three matter only for a tick.
    rebuilt { watch, is_woken, ticked_at, turns }
}

impl SavedTreeState {
    pub(crate) fn load(&self, loader: &mut Loader, now: Tick) -> TreeState {
        let mut state = loader.load::<TreeState>(self).unwrap_or_default();
        // A tick that finds nothing changed does nothing, and learns again what to watch.
        (state.watch.follows_facts, state.watch.until) = (true, self.watching.then(|| now + 1));
        state
    }
}

impl TreeStates {
    pub(crate) fn save(&self, saver: Saver, key: ActKey) -> Option<SavedTreeState> {
        // `restore` rebuilds the keys, the followers and the alarms. The rest hold nothing between ticks.
        let Self {
            kept,
            keys: _,
            followers: _,
            alarms: _,
            spare: _,
            woken: _,
            prompted: _,
            blank: _,
        } = self;
        let state = kept.get(key)?.as_deref()?;
        let watching = !state.watch.others.is_empty() || state.watch.until.is_some();
        Some(SavedTreeState { watching, ..saver.save::<TreeState>(state) })
    }

    pub(crate) fn restore(&mut self, order: ActOrder, key: ActKey, state: TreeState) {
        self.register(order, key);
        self.keep(order, key, Box::new(state), None);
    }
}
