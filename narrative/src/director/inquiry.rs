//! The searches that a ruling rests on: the one under way, and what the earlier ones found.
//!
//! A ruling is never paused in the middle. When it needs a search that the tick cannot pay for, it is dropped, and
//! is worked out again from the top once that search is over, in the story as it then stands. So it keeps no copy of the
//! world, and all that a save needs of it is here.

use crate::{
    DirectorView,
    cache::PlanCache,
    query::{Answer, NoPlan, PlanQuery},
    spec::Objective,
};
use alloc::{boxed::Box, vec::Vec};
use greenroom_world::{Act, Fault, Thing, limits::Limit};

/// The work that may be done, and the work that has been.
pub(super) struct Meter {
    allowed: u64,
    pub(super) spent: u64,
}

impl Meter {
    pub(super) fn new(allowed: u64) -> Self {
        Self { allowed, spent: 0 }
    }

    /// One for a tool, which can wait for any search.
    pub(super) fn endless() -> Self {
        Self::new(u64::MAX / 2)
    }

    pub(super) fn left(&self) -> u64 {
        self.allowed.saturating_sub(self.spent)
    }

    pub(super) fn spend(&mut self, work: u64) {
        self.spent += work;
    }
}

/// Says that an answer must wait for a later tick.
pub(super) struct Paused;

/// What a search is asked: is there a plan in place of this one, if so much has been done?
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Question {
    /// What the plan is for.
    pub(super) objective: Objective,
    /// The act that is supposed, if any is.
    pub(super) act: Option<Act>,
    /// Only its walk is supposed, and not its effect.
    pub(super) is_walk: bool,
}

/// What a search has come to.
#[derive(Clone)]
pub(super) struct Finding {
    pub(super) question: Question,
    pub(super) answer: Result<Vec<Act>, NoPlan>,
    /// What the scenario gave the search that it could not take.
    pub(super) fault: Option<Fault>,
    /// After a load, the work that must still be paid for before the answer may be used.
    pub(super) owed: u64,
    /// How many searches for this question have had to be waited for.
    pub(super) waits: u32,
    /// The story has changed since its search began.
    pub(super) is_stale: bool,
}

/// What has been searched for the rulings in hand. There is one search at a time, which is for the last finding.
#[derive(Clone, Default)]
pub(super) struct Inquiry {
    pub(super) findings: Vec<Finding>,
    /// While there is one, the last finding has no answer yet.
    pub(super) search: Option<Box<PlanQuery>>,
}

impl Finding {
    fn conclude(&mut self, answer: Answer, owed: u64) {
        self.owed = owed;
        self.answer = match answer {
            Answer::Plan(events) => Ok(events),
            Answer::None(loss) => Err(loss),
            Answer::Overflow(_) => Err(NoPlan::at(Limit::CountedValues)),
            Answer::Fault(fault) => {
                self.fault = Some(fault);
                Err(NoPlan::proved("an event's cost would be negative".into()))
            }
        };
    }
}

impl Inquiry {
    /// Whether a search is under way, or has yet to be paid for.
    fn is_waiting(&self) -> bool {
        self.search.is_some() || self.findings.last().is_some_and(|it| it.owed > 0)
    }

    /// What was last found for a question. Nothing can be asked while a search is waited for.
    pub(super) fn recall(&self, question: Question) -> Result<Option<&Finding>, Paused> {
        let found = || self.findings.iter().find(|it| it.question == question);
        (!self.is_waiting()).then(found).ok_or(Paused)
    }

    /// Begins a search, whose finding takes the place of any earlier one. `view` is the world that it supposes.
    pub(super) fn begin(
        &mut self,
        view: DirectorView,
        (question, query): (Question, PlanQuery),
        cache: &mut PlanCache,
        meter: &mut Meter,
    ) -> Result<&Finding, Paused> {
        let earlier = self.findings.extract_if(.., |it| it.question == question).last();
        let (waits, last) = (earlier.map_or(0, |it| it.waits), self.findings.len());
        let answer = Err(NoPlan::default());
        self.findings.push(Finding {
            question,
            answer,
            fault: None,
            owed: 0,
            waits,
            is_stale: false,
        });
        self.search = Some(Box::new(query));
        self.pay(view, cache, meter).inspect_err(|_| self.findings[last].waits += 1)?;
        Ok(&self.findings[last])
    }

    /// Goes on with the search that is waited for, if there is one. An answer that was cached is paid for like any other.
    pub(super) fn pay(
        &mut self,
        view: DirectorView,
        cache: &mut PlanCache,
        meter: &mut Meter,
    ) -> Result<(), Paused> {
        let Some(finding) = self.findings.last_mut() else { return Ok(()) };
        if let Some(query) = &mut self.search {
            let paid = query.work();
            let answer = query.advance_to(view, cache, paid + meter.left());
            meter.spend(query.work() - paid);
            finding.conclude(answer.ok_or(Paused)?, 0);
            self.search = None;
        }
        let payment = finding.owed.min(meter.left());
        meter.spend(payment);
        finding.owed -= payment;
        if finding.owed == 0 { Ok(()) } else { Err(Paused) }
    }

    /// A copy for a save, whose search is over and is still owed for. One that comes to a fault is left to be made again.
    pub(super) fn finished(&self, view: DirectorView, cache: &PlanCache) -> Self {
        let mut findings = self.findings.clone();
        if let (Some(mut query), Some(last)) = (self.search.clone(), findings.last_mut()) {
            let paid = query.work();
            match query.advance_to(view, &mut cache.clone(), u64::MAX / 2) {
                Some(answer) => last.conclude(answer, query.work() - paid),
                None => drop(findings.pop()),
            }
        }
        findings.retain(|it| it.fault.is_none());
        Self { findings, search: None }
    }

    /// Notes that the story has changed.
    pub(super) fn unsettle(&mut self) {
        self.findings.iter_mut().for_each(|it| it.is_stale = true);
    }

    /// Forgets what was found about an act, unless a search is waited for.
    pub(super) fn forget(&mut self, act: &Act) {
        if !self.is_waiting() {
            self.findings.retain(|it| it.question.act != Some(*act));
        }
    }

    /// Drops the questions that have any of these things, and their events from the answers to the rest.
    pub(super) fn forget_things(&mut self, view: DirectorView, things: &[Thing]) {
        let Self { findings, search } = self;
        let goes = |it: &Finding| {
            let Question { objective, act, is_walk: _ } = it.question;
            objective.cast().has_any(things) || act.is_some_and(|act| act.cast.has_any(things))
        };
        search.take_if(|_| findings.last().is_some_and(goes));
        findings.retain(|it| !goes(it));
        for Finding { answer, question: _, fault: _, owed: _, waits: _, is_stale: _ } in findings {
            if let Ok(events) = answer {
                events.retain(|act| !act.cast.has_any(things));
            }
        }
        if let Some(query) = search {
            query.forget_things(view, things);
        }
    }

    /// Keeps only the plans that were found, which can be checked against the story before they are used again.
    pub(super) fn keep_plans(&mut self) {
        self.search = None;
        self.findings.retain(|it| it.answer.is_ok() && it.owed == 0);
        self.findings.iter_mut().for_each(|it| it.waits = 0);
    }
}
