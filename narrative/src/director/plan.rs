//! The director's plan as it stands: what is to come, what is under way, and what has been.

use crate::{DirectorSpec, Goal, spec::Objective};
use alloc::vec::Vec;
use greenroom_world::{Act, Bindings, Fact, Tick, Value, Write};

/// How many past steps are kept.
const REMEMBERED: usize = 100;
/// How many of the steps that have not begun are looked at for one that can start. A queue with more steps is long.
pub(super) const HORIZON: usize = 48;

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

    pub(super) fn is_waiting(&self) -> bool {
        self.status == Status::Waiting
    }

    pub(super) fn is_running(&self) -> bool {
        self.status == Status::Running
    }

    /// Whether it has not begun, and is no part of another.
    pub(super) fn is_droppable(&self) -> bool {
        self.is_waiting() && self.whole.is_none()
    }

    /// False only if a change to this fact can make no difference to it.
    pub(super) fn rests_on(&self, spec: &DirectorSpec, fact: Fact) -> bool {
        spec.reaches.of_event(&self.act, fact)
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

impl EventFootprint {
    /// All that it writes, each with the value that it leaves.
    pub(super) fn outcome(&self) -> impl Iterator<Item = &(Fact, Value)> {
        self.changes.iter().chain(&self.restores)
    }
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
    /// Its goals, along which `reached` and the like count.
    pub(super) objective: Objective,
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
    /// A plan of these steps, of which nothing has been played.
    pub(super) fn of(steps: impl IntoIterator<Item = Step>) -> Self {
        Self { queue: steps.into_iter().collect(), ..Self::default() }
    }

    /// The goal in hand, unless all are over.
    pub(super) fn goal<'a>(&self, spec: &'a DirectorSpec) -> Option<&'a Goal> {
        self.objective.goals(spec).get(self.reached)
    }

    /// Whether its queue is too long to be played forward at each step.
    pub(super) fn is_long(&self) -> bool {
        self.queue.len() > HORIZON
    }

    /// How many steps at the head of the queue could be dealt with now: all that have begun or are parts, and so many more.
    pub(super) fn horizon(&self) -> usize {
        let begun =
            self.queue.iter().rposition(|step| !step.is_droppable()).map_or(0, |last| last + 1);
        self.queue.len().min(begun + HORIZON)
    }

    /// False only if a change to this fact can make no difference to its goals, to what must never be, or to a step.
    pub(super) fn rests_on(&self, spec: &DirectorSpec, fact: Fact) -> bool {
        let goal = match self.objective {
            Objective::List => &spec.reaches.list,
            Objective::Pooled(it) => &spec.reaches.pool[it.goal as usize],
        };
        goal.covers(fact, &self.objective.cast())
    || spec.reaches.nevers.covers(fact, &Bindings::default())
    // The variables of a goal's pattern are filled from the step that reaches it.
    || self.queue.iter().any(|step| step.rests_on(spec, fact) || goal.covers(fact, &step.act.cast))
    }

    /// Where an event is in the queue, with this status.
    pub(super) fn position(&self, act: &Act, status: Status) -> Option<usize> {
        self.queue.iter().position(|step| step.act == *act && step.status == status)
    }

    /// What is known of an event that is under way.
    pub(super) fn live(&self, act: &Act) -> Option<&Live> {
        self.live.iter().find(|live| live.act == *act)
    }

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
        self.queue.iter().filter(|step| step.is_droppable()).map(|step| step.act).collect()
    }

    pub(super) fn running(&self) -> usize {
        self.queue.iter().take_while(|step| step.is_running()).count()
    }

    /// Notes a step that has been done, if a ruling could come to ask what it was for.
    pub(super) fn remember(&mut self, view: crate::DirectorView, footprint: EventFootprint) {
        if view.spec.mediation.weighs_responses() {
            self.past.drain(..(self.past.len() + 1).saturating_sub(REMEMBERED));
            self.past.push(footprint);
        }
    }

    pub(super) fn failure_of(&self, act: &Act) -> Option<&FailedEvent> {
        self.failures.iter().find(|failure| failure.act == *act)
    }

    /// Takes off the queue what a new plan replaces, and gives the compound events among that which have begun.
    pub(super) fn abandon(&mut self, keeps_parts: bool) -> Vec<Act> {
        let goes = |step: &mut Step| !step.is_running() && (step.whole.is_none() || !keeps_parts);
        let hosts = self.queue.extract_if(.., goes).filter(|step| step.status == Status::Hosting);
        hosts.map(|step| step.act).collect()
    }
}
