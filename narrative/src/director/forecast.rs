//! Plays a queue of events forward on the planner's terms, to see what it comes to and what in it
//! could go side by side.

use super::plan::{DirectorPlan, EventFootprint, Status, Step};
use crate::{
    DirectorView,
    cache::PlanCache,
    grounding::{GroundEventCache, Grounded, Request, safety},
    planner::{Cond, Operator, StateView, Task, Val},
    spec::Objective,
};
use alloc::{sync::Arc, vec, vec::Vec};
use core::ops::Range;
use greenroom_world::{Act, Fact, Family, Thing, Value, Write};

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
    let props = step.act.cast.things().filter(|&it| view.world.def(it).family == Family::Prop);
    view.company(&step.act).into_iter().chain(props).collect()
}

/// What an event would rest on and change if it began now.
pub(super) fn expect(
    view: DirectorView,
    cache: &mut PlanCache,
    objective: Objective,
    act: &Act,
) -> EventFootprint {
    let event_cache = cache.event_cache(view, objective, [act].into_iter());
    GroundEventCache::enter(event_cache, view, act);
    let (vars, operator) = (&event_cache.vars, &event_cache.events[act].operator);
    let before = vars.state(view);
    let (now, mut after, mut needs) = (vars.task.view(&before), before.clone(), Vec::new());
    now.apply(operator, &mut after);
    if view.spec.mediation.weighs_responses() {
        let facts = vars.support(&now, &operator.when).into_iter();
        needs.extend(facts.map(|(fact, _)| (fact, view.read(fact))));
    }
    let fired = operator.effects.iter().filter(|effect| now.holds(&effect.when));
    let restored = fired.filter(|it| before[it.var as usize] == after[it.var as usize]);
    let mut restores =
        Vec::from_iter(restored.map(|it| vars.meaning(it.var, after[it.var as usize])));
    restores.sort_unstable();
    restores.dedup();
    EventFootprint { needs, changes: vars.changes(&before, &after), restores }
}

fn count_unmet(when: &Cond, view: &StateView) -> u32 {
    let count = when.conjuncts().iter().filter(|part| !view.holds(part)).count();
    if when.is_false() { u32::MAX } else { count as u32 }
}

/// How many of the conditions that are inferred for an event are false. 0 if it has its own.
pub(super) fn unmet(
    view: DirectorView,
    cache: &mut PlanCache,
    objective: Objective,
    act: &Act,
) -> u32 {
    if view.model.action(act.action).when.is_some() {
        return 0;
    }
    let event_cache = cache.event_cache(view, objective, [act].into_iter());
    GroundEventCache::enter(event_cache, view, act);
    let GroundEventCache { vars, events, .. } = &**event_cache;
    count_unmet(&events[act].operator.when, &vars.task.view(&vars.state(view)))
}

/// The events that a compound one is run as, and then itself, hosting. None for any other.
pub(super) fn parts_of(view: DirectorView, whole: &Act) -> Option<Vec<Step>> {
    let event = view.spec.event_spec(whole.action).filter(|event| !event.parts.is_empty())?;
    let step = |act, status| Step { act, status, whole: Some(*whole) };
    let parts = event.parts.iter().filter_map(|part| view.truth().errand(part, &whole.cast));
    let parts = parts.map(|act| step(act, Status::Waiting));
    Some(parts.chain([step(*whole, Status::Hosting)]).collect())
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
            let outcome = plan.live(&step.act).into_iter().flat_map(|it| it.footprint.outcome());
            Some(outcome.copied().collect())
        }
        Status::Hosting => {
            let promised = plan.promises.iter().find(|(act, _)| *act == step.act);
            let writes =
                promised.map_or_else(|| view.truth().written(&step.act), |it| it.1.clone());
            Some(writes.into_iter().filter_map(Write::setting).collect())
        }
    }
}

impl Forecast {
    pub(super) fn of(view: DirectorView, cache: &mut PlanCache, plan: &DirectorPlan) -> Self {
        let acts = plan.queue.iter().map(|step| &step.act);
        let event_cache = cache.event_cache(view, plan.objective, acts);
        let entry = |&step: &Step| {
            GroundEventCache::enter(event_cache, view, &step.act);
            let rest = still_to_come(view, plan, &step).map(|facts| {
                facts.iter().for_each(|it| GroundEventCache::enter_fact(event_cache, view, it.0));
                event_cache.vars.setting(&facts)
            });
            let whole = event_cache.events[&step.act].clone();
            Entry { step, whole, rest, things: things_of(view, &step) }
        };
        let entries = plan.queue.iter().map(entry).collect();
        let (start, roads) = (event_cache.vars.state(view), event_cache.vars.task.roads.clone());
        let always = safety(view, &event_cache.nevers).0;
        let task = Task { start, roads, always, ..Task::default() };
        let overtaken = plan.overtaken.clone();
        Self { event_cache: event_cache.clone(), task, entries, reached: plan.reached, overtaken }
    }

