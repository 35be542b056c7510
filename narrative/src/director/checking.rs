//! Plays a queue forward to see that it still reaches its goals, and drops the steps that it no longer needs.
//!
//! A short queue is checked at one go. A long one is checked a stretch at a time, under the budget, and not too often.

use super::{
    Director, Order, Pursuit, Step, allowance::Allowance, forecast::Forecast, plan::HORIZON,
};
use crate::{DirectorView, grounding::GroundEventCache};
use alloc::vec::Vec;
use greenroom_world::{Fact, Tick, Value};

/// After a check of a long queue, the next waits a second for so many of its steps.
const STEPS_FOR_A_SECOND: usize = 2 * HORIZON;

/// How far the check of a long queue has got.
#[derive(Clone, Default)]
pub(super) struct Check {
    /// How many steps at the end of the queue are still to be played.
    pub(super) left: u32,
    /// How many goals the steps before those leave reached, and what they change.
    pub(super) reached: u32,
    pub(super) facts: Vec<(Fact, Value)>,
}

/// The work of taking one step that has been grounded.
pub(super) fn playing_work(view: DirectorView) -> u64 {
    15 + view.model.set.places.len() as u64
}

/// The work of grounding some steps, and of playing them.
pub(super) fn checking_work(view: DirectorView, steps: &[Step]) -> u64 {
    let groups = steps
        .iter()
        .flat_map(|step| &view.model.action(step.act.action).event)
        .flat_map(|it| &it.groups);
    let members = groups.map(|it| view.world.roster().members(it.kind).len() as u64).sum::<u64>();
    500 + steps.len() as u64 * (550 + 5 * playing_work(view)) + 50 * members
}

impl Director {
    /// Drops the steps of a short queue that a change from outside has made needless, the last first.
    pub(super) fn trim(
        &mut self,
        view: DirectorView,
        at: usize,
        forecast: &Forecast,
        allowance: &mut Allowance,
    ) {
        let Pursuit { plan, is_disturbed, .. } = &mut self.pursuits[at];
        if !core::mem::take(is_disturbed) {
            return;
        }
        // A step is tried without from where those before it leave the story, which no later step's going can change.
        let (mut outsets, mut outcome) = (Vec::new(), forecast.outset());
        for step in forecast.steps() {
            outsets.push(outcome.clone());
            forecast.take(step, &mut outcome);
        }
        let (mut kept, mut played) = (Vec::new(), 0);
        for (step, mut outcome) in outsets.into_iter().enumerate().rev() {
            let mut later = kept.iter().rev().inspect(|_| played += 1);
            let is_needless = plan.queue[step].is_droppable()
                && later.all(|&other| forecast.take(other, &mut outcome).is_some())
                && forecast.is_success(&outcome);
            kept.extend((!is_needless).then_some(step));
        }
        allowance.keep_up(played * playing_work(view));
        if kept.len() < plan.queue.len() {
            plan.queue = kept.into_iter().rev().map(|step| plan.queue[step]).collect();
            self.note_trimming(at);
        }
    }

    fn note_trimming(&mut self, at: usize) {
        let plan = &self.pursuits[at].plan;
        let (events, toward) = (plan.waiting(), plan.objective.pooled());
        self.orders.push(Order::Planned { kept: events.len(), events, toward });
    }

    /// Goes on with the check of a long queue, or begins one if that is due. True only if it has shown that the queue will not do.
    pub(super) fn is_found_broken(
        &mut self,
        view: DirectorView,
        at: usize,
        allowance: &mut Allowance,
    ) -> bool {
        let (now, pursuit) = (view.world.now, &self.pursuits[at]);
        if pursuit.check.is_none() && now < pursuit.checks_from {
            return false;
        }
        let is_sound = loop {
            if !allowance.can_keep_up() {
                self.pursuits[at].sleep.is_behind = true;
                return false;
            } else if let Some(is_sound) = self.check_a_stretch(view, at, allowance) {
                break is_sound;
            }
        };
        let pursuit = &mut self.pursuits[at];
        let rest =
            pursuit.plan.queue.len() * view.model.ticks_per_second as usize / STEPS_FOR_A_SECOND;
        pursuit.checks_from = now.saturating_add(rest as Tick).max(now + 1);
        pursuit.is_checked &= is_sound;
        if is_sound {
            self.mediator.take_prepared(pursuit.plan.objective);
        }
        !is_sound
    }

    /// Whether the queue reaches its goals, if this stretch settles that. A step that would change nothing is dropped.
    fn check_a_stretch(
        &mut self,
        view: DirectorView,
        at: usize,
        allowance: &mut Allowance,
    ) -> Option<bool> {
        let Pursuit { plan, check, events, is_checked, is_stirred, .. } = &mut self.pursuits[at];
        let length = plan.queue.len();
        // Steps that are under way may end before the next stretch, so they are all in the first.
        let (steps, Check { reached, facts, .. }) = match check.take() {
            Some(check) => {
                let first = length.saturating_sub(check.left as usize);
                (first..length.min(first + HORIZON), check)
            }
            None => {
                (*is_checked, *is_stirred) = (true, false);
                (0..plan.horizon(), Check { reached: plan.reached as u32, ..Check::default() })
            }
        };
        let events = events.of(view, &mut self.cache, plan);
        facts.iter().for_each(|(fact, _)| GroundEventCache::enter_fact(events, view, *fact));
        allowance
            .keep_up(checking_work(view, &plan.queue[steps.clone()]) + 10 * facts.len() as u64);
        let forecast = self.forecast(view, at, steps.clone());
        let (mut outcome, mut idle) = (forecast.outset_after(&facts, reached as usize), Vec::new());
        for step in forecast.steps() {
            let before = outcome.clone();
            if forecast.take(step, &mut outcome).is_none() {
                return Some(false);
            } else if outcome.is_like(&before) && forecast.entries[step].step.is_droppable() {
                idle.push(steps.start + step);
            }
        }
        let pursuit = &mut self.pursuits[at];
        let left = (length - steps.end) as u32;
        pursuit.check = (left > 0).then(|| Check {
            left,
            reached: outcome.reached as u32,
            facts: forecast.changes(&outcome),
        });
        if pursuit.is_disturbed && !idle.is_empty() {
            idle.into_iter().rev().for_each(|step| _ = pursuit.plan.queue.remove(step));
            self.note_trimming(at);
        }
        (left == 0).then(|| forecast.is_success(&outcome))
    }
}
