//! The director, in a save. A search that is under way is finished for it, and the answer is kept
//! with the work that is still owed for it.

use super::{
    Director, DirectorPlan, EventFootprint, FailedEvent, LIST, Live, Pursuit, Status, Step,
    checking::Check,
    mediation::Mediator,
    planning::{Planning, Work},
    pool::SavedPool,
};
use crate::{
    DirectorView, Goal,
    cache::PlanCache,
    query::{Answer, NoPlan},
};
use alloc::{collections::BTreeSet, format, string::String, sync::Arc, vec::Vec};
use greenroom_world::{
    Act, ActionId, Bindings, Fact, Loader, SavedAct, Saver, Tick, Value, Write,
    form::{Form, Saved},
    limits::Limit,
    saved,
};
use serde::{Deserialize, Serialize};

saved! {
    /// A [`Director`] as a save holds it, with names in place of indices.
    struct SavedDirector for Director {
        /// The text of each goal that has been reached or missed.
        reached: Vec<String>,
        /// Which of those were missed.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        missed: Vec<usize>,
        /// The text of each other goal, the one that it was working toward first.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        ahead: Option<Vec<String>>,
        #[serde(flatten)]
        list: SavedPursuit,
        mediator as Mediator,
        fired: Saved<BTreeSet<Act>>,
        /// The triggers that have not yet been tried on every thing, with how many things each has been.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        sweeps: Saved<Vec<(ActionId, u32)>>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pool: Option<SavedPool>,
    }
    rebuilt {
        // `Director::load` has these from the keys above.
        missed, pursuits, triggers, rota,
        // These decide nothing.
        cache, policy, index, effort,
        // These last no longer than a tick.
        heard, heard_of_minds, foreseen, has_stirred_others, staged, upkeep, orders, fault,
        is_awake = true,
    }
}

saved! {
    #[derive(Default)]
    struct SavedPursuit for Pursuit {
        #[serde(flatten)]
        plan as DirectorPlan,
        planning: Option<SavedPlanning>,
        posted as Vec<Act>,
        #[serde(rename = "checked")]
        is_checked as bool,
        #[serde(rename = "disturbed")]
        is_disturbed as bool,
        wants_another as bool,
        rests_until as Tick,
        excuse as Option<Arc<str>>,
        #[serde(default)]
        takes_anyone as bool,
        #[serde(rename = "stirred", default)]
        is_stirred as bool,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        check as Option<Check>,
        #[serde(default)]
        checks_from as Tick, #[serde(default)] brief_until as Tick,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        patience as Option<(Tick, bool)>,
    }
    // The first two are saved by its owner, and the others are worked out when it next looks.
    rebuilt { planning, since, sleep, events }
}

saved! { tuple for Check { left as u32, reached as u32, facts as Vec<Setting> } }

saved! {
    #[derive(Default)]
    struct SavedPlan for DirectorPlan {
        queue as Vec<Step>,
        live as Vec<Live>,
        promises as Vec<(Act, Vec<Write>)>,
        #[serde(rename = "doubts")]
        failures as Vec<FailedEvent>,
        past as Vec<EventFootprint>,
        shuns_player as bool,
    }
    // These follow from the texts of the goals.
    rebuilt { objective, reached, overtaken, displaced }
}

saved! { tuple for Step { act as Act, status as Status, whole as Option<Act> } }

saved! { tuple for FailedEvent { act as Act, until as Tick, has_failed as bool } }

saved! {
    struct SavedLive for Live {
        act as Act,
        #[serde(rename = "deed")]
        footprint as EventFootprint,
        held as u64,
        unmet as u32,
        #[serde(rename = "met")]
        is_met as bool,
    }
    // One that is stopped is taken off before the tick ends.
    rebuilt { is_stopped }
}

saved! {
    struct SavedFootprint for EventFootprint {
        needs as Vec<Setting>,
        changes as Vec<Setting>,
        restores as Vec<Setting>,
    }
}

/// Whether the step has begun. [`DirectorPlan::keep_to_the_stage`] finds which of those are hosting.
impl Form for Status {
    type Live = Self;
    type Saved = bool;

    fn to_saved(status: &Self, _: Saver) -> bool {
        *status != Self::Waiting
    }

    fn from_saved(&has_begun: &bool, _: &mut Loader) -> Option<Self> {
        Some(if has_begun { Self::Running } else { Self::Waiting })
    }
}

/// The form of a fact with a value, which is that of the write that sets it.
pub(super) struct Setting;

impl Form for Setting {
    type Live = (Fact, Value);
    type Saved = Saved<Write>;

    fn to_saved(&(fact, value): &Self::Live, saver: Saver) -> Self::Saved {
        saver.save::<Write>(&Write::Set(fact, value))
    }

