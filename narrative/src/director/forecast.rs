//! Plays a queue of events forward on the planner's terms, to see what it comes to and what in it
//! could go side by side.

use super::plan::{DirectorPlan, EventFootprint, Status, Step};
use crate::{
    DirectorView,
    cache::PlanCache,
    grounding::{GroundEventCache, Grounded, Request, safety},
    planner::{Cond, Operator, StateView, Task, Val, Var},
};
use alloc::{sync::Arc, vec, vec::Vec};
use greenroom_world::{Act, Eval, Fact, Family, Thing, Value, Write};

pub(super) struct Entry {
    pub(super) step: Step,
    pub(super) whole: Arc<Grounded>,
    /// What is still to come of it, if it has begun.
    rest: Option<Operator>,
    pub(super) things: Vec<Thing>,
}

impl Entry {
    pub(super) fn operator(&self) -> &Operator {
        self.rest.as_ref().unwrap_or(&self.whole.operator)
    }
}

pub(super) struct Forecast {
    pub(super) event_cache: Arc<GroundEventCache>,
    pub(super) task: Task,
    pub(super) entries: Vec<Entry>,
    reached: usize,
    /// The later goals that are over already.
    pub(super) overtaken: Vec<usize>,
}

/// Where a run of steps leaves the story.
pub(super) struct Outcome {
    pub(super) state: Vec<Val>,
    pub(super) reached: usize,
    /// How many of the steps it takes to reach the next goal.
    next_goal: usize,
}

/// The characters and props that an event has to itself.
pub(super) fn things_of(view: DirectorView, step: &Step) -> Vec<Thing> {
    if step.status == Status::Hosting {
        return Vec::new();
    }
    let act = &step.act;
    let mut things = view.model.action(act.action).company(view.model, view.world, act).characters;
    things.extend(act.cast.things().filter(|&thing| view.world.def(thing).family == Family::Prop));
    things
}

/// What an event would rest on and change if it began now.
pub(super) fn expect(view: DirectorView, cache: &mut PlanCache, act: &Act) -> EventFootprint {
    let event_cache = cache.event_cache(view, act.cast.things());
    GroundEventCache::enter(event_cache, view, act);
    let (vars, operator) = (&event_cache.vars, &event_cache.events[act].operator);
    let before = vars.state(view);
    let (now, mut after, mut needs) = (vars.task.view(&before), before.clone(), Vec::new());
    now.apply(operator, &mut after);
    if !view.spec.mediation.modes.is_empty() {
        let facts = vars.support(&now, &operator.when).into_iter();
        needs.extend(facts.map(|(fact, _)| (fact, view.world.truth(view.model, fact))));
    }
    let fired = operator
        .effects
        .iter()
        .filter(|effect| now.holds(&effect.when))
        .map(|effect| effect.var as usize);
    let mut restores: Vec<_> = fired
        .filter(|&var| before[var] == after[var])
        .map(|var| vars.meaning(var as Var, after[var]))
        .collect();
    restores.sort_unstable();
    restores.dedup();
    EventFootprint { needs, changes: vars.changes(&before, &after), restores }
}

fn count_unmet(when: &Cond, view: &StateView) -> u32 {
    let count = when.conjuncts().iter().filter(|part| !view.holds(part)).count();
    if when.fixed() == Some(false) { u32::MAX } else { count as u32 }
}

/// How many of the conditions that are inferred for an event are false. 0 if it has its own.
pub(super) fn unmet(view: DirectorView, cache: &mut PlanCache, act: &Act) -> u32 {
    if view.model.action(act.action).when.is_some() {
        return 0;
    }
    let event_cache = cache.event_cache(view, act.cast.things());
    GroundEventCache::enter(event_cache, view, act);
    count_unmet(
        &event_cache.events[act].operator.when,
        &event_cache.vars.task.view(&event_cache.vars.state(view)),
    )
}

/// The events that a compound one is run as, and then itself, hosting. None for any other.
pub(super) fn parts_of(view: DirectorView, whole: &Act) -> Option<Vec<Step>> {
    let parts = &view.spec.event_spec(whole.action).filter(|event| !event.parts.is_empty())?.parts;
    let parts = parts
        .iter()
        .filter_map(|part| Eval::truth(view.model, view.world).errand(part, &whole.cast));
    let parts = parts.map(|act| Step { act, status: Status::Waiting, whole: Some(*whole) });
    Some(
        parts.chain([Step { act: *whole, status: Status::Hosting, whole: Some(*whole) }]).collect(),
    )
}

