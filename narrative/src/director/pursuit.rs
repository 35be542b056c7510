//! One thing that the director is working toward: the list of goals, or one cast of a goal of the pool.

use super::{
    Director, Order, allowance::Turn, checking::Check, forecast::Forecast, plan::DirectorPlan,
    planning::Planning,
};
use crate::{
    ConditionWatcher, DirectorSpec, DirectorView, cache::PlanCache, grounding::GroundEventCache,
    spec::Objective,
};
use alloc::{sync::Arc, vec::Vec};
use core::ops::Range;
use greenroom_world::{Act, Fact, Thing, Tick};

/// The index of the pursuit of the list of goals. It is always there, and also has the events that no plan wants.
pub(super) const LIST: usize = 0;

/// A plan, and all that goes into keeping it such that it reaches its goals.
#[derive(Clone, Default)]
pub(super) struct Pursuit {
    pub(super) plan: DirectorPlan,
    /// When it was taken up.
    pub(super) since: Tick,
    pub(super) planning: Option<Planning>,
    /// The list has found no plan among those whom the pool has left, and may take anyone.
    pub(super) takes_anyone: bool,
    /// The acts by which characters are standing by.
    pub(super) posted: Vec<Act>,
    /// Nothing that could matter has changed since the last check of the queue began.
    pub(super) is_checked: bool,
    /// Something from outside has, so it may have steps that are no longer needed.
    pub(super) is_disturbed: bool,
    /// One of its events has, which is looked into when an event next ends.
    pub(super) is_stirred: bool,
    /// The check of a long queue, while that is paused, and the tick before which no other begins.
    pub(super) check: Option<Check>,
    pub(super) checks_from: Tick,
    /// The queue will not do, or an event is to be avoided, and the planner has not been asked since.
    pub(super) wants_another: bool,
    /// No search begins before this.
    pub(super) rests_until: Tick,
    /// A search has given up, and those that begin before this are brief.
    pub(super) brief_until: Tick,
    /// Why it last said that it had no plan.
    pub(super) excuse: Option<Arc<str>>,
    /// While it is held up for the player: when it will next act on that, and whether it has nudged them.
    pub(super) patience: Option<(Tick, bool)>,
    pub(super) sleep: Sleep,
    pub(super) events: OwnEvents,
}

/// What a pursuit is waiting for. It may overstate, since a look that comes to nothing costs the story nothing.
#[derive(Clone, Default)]
pub(super) struct Sleep {
    /// Nothing has woken it since its last look began.
    is_settled: bool,
    /// What its goal and its next steps have read.
    pub(super) watcher: ConditionWatcher,
    /// The characters whose release could let something start.
    pub(super) awaited: Vec<Thing>,
    /// Any change that touches its plan could.
    pub(super) is_held_back: bool,
    /// Anything that another pursuit does could.
    pub(super) is_yielding: bool,
    /// It has upkeep that the tick's budget did not run to.
    pub(super) is_behind: bool,
}

/// The ground events of one queue, which are kept for as long as they hold. They decide nothing.
#[derive(Clone, Default)]
pub(super) struct OwnEvents {
    events: Option<Arc<GroundEventCache>>,
    /// The stamp of the ways when they were last found to hold, unless something has changed since that a long plan did not foresee.
    held_with: Option<u64>,
}

impl OwnEvents {
    /// For when the queue has steps that it had not.
    pub(super) fn forget(&mut self) {
        *self = Self::default();
    }

    pub(super) fn doubt(&mut self) {
        self.held_with = None;
    }

    pub(super) fn of(
        &mut self,
        view: DirectorView,
        cache: &mut PlanCache,
        plan: &DirectorPlan,
    ) -> &mut Arc<GroundEventCache> {
        let ways = Some(view.world.ways.stamp(view.model));
        if core::mem::replace(&mut self.held_with, ways) != ways || !plan.is_long() {
            self.events.take_if(|it| !it.vars.hold_in(view));
        }
        let acts = plan.queue.iter().map(|step| &step.act);
        self.events.get_or_insert_with(|| cache.event_cache(view, plan.objective, acts).clone())
    }
}

impl Pursuit {
    pub(super) fn new(objective: Objective, since: Tick) -> Self {
        Self {
            plan: DirectorPlan { objective, ..DirectorPlan::default() },
            since,
            ..Self::default()
        }
    }

    /// Whether it has a goal still to reach.
    pub(super) fn is_running(&self, spec: &DirectorSpec) -> bool {
        self.plan.goal(spec).is_some()
    }

    pub(super) fn wake(&mut self) {
        self.sleep.is_settled = false;
    }

    pub(super) fn is_awake(&self) -> bool {
        !self.sleep.is_settled || !self.sleep.watcher.is_settled()
    }

    /// Whether it is to look when the director thinks, for whatever reason that is.
    pub(super) fn is_attentive(&self) -> bool {
        self.is_awake() || self.sleep.is_yielding
    }