    fn from_saved(saved: &Self::Saved, loader: &mut Loader) -> Option<Self::Live> {
        loader.load::<Write>(saved)?.setting()
    }
}

#[derive(Serialize, Deserialize)]
struct SavedPlanning {
    old: Vec<SavedAct>,
    /// The answer comes no sooner than this, and once so much more work has been paid for.
    due: Tick,
    #[serde(default)]
    owed: u64,
    #[serde(default)]
    barred: bool,
    /// The plan, or why there is none and whether that has been shown.
    answer: Result<Vec<SavedAct>, (String, bool)>,
    /// The limit at which it gave up, if it did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    limit: Option<Limit>,
}

impl Planning {
    /// None if it comes to a fault, which a new search will find again.
    fn save(&self, view: DirectorView, mut cache: PlanCache) -> Option<SavedPlanning> {
        let saver = view.world.saver(view.model);
        // The work is finished in the copy.
        let Self { old, is_barred, work, served: _ } = self;
        let (owed, due, answer) = match work {
            Work::Done { answer, owed, due } => (*owed, *due, answer.clone()),
            Work::Asking(_) => {
                let (owed, answer) = self.clone().advance(view, &mut cache, u64::MAX);
                (owed, view.world.now, answer?)
            }
        };
        let (answer, limit) = match answer {
            Answer::Plan(events) => (Ok(saver.each::<Act>(&events)), None),
            Answer::None(NoPlan { why, limit }) => (Err((why, limit.is_none())), limit),
            Answer::Overflow(_) | Answer::Fault(_) => return None,
        };
        Some(SavedPlanning {
            old: saver.each::<Act>(old),
            due,
            owed,
            barred: *is_barred,
            answer,
            limit,
        })
    }

    fn load(loader: &mut Loader, saved: &SavedPlanning) -> Self {
        let &SavedPlanning { ref old, due, owed, barred: is_barred, ref answer, limit } = saved;
        let answer = match answer {
            Ok(events) => Answer::Plan(loader.each::<Act>(events).collect()),
            Err((why, _)) => Answer::None(NoPlan { why: why.clone(), limit }),
        };
        Self {
            old: loader.each::<Act>(old).collect(),
            is_barred,
            work: Work::Done { answer, owed, due },
            served: None,
        }
    }
}

/// What has become of the goals of a save, wherever they now stand.
struct LoadedGoals {
    /// The first that is not over.
    reached: usize,
    /// The later ones that are.
    overtaken: Vec<usize>,
    missed: Vec<usize>,
    /// The one that was in hand.
    aim: Option<usize>,
}

impl LoadedGoals {
    /// Each goal that was over is over still, and no other is.
    fn of(loader: &mut Loader, goals: &[Goal], saved: &SavedDirector) -> Self {
        let (over, ahead) = (&saved.reached, saved.ahead.as_deref().unwrap_or_default());
        let squeezed = |text: &str| text.split_whitespace().collect::<String>();
        let texts = Vec::from_iter(goals.iter().map(|goal| squeezed(&goal.text)));
        let called = |loader: &Loader, text: &str| {
            let wanted = squeezed(text);
            Vec::from_iter((0..texts.len()).filter(|&goal| loader.same_name(&texts[goal], &wanted)))
        };
        let (mut found, mut found_missed) = (Vec::new(), Vec::new());
        for (at, text) in over.iter().enumerate() {
            let twins = called(loader, text);
            let Some(&goal) = twins.iter().find(|it| !found.contains(*it)) else {
                loader.note(format!(
                    "there is no longer a goal \"{text}\", which was over; any that has taken its place is still to be reached"
                ));
                continue;
            };
            if twins.len() < over.iter().chain(ahead).filter(|it| *it == text).count() {
                loader.note(format!(
                    "there are fewer goals \"{text}\" than there were, and the first is taken for the one that was over"
                ));
            }
            found.push(goal);
            found_missed.extend(saved.missed.contains(&at).then_some(goal));
        }
        let is_ahead = |goal: &usize| !found.contains(goal);
        let aim = ahead.first().and_then(|text| called(loader, text).into_iter().find(is_ahead));
        let reached = (0..goals.len()).find(is_ahead).unwrap_or(goals.len());
        found.retain(|&goal| goal > reached);
        Self { reached, overtaken: found, missed: found_missed, aim }
    }

    /// The goal that was in hand, if an edit has put another in front of it, and the event under way that may yet reach it.
    fn displaced(&self, goals: &[Goal], live: &[Live]) -> Option<(usize, Act)> {
        let goal = self.aim.filter(|&it| it != self.reached)?;
        let event = goals[goal].event.as_ref()?;
        let reaches = |it: &&Live| event.bind(event.phase, &it.act, &Bindings::default()).is_some();
        Some((goal, live.iter().find(reaches)?.act))
    }
}

