//! The records that are kept only for expressions to read: what each holds, how it is saved, and how it is kept up.
//!
//! A record is a field of [`Records`], a line in `SavedRecords`, and its part in [`World::record_news`].
//! It is no fact, so no planner foresees it.

use super::history::{ActHistory, Deed, save::SavedActHistory};
use crate::{Act, Change, Model, Phase, Thing, World, saved};
use alloc::sync::Arc;

/// Every record that is kept for expressions. Each stays empty in a story that does not ask about it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Records {
    pub(crate) acts: ActHistory,
}

saved! {
    /// A record is left out while it is empty, and older saves do not have it.
    struct SavedRecords for Records {
        #[serde(rename = "annals", default, skip_serializing_if = "SavedActHistory::is_empty")]
        acts as ActHistory,
    }
}

/// Something that has been committed, as the records are told of it.
#[derive(Clone, Copy)]
pub enum News<'a> {
    /// An act has started or ended, and has had any effect.
    Act {
        /// Whether it started, or how it ended.
        phase: Phase,
        /// The act as it truly was.
        act: &'a Act,
        /// Those who perceived it, each with what they took it for. Unless [`Model::recorded`] has
        /// something in it, they are only those who might ask about it.
        witnesses: &'a [(Thing, Act)],
    },
    /// Something in the world has changed.
    Change(Change),
}

impl World {
    /// Brings the records up to date. The committer calls it with all that happens, and nothing else may.
    ///
    /// A record is kept only if the scenario asks for it, as [`Model::recorded`] says of each [`Query`](crate::Query).
    /// Each change to one is noted as a [`Change::History`], which wakes those who have read it.
    #[inline]
    pub fn record_news(&mut self, model: &Model, news: News) {
        if let News::Act { phase, act, witnesses } = news
            && model.action(act.action).is_recalled
        {
            let place = self.place_of(act.performer());
            let deed = Deed { phase, act, place, now: self.now, witnesses };
            Arc::make_mut(&mut self.records).acts.add(model, &self.roster, deed, &mut self.changes);
        }
    }

    /// Forgets that acts are under way, if a save could not put them back.
    pub fn keep_under_way(&mut self, is_playing: impl FnMut(&Act) -> bool) {
        Arc::make_mut(&mut self.records).acts.under_way.retain(is_playing);
    }
}
