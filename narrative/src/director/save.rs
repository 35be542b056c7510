//! The director, in a save. A search that is under way is finished for it, and the answer is kept
//! with the tick at which it would have come.

use super::{
    Director, DirectorPlan, EventFootprint, FailedEvent, LIST, Live, Pursuit, Status, Step,
    mediation::Mediator,
    planning::{Planning, Work},
};
use crate::{
    DirectorView, Goal,
    cache::PlanCache,
    query::{Answer, NoPlan},
};
use alloc::{collections::BTreeSet, format, string::String, sync::Arc, vec::Vec};
use greenroom_world::{
    Act, Bindings, Fact, Loader, SavedAct, Saver, Tick, Value, Write,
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
        fired as BTreeSet<Act>,
    }
    rebuilt {
        // `Director::load` has these from the keys of the same names.
        missed, pursuits,
        // The policy only fills the cache, and the last two are worked out when it next thinks.
        cache, policy, watcher, has_waiting,
        // These last no longer than a tick.
        has_news, staged, orders, fault,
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
    }
    rebuilt { planning }
}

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

/// Whether the step has begun. [`Director::keep_to_the_stage`] finds which of those are hosting.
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
struct Setting;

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
    due: Tick,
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
        let Self { old, work: _ } = self;
        let (mut copy, mut due) = (self.clone(), self.next_due(view.world.now));
        let (answer, limit) = loop {
            match copy.answer(view, &mut cache, due) {
                Some(Answer::Plan(events)) => break (Ok(saver.each::<Act>(&events)), None),
                Some(Answer::None(NoPlan { why, limit })) => {
                    break (Err((why, limit.is_none())), limit);
                }
                Some(Answer::Overflow(_) | Answer::Fault(_)) => return None,
                None => due += 1,
            }
        };
        Some(SavedPlanning { old: saver.each::<Act>(old), due, answer, limit })
    }

    fn load(loader: &mut Loader, saved: &SavedPlanning) -> Self {
        let SavedPlanning { old, due, answer, limit } = saved;
        let answer = match answer {
            Ok(events) => Answer::Plan(loader.each::<Act>(events).collect()),
            Err((why, _)) => Answer::None(NoPlan { why: why.clone(), limit: *limit }),
        };
        Self { old: loader.each::<Act>(old).collect(), work: Work::Done(answer, *due) }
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
        let planning =
            self.pursuits[LIST].planning.as_ref().and_then(|it| it.save(view, self.cache.clone()));
        let (over, mut ahead): (Vec<_>, Vec<_>) =
            (0..goals.len()).partition(|&it| plan.is_over(it));
        ahead.sort_by_key(|&goal| plan.displaced.is_none_or(|(own, _)| own != goal));
        let texts = |some: &[usize]| some.iter().map(|&goal| (*goals[goal].text).into()).collect();
        SavedDirector {
            reached: texts(&over),
            missed: (0..over.len()).filter(|&at| self.missed.contains(&over[at])).collect(),
            ahead: Some(texts(&ahead)),
            mediator: view
                .world
                .saver(view.model)
                .save::<Mediator>(&self.mediator.finished(view, &self.cache)),
            list: SavedPursuit {
                is_checked: self.pursuits[LIST].is_checked
                    && planning.is_some() == self.pursuits[LIST].planning.is_some(),
                planning,
                ..view.world.saver(view.model).save::<Pursuit>(&self.pursuits[LIST])
            },
            ..view.world.saver(view.model).save::<Self>(self)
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
        director.pursuits = alloc::vec![loader.load::<Pursuit>(&saved.list).unwrap_or_default()];
        director.keep_to_the_stage(view, is_playing);
        let plan = &mut director.pursuits[LIST].plan;
        plan.displaced = found.displaced(goals, &plan.live);
        (plan.reached, plan.overtaken) = (found.reached, found.overtaken);
        director.missed = found.missed;
        let planning = saved.list.planning.as_ref().filter(|_| found.reached < goals.len());
        director.pursuits[LIST].planning = planning.map(|it| Planning::load(loader, it));
        if loader.is_edited {
            director.distrust_the_plan(goals);
        }
        director
    }

    /// Forgets that an act was under way if it has not been put back, and any step that is no longer an event.
    fn keep_to_the_stage(&mut self, view: DirectorView, is_playing: &dyn Fn(&Act) -> bool) {
        self.pursuits[LIST]
            .plan
            .queue
            .retain(|step| view.spec.event_spec(step.act.action).is_some());
        for Step { act, status, whole } in &mut self.pursuits[LIST].plan.queue {
            *whole = whole.filter(is_playing);
            if *whole == Some(*act) {
                *status = Status::Hosting;
            } else if !is_playing(act) {
                *status = Status::Waiting;
            }
        }
        self.pursuits[LIST].plan.live.retain(|it| is_playing(&it.act));
        self.pursuits[LIST].plan.promises.retain(|(act, _)| is_playing(act));
        self.mediator.keep_to_the_stage(is_playing);
    }

    /// What it had worked out was for another scenario, so it checks its queue, and asks again if it had no plan.
    fn distrust_the_plan(&mut self, goals: &[Goal]) {
        (self.pursuits[LIST].is_checked, self.pursuits[LIST].is_disturbed) = (false, true);
        self.pursuits[LIST]
            .planning
            .take_if(|it| matches!(it.work, Work::Done(Answer::None(_), _)));
        self.mediator.distrust();
        if self.pursuits[LIST].plan.reached == goals.len() {
            self.abandon(false);
        }
    }
}
