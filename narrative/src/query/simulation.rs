//! Plays events forward on the planner's terms, grounding each as it comes, whoever is in it.

use crate::{
    DirectorView,
    casting::Pool,
    grounding::{GroundEventCache, Request, safety},
    planner::{Cond, Effort, StateView, Task, Val},
};
use alloc::{sync::Arc, vec::Vec};
use greenroom_world::{Act, Fact, Map, Thing, Value};

/// Where some events leave the story.
#[derive(Clone, Default)]
pub(super) struct Point {
    /// It may lack the variables that have been made since, which are as they were at the start.
    state: Vec<Val>,
    /// The first goal that is not over.
    pub(super) reached: usize,
}

#[derive(Clone)]
pub(super) struct Simulation {
    events: Arc<GroundEventCache>,
    /// The roads, and what must always hold.
    rules: Task,
    overtaken: Vec<usize>,
    effort: Effort,
}

/// How many simple conditions would have to come true for this one to.
fn shortfall(state: &StateView, cond: &Cond) -> usize {
    let Cond::AtLeast(need, parts) = cond else { return usize::from(!state.holds(cond)) };
    let mut each = Vec::from_iter(parts.iter().map(|part| shortfall(state, part)));
    if (*need as usize) < each.len() {
        each.select_nth_unstable(*need as usize);
    }
    each.into_iter().chain([1]).take(*need as usize).sum()
}

impl Simulation {
    /// Also gives its start. `pool` must have all whom its events could set a fact to.
    pub(super) fn new(view: DirectorView, request: &Request, pool: Pool) -> (Self, Point) {
        let events = GroundEventCache::new(view, request.objective, pool, &request.settled);
        let (roads, always) = (events.vars.task.roads.clone(), safety(view, &events.nevers).0);
        let (rules, overtaken) =
            (Task { roads, always, ..Task::default() }, request.overtaken.clone());
        let mut simulation =
            Self { events: Arc::new(events), rules, overtaken, effort: Effort::default() };
        let mut start =
            Point { state: simulation.events.vars.task.start.clone(), reached: request.first_goal };
        simulation.pass_goals(&mut start);
        (simulation, start)
    }

    /// All that it has done so far.
    pub(super) fn work(&self) -> u64 {
        self.events.vars.work() + self.effort.work
    }

    /// Whether every goal is over.
    pub(super) fn is_at_the_end(&self, point: &Point) -> bool {
        point.reached >= self.events.goals.len()
    }

    /// The condition of the goal in hand, unless that takes an event.
    fn goal(&self, point: &Point) -> Option<&Cond> {
        self.events.goals.get(point.reached)?.as_ref()
    }

    fn pass_goals(&mut self, point: &mut Point) {
        let state = self.rules.view(&point.state);
        while self.goal(point).is_some_and(|goal| state.holds(goal))
            || self.overtaken.contains(&point.reached)
        {
            point.reached += 1;
        }
        state.charge(&mut self.effort);
    }

    /// Plays an event. False, and nothing has changed, if it cannot be played.
    pub(super) fn take(&mut self, view: DirectorView, act: &Act, point: &mut Point) -> bool {
        GroundEventCache::enter(&mut self.events, view, act);
        let event = self.events.events[act].clone();
        point.state.extend_from_slice(&self.events.vars.task.start[point.state.len()..]);
        self.effort.work += 30 + point.state.len() as u64 / 16;
        if !view.admits(act)
            || self
                .rules
                .take_counting(&event.operator, &mut point.state, &mut self.effort)
                .is_none()
        {
            return false;
        }
        let is_met =
            event.meeting(point.reached).is_some_and(|it| self.rules.view(&point.state).holds(it));
        point.reached += usize::from(is_met);
        self.pass_goals(point);
        true
    }

    /// How many simple conditions `goal` still lacks.
    pub(super) fn shortfall(&mut self, goal: usize, point: &Point) -> usize {
        let Some(cond) = self.goal(point).filter(|_| point.reached == goal) else {
            return usize::from(point.reached <= goal);
        };
        let (state, work) = (self.rules.view(&point.state), cond.size());
        let shortfall = shortfall(&state, cond);
        state.charge(&mut self.effort);
        self.effort.work += work;
        shortfall
    }

    /// The things in the first parts of the goal in hand that do not hold, until there are about `most`.
    pub(super) fn wanting(&self, view: DirectorView, point: &Point, most: usize) -> Vec<Thing> {
        let (state, mut things) = (self.rules.view(&point.state), Vec::new());
        let mut pending = Vec::from_iter(self.goal(point));
        while let Some(cond) = pending.pop().filter(|_| things.len() < most) {
            match cond {
                _ if state.holds(cond) => {}
                Cond::AtLeast(_, parts) => pending.extend(parts.iter().rev()),
                _ => things.extend(self.events.vars.things_in(view, cond)),
            }
            things.sort_unstable();
            things.dedup();
        }
        things
    }

    /// What is so at a point that is not so in the world, given what was at the start.
    pub(super) fn settled(&self, point: &Point, before: &[(Fact, Value)]) -> Vec<(Fact, Value)> {
        let vars = &self.events.vars;
        let changes = before.iter().copied().chain(vars.changes(&vars.task.start, &point.state));
        let mut settled = Vec::from_iter(Map::<Fact, Value>::from_iter(changes));
        settled.sort_unstable();
        settled
    }

    /// Where an event would have people walk, from a point.
    pub(super) fn walks(&mut self, view: DirectorView, act: &Act, point: &Point) -> Vec<[Val; 2]> {
        GroundEventCache::enter(&mut self.events, view, act);
        let state = [&point.state, &self.events.vars.task.start[point.state.len()..]].concat();
        self.events.events[act]
            .operator
            .walks
            .iter()
            .map(|walk| walk.map(|end| end.of(&state)))
            .collect()
    }
}
