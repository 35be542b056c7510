//! Keeps each queue such that it reaches its goals, by a search that may take many ticks.

use super::{
    Director, LIST, Order, Step,
    allowance::{Allowance, Turn},
    checking::checking_work,
    forecast::Forecast,
};
use crate::{
    DirectorView,
    cache::PlanCache,
    query::{Answer, NoPlan, PlanQuery, Purpose},
};
use alloc::{boxed::Box, format, sync::Arc, vec::Vec};
use greenroom_world::{Act, Event, Fault, Tick};

/// For so long after a search has given up, new ones look only at a circle. They soon see an obstacle go, and cost little until it does.
const BRIEF_SECONDS: Tick = 60;

/// A search for one pursuit's plan.
#[derive(Clone)]
pub(super) struct Planning {
    /// What was left of the plan before.
    pub(super) old: Vec<Act>,
    /// It is kept from some characters or props that other pursuits have.
    pub(super) is_barred: bool,
    pub(super) work: Work,
    /// The last tick in which it had its share of the budget.
    pub(super) served: Option<Tick>,
}

#[derive(Clone)]
pub(super) enum Work {
    Asking(Box<PlanQuery>),
    /// It is over, and its answer is given once the work has been paid for, and no sooner than `due`.
    /// A save holds a search in this form.
    Done {
        answer: Answer,
        owed: u64,
        due: Tick,
    },
}

impl Planning {
    pub(super) fn next_due(&self, now: Tick) -> Tick {
        match self.work {
            Work::Asking(_) => now + 1,
            Work::Done { due, .. } => due.max(now + 1),
        }
    }

    /// Does up to `share` more work. Gives the work that it did, and the answer if that has come.
    pub(super) fn advance(
        &mut self,
        view: DirectorView,
        cache: &mut PlanCache,
        share: u64,
    ) -> (u64, Option<Answer>) {
        match &mut self.work {
            Work::Asking(query) => {
                let before = query.work();
                let answer = query.advance_to(view, cache, before.saturating_add(share));
                let work = query.work() - before;
                let Some(answer) = answer else { return (work, None) };
                // A query that stops with just the work that it needs may not know that it is done. So that it answers
                // in the same tick whether or not it has been through a save, each costs one unit more.
                self.work = Work::Done { answer, owed: 1, due: 0 };
                let (more, answer) = self.advance(view, cache, share - work);
                (work + more, answer)
            }
            Work::Done { answer, owed, due } => {
                let paid = share.min(*owed);
                *owed -= paid;
                (paid, (*owed == 0 && *due <= view.world.now).then(|| answer.clone()))
            }
        }
    }
}

impl Director {
    pub(super) fn keep_a_plan(
        &mut self,
        view: DirectorView,
        (at, turn): (usize, Turn),
        allowance: &mut Allowance,
    ) -> Result<(), Fault> {
        let now = view.world.now;
        while self.pursuits[at].is_running(view.spec) {
            let pursuit = &mut self.pursuits[at];
            if let Some(mut planning) = pursuit.planning.take_if(|it| it.served != Some(now)) {
                let (work, answer) = planning.advance(view, &mut self.cache, allowance.share(turn));
                allowance.spend(work);
                planning.served = Some(now);
                match answer {
                    Some(Answer::None(_)) if at == LIST && planning.is_barred => {
                        (pursuit.takes_anyone, pursuit.wants_another) = (true, true);
                    }
                    Some(answer) => self.adopt(view, at, answer, &planning)?,
                    None => pursuit.planning = Some(planning),
                }
                continue;
            }
            let is_sound = pursuit.is_checked && pursuit.check.is_none() && !pursuit.wants_another;
            if is_sound || pursuit.planning.is_some() {
                break;
            } else if !allowance.can_keep_up() {
                pursuit.sleep.is_behind = true;
                break;
            }
            let objective = pursuit.plan.objective;
            let is_long = pursuit.plan.is_long() || pursuit.check.is_some();
            if is_long && !pursuit.wants_another && !self.is_found_broken(view, at, allowance) {
                break;
            }
            let forecast = self.forecast(view, at, 0..self.pursuits[at].plan.horizon());
            let pursuit = &mut self.pursuits[at];
            let work = checking_work(view, &pursuit.plan.queue[forecast.steps()]);
            let prepared =
                self.mediator.take_prepared(objective).filter(|_| !pursuit.wants_another);
            if !is_long && !pursuit.wants_another && forecast.succeeds() {
                (pursuit.is_checked, pursuit.is_stirred) = (true, false);
                allowance.keep_up(work);
                self.trim(view, at, &forecast, allowance);
                break;
            } else if let Some(events) = prepared {
                let (request, keeps_parts) = forecast.request(&pursuit.plan);
                pursuit.abandon(keeps_parts, &mut self.orders);
                allowance.keep_up(work);
                self.adopt_plan(view, at, events, &request.old);
            } else if now < pursuit.rests_until {
                pursuit.wants_another |= is_long;
                break;
            } else {
                allowance.keep_up(work);
                self.begin_search(view, at, &forecast);
            }
        }
        Ok(())
    }

