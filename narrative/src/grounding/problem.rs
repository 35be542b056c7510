//! Ground events, with a start and with prices: what one search is given.

use super::{DirectorView, Ground, ground::passing, hundredths, safety};
use crate::{
    casting::obscurity,
    parts::{self, Part},
    planner::{Cond, Effect, Operator, Task, Val, Var},
    spec::Objective,
};
use alloc::{format, string::String, sync::Arc, vec, vec::Vec};
use greenroom_world::{Act, ActionId, Fact, Fault, Thing, Value, hash_text, mix};

/// What is added for an event that is a last resort.
const WARINESS: u32 = 100_000;

/// What a plan is wanted for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    /// Its goals, and who is in their roles. The other fields count along those goals.
    pub(crate) objective: Objective,
    /// The characters and props that other plans have, sorted. No event is cast with one.
    pub(crate) barred: Vec<Thing>,
    pub(crate) first_goal: usize,
    /// Later goals that are over already, and need nothing.
    pub(crate) overtaken: Vec<usize>,
    /// Facts to take as so, because what is under way will make them so.
    pub(crate) settled: Vec<(Fact, Value)>,
    /// The plan to repair.
    pub(crate) old: Vec<Act>,
    /// Events that have lately failed, or could not start.
    pub(crate) wary: Vec<Act>,
    /// The player has been waited for long enough.
    pub(crate) shuns_player: bool,
}

impl Request {
    /// Whether another plan has this character or prop.
    pub(crate) fn bars(&self, thing: Thing) -> bool {
        self.barred.binary_search(&thing).is_ok()
    }

    fn is_last_resort(&self, view: DirectorView, act: &Act) -> bool {
        self.wary.contains(act)
            || match parts::players_part(view, act) {
                Part::None => false,
                Part::Awaited(_) => self.shuns_player,
                Part::Puppet => true,
            }
    }
}

/// The roll behind any `random` in the cost of an event or a failure mode. A story has one for each action.
pub fn cost_luck(view: DirectorView, action: ActionId) -> u64 {
    mix(mix(view.world.seed, hash_text("costs")), view.model.action(action).salt())
}

/// What the writer says that an event costs.
pub(crate) fn price(view: DirectorView, act: &Act) -> f64 {
    let cost = view.spec.event_spec(act.action).and_then(|event| event.cost.as_ref());
    cost.map_or(1.0, |cost| {
        let mut truth = view.truth();
        truth.luck = if cost.uses_luck { cost_luck(view, act.action) } else { 0 };
        truth.value(cost, &act.cast).number()
    })
}

#[derive(Clone)]
pub(crate) struct Problem {
    pub(crate) ground: Arc<Ground>,
    /// Taking a number past the values that are counted will do as well as reaching the goals.
    seeks_overflow: bool,
    start: Vec<Val>,
    /// By an operator's name. None for a cast that is not admitted.
    costs: Vec<Option<u32>>,
    always: Cond,
    overtaken: Vec<usize>,
    /// The names of the steps to repair.
    pub(crate) old: Vec<u32>,
    /// A hash that is equal for two problems that come to the same search.
    pub(crate) key: u64,
}

