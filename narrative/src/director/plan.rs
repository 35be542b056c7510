//! The director's plan as it stands: what is to come, what is under way, and what has been.

use alloc::vec::Vec;
use greenroom_world::{Act, Fact, Tick, Value, Write};

/// How many past steps are kept.
const REMEMBERED: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Waiting,
    Running,
    /// A compound event whose parts, which come before it, are being played.
    Hosting,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Step {
    pub(super) act: Act,
    pub(super) status: Status,
    /// The compound event that it is a part of.
    pub(super) whole: Option<Act>,
}

impl Step {
    pub(super) fn waiting(act: Act) -> Self {
        Self { act, status: Status::Waiting, whole: None }
    }
}

/// What an event rests on as it begins, and what it is expected to change.
#[derive(Clone, Debug, Default)]
pub(super) struct EventFootprint {
    pub(super) needs: Vec<(Fact, Value)>,
    pub(super) changes: Vec<(Fact, Value)>,
    /// What it leaves as it found it, but may change on the way.
    pub(super) restores: Vec<(Fact, Value)>,
}

/// An event that the director has begun.
#[derive(Clone, Debug)]
pub(super) struct Live {
    pub(super) act: Act,
    pub(super) footprint: EventFootprint,
    /// A bit for each of its conditions that held when the world last changed.
    pub(super) held: u64,
    /// If its conditions are inferred, how many of them did not.
    pub(super) unmet: u32,
    /// Its effect has come about without it.
    pub(super) is_met: bool,
    pub(super) is_stopped: bool,
}

/// An event that has failed, or could not start, and that another plan should do without.
#[derive(Clone, Copy, Debug)]
pub(super) struct FailedEvent {
    pub(super) act: Act,
    pub(super) until: Tick,
    pub(super) has_failed: bool,
}

#[derive(Clone, Default)]
pub(super) struct DirectorPlan {
    /// The goal in hand. All before it have been reached or missed.
    pub(super) reached: usize,
    /// Later goals that are over already, since an edit has put a goal in front of them.
    pub(super) overtaken: Vec<usize>,
    /// A goal that was in hand until such an edit, and the event under way that may yet reach it.
    pub(super) displaced: Option<(usize, Act)>,
    /// Those that are running come first.
    pub(super) queue: Vec<Step>,
    pub(super) live: Vec<Live>,
    /// What each event that has started will write if it succeeds.
    pub(super) promises: Vec<(Act, Vec<Write>)>,
    pub(super) failures: Vec<FailedEvent>,
    /// The steps that have been done since the last goal was reached, where rulings need them.
    pub(super) past: Vec<EventFootprint>,
    /// The player has been waited for long enough, and is done without until the next goal.
    pub(super) shuns_player: bool,
}

impl DirectorPlan {
    /// Goes on to the first goal, from this one, that is not over.
    pub(super) fn aim_at(&mut self, goal: usize) {
        self.reached = (goal..).find(|goal| !self.overtaken.contains(goal)).unwrap_or(goal);
        self.overtaken.retain(|&later| later > self.reached);
    }

    /// Whether a goal has been reached or missed.
    pub(super) fn is_over(&self, goal: usize) -> bool {
        goal < self.reached || self.overtaken.contains(&goal)
    }

    /// The steps that have not begun, and are no part of another.
    pub(super) fn waiting(&self) -> Vec<Act> {
        let is_waiting = |step: &&Step| step.status == Status::Waiting && step.whole.is_none();
        self.queue.iter().filter(is_waiting).map(|step| step.act).collect()
    }

    pub(super) fn running(&self) -> usize {
        self.queue.iter().take_while(|step| step.status == Status::Running).count()
    }

    /// Notes a step that has been done, if a ruling could come to ask what it was for.
    pub(super) fn remember(&mut self, view: crate::DirectorView, footprint: EventFootprint) {
        if !view.spec.mediation.modes.is_empty() {
            self.past.drain(..(self.past.len() + 1).saturating_sub(REMEMBERED));
            self.past.push(footprint);
        }
    }

    pub(super) fn failure_of(&self, act: &Act) -> Option<&FailedEvent> {
        self.failures.iter().find(|failure| failure.act == *act)
    }

    /// Takes off the queue what a new plan replaces, and gives the compound events among that which have begun.
    pub(super) fn abandon(&mut self, keeps_parts: bool) -> Vec<Act> {
        let goes = |step: &mut Step| {
            step.status != Status::Running && (step.whole.is_none() || !keeps_parts)
        };
        let hosts = self.queue.extract_if(.., goes).filter(|step| step.status == Status::Hosting);
        hosts.map(|step| step.act).collect()
    }
}
