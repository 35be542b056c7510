//! Casts and schedules events so that the story reaches its goals, and fires those that have triggers.
//!
//! It has a pursuit for the list of goals, and one for each goal of the pool that is running. Each keeps a queue of
//! events. When a change touches that, it plays it forward, and if the goals are no longer reached it has the planner
//! repair it. The director only gives orders.

mod agenda;
mod allowance;
mod analysis;
mod checking;
mod dispatch;
mod explorer;
mod forecast;
mod forgetting;
mod index;
mod inquiry;
mod intercept;
mod links;
mod mediation;
mod nearby;
mod neighbours;
mod plan;
mod planning;
mod player_steps;
mod policy;
mod pool;
mod posts;
mod pursuit;
mod response;
mod sandbox;
mod save;
mod stakes;
pub mod table;
mod triggers;
mod watching;

pub use agenda::{Agenda, Booking, GoalState, PoolEntry};

pub use forecast::{foresee, schedule};
pub use links::Link;
pub use mediation::{Manner, Ruling};
pub use pool::{Candidate, audition};
pub use response::{Score, Scorecard};
pub use sandbox::Sandbox;
pub use save::SavedDirector;

use crate::{DirectorSpec, DirectorView, Goal, cache::PlanCache};
use alloc::{format, sync::Arc, vec, vec::Vec};
use allowance::Allowance;
use core::mem;
use dispatch::Availability;
use greenroom_world::limits::{Culprit, Limit};
use greenroom_world::{
    Act, Budget, CastGoal, Change, Event, Fact, Fault, GoalNews, Standing, Thing, Tick, World,
};
use plan::{DirectorPlan, EventFootprint, FailedEvent, Live, Status, Step};
use pursuit::{LIST, Pursuit};

/// Says whether a character could be taken for an event.
pub type IsFree<'a> = &'a dyn Fn(&World, Thing) -> bool;

/// Something that the director wants done or recorded, for the runtime to carry out.
#[derive(Clone, Debug)]
pub enum Order {
    /// Claim an event's company, and play its tree. With it is the goal of the pool that it is for, if it is for one.
    Stage(Act, Option<CastGoal>),
    /// Begin a compound event, whose parts are staged one by one. With it is the goal of the pool that it is for.
    Host(Act, Option<CastGoal>),
    /// End a compound event as done.
    Close(Act),
    /// Break off an event, or an act that was sent.
    Cancel(Act),
    /// Perform an act that is no event.
    Send(Act),
    /// Record that a goal of the pool has been taken up.
    TakeUp {
        /// The goal and its cast, with what counted for them.
        chosen: Candidate,
        /// The best of the casts that were passed over, for this goal and for others.
        others: Vec<Candidate>,
    },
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

    rota: pool::Rota,
    triggers: triggers::Triggers,
    index: index::Index,
    /// The changes that it has yet to digest. Those in characters' minds are apart, since one arrival can make hundreds.
    heard: Vec<Change>,
    heard_of_minds: Vec<Change>,
    /// What the events that have just ended were expected to change.
    foreseen: Vec<Fact>,
    is_awake: bool,
    /// A pursuit has changed its plan, perhaps with no order to show for it.
    has_stirred_others: bool,
    staged: dispatch::Staged,
    /// The upkeep that it has done in a tick.
    upkeep: (Tick, u64),
    effort: Effort,
    orders: Vec<Order>,
    /// What a search for a ruling could not take. It stops the story when the director next thinks.
    fault: Option<Fault>,
}

/// How much looking a director has done since its story was begun or loaded. It is no part of the story.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    /// How often a pursuit has woken to look at its plan.
    pub looks: u64,
    /// The steps of plans that it has made ready to play forward.
    pub steps_forecast: u64,
    /// The things that it has tried in a role of a trigger or of a pooled goal.
    pub casts_tried: u64,
}

impl Default for Director {
    fn default() -> Self {
        let (missed, mediator, policy, cache, rota, triggers, index) = Default::default();
        let (heard, foreseen, staged, upkeep, effort, orders, fault) = Default::default();
        let (pursuits, is_awake, has_stirred_others) = (vec![Pursuit::default()], true, false);
        Self {
            pursuits,
            missed,
            mediator,
            policy,
            cache,
            rota,
            triggers,
            index,
            heard,
            heard_of_minds: Vec::new(),
            foreseen,
            is_awake,
            has_stirred_others,
            staged,
            upkeep,
            effort,
            orders,
            fault,
        }
    }
}

