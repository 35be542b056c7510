//! Casts and schedules events so that the story reaches its goals, and fires those that have triggers.
//!
//! It keeps a queue of events. Whenever the world has changed it plays that forward, and if the
//! goals are no longer reached it has the planner repair it. It only gives orders.

mod agenda;
mod analysis;
mod dispatch;
mod explorer;
mod forecast;
mod inquiry;
mod intercept;
mod links;
mod mediation;
mod nearby;
mod plan;
mod planning;
mod player_steps;
mod policy;
mod pursuit;
mod response;
mod sandbox;
mod save;
mod stakes;
pub mod table;
mod triggers;
mod watching;

pub use agenda::{Agenda, Booking, GoalState};

pub use forecast::{foresee, schedule};
pub use links::Link;
pub use mediation::{Manner, Ruling};
pub use response::{Score, Scorecard};
pub use sandbox::Sandbox;
pub use save::SavedDirector;

use crate::{ConditionWatcher, DirectorView, Goal, cache::PlanCache};
use alloc::{collections::BTreeSet, sync::Arc, vec::Vec};
use dispatch::Availability;
use greenroom_world::limits::{self, Culprit, Limit};
use greenroom_world::{
    Act, Bindings, Budget, CastGoal, Change, Event, Fault, Standing, Thing, Tick, World,
};
use plan::{DirectorPlan, EventFootprint, FailedEvent, Live, Status, Step};
use pursuit::{LIST, Pursuit};

/// Says whether a character could be taken for an event.
pub type IsFree<'a> = &'a dyn Fn(&World, Thing) -> bool;

/// Something that the director wants done or recorded, for the runtime to carry out.
#[derive(Clone, Debug)]
pub enum Order {
    /// Claim an event's company, and play its tree.
    Stage(Act),
    /// Begin a compound event, whose parts are staged one by one.
    Host(Act),
    /// End a compound event as done.
    Close(Act),
    /// Break off an event, or an act that was sent.
    Cancel(Act),
    /// Perform an act that is no event.
    Send(Act),
    /// Record a new plan in the journal.
    Planned {
        /// The events that are still to be begun, in order.
        events: Vec<Act>,
        /// How many of them the last plan had too.
        kept: usize,
        /// The goal of the pool that it is for. None if it is for the list.
        toward: Option<CastGoal>,
    },
    /// Record that this attempt of the player's is held back, for a ruling that needs more ticks.
    Weighing(Act),
    /// Record a ruling in the journal.
    Ruled {
        /// What the player attempted.
        act: Act,
        /// How the attempt stands to the plan, and what was done about it.
        standing: Standing,
        /// The failure mode that is played in its place, if one is.
        instead: Option<Act>,
        /// For an exception: the link that it breaks, and how the responses were scored.
        why: Option<(Arc<str>, Scorecard)>,
    },
    /// Perform an act with the player's rank: their own, or one that is to break in on it.
    Perform(Act),
    /// Break off what the player is doing if they have set out, and play a failure mode or a bystander's act in its place.
    Replace {
        /// What the player attempted.
        wanted: Act,
        /// The act to break off, which is the attempt or an earlier failure mode.
        playing: Act,
        /// The act to play.
        by: Act,
    },
    /// Record that someone is sent to stop the player.
    Intercepted {
        /// The act that the player is taken to be making for.
        threat: Act,
        /// The act that heads them off.
        by: Act,
    },
    /// Record that the goal with this index has passed its deadline, and make the deadline's effect.
    Miss(usize),
    /// Write an entry in the journal.
    Note(Event),
}

/// The director of one story: its plan, the events that it has under way, and its rulings on the player.
#[derive(Clone)]
pub struct Director {
    /// The list of goals, and then each goal of the pool that is running.
    pursuits: Vec<Pursuit>,
    /// The goals that passed their deadlines.
    missed: Vec<usize>,
    mediator: mediation::Mediator,
    policy: policy::Policy,
    cache: PlanCache,

    /// The events whose triggers are true, and that have been played for that.
    fired: BTreeSet<Act>,

    watcher: ConditionWatcher,
    has_news: bool,
    /// Some event is waiting only for its company.
    has_waiting: bool,
    /// How many events it has staged without the clock moving, and when.
    staged: (Tick, u32),
    orders: Vec<Order>,
    /// What a search for a ruling could not take. It stops the story when the director next thinks.
    fault: Option<Fault>,
}

impl Default for Director {
    fn default() -> Self {
        let (
            missed,
            mediator,
            policy,
            cache,
            fired,
            watcher,
            has_news,
            has_waiting,
            staged,
            orders,
            fault,
        ) = Default::default();
        let pursuits = alloc::vec![Pursuit::default()];
        Self {
            pursuits,
            missed,
            mediator,
            policy,
            cache,
            fired,
            watcher,
            has_news,
            has_waiting,
            staged,
            orders,
            fault,
        }
    }
}

impl Director {
    /// The next tick at which it must think though nothing has changed, if there is one.
    pub fn next_due(&self, now: Tick) -> Option<Tick> {
        let failures = self.pursuits[LIST].plan.failures.iter().map(|failure| failure.until);
        let patience = self.mediator.patience.map(|(due, _)| due);
        let rest = patience
            .into_iter()
            .chain([self.pursuits[LIST].rests_until])
            .filter(|&until| until > now);
        let planning = self.pursuits[LIST].planning.as_ref().map(|planning| planning.next_due(now));
        failures.chain(rest).chain(planning).chain(self.watcher.next_due()).min()
    }