impl Problem {
    /// The error is that an event has a negative cost, which no search can take.
    pub(crate) fn new(
        view: DirectorView,
        ground: Arc<Ground>,
        request: &Request,
        seeks_overflow: bool,
    ) -> Result<Self, Fault> {
        let mut start = ground.vars.state(view);
        for (var, value) in request.settled.iter().filter_map(|it| ground.vars.value(*it)) {
            start[var as usize] = value;
        }
        if let Some(stage) = ground.vars.task.progress {
            start[stage as usize] = request.first_goal as Val;
        }
        let cost = |act: &Act| {
            let mut participants = view.model.action(act.action).participants(act);
            if participants.any(|it| request.bars(it)) || !view.admits(act) {
                return Ok(None);
            }
            let wariness = if request.is_last_resort(view, act) { WARINESS } else { 0 };
            match Value::from_number(price(view, act)) {
                price if price.is_negative() => Err(Fault::NegativeEventCost(*act, price)),
                price => Ok(Some(hundredths(price.number() + obscurity(view, act)) + wariness)),
            }
        };
        let costs: Vec<Option<u32>> = ground.acts.iter().map(cost).collect::<Result<_, _>>()?;
        let sound = request.old.iter().filter(|act| !request.is_last_resort(view, act));
        let old: Vec<u32> = sound.filter_map(|act| ground.names.get(act).copied()).collect();
        let (always, set_aside) = safety(view, &ground.nevers);
        let numbers = (start.iter().map(|&value| u64::from(value)))
            .chain(costs.iter().map(|cost| cost.map_or(u64::MAX, u64::from)))
            .chain(old.iter().map(|&name| name.into()))
            .chain(request.overtaken.iter().map(|&goal| !(goal as u64)));
        let key = numbers.chain([seeks_overflow.into()]).fold(mix(ground.stamp, set_aside), mix);
        let overtaken = request.overtaken.clone();
        Ok(Self { ground, seeks_overflow, start, costs, always, overtaken, old, key })
    }

    pub(crate) fn task(&self) -> Task {
        let task = &self.ground.vars.task;
        let priced = |operator: &Operator| {
            let cost = self.costs.get(operator.name as usize).copied().unwrap_or(Some(0))?;
            Some(Operator { cost, ..operator.clone() })
        };
        let skips = self.overtaken.iter().filter_map(|&goal| {
            let name = (self.ground.acts.len() + goal) as u32;
            Some(passing(task.progress?, goal, Cond::of(true), name))
        });
        let overflows = self.ground.overflows.iter().filter(|_| self.seeks_overflow);
        let overflows = (self.first_overflow()..).zip(overflows).filter_map(|(name, (_, when))| {
            let effects = vec![Effect::always(task.progress?, self.ground.hopeless.len() as Val)];
            Some(Operator { name, when: when.clone(), effects, ..Operator::default() })
        });
        let operators = task.operators.iter().filter_map(priced).chain(skips).chain(overflows);
        Task {
            operators: operators.collect(),
            start: self.start.clone(),
            always: self.always.clone(),
            goal: task.goal.clone(),
            ..task.frame()
        }
    }

    /// The name of the first operator that stands for an overflow. Events and goals come before it.
    fn first_overflow(&self) -> u32 {
        (self.ground.acts.len() + self.ground.hopeless.len()) as u32
    }

    /// A number that an event might take past the values that are counted, if there is one.
    pub(crate) fn overflow(&self) -> Option<Fact> {
        self.ground.overflows.first().map(|(fact, _)| *fact)
    }

    /// The number that these steps take past the values that are counted, if they do.
    pub(crate) fn overflow_in(&self, steps: &[u32]) -> Option<Fact> {
        let at = steps.iter().find_map(|name| name.checked_sub(self.first_overflow()))?;
        Some(self.ground.overflows[at as usize].0)
    }

    /// The events of a plan.
    pub(crate) fn events(&self, steps: &[u32]) -> Vec<Act> {
        steps.iter().filter_map(|&name| self.ground.acts.get(name as usize).copied()).collect()
    }

    /// Why there is no plan, given the value that the planner blames.
    pub(crate) fn explain(&self, view: DirectorView, blamed: Option<(Var, Val)>) -> String {
        let Ground { vars, hopeless, objective, .. } = &*self.ground;
        let Some((var, value)) = blamed else {
            return "no order of events reaches every goal".into();
        };
        let wanted = if Some(var) == vars.task.progress {
            let first = usize::from(self.start[var as usize]);
            let left = (first..hopeless.len()).filter(|goal| !self.overtaken.contains(goal));
            let plain = left.filter_map(|goal| hopeless[goal].as_deref()).next();
            plain.unwrap_or(&objective.goals(view.spec)[usize::from(value) - 1].text).into()
        } else {
            let (fact, value) = vars.meaning(var, value);
            view.notation().statement(fact, value)
        };
        format!("nothing can bring about \"{wanted}\"")
    }
}