impl Director {
    /// The next tick at which it must think though nothing has changed, if there is one.
    pub fn next_due(&self, spec: &DirectorSpec, now: Tick) -> Option<Tick> {
        let pursuits = self.pursuits.iter().filter_map(|it| it.next_due(spec, now));
        pursuits.chain(self.triggers.next_due(now)).chain(self.rota.next_due(now)).min()
    }

    /// Wakes whatever is [due](Self::next_due).
    pub fn ring(&mut self, spec: &DirectorSpec, now: Tick) {
        let (before, is_due) =
            (now.saturating_sub(1), |due: Option<Tick>| due.is_some_and(|it| it <= now));
        self.is_awake |=
            is_due(self.triggers.next_due(before)) || is_due(self.rota.next_due(before));
        for pursuit in self.pursuits.iter_mut().filter(|it| is_due(it.next_due(spec, before))) {
            pursuit.wake();
            self.is_awake = true;
        }
    }

    /// Tells it that a character has been released, which wakes it if an event is waiting for them.
    #[inline]
    pub fn someone_is_free(&mut self, who: Thing) {
        self.is_awake |= self.triggers.hear_freed(who);
        for pursuit in self.pursuits.iter_mut().filter(|it| it.sleep.awaited.contains(&who)) {
            pursuit.wake();
            self.is_awake = true;
        }
    }

    /// The tick is to be played on. What a save does not hold is put as a load would leave it, so that one makes no difference.
    pub fn begin_aside(&mut self) {
        (self.upkeep, self.staged) = Default::default();
        self.pursuits.iter_mut().flat_map(|it| &mut it.planning).for_each(|it| it.served = None);
        self.rota.begin_aside();
        self.wake();
    }

    /// Has every pursuit look again.
    fn wake(&mut self) {
        self.pursuits.iter_mut().for_each(Pursuit::wake);
        self.is_awake = true;
    }

    /// Whether it has cause to [think](Self::think).
    pub fn is_awake(&self) -> bool {
        self.is_awake
    }

    /// How much looking it has done.
    pub fn effort(&self) -> Effort {
        self.effort
    }

    /// Tells it of a change in the world. [`Self::digest`] must follow a run of these.
    #[inline]
    pub fn hear(&mut self, spec: &DirectorSpec, change: Change) {
        if spec.survey.bears_on_a_plan(change) {
            self.mediator.unsettle();
        }
        if change.is_mental() { &mut self.heard_of_minds } else { &mut self.heard }.push(change);
    }

    /// Decides what is to be done, as far as the budget goes, and says whether that led to any orders.
    pub fn think(
        &mut self,
        story: &mut Sandbox,
        budget: &mut Budget,
        is_free: IsFree,
    ) -> Result<bool, Fault> {
        self.fault.take().map_or(Ok(()), Err)?;
        let (spec, now) = (story.spec, story.view().world.now);
        self.rota.goals.resize(spec.pool.goals.len(), Default::default());
        // What comes of an event's end or of a missed goal must be committed before anything is judged.
        if !self.end_events(now) && !self.pass_goals(story.view()) {
            let upkeep = if self.upkeep.0 == now { self.upkeep.1 } else { 0 };
            let mut allowance = Allowance {
                budget,
                most: spec.budget,
                upkeep,
                is_unbounded: self.staged.goes_round(now),
            };
            self.direct(story, &mut allowance, is_free)?;
            self.upkeep = (now, allowance.upkeep);
        }
        self.retire(spec);
        self.staged.check(now)?;
        self.fault.take().map_or(Ok(()), Err)?;
        Ok(!self.orders.is_empty())
    }