    fn begin_search(&mut self, view: DirectorView, at: usize, forecast: &Forecast) {
        let (mut request, keeps_parts) = forecast.request(&self.pursuits[at].plan);
        if !core::mem::take(&mut self.pursuits[at].takes_anyone) {
            request.barred = self.reserved(view, Some(at));
        }
        request.is_brief = view.world.now < self.pursuits[at].brief_until;
        let (old, is_barred) = (request.old.clone(), !request.barred.is_empty());
        let work = Work::Asking(Box::new(PlanQuery::new(request, Purpose::Plan)));
        let pursuit = &mut self.pursuits[at];
        pursuit.abandon(keeps_parts, &mut self.orders);
        pursuit.planning = Some(Planning { old, is_barred, work, served: None });
        (pursuit.is_checked, pursuit.is_disturbed, pursuit.is_stirred) = (true, false, false);
        (pursuit.wants_another, pursuit.rests_until) = (false, view.world.now + 1);
        self.has_stirred_others = true;
    }

    /// The planner takes what it cannot judge to be true, so it finds nothing to do for a goal that rests on that.
    pub(super) fn own_up(&mut self, view: DirectorView) {
        let list = &mut self.pursuits[LIST];
        let is_idle = list.plan.queue.is_empty() && list.planning.is_none() && !list.takes_anyone;
        let goal = list.plan.goal(view.spec).filter(|_| is_idle && list.is_checked);
        if let Some(goal) = goal.filter(|_| list.excuse.is_none()).map(|it| &it.text) {
            let why = format!(
                "the planner cannot see what would bring about \"{goal}\", and waits for it"
            );
            let why = list.excuse.insert(why.into()).clone();
            self.orders.push(Order::Note(Event::NoPlan { why, is_proved: false }));
        }
    }

    fn adopt(
        &mut self,
        view: DirectorView,
        at: usize,
        answer: Answer,
        planning: &Planning,
    ) -> Result<(), Fault> {
        match answer {
            Answer::Plan(events) => self.adopt_plan(view, at, events, &planning.old),
            Answer::None(NoPlan { why, limit }) if at != LIST => {
                limit.inspect(|&limit| self.note_limit(limit, None));
                self.drop_goal(view, at, why);
            }
            Answer::None(NoPlan { why, limit }) => {
                let (why, list): (Arc<str>, _) = (why.into(), &mut self.pursuits[at]);
                list.rests_until = view.world.now + view.model.ticks_per_second;
                if limit.is_some() && list.brief_until <= view.world.now {
                    list.brief_until =
                        view.world.now.saturating_add(BRIEF_SECONDS * view.model.ticks_per_second);
                }
                if list.excuse.replace(why.clone()).as_ref() != Some(&why) {
                    limit.inspect(|&limit| self.note_limit(limit, None));
                    self.orders
                        .push(Order::Note(Event::NoPlan { why, is_proved: limit.is_none() }));
                }
            }
            Answer::Overflow(_) => {}
            Answer::Fault(fault) => return Err(fault),
        }
        Ok(())
    }

    /// `old` is what these events take the place of.
    fn adopt_plan(&mut self, view: DirectorView, at: usize, events: Vec<Act>, old: &[Act]) {
        let pursuit = &mut self.pursuits[at];
        pursuit.plan.queue.extend(events.iter().copied().map(Step::waiting));
        pursuit.events.forget();
        // The world may have moved on while it was being found.
        (pursuit.is_checked, pursuit.checks_from, pursuit.brief_until) = (false, 0, 0);
        self.mediator.unsettle();
        self.policy.uproot();
        self.has_stirred_others = true;
        if !self.settle_in(view, at) {
            return;
        }
        let pursuit = &mut self.pursuits[at];
        if pursuit.excuse.take().is_some() || events != old {
            let mut old = old.to_vec();
            old.sort_unstable();
            let kept = events.iter().filter(|act| old.binary_search(act).is_ok()).count();
            let toward = pursuit.plan.objective.pooled();
            self.orders.push(Order::Planned { kept, events, toward });
        }
    }
}
