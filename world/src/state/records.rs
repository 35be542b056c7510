//! The records that are kept only for expressions to read: what each holds, how it is saved, and how it is kept up.
//!
//! A record is a field of [`Records`], a line in `SavedRecords`, and its part in [`World::record_news`].
//! It is no fact, so no planner foresees it.

use super::history::{ActHistory, Deed, save::SavedActHistory};
use crate::{Act, Change, Model, Phase, Thing, World, saved};
use alloc::{collections::BTreeSet, sync::Arc};

/// Every record that is kept for expressions. Each stays empty in a story that does not ask about it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Records {
    pub(crate) acts: ActHistory,
    /// The events that ask a player something in person, which have begun in this scene and have not come to an end.
    pub(crate) meetings: BTreeSet<Act>,
}

saved! {
    /// A record is left out while it is empty, and older saves do not have it.
    struct SavedRecords for Records {
        #[serde(rename = "annals", default, skip_serializing_if = "SavedActHistory::is_empty")]
        acts as ActHistory,
        #[serde(default, skip_serializing_if = "alloc::vec::Vec::is_empty")]
        meetings as BTreeSet<Act>,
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
        if !self.records.meetings.is_empty() {
            self.end_meetings(model, news);
        }
    }

    fn end_meetings(&mut self, model: &Model, news: News) {
        match news {
            News::Change(Change::Cut) => Arc::make_mut(&mut self.records).meetings.clear(),
            News::Act { phase: Phase::Done | Phase::Failed, act, .. } => {
                let bare = model.action(act.action).bare(act);
                if self.is_unfinished_meeting(&bare) {
                    Arc::make_mut(&mut self.records).meetings.remove(&bare);
                }
            }
            News::Act { .. } | News::Change(_) => {}
        }
    }

    pub(crate) fn note_meeting(&mut self, event: Act) {
        Arc::make_mut(&mut self.records).meetings.insert(event);
    }

    pub(crate) fn is_unfinished_meeting(&self, event: &Act) -> bool {
        self.records.meetings.contains(event)
    }

    /// Forgets that acts are under way, if a save could not put them back.
    pub fn keep_under_way(&mut self, is_playing: impl FnMut(&Act) -> bool) {
        Arc::make_mut(&mut self.records).acts.under_way.retain(is_playing);
    }
}
