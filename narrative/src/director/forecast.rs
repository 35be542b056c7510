//! Plays a queue of events forward on the planner's terms, to see what it comes to and what in it
//! could go side by side.

use super::plan::{DirectorPlan, EventFootprint, Status, Step};
use crate::{
    DirectorView,
    cache::PlanCache,
    grounding::{GroundEventCache, Grounded, Request, safety},
    planner::{Cond, KnownZones, Operator, StateView, Task, Val},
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
    /// It is of a long queue, of which it may have only a stretch.
    is_long: bool,
}

/// Where a run of steps leaves the story.
#[derive(Clone)]
pub(super) struct Outcome {
    pub(super) state: Vec<Val>,
    pub(super) reached: usize,
    /// How many of the steps it takes to reach the next goal.
    next_goal: usize,
    zones: KnownZones,
}

impl Outcome {
    fn new(state: Vec<Val>, reached: usize) -> Self {
        Self { state, reached, next_goal: 0, zones: KnownZones::default() }
    }

    /// Whether the story would go on from the two in the same way.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.reached == other.reached && self.state == other.state
    }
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
    event_cache: &mut Arc<GroundEventCache>,
    act: &Act,
) -> EventFootprint {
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
pub(super) fn unmet(view: DirectorView, event_cache: &mut Arc<GroundEventCache>, act: &Act) -> u32 {
    if view.model.action(act.action).when.is_some() {
        return 0;
    }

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
        Self::over(view, cache.event_cache(view, plan.objective, acts), plan, 0..plan.queue.len())
    }

    /// Of some of a plan's steps, which are then counted from 0. `event_cache` must allow for all who are cast in them.
    pub(super) fn over(
        view: DirectorView,
        event_cache: &mut Arc<GroundEventCache>,
        plan: &DirectorPlan,
        steps: Range<usize>,
    ) -> Self {
        let is_long = plan.is_long();
        let entry = |&step: &Step| {
            GroundEventCache::enter(event_cache, view, &step.act);
            let rest = still_to_come(view, plan, &step).map(|facts| {
                facts.iter().for_each(|it| GroundEventCache::enter_fact(event_cache, view, it.0));
                event_cache.vars.setting(&facts)
            });
            let whole = event_cache.events[&step.act].clone();
            Entry { step, whole, rest, things: things_of(view, &step) }
        };
        let entries = plan.queue[steps].iter().map(entry).collect();
        let (start, roads) = (event_cache.vars.state(view), event_cache.vars.task.roads.clone());
        let always = safety(view, &event_cache.nevers).0;
        let task = Task { start, roads, always, ..Task::default() };
        let overtaken = plan.overtaken.clone();
        Self {
            event_cache: event_cache.clone(),
            task,
            entries,
            reached: plan.reached,
            overtaken,
            is_long,
        }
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
        let mut outcome = Outcome::new(self.task.start.clone(), self.reached);
        self.pass_goals(&mut outcome);
        outcome
    }

    /// Where the story stands once earlier steps have made these facts so, and have reached so many goals.
    pub(super) fn outset_after(&self, facts: &[(Fact, Value)], reached: usize) -> Outcome {
        let mut outcome = Outcome::new(self.task.start.clone(), reached);
        self.task
            .view(&self.task.start)
            .apply(&self.event_cache.vars.setting(facts), &mut outcome.state);
        self.pass_goals(&mut outcome);
        outcome
    }

    /// None if it cannot be taken.
    pub(super) fn take(&self, index: usize, outcome: &mut Outcome) -> Option<()> {
        let entry = &self.entries[index];
        outcome.next_goal += usize::from(outcome.reached == self.reached);
        self.task.take_next(entry.operator(), &mut outcome.state, &mut outcome.zones)?;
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

    pub(super) fn is_success(&self, outcome: &Outcome) -> bool {
        outcome.reached == self.event_cache.goals.len()
    }

    pub(super) fn succeeds_by(&self, order: impl IntoIterator<Item = usize>) -> bool {
        self.run(order).is_some_and(|outcome| self.is_success(&outcome))
    }

    /// Whether it would do harm if some other event made these facts so: to an event that is under way, or by making
    /// so what must never be. With `minds_all`, also to a later step or to a goal, whenever that event were to end.
    pub(super) fn is_harmed_by(&self, facts: &[(Fact, Value)], minds_all: bool) -> bool {
        let (other, mut state) = (self.event_cache.vars.setting(facts), self.task.start.clone());
        self.task.view(&self.task.start).apply(&other, &mut state);
        if self.harms_what_is_running(&state) {
            return true;
        }
        let steps = Vec::from_iter(
            self.steps().filter(|&it| minds_all || self.entries[it].step.is_running()),
        );
        let play = |from: usize, mut outcome: Outcome| {
            steps[from..]
                .iter()
                .try_for_each(|&step| self.take(step, &mut outcome))
                .map(|()| outcome.reached)
        };
        let mut outcome = self.outset();
        let Some(reached) = play(0, outcome.clone()) else { return false };
        (0..=steps.len()).any(|done| {
            let mut meddled = outcome.clone();
            steps.get(done).inspect(|&&step| _ = self.take(step, &mut outcome));
            if self.task.take(&other, &mut meddled.state).is_none() {
                return true;
            }

            self.pass_goals(&mut meddled);
            play(done, meddled).is_none_or(|its| minds_all && its < reached)
        })
    }

    /// Whether a step that is running would lose a condition, or be at odds over a fact, if the story came to this state.
    fn harms_what_is_running(&self, state: &[Val]) -> bool {
        let (before, after) = (self.task.view(&self.task.start), self.task.view(state));
        let is_changed = |var: usize| state[var] != self.task.start[var];
        self.entries.iter().filter(|it| it.step.is_running()).any(|other| {
            let needs = other.whole.operator.when.conjuncts();
            needs.iter().any(|cond| !after.holds(cond) && before.holds(cond))
                || other.operator().effects.iter().any(|effect| is_changed(effect.var as usize))
        })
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
        let mut state = self.task.start.clone();
        if self.task.take(own.operator(), &mut state).is_none()
            || self.harms_what_is_running(&state)
        {
            return false;
        }
        // In a long queue, it must leave the story just as it would have been by then, and so the rest need not be played.
        let last_running = self.steps().rfind(is_running).unwrap_or(0);
        let steps = if self.is_long { 0..index.max(last_running) + 1 } else { self.steps() };
        let planned = self.run(steps.clone()).filter(|it| for_any_goal || index < it.next_goal);
        let Some(planned) = planned else { return false };
        let rest = steps.clone().filter(|other| *other != index && !is_running(other));
        let hurried = steps.clone().filter(is_running).chain([index]).chain(rest);
        hurried.clone().eq(steps)
            || self.run(hurried).is_some_and(|hurried| {
                hurried.reached >= planned.reached
                    && (for_any_goal || hurried.next_goal <= planned.next_goal)
                    && (!self.is_long || hurried.is_like(&planned))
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
pub fn schedule(
    view: DirectorView,
    objective: Objective,
    events: &[Act],
) -> Vec<Vec<(Act, Option<Act>)>> {
    let steps = |&act: &Act| parts_of(view, &act).unwrap_or_else(|| vec![Step::waiting(act)]);
    let plan = DirectorPlan { objective, ..DirectorPlan::of(events.iter().flat_map(steps)) };
    let mut forecast = Forecast::of(view, &mut PlanCache::default(), &plan);
    let mut rounds = Vec::new();
    (forecast.reached, forecast.is_long) = (forecast.outset().reached, false);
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
        Forecast {
            event_cache: Arc::new(cache),
            task,
            entries,
            reached: 0,
            overtaken: Vec::new(),
            is_long: false,
        }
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