/// What a step that has begun has yet to make so.
fn still_to_come(
    view: DirectorView,
    plan: &DirectorPlan,
    step: &Step,
) -> Option<Vec<(Fact, Value)>> {
    match step.status {
        Status::Waiting => None,
        Status::Running => {
            let live = plan.live.iter().find(|live| live.act == step.act);
            Some(
                live.map(|live| [&live.footprint.changes[..], &live.footprint.restores].concat())
                    .unwrap_or_default(),
            )
        }
        Status::Hosting => {
            let promised = plan.promises.iter().find(|(act, _)| *act == step.act);
            let writes = promised.map_or_else(
                || Eval::truth(view.model, view.world).written(&step.act),
                |(_, writes)| writes.clone(),
            );
            Some(writes.into_iter().filter_map(Write::setting).collect())
        }
    }
}

impl Forecast {
    pub(super) fn of(view: DirectorView, cache: &mut PlanCache, plan: &DirectorPlan) -> Self {
        let event_cache =
            cache.event_cache(view, plan.queue.iter().flat_map(|step| step.act.cast.things()));
        let entry = |&step: &Step| {
            GroundEventCache::enter(event_cache, view, &step.act);
            let rest = still_to_come(view, plan, &step).map(|facts| {
                facts
                    .iter()
                    .for_each(|(fact, _)| GroundEventCache::enter_fact(event_cache, view, *fact));
                event_cache.vars.setting(&facts)
            });
            Entry {
                step,
                whole: event_cache.events[&step.act].clone(),
                rest,
                things: things_of(view, &step),
            }
        };
        let entries = plan.queue.iter().map(entry).collect();
        let (start, roads) = (event_cache.vars.state(view), event_cache.vars.task.roads.clone());
        let task =
            Task { start, roads, always: safety(view, &event_cache.nevers).0, ..Task::default() };
        let overtaken = plan.overtaken.clone();
        Self { event_cache: event_cache.clone(), task, entries, reached: plan.reached, overtaken }
    }

    /// How many of the conditions that a step needs in order to begin are false now.
    pub(super) fn unmet(&self, step: usize) -> u32 {
        count_unmet(&self.entries[step].whole.operator.when, &self.task.view(&self.task.start))
    }

    pub(super) fn outset(&self) -> Outcome {
        let mut outcome =
            Outcome { state: self.task.start.clone(), reached: self.reached, next_goal: 0 };
        self.pass_goals(&mut outcome);
        outcome
    }

    /// None if it cannot be taken.
    pub(super) fn take(&self, index: usize, outcome: &mut Outcome) -> Option<()> {
        let entry = &self.entries[index];
        outcome.next_goal += usize::from(outcome.reached == self.reached);
        self.task.take(entry.operator(), &mut outcome.state)?;
        let mut meets = entry.whole.meets.iter().filter(|(goal, _)| *goal == outcome.reached);
        outcome.reached +=
            usize::from(meets.any(|(_, when)| self.task.view(&outcome.state).holds(when)));
        self.pass_goals(outcome);
        Some(())
    }

    /// None if one of them cannot be taken.
    pub(super) fn run(&self, order: impl IntoIterator<Item = usize>) -> Option<Outcome> {
        let mut outcome = self.outset();
        order.into_iter().try_for_each(|index| self.take(index, &mut outcome))?;
        Some(outcome)
    }

    fn pass_goals(&self, outcome: &mut Outcome) {
        while (self.event_cache.goals.get(outcome.reached).and_then(Option::as_ref))
            .is_some_and(|goal| self.task.view(&outcome.state).holds(goal))
            || self.overtaken.contains(&outcome.reached)
        {
            outcome.reached += 1;
        }
    }

    pub(super) fn succeeds_by(&self, order: impl IntoIterator<Item = usize>) -> bool {
        self.run(order).is_some_and(|outcome| outcome.reached == self.event_cache.goals.len())
    }

    pub(super) fn succeeds(&self) -> bool {
        self.succeeds_by(0..self.entries.len())
    }

    pub(super) fn changes(&self, outcome: &Outcome) -> Vec<(Fact, Value)> {
        self.event_cache.vars.changes(&self.task.start, &outcome.state)
    }

    /// What to ask of the planner: a plan from where the story will be once what is under way is over.
    /// Also whether that takes in the rest of a compound event.
    pub(super) fn request(&self, plan: &DirectorPlan) -> (Request, bool) {
        let steps = || plan.queue.iter().enumerate();
        let running =
            || steps().filter(|(_, it)| it.status == Status::Running).map(|(index, _)| index);
        let parts =
            steps().filter(|(_, step)| step.status != Status::Running && step.whole.is_some());
        let is_avoided = parts.clone().any(|(_, step)| plan.failure_of(&step.act).is_some());
        let with_parts =
            self.run(running().chain(parts.map(|(index, _)| index))).filter(|_| !is_avoided);
        let (keeps_parts, outcome) =
            (with_parts.is_some(), with_parts.or_else(|| self.run(running())));
        let (first_goal, settled) =
            outcome.map_or((plan.reached, Vec::new()), |it| (it.reached, self.changes(&it)));
        let wary = plan.failures.iter().map(|failure| failure.act).collect();
        (
            Request {
                first_goal,
                overtaken: plan.overtaken.clone(),
                settled,
                old: plan.waiting(),
                wary,
                shuns_player: plan.shuns_player,
            },
            keeps_parts,
        )
    }