    /// The indices of its steps, in order.
    pub(super) fn steps(&self) -> Range<usize> {
        0..self.entries.len()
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
        let when = entry.whole.meeting(outcome.reached);
        outcome.reached +=
            usize::from(when.is_some_and(|it| self.task.view(&outcome.state).holds(it)));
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
        self.succeeds_by(self.steps())
    }

    pub(super) fn changes(&self, outcome: &Outcome) -> Vec<(Fact, Value)> {
        self.event_cache.vars.changes(&self.task.start, &outcome.state)
    }

    /// What to ask of the planner: a plan from where the story will be once what is under way is over.
    /// Also whether that takes in the rest of a compound event.
    pub(super) fn request(&self, plan: &DirectorPlan) -> (Request, bool) {
        let running = self.steps().filter(|&it| plan.queue[it].is_running());
        let parts = self.steps().filter(|&it| plan.queue[it].whole.is_some());
        let parts = parts.filter(|&it| !plan.queue[it].is_running());
        let is_avoided = parts.clone().any(|it| plan.failure_of(&plan.queue[it].act).is_some());
        let with_parts = self.run(running.clone().chain(parts)).filter(|_| !is_avoided);
        let (keeps_parts, outcome) =
            (with_parts.is_some(), with_parts.or_else(|| self.run(running)));
        let request = Request {
            objective: plan.objective,
            barred: Vec::new(),
            first_goal: outcome.as_ref().map_or(plan.reached, |it| it.reached),
            overtaken: plan.overtaken.clone(),
            settled: outcome.map_or(Vec::new(), |it| self.changes(&it)),
            old: plan.waiting(),
            wary: plan.failures.iter().map(|failure| failure.act).collect(),
            shuns_player: plan.shuns_player,
            ..Request::default()
        };
        (request, keeps_parts)
    }

    /// Whether a step could begin now, ahead of those before it and beside those that are running,
    /// with no harm to any of them. The director also keeps a later goal's events for later.
    pub(super) fn may_start(&self, index: usize) -> bool {
        self.may_hurry(index, false)
    }

    pub(super) fn may_hurry(&self, index: usize, for_any_goal: bool) -> bool {
        let own = &self.entries[index];
        let is_running = |other: &usize| self.entries[*other].step.is_running();
        let ahead = self.steps().filter(|other| *other < index || is_running(other));
        let mut taken = ahead.flat_map(|other| &self.entries[other].things);
        let goals = own.whole.meets.iter().map(|(goal, _)| *goal);
        let goals = goals.filter(|goal| *goal >= self.reached && !self.overtaken.contains(goal));
        // Done before its goal is due, it would count for nothing.
        let is_early = for_any_goal && goals.min().is_some_and(|goal| goal > self.reached);
        if !own.step.is_waiting() || is_early || taken.any(|thing| own.things.contains(thing)) {
            return false;
        }
        let (before, mut state) = (self.task.view(&self.task.start), self.task.start.clone());
        if self.task.take(own.operator(), &mut state).is_none() {
            return false;
        }
        let after = self.task.view(&state);
        let is_changed = |var: usize| state[var] != self.task.start[var];
        let harms = |other: &Entry| {
            let needs = other.whole.operator.when.conjuncts();
            needs.iter().any(|cond| before.holds(cond) && !after.holds(cond))
                || other.operator().effects.iter().any(|effect| is_changed(effect.var as usize))
        };
        let planned = self.run(self.steps()).filter(|it| for_any_goal || index < it.next_goal);
        let Some(planned) = planned else { return false };
        let rest = self.steps().filter(|other| *other != index && !is_running(other));
        let hurried = self.steps().filter(is_running).chain([index]).chain(rest);
        !self.steps().filter(is_running).any(|other| harms(&self.entries[other]))
            && self.run(hurried).is_some_and(|hurried| {
                hurried.reached >= planned.reached
                    && (for_any_goal || hurried.next_goal <= planned.next_goal)
            })
    }

