//! Mediation, in a save. A search that is under way is finished for it, and is kept with the work that is still owed.

use super::{Attempt, Mediator};
use crate::{
    DirectorView, NoPlan,
    cache::PlanCache,
    director::{
        inquiry::{Finding, Inquiry, Question},
        intercept::Lookout,
    },
    spec::Objective,
};
use alloc::{string::String, vec::Vec};
use greenroom_world::{
    Act, ActionId, Bindings, CastGoal, Leeway, Loader, SavedAct, Saver, Tick,
    form::{AnyThing, Form, Needed, Place, Saved},
    limits::Limit,
    saved,
};

saved! {
    struct SavedMediator for Mediator {
        attempts as Vec<Attempt>,
        played as Vec<(ActionId, u32)>,
        prepared as Sequels,
        /// Older saves have the list's here.
        #[serde(default, skip_serializing)]
        pub(crate) patience: Option<(Tick, bool)>,
        headed_off as Vec<(ActionId, Tick)>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        lookout as Option<Lookout>,
        #[serde(rename = "findings", default, skip_serializing_if = "Vec::is_empty")]
        inquiry as Inquiry,
    }
}

saved! {
    struct SavedAttempt for Attempt {
        wanted as Act,
        playing as Act,
        #[serde(rename = "plan")]
        sequels as Sequels,
        #[serde(rename = "stale")]
        is_stale as bool,
        #[serde(rename = "unruled", default)]
        is_unruled as bool,
        #[serde(rename = "posed", default)]
        is_posed as bool,
        #[serde(default)]
        leeway as Option<Leeway>,
        #[serde(default)]
        waits as u32,
    }
}

saved! {
    struct SavedLookout for Lookout {
        attempt as Act,
        playing as Act,
        leeway as Option<Leeway>,
        from as Place,
        to as Place,
        rules_begun as u32,
        threats as Vec<Act>,
        #[serde(rename = "cut")]
        is_cut as bool,
    }
}

saved! { tuple for Question { objective as Aim, act as Needed<Act>, is_walk as bool } }

saved! {
    struct SavedFinding for Finding {
        question as Question,
        answer as Outcome,
        owed as u64,
        waits as u32,
        #[serde(rename = "stale")]
        is_stale as bool,
    }
    // One that has a fault is not saved.
    rebuilt { fault }
}

/// The form of a plan, or of why there is none and the limit at which the search gave up.
pub struct Outcome;

impl Form for Outcome {
    type Live = Result<Vec<Act>, NoPlan>;
    type Saved = Result<Vec<SavedAct>, (String, Option<Limit>)>;

    fn to_saved(live: &Self::Live, saver: Saver) -> Self::Saved {
        live.as_ref().map(|it| saver.each::<Act>(it)).map_err(|it| (it.why.clone(), it.limit))
    }

    fn from_saved(saved: &Self::Saved, loader: &mut Loader) -> Option<Self::Live> {
        let events = saved.as_ref().map(|it| loader.each::<Act>(it).collect());
        Some(events.map_err(|(why, limit)| NoPlan { why: why.clone(), limit: *limit }))
    }
}

/// An inquiry is saved as its findings, once it has been [finished](Inquiry::finished).
impl Form for Inquiry {
    type Live = Self;
    type Saved = Vec<SavedFinding>;

    fn to_saved(Self { findings, search: _ }: &Self, saver: Saver) -> Self::Saved {
        saver.each::<Finding>(findings)
    }

    fn from_saved(saved: &Self::Saved, loader: &mut Loader) -> Option<Self> {
        Some(Self { findings: loader.each::<Finding>(saved).collect(), search: None })
    }
}

/// The form of an objective, by the index of its goal. It is not kept through an edit.
pub struct Aim;

impl Form for Aim {
    type Live = Objective;
    type Saved = Option<(u32, Vec<Saved<AnyThing>>)>;

    fn to_saved(live: &Objective, saver: Saver) -> Self::Saved {
        live.pooled()
            .map(|it| (it.goal, it.cast.things().map(|it| saver.save::<AnyThing>(&it)).collect()))
    }

    fn from_saved(saved: &Self::Saved, loader: &mut Loader) -> Option<Objective> {
        let Some((goal, names)) = saved else { return Some(Objective::List) };
        if loader.is_edited {
            return None;
        }
        let mut cast = Bindings::default();
        for (slot, name) in cast.0.iter_mut().zip(names) {
            *slot = loader.load::<AnyThing>(name)?;
        }
        Some(Objective::Pooled(CastGoal { goal: *goal, cast }))
    }
}

/// The form of the events that are to follow an attempt, by plan.
pub struct Sequels;

/// The events that are to follow an attempt, as a save holds them.
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(untagged)]
pub enum SavedSequels {
    /// Those of the list's plan or of none, which is all that a story without a pool has.
    List(Option<Vec<SavedAct>>),
    Each {
        each: Vec<(Saved<Aim>, Vec<SavedAct>)>,
    },
}

impl Form for Sequels {
    type Live = super::Sequels;
    type Saved = SavedSequels;

    fn to_saved(live: &Self::Live, saver: Saver) -> SavedSequels {
        match &live[..] {
            [] => SavedSequels::List(None),
            [(Objective::List, events)] => SavedSequels::List(Some(saver.each::<Act>(events))),
            _ => SavedSequels::Each { each: saver.each::<(Aim, Vec<Act>)>(live) },
        }
    }

    fn from_saved(saved: &SavedSequels, loader: &mut Loader) -> Option<Self::Live> {
        Some(match saved {
            SavedSequels::List(events) => events
                .iter()
                .map(|it| (Objective::List, loader.each::<Act>(it).collect()))
                .collect(),
            SavedSequels::Each { each } => loader.each::<(Aim, Vec<Act>)>(each).collect(),
        })
    }
}

impl Mediator {
    /// A copy that can be saved, whose search is over.
    pub(in crate::director) fn finished(&self, view: DirectorView, cache: &PlanCache) -> Self {
        Self { inquiry: self.inquiry.finished(view, cache), ..self.clone() }
    }

    /// Forgets the attempts that have not been put back on the stage.
    pub(in crate::director) fn keep_to_the_stage(&mut self, is_playing: &dyn Fn(&Act) -> bool) {
        self.attempts.retain(|it| it.is_posed || is_playing(&it.playing));
    }

    /// Forgets what it had found, which was for the scenario before an edit.
    pub(in crate::director) fn distrust(&mut self) {
        (self.lookout, self.inquiry) = Default::default();
        self.unsettle();
    }
}
