//! Takes up goals of the pool, and lets them go.
//!
//! While there is room, it holds an audition: each goal that may run is cast from the crowd, and the best is taken up.
//! A goal gains by being passed over and a character loses by being cast, so that everything has its turn.

mod audition;
mod save;

pub use audition::Candidate;
pub(super) use save::SavedPool;

use super::{
    Availability, Director, LIST, Order, Pursuit,
    allowance::{Allowance, Turn},
    index::Index,
};
use crate::{DirectorSpec, DirectorView, spec::Objective};
use alloc::{string::String, vec, vec::Vec};
use audition::{Audition, Hall};
use core::{cmp::Reverse, mem};
use greenroom_world::{Change, Event, GoalNews, Map, Thing, Tick};
use ordered_float::OrderedFloat;

/// After an audition that found nobody, the next waits a tick for so much work of it, for each thing in the story.
const IDLE_WORK: u64 = 4;

/// How one goal of the pool stands.
#[derive(Clone, Copy, Default)]
pub(super) struct GoalRecord {
    /// The tick at which its rest ends, if it is resting.
    pub(super) rests_until: Option<Tick>,
    /// How many times another has been taken up in its place, since it last was.
    pub(super) passed_over: u32,
}

/// Whose turn it is, among the goals of the pool and among the crowd.
#[derive(Clone, Default)]
pub(super) struct Rota {
    /// By goal. It is empty until the director first thinks.
    pub(super) goals: Vec<GoalRecord>,
    /// How many times each thing has been cast.
    turns: Map<Thing, u32>,
    audition: Option<Audition>,
    /// No audition begins before this.
    waits_until: Tick,
    /// The last audition found nobody, and nothing has changed since it began that could make another find someone.
    is_exhausted: bool,
}

impl Rota {
    /// Lets an audition have another share of this tick.
    pub(super) fn begin_aside(&mut self) {
        self.audition.iter_mut().for_each(|it| it.served = None);
    }

    pub(super) fn is_auditioning(&self) -> bool {
        self.audition.is_some()
    }

    /// The next tick after `now` at which it has something to do though nothing has changed.
    pub(super) fn next_due(&self, now: Tick) -> Option<Tick> {
        let audition = if self.is_auditioning() { now + 1 } else { self.waits_until };
        let audition = Some(audition)
            .filter(|&due| due > now && (self.is_auditioning() || !self.is_exhausted));
        self.goals.iter().filter_map(|it| it.rests_until).chain(audition).min()
    }

    /// Takes in some changes. True if they give it cause for another audition.
    pub(super) fn hear(&mut self, spec: &DirectorSpec, changes: &[Change]) -> bool {
        let matters = |change: &Change| match change {
            Change::Fact(fact) => spec.joins.pool.iter().any(|it| it.reads & fact.field.bit() != 0),
            _ => change.is_sweeping(),
        };
        let has_news = self.is_exhausted && changes.iter().any(matters);
        self.is_exhausted &= !has_news;
        has_news
    }

    /// Drops the turns of these things, and the casts that have them.
    pub(super) fn forget_things(&mut self, view: DirectorView, things: &[Thing]) {
        let Self { turns, audition, goals: _, waits_until: _, is_exhausted: _ } = self;
        things.iter().for_each(|it| _ = turns.remove(it));
        if let Some(audition) = audition {
            audition.forget_things(view, things);
        }
    }

    /// Has the next audition begin as soon as there is room.
    fn reopen(&mut self) {
        (self.is_exhausted, self.waits_until) = (false, 0);
    }
}

/// The cast that each goal of the pool would have if it were the first to be taken up now, for those that have any.
pub fn audition(view: DirectorView) -> Vec<Candidate> {
    let (count, mut index) = (view.spec.pool.goals.len(), Index::default());
    index.open(view);
    let rota = Rota { goals: vec![GoalRecord::default(); count], ..Rota::default() };
    let (free, may_run, (reserved, places)) =
        (Availability::new(&|_, _| true), vec![true; count], Default::default());
    let hall = Hall { view, index: &index, rota: &rota, free: &free, may_run, reserved, places };
    let mut audition = Audition::new(view);
    audition.advance(&hall, u64::MAX);
    let (mut candidates, _) = audition.shortlist(&hall);
    candidates.dedup_by_key(|it| it.goal.goal);
    candidates
}

impl Director {
    /// Whether one more cast of a goal may be taken up, if the pool has room.
    fn may_run(&self, spec: &DirectorSpec, goal: usize) -> bool {
        let casts = self.running_plans(spec).filter_map(|(_, plan)| plan.objective.pooled());
        self.rota.goals[goal].rests_until.is_none()
            && casts.filter(|it| it.goal as usize == goal).count() < spec.pool.goals[goal].most
    }

