//! Keeps pursuits out of each other's way. They share no character or prop, and none spoils another's plan.
//!
//! A goal of the pool gives way to the plans that were there before its own. The list gives way to none.

use super::{
    Director, LIST, Pursuit,
    forecast::{self, things_of},
    plan::Step,
};
use crate::DirectorView;
use alloc::{format, string::String, vec::Vec};
use greenroom_world::{Act, Fact, Family, Thing, Value};

/// A goal of the pool is dropped once it has had to do without so many events at once.
const MOST_AVOIDED: usize = 4;

/// Whether a thing can be in only one pursuit at a time.
fn is_exclusive(view: DirectorView, thing: Thing) -> bool {
    let family = view.world.def(thing).family;
    thing.is_some()
        && matches!(family, Family::Character | Family::Prop)
        && !view.model.is_unseen(thing)
}

impl Pursuit {
    /// The characters and props in the roles of its goal and in the steps of its plan. One may come twice.
    fn holdings<'a>(&'a self, view: DirectorView<'a>) -> impl Iterator<Item = Thing> + 'a {
        let of_step =
            move |step: &'a Step| view.model.action(step.act.action).participants(&step.act);
        let cast = self.plan.objective.cast().0.into_iter();
        cast.chain(self.plan.queue.iter().flat_map(of_step))
            .filter(move |&it| is_exclusive(view, it))
    }

    fn name(&self, view: DirectorView) -> String {
        self.plan.objective.pooled().map_or("the list of goals".into(), |it| view.goal_name(&it))
    }
}

/// The characters and props that these pursuits have, if they are running. They are sorted.
pub(super) fn held_by<'a>(
    view: DirectorView<'a>,
    pursuits: impl Iterator<Item = &'a Pursuit>,
) -> Vec<Thing> {
    let running = pursuits.filter(|it| it.plan.goal(view.spec).is_some());
    let mut things = Vec::from_iter(running.flat_map(|it| it.holdings(view)));
    things.sort_unstable();
    things.dedup();
    things
}

impl Director {
    /// The characters and props that pursuits have, but for the one at `except`. They are sorted.
    pub(super) fn reserved(&self, view: DirectorView, except: Option<usize>) -> Vec<Thing> {
        let others = self.pursuits.iter().enumerate().filter(|(at, _)| Some(*at) != except);
        held_by(view, others.map(|(_, it)| it))
    }

    /// Fits a plan that has just been found in among the others. False if it has been given up.
    pub(super) fn settle_in(&mut self, view: DirectorView, at: usize) -> bool {
        if at == LIST {
            self.make_way_for_the_list(view);
            return true;
        }
        let (reserved, pursuit) = (self.reserved(view, Some(at)), &self.pursuits[at]);
        let waiting = pursuit.plan.waiting();
        let has_failed = |act: &&Act| pursuit.plan.failure_of(act).is_some_and(|it| it.has_failed);
        let is_taken = |act: &Act| {
            let mut participants = view.model.action(act.action).participants(act);
            participants.any(|it| reserved.binary_search(&it).is_ok())
        };
        if let Some(act) = waiting.iter().find(has_failed) {
            let why = format!("{} has failed, and there is no other way", view.notation().act(act));
            self.drop_goal(view, at, why);
        } else if waiting.iter().any(is_taken) {
            // Another search that went on beside this one has ended first.
            self.pursuits[at].abandon(true, &mut self.orders);
            self.pursuits[at].wants_another = true;
        } else if let Some((act, other)) = self.first_spoiler(view, at) {
            let plan = &self.pursuits[at].plan;
            if plan.failure_of(&act).is_some() || plan.failures.len() >= MOST_AVOIDED {
                let (act, other) = (view.notation().act(&act), self.pursuits[other].name(view));
                self.drop_goal(view, at, format!("{act} would spoil the plan for {other}"));
            } else {
                self.pursuits[at].abandon(true, &mut self.orders);
                self.avoid(view, at, act, false);
            }
        } else {
            return true;
        }
        false
    }

    /// A goal of the pool is dropped if the list needs one of its cast, and plans again if it needs a helper.
    fn make_way_for_the_list(&mut self, view: DirectorView) {
        if self.pursuits.len() == 1 {
            return;
        }
        let mut needed = Vec::from_iter(self.pursuits[LIST].holdings(view));
        needed.sort_unstable();
        let is_needed = |thing: &Thing| needed.binary_search(thing).is_ok();
        for at in 1..self.pursuits.len() {
            let pursuit = &mut self.pursuits[at];
            let cast = pursuit.plan.objective.cast();
            if !pursuit.is_running(view.spec) {
                continue;
            } else if let Some(thing) = cast.things().find(is_needed) {
                let why = format!("the list of goals needs {}", view.world.def(thing).name);
                self.drop_goal(view, at, why);
            } else if pursuit.holdings(view).any(|it| is_needed(&it)) {
                pursuit.abandon(false, &mut self.orders);
                pursuit.doubt();
            }
        }
    }

    /// The first step within a pursuit's horizon that would spoil another's plan, with the index of that other.
    fn first_spoiler(&mut self, view: DirectorView, at: usize) -> Option<(Act, usize)> {
        let has_plan = |(other, it): (usize, &Pursuit)| other != at && !it.plan.queue.is_empty();
        self.pursuits.iter().enumerate().any(has_plan).then_some(())?;
        let forecast = self.forecast(view, at, 0..self.pursuits[at].plan.horizon());
        let mut outcome = forecast.outset();
        for (index, entry) in forecast.entries.iter().enumerate() {
            let before = outcome.state.clone();
            forecast.take(index, &mut outcome)?;
            let facts = forecast.event_cache.vars.changes(&before, &outcome.state);
            if let Some(other) =
                entry.step.is_droppable().then(|| self.spoilt_by(view, at, &facts)).flatten()
            {
                return Some((entry.step.act, other));
            }
        }
        None
    }

    /// A pursuit that would be harmed if the one at `at` made these facts so. The list minds only what is under way.
    fn spoilt_by(
        &mut self,
        view: DirectorView,
        at: usize,
        facts: &[(Fact, Value)],
    ) -> Option<usize> {
        (0..self.pursuits.len()).filter(|&other| other != at).find(|&other| {
            let plan = &self.pursuits[other].plan;
            let is_touched = || facts.iter().any(|(fact, _)| plan.rests_on(view.spec, *fact));
            if plan.queue.is_empty() || !is_touched() {
                return false;
            }
            // What lies beyond the horizon is not played forward, and so is taken to be harmed by whatever it rests on.
            let (horizon, minds_all) = (plan.horizon(), at != LIST);
            let is_needed_later =
                |step: &Step| facts.iter().any(|(fact, _)| step.rests_on(view.spec, *fact));
            (minds_all && plan.queue[horizon..].iter().any(is_needed_later))
                || self.forecast(view, other, 0..horizon).is_harmed_by(facts, minds_all)
        })
    }

    /// Whether a step that is otherwise ready must wait for another pursuit.
    pub(super) fn must_yield(&mut self, view: DirectorView, at: usize, step: &Step) -> bool {
        if self.pursuits.len() == 1 {
            return false;
        } else if at != LIST {
            // Only now is it known who is in its groups.
            let reserved = self.reserved(view, Some(at));
            if things_of(view, step).iter().any(|it| reserved.binary_search(it).is_ok()) {
                return true;
            }
        }
        let events = self.pursuits[at].events_for(view, &mut self.cache, &step.act);
        let facts = Vec::from_iter(forecast::expect(view, events, &step.act).outcome().copied());
        self.spoilt_by(view, at, &facts).is_some()
    }
}