    /// Whether a step could begin now, ahead of those before it and beside those that are running,
    /// with no harm to any of them. The director also keeps a later goal's events for later.
    pub(super) fn may_start(&self, index: usize) -> bool {
        self.may_hurry(index, false)
    }

    pub(super) fn may_hurry(&self, index: usize, for_any_goal: bool) -> bool {
        let (own, is_running) = (&self.entries[index], |other: &usize| {
            self.entries[*other].step.status == Status::Running
        });
        let ahead = (0..self.entries.len()).filter(|other| *other < index || is_running(other));
        // Done before its goal is due, it would count for nothing.
        let is_early = own
            .whole
            .meets
            .iter()
            .map(|(goal, _)| *goal)
            .filter(|goal| *goal >= self.reached && !self.overtaken.contains(goal))
            .min()
            .is_some_and(|goal| goal > self.reached);
        if own.step.status != Status::Waiting
            || (for_any_goal && is_early)
            || ahead
                .flat_map(|other| &self.entries[other].things)
                .any(|thing| own.things.contains(thing))
        {
            return false;
        }
        let (before, mut state) = (self.task.view(&self.task.start), self.task.start.clone());
        if self.task.take(own.operator(), &mut state).is_none() {
            return false;
        }
        let after = self.task.view(&state);
        let harms = |other: &Entry| {
            let needs = other.whole.operator.when.conjuncts();
            needs.iter().any(|cond| before.holds(cond) && !after.holds(cond))
                || other.operator().effects.iter().any(|effect| {
                    state[effect.var as usize] != self.task.start[effect.var as usize]
                })
        };
        let all = || 0..self.entries.len();
        let Some(planned) = self.run(all()).filter(|it| for_any_goal || index < it.next_goal)
        else {
            return false;
        };
        let hurried = all()
            .filter(is_running)
            .chain([index])
            .chain(all().filter(|other| *other != index && !is_running(other)));
        !all().filter(is_running).any(|other| harms(&self.entries[other]))
            && self.run(hurried).is_some_and(|hurried| {
                hurried.reached >= planned.reached
                    && (for_any_goal || hurried.next_goal <= planned.next_goal)
            })
    }

    /// Makes a step the last of those that are running.
    pub(super) fn start(&mut self, index: usize) {
        let mut entry = self.entries.remove(index);
        let at = self.entries.iter().take_while(|it| it.step.status == Status::Running).count();
        let (vars, mut after) = (&self.event_cache.vars, self.task.start.clone());
        self.task.view(&self.task.start).apply(entry.operator(), &mut after);
        entry.rest = Some(vars.setting(&vars.changes(&self.task.start, &after)));
        entry.step.status = Status::Running;
        self.entries.insert(at, entry);
    }
}

/// The facts that the planner expects an event to change if it begins now. None if it expects it not to begin, or to fail.
///
/// A prop's place is where it lies when nobody holds it.
pub fn foresee(view: DirectorView, event: &Act) -> Option<Vec<(Fact, Value)>> {
    let plan = DirectorPlan { queue: vec![Step::waiting(*event)], ..DirectorPlan::default() };
    let forecast = Forecast::of(view, &mut PlanCache::default(), &plan);
    Some(forecast.changes(&forecast.run([0])?))
}

/// Lays a plan out in rounds: all the events of one can be played side by side. With each is the compound
/// event that it is a part of.
pub fn schedule(view: DirectorView, events: &[Act]) -> Vec<Vec<(Act, Option<Act>)>> {
    let steps = events
        .iter()
        .flat_map(|&act| parts_of(view, &act).unwrap_or_else(|| vec![Step::waiting(act)]));
    let plan = DirectorPlan { queue: steps.collect(), ..DirectorPlan::default() };
    let (mut forecast, mut rounds) =
        (Forecast::of(view, &mut PlanCache::default(), &plan), Vec::new());
    forecast.reached = forecast.outset().reached;
    while !forecast.entries.is_empty() {
        let is_hosting = forecast.entries[0].step.status == Status::Hosting;
        let mut count = 0;
        while let Some(index) =
            (count..forecast.entries.len()).find(|&index| !is_hosting && forecast.may_start(index))
        {
            forecast.start(index);
            count += 1;
        }
        if let Some(outcome) = forecast.run(0..count.max(1)) {
            (forecast.task.start, forecast.reached) = (outcome.state, outcome.reached);
        }
        let round = forecast
            .entries
            .drain(..count.max(1))
            .map(|entry| (entry.step.act, entry.step.whole))
            .collect();
        rounds.extend((!is_hosting).then_some(round));
    }
    rounds
}
