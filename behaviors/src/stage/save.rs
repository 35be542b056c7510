//! Cues in flight, in a save.

use super::{Awaited, Cue, CueKey, Leaf, Setback, Stage};
use crate::{walk::Walk, walk_path::WalkPath};
use alloc::vec::Vec;
use greenroom_world::{
    Ability, ActKey, CueId, Hops, Loader, Point, Saver, Tick, TreeOp, WayId,
    form::{AllOrNone, AnyThing, Needed, Place},
    saved,
};

saved! {
    /// The stage's counters, which go on after a load so that no id is used twice.
    struct SavedStage for Stage {
        #[serde(rename = "last_cue")]
        last_id as CueId,
        #[serde(rename = "last_order")]
        begun as u64,
    }
    rebuilt {
        // Each cue is saved under its act, and `resume_cue` puts it back.
        cues, awaited, setbacks, walks, timers,
        // These hold nothing that matters between ticks.
        vacancies, due, ready, answers, router,
    }
}

saved! {
    struct SavedCue for Cue {
        #[serde(rename = "node")]
        pub(crate) leaf as Leaf,
        who as AnyThing,
        id as CueId,
        order as u64,
        due as Option<Tick>,
        walk: Option<SavedWalk>,
        /// The engine is to say how it ends.
        awaited: Option<SavedAwaited>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        setback: Option<SavedSetback>,
    }
}

saved! {
    /// A node means something only while its act's `shape` is unchanged.
    #[serde(transparent)]
    struct SavedLeaf for Leaf { pub(crate) node as u32 }
    // It is saved under its act.
    rebuilt { act }
}

saved! {
    struct SavedWalk for Walk {
        target as AnyThing,
        heading as Place,
        hops as AllOrNone<WayId, Hops>,
        looked_in as Vec<Place>,
        turns as u8,
        awaited as bool,
        lingering as bool,
        hopeful as bool,
    }
    // Each stride works out the first. `resume_cue` has the rest from the cue, its leaf and its act.
    rebuilt { is_mutual, cue, signals, is_briefed }
}

saved! {
    struct SavedAwaited for Awaited {
        ends as Tick,
        deadline as Tick,
        #[serde(rename = "posed")]
        is_posed as bool,
        course as Needed<WalkPath>,
    }
    rebuilt {
        // `resume_cue` sets these from the cue and its leaf.
        key, ability = Ability::Walk,
        // An answer is taken up in the tick that it comes in.
        is_answered, is_catching_up,
    }
}

saved! {
    struct SavedSetback for Setback {
        count as u8,
        rests_until as Option<Tick>,
        #[serde(rename = "doomed")]
        is_doomed as bool,
    }
}

saved! {
    struct SavedCourse for WalkPath {
        places as AllOrNone<Place>,
        aim as Point,
        end as Point,
        way as Option<WayId>,
    }
}

/// A saved cue, all of whose names are known.
pub(crate) struct LoadedCue {
    pub(crate) cue: Cue,
    walk: Option<Walk>,
    awaited: Option<Awaited>,
    setback: Option<Setback>,
}

impl SavedCue {
    pub(crate) fn load(&self, loader: &mut Loader) -> Option<LoadedCue> {
        let cue = loader.load::<Cue>(self)?;
        let walk = loader.load::<Needed<Walk>>(&self.walk)?;
        let awaited = loader.load::<Needed<Awaited>>(&self.awaited)?;
        let setback = loader.load::<Needed<Setback>>(&self.setback)?;
        let is_lost = awaited.iter().flat_map(|it| &it.course).any(|it| it.places.is_empty());
        (!is_lost).then_some(LoadedCue { cue, walk, awaited, setback })
    }
}

impl Stage {
    pub(crate) fn save_cue(&self, saver: Saver, key: CueKey) -> Option<SavedCue> {
        let cue = self.cues.get(key)?;
        let walk = self.is_walk(key).then(|| saver.save::<Walk>(&self.walks[cue.who.index()]));
        let awaited = self.awaited.get(&cue.id).map(|it| saver.save::<Awaited>(it));
        let setback = self.setbacks.get(&key).map(|it| saver.save::<Setback>(it));
        Some(SavedCue { walk, awaited, setback, ..saver.save::<Cue>(cue) })
    }

    /// Puts a cue back under `op`, its leaf of `act`'s tree.
    pub(crate) fn resume_cue(
        &mut self,
        now: Tick,
        LoadedCue { mut cue, walk, awaited, setback }: LoadedCue,
        act: ActKey,
        is_briefed: bool,
        op: &TreeOp,
    ) -> CueKey {
        cue.leaf.act = act;
        let (Cue { who, id, due, .. }, key) = (cue, self.cues.insert(cue));
        if let TreeOp::Cue { spec, signals, .. } = op {
            if let Some(walk) = walk {
                self.walks[who.index()] =
                    Walk { cue: Some(key), signals: *signals, is_briefed, ..walk };
            }
            self.setbacks.extend(setback.map(|it| (key, it)));
            if let Some(awaited) = awaited {
                self.awaited.insert(id, Awaited { key, ability: spec.ability(), ..awaited });
            }
        }
        let is_talking =
            matches!(op, TreeOp::Choice(offer) if offer.talk.is_some()) && due.is_none();
        if !is_talking && !matches!(op, TreeOp::Meet { .. } | TreeOp::Do(..)) {
            self.set_due(key, due.unwrap_or(0).max(now + 1));
        }
        key
    }
}
