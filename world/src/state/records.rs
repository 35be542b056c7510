//! The records that are kept only for expressions to read: what each holds, how it is saved, and how it is kept up.
//!
//! A record is a field of [`Records`], a line in `SavedRecords`, and its part in [`World::record_news`].
//! It is no fact, so no planner foresees it.

use crate::{
    Act, Change, Loader, Model, Phase, SavedAct, Saver, Thing, Tick, Viewpoint, World,
    form::{Character, Form},
    saved,
};
use alloc::{
    collections::{BTreeMap, BTreeSet},
    string::String,
    sync::Arc,
    vec::Vec,
};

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
        /// something in it, they are only those who count such acts.
        witnesses: &'a [(Thing, Act)],
    },
    /// Something in the world has changed.
    Change(Change),
}

impl World {
    /// Brings the records up to date. The committer calls it with all that happens, and nothing else may.
    ///
    /// A record is kept only if the scenario asks for it, as [`Model::recorded`] says of each [`Query`](crate::Query).
    #[inline]
    pub fn record_news(&mut self, model: &Model, news: News) {
        let now = self.now;
        if let News::Act { phase, act, witnesses } = news
            && model.action(act.action).is_recalled
        {
            self.alter_records().acts.add(phase, *act, witnesses, now);
        }
    }

    /// The records, to be changed. Whoever has read any of them is woken.
    fn alter_records(&mut self) -> &mut Records {
        self.changes.push(Change::History);
        Arc::make_mut(&mut self.records)
    }

    /// Forgets that acts are under way, if a save could not put them back.
    pub fn keep_under_way(&mut self, is_playing: impl FnMut(&Act) -> bool) {
        Arc::make_mut(&mut self.records).acts.under_way.retain(is_playing);
    }
}

/// What has happened, and what each character has seen or heard happen: `times`, `since` and `doing`.
///
/// Only the actions that some expression asks about are counted, and each different act is one entry.
#[derive(Clone, Debug, Default)]
pub(crate) struct ActHistory {
    /// Under the viewpoint that remembers it.
    pub(crate) counts: BTreeMap<(Viewpoint, Phase, Act), Tally>,
    pub(crate) under_way: BTreeSet<Act>,
}

/// How often an act has been seen, and when last.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) count: u32,
    pub(crate) last: Tick,
}

impl ActHistory {
    /// Counts an act in truth, and in the memory of each witness.
    fn add(&mut self, phase: Phase, act: Act, witnesses: &[(Thing, Act)], now: Tick) {
        for &(who, seen) in [(Thing::NONE, act)].iter().chain(witnesses) {
            let tally = self.counts.entry((Viewpoint::of(who), phase, seen)).or_default();
            *tally = Tally { count: tally.count.saturating_add(1), last: now };
        }
        if phase == Phase::Started {
            self.under_way.insert(act);
        } else {
            self.under_way.remove(&act);
        }
    }
}

saved! {
    #[derive(Default)]
    struct SavedActHistory for ActHistory { counts as Counts, under_way as BTreeSet<Act> }
}

impl SavedActHistory {
    fn is_empty(&self) -> bool {
        self.counts.is_empty()
    }
}

/// The form of [`ActHistory::counts`], in which a key and its tally are one flat row.
struct Counts;

impl Form for Counts {
    type Live = BTreeMap<(Viewpoint, Phase, Act), Tally>;
    type Saved = Vec<(String, Phase, SavedAct, u32, Tick)>;

    fn to_saved(counts: &Self::Live, saver: Saver) -> Self::Saved {
        let rows = counts.iter().map(|((who, phase, act), &Tally { count, last })| {
            (saver.thing(who.believer()), *phase, saver.save::<Act>(act), count, last)
        });
        rows.collect()
    }

    fn from_saved(rows: &Self::Saved, loader: &mut Loader) -> Option<Self::Live> {
        let counts = rows.iter().filter_map(|&(ref who, phase, ref act, count, last)| {
            let (who, act) = loader.load::<Character>(who).zip(loader.load::<Act>(act))?;
            Some(((Viewpoint::of(who), phase, act), Tally { count, last }))
        });
        Some(counts.collect())
    }
}