    /// Begins a look, in which it finds afresh what it is waiting for.
    pub(super) fn rouse(&mut self) {
        self.sleep = Sleep {
            is_settled: true,
            watcher: core::mem::take(&mut self.sleep.watcher),
            ..Sleep::default()
        };
    }

    /// Has its queue checked again.
    pub(super) fn doubt(&mut self) {
        self.is_checked = false;
        self.wake();
    }

    /// The tick at which it is given up, if it is of the pool.
    pub(super) fn deadline(&self, spec: &DirectorSpec) -> Option<Tick> {
        let goal = &spec.pool.goals[self.plan.objective.pooled()?.goal as usize];
        Some(self.since.saturating_add(goal.within))
    }

    /// The next tick after `now` at which it must look though nothing has changed.
    pub(super) fn next_due(&self, spec: &DirectorSpec, now: Tick) -> Option<Tick> {
        if self.sleep.is_behind {
            return Some(now + 1);
        }
        let failures = self.plan.failures.iter().map(|failure| failure.until);
        let patience = self.patience.map(|(due, _)| due);
        let check = (!self.is_checked).then_some(self.checks_from);
        let rests = patience.into_iter().chain(check).chain([self.rests_until]);
        let planning = self.planning.as_ref().map(|planning| planning.next_due(now));
        let own = failures.chain(rests.filter(|&until| until > now)).chain(planning);
        own.chain(self.deadline(spec)).chain(self.sleep.watcher.next_due()).min()
    }

    /// False only if a change to this fact can make no difference to its plan.
    pub(super) fn rests_on(&self, spec: &DirectorSpec, fact: Fact) -> bool {
        let is_whole = self.planning.is_none() && self.excuse.is_none();
        // There is no telling what the list's next plan will need.
        (!is_whole && self.plan.objective == Objective::List) || self.plan.rests_on(spec, fact)
    }

    /// Takes off the queue what a new plan replaces.
    pub(super) fn abandon(&mut self, keeps_parts: bool, orders: &mut Vec<Order>) {
        self.check = None;
        orders.extend(self.plan.abandon(keeps_parts).into_iter().map(Order::Cancel));
    }

    /// The ground events in which to look up one of its own.
    pub(super) fn events_for<'a>(
        &'a mut self,
        view: DirectorView,
        cache: &'a mut PlanCache,
        act: &Act,
    ) -> &'a mut Arc<GroundEventCache> {
        if self.plan.queue.iter().any(|step| step.act == *act) {
            self.events.of(view, cache, &self.plan)
        } else {
            cache.event_cache(view, self.plan.objective, [act].into_iter())
        }
    }

    /// Whether it is about to want some of the budget.
    fn is_searching(&self) -> bool {
        self.planning.is_some()
            || self.wants_another
            || (!self.is_checked && self.plan.queue.is_empty())
    }
}

impl Director {
    /// Each plan that has a goal still to reach, with the index of its pursuit. The list's comes first.
    ///
    /// An index holds only until the director next thinks or hears of an act. A plan's objective holds for good.
    pub(super) fn running_plans(
        &self,
        spec: &DirectorSpec,
    ) -> impl Iterator<Item = (usize, &DirectorPlan)> {
        let plans = self.pursuits.iter().map(|pursuit| &pursuit.plan).enumerate();
        plans.filter(|(_, plan)| plan.goal(spec).is_some())
    }

    /// Some steps of a pursuit's queue, ready to be played forward.
    pub(super) fn forecast(
        &mut self,
        view: DirectorView,
        at: usize,
        steps: Range<usize>,
    ) -> Forecast {
        let Pursuit { plan, events, .. } = &mut self.pursuits[at];
        self.effort.steps_forecast += steps.len() as u64;
        Forecast::over(view, events.of(view, &mut self.cache, plan), plan, steps)
    }

    /// Every pursuit, in the order in which they have this tick's budget: those in the player's place, the list,
    /// and then the rest, of which another comes first in each tick.
    pub(super) fn turns(&self, view: DirectorView) -> Vec<(usize, Turn)> {
        let (world, pooled) = (view.world, self.pursuits.len() - 1);

        let is_in_view = |at: usize| {
            let cast = self.pursuits[at].plan.objective.cast();
            cast.things().any(|it| world.is_foreground(view.model, world.place_of(it)))
        };
        let rotated = (0..pooled).map(|nth| 1 + (nth + world.now as usize) % pooled);
        let (mut order, rest): (Vec<usize>, Vec<usize>) = rotated.partition(|&at| is_in_view(at));
        order.push(LIST);
        let favoured = order.len();
        order.extend(rest);
        let (mut behind, mut turns) = (usize::from(self.rota.is_auditioning()), Vec::new());
        for (nth, &at) in order.iter().enumerate().rev() {
            let pursuit = &self.pursuits[at];
            turns.push((at, Turn { behind, is_favoured: nth < favoured }));
            behind += usize::from(pursuit.is_running(view.spec) && pursuit.is_searching());
        }
        turns.reverse();
        turns
    }
}