    /// Has each pursuit that is awake keep its plan and start what it can, fires triggers, and fills the pool.
    fn direct(
        &mut self,
        story: &mut Sandbox,
        allowance: &mut Allowance,
        is_free: IsFree,
    ) -> Result<(), Fault> {
        let (view, mut looking) = (story.view(), Vec::new());
        self.refresh_triggers(view, allowance)?;
        if self.pursuits.iter().any(Pursuit::is_attentive) {
            for (at, turn) in self.turns(view) {
                if self.pursuits[at].is_attentive() {
                    self.pursuits[at].rouse();
                    self.keep_a_plan(view, (at, turn), allowance)?;
                    looking.push(at);
                }
            }
        }
        self.effort.looks += looking.len() as u64;
        self.own_up(view);
        self.review(story, allowance.budget, is_free);
        let (view, mut free) = (story.view(), Availability::new(is_free));
        for &at in &looking {
            if self.pursuits[at].is_running(view.spec) {
                self.dispatch(view, at, &mut free, allowance);
            } else {
                self.pursuits[at].wants_another = false;
            }
        }
        self.fire_triggers(view, &mut free, allowance);
        for &at in &looking {
            self.post_the_idle(view, at, &free);
            self.pursuits[at].watch(view);
        }
        self.retire(view.spec);
        self.fill_the_pool(view, &free, allowance);
        let has_moved = mem::take(&mut self.has_stirred_others) || !self.orders.is_empty();
        self.is_awake =
            self.pursuits.iter().any(|it| it.is_awake() || (has_moved && it.sleep.is_yielding));
        Ok(())
    }

    /// Breaks off the events that are spoilt, and closes the compounds that are done. True if there are orders.
    fn end_events(&mut self, now: Tick) -> bool {
        for at in 0..self.pursuits.len() {
            if self.pursuits[at].is_awake() {
                self.pursuits[at].plan.failures.retain(|failure| failure.until > now);
                self.stop_spoilt_events(at);
                self.close_compounds(at);
            }
        }
        !self.orders.is_empty()
    }

    /// Notes the goals that have come about, or have run out of time. True if any has run out of time.
    fn pass_goals(&mut self, view: DirectorView) -> bool {
        let (DirectorView { model, spec, world }, mut has_missed) = (view, false);
        for at in 0..self.pursuits.len() {
            if !self.pursuits[at].is_awake() {
                continue;
            }
            let cast = self.pursuits[at].plan.objective.cast();
            let holds = |when| view.truth().holds(when, &cast);
            while self.pursuits[at].plan.goal(spec).and_then(Goal::state).is_some_and(holds) {
                self.pass_goal(view, at, false);
            }
            let pursuit = &self.pursuits[at];
            let Some(goal) = pursuit.plan.goal(spec) else { continue };
            let is_past = |it: &greenroom_world::Deadline| world.tick_of(model, it.at) <= world.now;
            // An event of the list's that has begun may yet reach its goal.
            if pursuit.plan.running() == 0 && goal.deadline.as_ref().is_some_and(is_past) {
                self.pass_goal(view, at, true);
                let list = &mut self.pursuits[at];
                (list.planning, list.patience, list.rests_until) = (None, None, 0);
                list.abandon(false, &mut self.orders);
                has_missed = true;
            } else if pursuit.deadline(spec).is_some_and(|it| it <= world.now) {
                let seconds = model.seconds(world.now - pursuit.since);
                self.drop_goal(view, at, format!("it has not been reached in {seconds:.0}s"));
                has_missed = true;
            }
        }
        has_missed
    }

    /// Goes on from the goal that the pursuit at `at` has in hand.
    fn pass_goal(&mut self, view: DirectorView, at: usize, is_missed: bool) {
        if at != LIST {
            return self.end_goal(view, at, GoalNews::Reached);
        }
        let list = &mut self.pursuits[LIST];
        let goal = list.plan.reached;
        (list.excuse, list.plan.past, list.plan.shuns_player, list.check) = Default::default();
        let reached = Order::Note(Event::Reached { goal: goal as u32 });
        self.orders.push(if is_missed { Order::Miss(goal) } else { reached });
        self.missed.extend(is_missed.then_some(goal));
        list.plan.aim_at(goal + 1);
        list.doubt();
        (list.is_disturbed, list.checks_from, self.is_awake) = (true, 0, true);
        if !list.is_running(view.spec) {
            list.planning = None;
            list.abandon(false, &mut self.orders);
        }
    }

    /// `attempt` is the act of the player's that it was considering, if any.
    fn note_limit(&mut self, limit: Limit, attempt: Option<&Act>) {
        let who = attempt.map_or(Thing::NONE, Act::performer);
        let culprit = attempt.map_or(Culprit::Nothing, |act| Culprit::Act(*act));
        self.orders.push(Order::Note(Event::Limit { limit, who, culprit }));
    }
}