    /// Goes on with the audition, or begins one if there is room, and takes up the goal that comes of it.
    pub(super) fn fill_the_pool(
        &mut self,
        view: DirectorView,
        free: &Availability,
        allowance: &mut Allowance,
    ) {
        let (pool, now) = (&view.spec.pool, view.world.now);
        for at in 0..pool.goals.len() {
            if self.rota.goals[at].rests_until.take_if(|until| *until <= now).is_some() {
                self.rota.reopen();
            }
        }
        let (rota, list) = (&self.rota, &self.pursuits[LIST]);
        // The list has the first pick of the crowd, unless it has found no plan before.
        let is_the_lists_turn = list.planning.is_some() && list.excuse.is_none();
        let has_room =
            self.running_plans(view.spec).filter(|(at, _)| *at != LIST).count() < pool.most;
        let is_due =
            has_room && !is_the_lists_turn && !rota.is_exhausted && rota.waits_until <= now;
        if rota.audition.as_ref().map_or(!is_due, |it| it.served == Some(now)) {
            return;
        }
        let mut audition = self.rota.audition.take().unwrap_or_else(|| {
            self.rota.is_exhausted = true;
            Audition::new(view)
        });
        let may_run =
            Vec::from_iter((0..pool.goals.len()).map(|goal| self.may_run(view.spec, goal)));
        let (reserved, places) = (self.reserved(view, None), self.places_in_use(view));
        self.index.open(view);
        let hall =
            Hall { view, index: &self.index, rota: &self.rota, free, may_run, reserved, places };
        let share = allowance.share(Turn { behind: 0, is_favoured: false });
        let (work, tried) = audition.advance(&hall, share);
        allowance.spend(work);
        self.effort.casts_tried += tried;
        if audition.is_over(view.spec) {
            let (candidates, work) = audition.shortlist(&hall);
            allowance.spend(work);
            let is_filled = self.choose(view, candidates, &audition, has_room);
            if !is_filled || audition.encores == 0 {
                return;
            }
            audition.encores -= 1;
        }
        self.rota.audition = Some(Audition { served: Some(now), ..audition });
    }

    /// The places of the casts of the pool's running goals, and of the list's events that are under way. They are sorted.
    fn places_in_use(&self, view: DirectorView) -> Vec<Thing> {
        let playing = self.pursuits[LIST].plan.queue.iter().take_while(|step| step.is_running());
        let casts = self.running_plans(view.spec).map(|(_, plan)| plan.objective.cast());
        let things = casts.chain(playing.map(|step| step.act.cast)).flat_map(|cast| cast.0);
        let mut places =
            Vec::from_iter(things.map(|it| view.world.place_of(it)).filter(|it| it.is_some()));
        places.sort_unstable();
        places
    }

    /// Takes up the most urgent of the `candidates`, which has each goal's casts together, the best first. False if none is taken up.
    fn choose(
        &mut self,
        view: DirectorView,
        mut candidates: Vec<Candidate>,
        audition: &Audition,
        has_room: bool,
    ) -> bool {
        let (rota, now) = (&mut self.rota, view.world.now);
        let firsts = || candidates.chunk_by(|a, b| a.goal.goal == b.goal.goal).map(|it| it[0]);
        let rank = |it: &Candidate| {
            (Reverse(OrderedFloat(it.urgency())), audition.tie_break(view, &it.goal))
        };
        let Some(chosen) = firsts().min_by_key(rank).filter(|_| has_room) else {
            let things = view.world.roster().things().len().max(500) as u64;
            let wait = (audition.work / (IDLE_WORK * things)).min(u64::from(Tick::MAX)) as Tick;
            rota.waits_until = now.saturating_add(wait.max(view.model.ticks_per_second));
            rota.is_exhausted &= !audition.is_partial;
            return false;
        };
        for goal in firsts().map(|it| it.goal.goal) {
            let count = &mut rota.goals[goal as usize].passed_over;
            *count = if goal == chosen.goal.goal { 0 } else { count.saturating_add(1) };
        }
        for thing in chosen.goal.cast.things() {
            let turns = rota.turns.entry(thing).or_default();
            *turns = turns.saturating_add(1);
        }
        rota.reopen();
        self.pursuits.push(Pursuit::new(Objective::Pooled(chosen.goal), now));
        candidates.retain(|it| it.goal != chosen.goal);
        self.orders.push(Order::TakeUp { chosen, others: candidates });
        true
    }

    /// Gives up the goal of the pool that the pursuit at `at` is for, and breaks off its events.
    pub(super) fn drop_goal(&mut self, view: DirectorView, at: usize, why: String) {
        let live = mem::take(&mut self.pursuits[at].plan.live);
        self.end_goal(view, at, GoalNews::Dropped(why.into()));
        self.orders.extend(live.into_iter().map(|it| Order::Cancel(it.act)));
    }

    /// Ends the pursuit of a goal of the pool, which stays in its place until it is [retired](Self::retire).
    pub(super) fn end_goal(&mut self, view: DirectorView, at: usize, news: GoalNews) {
        let (now, objective) = (view.world.now, self.pursuits[at].plan.objective);
        let Some(goal) = objective.pooled() else { return };
        // One that has no plan would otherwise be searched for in every tick.
        let least = if news == GoalNews::Reached { 1 } else { view.model.ticks_per_second };
        let rest = view.spec.pool.goals[goal.goal as usize].rest.max(least);
        self.rota.goals[goal.goal as usize].rests_until = Some(now.saturating_add(rest));
        self.rota.reopen();
        self.orders.push(Order::Note(Event::Pooled(goal, news)));
        let pursuit = mem::replace(&mut self.pursuits[at], Pursuit::new(objective, now));
        self.pursuits[at].plan.reached = 1;
        self.disband(pursuit);
        self.mediator.take_prepared(objective);
        self.mediator.unsettle();

        self.is_awake = true;
    }

    /// Lets go of whoever was waiting for a pursuit's steps. Its events that are under way play on, as those on triggers do.
    fn disband(&mut self, mut pursuit: Pursuit) {
        pursuit.abandon(false, &mut self.orders);
        self.orders.extend(pursuit.posted.into_iter().map(Order::Cancel));
        let list = &mut self.pursuits[LIST];
        if pursuit.plan.live.iter().any(|it| it.is_stopped) {
            list.wake();
        }
        list.plan.live.extend(pursuit.plan.live);
        list.plan.promises.extend(pursuit.plan.promises);
    }

    /// Forgets the pursuits of the pool that have ended.
    pub(super) fn retire(&mut self, spec: &DirectorSpec) {
        self.pursuits.retain(|it| it.plan.objective == Objective::List || it.is_running(spec));
    }
}