    /// Makes a step the last of those that are running.
    pub(super) fn start(&mut self, index: usize) {
        let mut entry = self.entries.remove(index);
        let at = self.entries.iter().take_while(|it| it.step.is_running()).count();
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
    let plan = DirectorPlan::of([Step::waiting(*event)]);
    let forecast = Forecast::of(view, &mut PlanCache::default(), &plan);
    Some(forecast.changes(&forecast.run([0])?))
}

/// Lays a plan out in rounds: all the events of one can be played side by side. With each is the compound
/// event that it is a part of.
pub fn schedule(view: DirectorView, events: &[Act]) -> Vec<Vec<(Act, Option<Act>)>> {
    let steps = |&act: &Act| parts_of(view, &act).unwrap_or_else(|| vec![Step::waiting(act)]);
    let plan = DirectorPlan::of(events.iter().flat_map(steps));
    let mut forecast = Forecast::of(view, &mut PlanCache::default(), &plan);
    let mut rounds = Vec::new();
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
        let round = forecast.entries.drain(..count.max(1)).map(|it| (it.step.act, it.step.whole));
        rounds.extend((!is_hosting).then(|| round.collect()));
    }
    rounds
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::{
        fixture::{is, variables},
        planner::Effect,
    };

    /// An event that needs `when`, and gives a variable a value.
    pub(crate) fn event(when: Cond, var: u32, value: Val) -> Entry {
        let operator =
            Operator { when, effects: vec![Effect::always(var, value)], ..Operator::default() };
        let whole = Arc::new(Grounded { operator, meets: Vec::new() });
        Entry { step: Step::waiting(Act::default()), whole, rest: None, things: Vec::new() }
    }

    /// An event that can always set this flag.
    pub(crate) fn sets(var: u32) -> Entry {
        event(Cond::of(true), var, 1)
    }

    /// Of four flags that start unset.
    pub(crate) fn forecast<const N: usize>(entries: [Entry; N], goals: &[Cond]) -> Forecast {
        let mut cache = GroundEventCache::default();
        (cache.vars, cache.goals) = (variables(&[2; 4]), goals.iter().cloned().map(Some).collect());
        let (task, entries) = (cache.vars.task.clone(), entries.into());
        Forecast { event_cache: Arc::new(cache), task, entries, reached: 0, overtaken: Vec::new() }
    }

    #[test]
    fn a_queue_succeeds_only_if_each_step_can_be_taken_and_the_goals_come_in_order() {
        let chain = forecast([sets(0), event(is(0, 1), 1, 1)], &[is(1, 1)]);
        assert!(chain.succeeds() && !chain.succeeds_by([1, 0]) && !chain.succeeds_by([0]));
        let steps = || [sets(0), event(is(0, 1), 0, 0), sets(1)];
        assert!(forecast(steps(), &[is(0, 1), is(1, 1)]).succeeds());
        let mut late = forecast(steps(), &[is(1, 1), is(0, 1)]);
        assert!(!late.succeeds());
        late.overtaken.push(1);
        assert!(late.succeeds());
    }

    #[test]
    fn a_step_may_go_ahead_unless_it_shares_a_thing_or_spoils_one_before_it() {
        let goal = [Cond::all([is(0, 1), is(1, 1)])];
        assert!(forecast([sets(0), sets(1)], &goal).may_start(1));
        assert!(!forecast([event(is(1, 0), 0, 1), sets(1)], &goal).may_start(1));
        let with_ann = |entry| Entry { things: vec![Thing(7)], ..entry };
        assert!(!forecast([sets(0), sets(1)].map(with_ann), &goal).may_start(1));
    }

    #[test]
    fn a_step_may_not_take_a_condition_from_one_that_is_running() {
        for (when, may_start) in [(is(1, 0), false), (is(2, 0), true)] {
            let mut forecast =
                forecast([event(when, 0, 1), sets(1)], &[Cond::all([is(0, 1), is(1, 1)])]);
            forecast.start(0);
            assert_eq!(forecast.may_start(1), may_start);
        }
    }

    #[test]
    fn only_the_player_may_hurry_a_step_toward_a_later_goal() {
        let forecast = forecast([sets(0), sets(1)], &[is(0, 1), is(1, 1)]);
        assert!(!forecast.may_start(1) && forecast.may_hurry(1, true));
    }
}
