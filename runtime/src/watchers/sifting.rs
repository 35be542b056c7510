//! Sifting: the scenario's patterns, and the stories that a test expects.
//!
//! Each act is judged as it is committed, and joins a backlog. That is worked through in order and under the
//! budget, and is nearly always empty again at once. A test's stories are no part of the story, and have no budget.

mod save;

pub(crate) use save::SavedBacklog;

use crate::{
    commit::Committer,
    compiled::{Check, Compiled},
};
use greenroom_narrative::{Happening, SequenceMatcher, Shift, Trial};
use greenroom_world::{Act, Bindings, Eval, Phase, Spender, Thing, Tick, limits, limits::Culprit};
use std::collections::{BTreeSet, VecDeque};

/// An act that has been judged, and that the waiting matches have yet to be put through.
#[derive(Clone, Default)]
struct Job {
    /// When it happened.
    tick: Tick,
    /// Each with the index of its way to a pattern.
    trials: VecDeque<(usize, Trial)>,
}

impl Job {
    fn size(&self) -> usize {
        self.trials.iter().map(|(_, it)| it.size()).sum()
    }
}

#[derive(Clone, Default)]
pub(crate) struct Sifter {
    /// One for each way to a pattern.
    pub(crate) named: Vec<SequenceMatcher>,
    backlog: VecDeque<Job>,
    /// The size of all the trials in the backlog.
    size: usize,
    /// So many jobs at its front come before any pattern that is committed now.
    settled: usize,
    /// The patterns that the first job has completed. It tells each once.
    told: BTreeSet<Act>,
    /// The patterns that are still to be committed, and that were found behind time, each with when its last step was.
    /// They are sifted in their turn as of then.
    late: VecDeque<(Act, Tick)>,
    /// The tick of the last job to be begun.
    reached: Tick,
    /// Each with the index of its expectation.
    pub(crate) expected: Vec<(usize, SequenceMatcher)>,
    /// The index of the test that is being played.
    test: Option<usize>,
}

impl Sifter {
    pub(crate) fn new(compiled: &Compiled, test: Option<usize>) -> Self {
        let expectations =
            test.iter().flat_map(|&test| &compiled.tests[test].expectations).enumerate();
        let expected = expectations.filter_map(|(index, it)| match &it.check {
            Check::Story { sequence, .. } => Some((index, SequenceMatcher::new(sequence, None))),
            _ => None,
        });
        let named = |(action, sequence): &(_, _)| {
            SequenceMatcher::new(sequence, Some(compiled.model.action(*action).roles.len()))
        };
        Self {
            named: compiled.patterns.iter().map(named).collect(),
            expected: expected.collect(),
            test,
            ..Self::default()
        }
    }

    /// Whether there are acts that it has not finished with.
    #[inline]
    pub(crate) fn is_behind(&self) -> bool {
        !self.backlog.is_empty()
    }

    /// Takes in an act whose effect has been made.
    #[inline]
    pub(crate) fn sift(&mut self, cx: &mut Committer, phase: Phase, act: &Act) {
        if !self.named.is_empty() || !self.expected.is_empty() {
            let is_background = cx.world().is_background(cx.model, act, |_| false);
            self.take_in(cx, Happening { phase, act, is_background });
            self.check_expectations(cx, Happening { phase, act, is_background });
        }
    }

    fn take_in(&mut self, cx: &mut Committer, happening: Happening) {
        let (patterns, now) = (&cx.compiled.patterns, cx.now());
        let late = self.late.front().filter(|(act, _)| act == happening.act).map(|(_, tick)| *tick);
        self.late.drain(..usize::from(late.is_some()));
        let is_first = |it: &Self| {
            if late.is_some() { it.settled == 0 } else { !it.is_behind() && it.late.is_empty() }
        };
        if !is_first(self) {
            // A condition is judged now, for whichever matches will be waiting. It may be less work to find out which.
            let truth = Eval::truth(cx.model, cx.world());
            let blind: Option<u64> =
                patterns.iter().map(|(_, it)| it.cost_of_judging_blind(&truth, happening)).sum();
            let mut shift = Shift::new(blind.unwrap_or(u64::MAX));
            while !is_first(self) && !shift.is_over() && (self.late.is_empty() || blind.is_none()) {
                self.work(cx, &mut shift, true);
                if blind.is_none() {
                    // What has been found cannot be put in front of this act, once that has been judged.
                    self.late.clear();
                }
            }
            cx.budget.spend(Spender::Sifting, shift.work);
        }
        let (is_current, mut shift) =
            (is_first(self), Shift::new(cx.budget.left(Spender::Sifting)));
        let mut job =
            Job { tick: late.map_or(now, |tick| tick.max(self.reached)), trials: VecDeque::new() };
        let mut truth = Eval::truth(cx.model, cx.world());
        for (way, (matcher, (_, sequence))) in self.named.iter_mut().zip(patterns).enumerate() {
            matcher.sweep(if self.backlog.is_empty() && self.late.is_empty() {
                job.tick
            } else {
                self.reached
            });
            matcher.judge(sequence, (&mut truth, happening), (is_current, &mut shift), |it| {
                job.trials.push_back((way, it))
            });
        }
        if !job.trials.is_empty() {
            self.size += job.size();
            let is_alone = self.backlog.is_empty() && self.late.is_empty();
            if late.is_some() {
                self.backlog.insert(self.settled, job);
                self.settled += 1;
            } else {
                self.backlog.push_back(job);
            }
            if is_alone && !shift.is_over() {
                self.work(cx, &mut shift, late.is_some());
            }
        }
        cx.budget.spend(Spender::Sifting, shift.work);
    }