    /// Wakes it if [`Self::next_due`] has come.
    pub fn ring(&mut self, now: Tick) {
        if self.next_due(now.saturating_sub(1)).is_some_and(|due| due <= now) {
            self.wake();
        }
    }

    /// Tells it that a character has been released, which wakes it if an event is waiting for its company.
    #[inline]
    pub fn someone_is_free(&mut self) {
        if self.has_waiting {
            self.wake();
        }
    }

    fn wake(&mut self) {
        self.watcher.unsettle();
    }

    /// Whether it has cause to [think](Self::think).
    pub fn is_awake(&self) -> bool {
        !self.watcher.is_settled()
    }

    /// Tells it of a change in the world. [`Self::digest`] must follow a run of these.
    #[inline]
    pub fn hear(&mut self, spec: &crate::DirectorSpec, change: Change) {
        self.watcher.hear(change);
        if spec.survey.bears_on_a_plan(change) {
            self.mediator.unsettle();
        }
        self.has_news |= match change {
            Change::Fact(_) => spec.survey.bears_on_a_plan(change),
            _ => {
                change.is_sweeping()
                    || (!self.pursuits[LIST].plan.live.is_empty() && self.is_awake())
            }
        };
    }

    /// Decides what is to be done, and says whether that led to any orders.
    pub fn think(
        &mut self,
        story: &mut Sandbox,
        budget: &mut Budget,
        is_free: IsFree,
    ) -> Result<bool, Fault> {
        self.fault.take().map_or(Ok(()), Err)?;
        let view = story.view();
        let now = view.world.now;
        self.pursuits[LIST].plan.failures.retain(|failure| failure.until > now);
        self.stop_spoilt_events();
        self.close_compounds();
        if !self.orders.is_empty() {
            // What these lead to must be committed before anything is judged.
            return Ok(true);
        }
        if self.pass_goals(view) {
            return Ok(true);
        }
        let mut free = Availability::new(is_free);
        if self.pursuits[LIST].plan.reached < view.spec.goals.len() {
            self.keep_a_plan(view)?;
            self.own_up(view);
            self.review(story, budget, is_free);
            self.dispatch(story.view(), &mut free);
        } else {
            self.pursuits[LIST].wants_another = false;
        }
        let view = story.view();
        self.fire_triggers(view, &mut free)?;
        self.post_the_idle(view, &free);
        if self.staged.0 == now && self.staged.1 > limits::STEPS_IN_A_TICK {
            return Err(Fault::EventLoop(
                self.pursuits[LIST].plan.live.last().map_or(Act::default(), |it| it.act),
            ));
        }
        self.watch(view);
        self.fault.take().map_or(Ok(()), Err)?;
        Ok(!self.orders.is_empty())
    }

    /// True if one has been missed, and what comes of that must be committed.
    fn pass_goals(&mut self, view: DirectorView) -> bool {
        let holds = |when| view.truth().holds(when, &Bindings::default());
        while view
            .spec
            .goals
            .get(self.pursuits[LIST].plan.reached)
            .and_then(Goal::state)
            .is_some_and(holds)
        {
            self.pass_goal(view, false);
        }
        let deadline = view
            .spec
            .goals
            .get(self.pursuits[LIST].plan.reached)
            .and_then(|it| it.deadline.as_ref());
        // An event of the plan that has begun may yet reach it.
        let is_missed = self.pursuits[LIST].plan.running() == 0
            && deadline.is_some_and(|it| view.world.tick_of(view.model, it.at) <= view.world.now);
        if is_missed {
            self.pass_goal(view, true);
            (
                self.pursuits[LIST].planning,
                self.mediator.patience,
                self.pursuits[LIST].rests_until,
            ) = (None, None, 0);
            self.abandon(false);
        }
        is_missed
    }

    fn pass_goal(&mut self, view: DirectorView, is_missed: bool) {
        (
            self.pursuits[LIST].excuse,
            self.pursuits[LIST].plan.past,
            self.pursuits[LIST].plan.shuns_player,
        ) = Default::default();
        let goal = self.pursuits[LIST].plan.reached;
        let reached = Order::Note(Event::Reached { goal: goal as u32 });
        self.orders.push(if is_missed { Order::Miss(goal) } else { reached });
        self.missed.extend(is_missed.then_some(goal));
        self.pursuits[LIST].plan.aim_at(goal + 1);
        (self.pursuits[LIST].is_checked, self.pursuits[LIST].is_disturbed) = (false, true);
        if self.pursuits[LIST].plan.reached == view.spec.goals.len() {
            self.pursuits[LIST].planning = None;
            self.abandon(false);
        }
    }

    /// `attempt` is the act of the player's that it was considering, if any.
    fn note_limit(&mut self, limit: Limit, attempt: Option<&Act>) {
        let who = attempt.map_or(Thing::NONE, Act::performer);
        let culprit = attempt.map_or(Culprit::Nothing, |act| Culprit::Act(*act));
        self.orders.push(Order::Note(Event::Limit { limit, who, culprit }));
    }

    fn abandon(&mut self, keeps_parts: bool) {
        self.orders
            .extend(self.pursuits[LIST].plan.abandon(keeps_parts).into_iter().map(Order::Cancel));
    }
}