impl Director {
    /// Writes it down between two ticks.
    pub fn save(&self, view: DirectorView) -> SavedDirector {
        let (plan, goals) = (&self.pursuits[LIST].plan, &view.spec.goals);
        let saver = view.world.saver(view.model);
        let (over, mut ahead): (Vec<_>, Vec<_>) =
            (0..goals.len()).partition(|&it| plan.is_over(it));
        ahead.sort_by_key(|&goal| plan.displaced.is_none_or(|(own, _)| own != goal));
        let texts = |some: &[usize]| some.iter().map(|&goal| (*goals[goal].text).into()).collect();
        SavedDirector {
            reached: texts(&over),
            missed: (0..over.len()).filter(|&at| self.missed.contains(&over[at])).collect(),
            ahead: Some(texts(&ahead)),
            mediator: saver.save::<Mediator>(&self.mediator.finished(view, &self.cache)),
            list: self.pursuits[LIST].save(view, &self.cache),
            fired: saver.save::<BTreeSet<Act>>(&self.triggers.fired),
            sweeps: saver.each::<(ActionId, u32)>(&self.triggers.sweeps(view)),
            pool: self.save_pool(view),
        }
    }

    /// Reads one back from a save, which may be of the scenario before an edit.
    ///
    /// `is_playing` says whether an act has been put back on the stage. One that has not starts over.
    pub fn load(
        loader: &mut Loader,
        view: DirectorView,
        saved: &SavedDirector,
        is_playing: &dyn Fn(&Act) -> bool,
    ) -> Self {
        let goals = &view.spec.goals;
        let found = LoadedGoals::of(loader, goals, saved);
        let mut director = loader.load::<Self>(saved).unwrap_or_default();
        let mut list = Pursuit::load(loader, view, &saved.list, is_playing);
        list.plan.displaced = found.displaced(goals, &list.plan.live);
        (list.plan.reached, list.plan.overtaken) = (found.reached, found.overtaken);
        list.patience = list.patience.or(saved.mediator.patience);
        if !list.is_running(view.spec) {
            list.planning = None;
            list.abandon(false, &mut director.orders);
        }
        (director.pursuits, director.missed) = (alloc::vec![list], found.missed);
        saved.pool.iter().for_each(|pool| director.load_pool(loader, view, pool, is_playing));
        director.rota.goals.resize(view.spec.pool.goals.len(), Default::default());
        director.triggers.fired = loader.each::<Act>(&saved.fired).collect();
        let sweeps = Vec::from_iter(loader.each::<(ActionId, u32)>(&saved.sweeps));
        director.triggers.restore(view, &mut director.index, &sweeps);
        director.mediator.keep_to_the_stage(is_playing);
        if loader.is_edited {
            director.mediator.distrust();
        }
        director
    }
}

impl Pursuit {
    pub(super) fn save(&self, view: DirectorView, cache: &PlanCache) -> SavedPursuit {
        let planning = self.planning.as_ref().and_then(|it| it.save(view, cache.clone()));
        SavedPursuit {
            is_checked: self.is_checked && planning.is_some() == self.planning.is_some(),
            planning,
            ..view.world.saver(view.model).save::<Self>(self)
        }
    }

    /// All but what it is for, which its owner knows.
    pub(super) fn load(
        loader: &mut Loader,
        view: DirectorView,
        saved: &SavedPursuit,
        is_playing: &dyn Fn(&Act) -> bool,
    ) -> Self {
        let mut pursuit = loader.load::<Self>(saved).unwrap_or_default();
        pursuit.plan.keep_to_the_stage(view, is_playing);
        pursuit.planning = saved.planning.as_ref().map(|it| Planning::load(loader, it));
        // What it had worked out was for another scenario, so it checks its queue, and asks again if it had no plan.
        if loader.is_edited {
            (pursuit.is_checked, pursuit.is_disturbed, pursuit.check, pursuit.checks_from) =
                (false, true, None, 0);
            pursuit.brief_until = 0;
            pursuit
                .planning
                .take_if(|it| matches!(it.work, Work::Done { answer: Answer::None(_), .. }));
        }
        pursuit
    }
}

impl DirectorPlan {
    /// Forgets that an act was under way if it has not been put back, and any step that is no longer an event.
    pub(super) fn keep_to_the_stage(
        &mut self,
        view: DirectorView,
        is_playing: &dyn Fn(&Act) -> bool,
    ) {
        self.queue.retain(|step| view.spec.event_spec(step.act.action).is_some());
        for Step { act, status, whole } in &mut self.queue {
            *whole = whole.filter(is_playing);
            if *whole == Some(*act) {
                *status = Status::Hosting;
            } else if *status != Status::Waiting && !is_playing(act) {
                *status = Status::Waiting;
            }
        }
        self.live.retain(|it| is_playing(&it.act));
        self.promises.retain(|(act, _)| is_playing(act));
    }
}