    /// Goes on with the first job, until that or the shift is over.
    fn work(&mut self, cx: &mut Committer, shift: &mut Shift, is_late: bool) {
        let Some(Job { tick, trials }) = self.backlog.front_mut() else { return };
        (self.reached, self.settled) = (*tick, self.settled.max(1));
        while let Some((way, trial)) = trials.front_mut() {
            let (action, ref sequence) = cx.compiled.patterns[*way];
            let roles = cx.model.action(action).roles.len();
            let is_over = self.named[*way].carry_out(sequence, (trial, *tick), shift, |cast| {
                let act = Act { action, cast: cast.then(roles, &Bindings::default()) };
                if self.told.insert(act) {
                    cx.found_pattern(act, is_late);
                    self.late.extend(is_late.then_some((act, *tick)));
                }
            });
            if let Some(limit) = shift.limit.take() {
                cx.note_limit(limit, Thing::NONE, Culprit::Pattern(action));
            }
            if is_over {
                self.size -= trial.size();
                trials.pop_front();
            }
            if shift.is_over() && !trials.is_empty() {
                return;
            }
        }
        self.backlog.pop_front();
        self.told.clear();
        self.settled -= 1;
    }

    /// Goes on with the backlog until it has found something, which must be committed before it is asked again.
    /// False if it has nothing more to do in this tick. Unless it `must_finish`, it keeps to the budget.
    pub(crate) fn catch_up(&mut self, cx: &mut Committer, must_finish: bool) -> bool {
        let mut shift =
            Shift::new(if must_finish { u64::MAX } else { cx.budget.left(Spender::Sifting) });
        while self.is_behind() && self.late.is_empty() {
            // A story that always gives it more than it has time for must not use up memory.
            if self.size > limits::PARTIAL_MATCHES {
                shift.allowance = shift.allowance.max(shift.work + 1);
            } else if shift.is_over() {
                break;
            }
            self.work(cx, &mut shift, true);
        }
        cx.budget.spend(Spender::Sifting, shift.work);
        !self.late.is_empty()
    }

    /// Whether an act that it has not finished with has one of these things.
    pub(crate) fn is_busy_with(&self, things: &[Thing]) -> bool {
        self.backlog.iter().flat_map(|job| &job.trials).any(|(_, trial)| trial.names(things))
    }

    /// Drops all that it has of these things, which are in order, and which it is not [busy with](Self::is_busy_with).
    pub(crate) fn forget(&mut self, things: &[Thing]) {
        let expected = self.expected.iter_mut().map(|(_, matcher)| matcher);
        self.named.iter_mut().chain(expected).for_each(|it| it.forget(things));
        self.backlog
            .iter_mut()
            .flat_map(|job| &mut job.trials)
            .for_each(|(_, it)| it.forget(things));
        self.size = self.backlog.iter().map(Job::size).sum();
        self.told.retain(|act| !act.cast.has_any(things));
    }

    fn check_expectations(&mut self, cx: &mut Committer, happening: Happening) {
        for ((index, matcher), test) in self.expected.iter_mut().zip(self.test.into_iter().cycle())
        {
            if let Check::Story { sequence, .. } =
                &cx.compiled.tests[test].expectations[*index].check
                && !matcher.has_matched()
                && let Err(limit) =
                    matcher.hear(sequence, &mut Eval::truth(cx.model, cx.world()), happening)
            {
                cx.note_limit(limit, Thing::NONE, Culprit::Expectation(test as u32, *index as u32));
            }
        }
    }
}
