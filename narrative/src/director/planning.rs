//! Keeps the queue such that it reaches the goals, by trimming it, or by a search that may take many ticks.

use super::{Director, LIST, Order, Step, forecast::Forecast};
use crate::{
    DirectorView,
    cache::PlanCache,
    query::{Answer, NoPlan, PlanQuery, Purpose},
};
use alloc::{boxed::Box, format, sync::Arc, vec::Vec};
use greenroom_world::{Act, Event, Fault, Tick};

#[derive(Clone)]
pub(super) struct Planning {
    /// What was left of the plan before.
    pub(super) old: Vec<Act>,
    pub(super) work: Work,
}

#[derive(Clone)]
pub(super) enum Work {
    /// It has been going since this tick.
    Asking(Box<PlanQuery>, Tick),
    /// It is over, and counts as having ended at this tick. A save holds a search in this form.
    Done(Answer, Tick),
}

impl Planning {
    pub(super) fn next_due(&self, now: Tick) -> Tick {
        match self.work {
            Work::Asking(..) => now + 1,
            Work::Done(_, at) => at,
        }
    }

    /// Does the work of every tick up to `now`.
    pub(super) fn answer(
        &mut self,
        view: DirectorView,
        cache: &mut PlanCache,
        now: Tick,
    ) -> Option<Answer> {
        match &mut self.work {
            Work::Done(answer, at) => (*at <= now).then(|| answer.clone()),
            Work::Asking(query, since) => query.advance_to(
                view,
                cache,
                u64::from(now - *since + 1) * view.spec.budget.unwrap_or(160_000),
            ),
        }
    }
}

impl Director {
    pub(super) fn keep_a_plan(&mut self, view: DirectorView) -> Result<(), Fault> {
        loop {
            if let Some(planning) = &mut self.pursuits[LIST].planning {
                let Some(answer) = planning.answer(view, &mut self.cache, view.world.now) else {
                    return Ok(());
                };
                let old = self.pursuits[LIST]
                    .planning
                    .take()
                    .map(|planning| planning.old)
                    .unwrap_or_default();
                self.adopt(view, answer, &old)?;
            }
            if self.pursuits[LIST].is_checked && !self.pursuits[LIST].wants_another {
                return Ok(());
            }
            let forecast = Forecast::of(view, &mut self.cache, &self.pursuits[LIST].plan);
            if !self.pursuits[LIST].wants_another && forecast.succeeds() {
                self.pursuits[LIST].is_checked = true;
                self.mediator.take_prepared(self.pursuits[LIST].plan.objective);
                self.trim(&forecast);
                return Ok(());
            }
            if let Some(events) = self
                .mediator
                .take_prepared(self.pursuits[LIST].plan.objective)
                .filter(|_| !self.pursuits[LIST].wants_another)
            {
                let (request, keeps_parts) = forecast.request(&self.pursuits[LIST].plan);
                self.abandon(keeps_parts);
                self.adopt(view, Answer::Plan(events), &request.old)?;
                continue;
            } else if view.world.now < self.pursuits[LIST].rests_until {
                return Ok(());
            }
            self.begin_search(view, &forecast)?;
        }
    }

    /// Drops the steps that a change from outside has made needless, the last first.
    fn trim(&mut self, forecast: &Forecast) {
        if !core::mem::take(&mut self.pursuits[LIST].is_disturbed) {
            return;
        }
        let mut kept: Vec<usize> = (0..self.pursuits[LIST].plan.queue.len()).collect();
        for index in
            (0..kept.len()).rev().filter(|&it| self.pursuits[LIST].plan.queue[it].is_droppable())
        {
            if forecast.succeeds_by(kept.iter().copied().filter(|&other| other != index)) {
                kept.retain(|&other| other != index);
            }
        }
        if kept.len() < self.pursuits[LIST].plan.queue.len() {
            self.pursuits[LIST].plan.queue =
                kept.into_iter().map(|index| self.pursuits[LIST].plan.queue[index]).collect();
            let events = self.pursuits[LIST].plan.waiting();
            self.orders.push(Order::Planned { kept: events.len(), events, toward: None });
        }
    }

    fn begin_search(&mut self, view: DirectorView, forecast: &Forecast) -> Result<(), Fault> {
        let (request, keeps_parts) = forecast.request(&self.pursuits[LIST].plan);
        let old = request.old.clone();
        self.abandon(keeps_parts);
        let query = PlanQuery::new(view, &mut self.cache, request, Purpose::Plan)?;
        self.pursuits[LIST].planning =
            Some(Planning { old, work: Work::Asking(Box::new(query), view.world.now) });
        (
            self.pursuits[LIST].is_checked,
            self.pursuits[LIST].wants_another,
            self.pursuits[LIST].is_disturbed,
            self.pursuits[LIST].rests_until,
        ) = (true, false, false, view.world.now + 1);
        Ok(())
    }

    /// The planner takes what it cannot judge to be true, so it finds nothing to do for a goal that rests on that.
    pub(super) fn own_up(&mut self, view: DirectorView) {
        let is_idle =
            self.pursuits[LIST].plan.queue.is_empty() && self.pursuits[LIST].planning.is_none();
        if is_idle && self.pursuits[LIST].is_checked && self.pursuits[LIST].excuse.is_none() {
            let goal = &view.spec.goals[self.pursuits[LIST].plan.reached].text;
            let why = format!(
                "the planner cannot see what would bring about \"{goal}\", and waits for it"
            );
            let why = self.pursuits[LIST].excuse.insert(why.into()).clone();
            self.orders.push(Order::Note(Event::NoPlan { why, is_proved: false }));
        }
    }

    fn adopt(&mut self, view: DirectorView, answer: Answer, old: &[Act]) -> Result<(), Fault> {
        match answer {
            Answer::Plan(events) => {
                self.pursuits[LIST].plan.queue.extend(events.iter().copied().map(Step::waiting));
                self.mediator.unsettle();
                self.policy.uproot();
                // The world may have moved on while it was being found.
                self.pursuits[LIST].is_checked = false;
                if self.pursuits[LIST].excuse.take().is_some() || events != old {
                    let kept = events.iter().filter(|act| old.contains(act)).count();
                    self.orders.push(Order::Planned { kept, events, toward: None });
                }
            }
            Answer::None(NoPlan { why, limit }) => {
                let why: Arc<str> = why.into();
                self.pursuits[LIST].rests_until = view.world.now + view.model.ticks_per_second;
                if self.pursuits[LIST].excuse.replace(why.clone()).as_ref() != Some(&why) {
                    if let Some(limit) = limit {
                        self.note_limit(limit, None);
                    }
                    self.orders
                        .push(Order::Note(Event::NoPlan { why, is_proved: limit.is_none() }));
                }
            }
            Answer::Overflow(_) => {}
            Answer::Fault(fault) => return Err(fault),
        }
        Ok(())
    }
}
