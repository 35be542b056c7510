//! Ground events, with a start and with prices: what one search is given.

use super::{Ground, Outlook, ground::passing, hundredths, safety};
use crate::{
    casting::obscurity,
    parts::{self, Part},
    planner::{Cond, Operator, Task, Val, Var},
};
use alloc::{format, string::String, sync::Arc, vec::Vec};
use greenroom_world::{Act, Eval, Fact, Value, mix};

/// What is added for an event that is a last resort.
const WARINESS: u32 = 100_000;

/// What a plan is wanted for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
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
    fn is_last_resort(&self, view: Outlook, act: &Act) -> bool {
        self.wary.contains(act)
            || match parts::players_part(view, act) {
                Part::None => false,
                Part::Awaited(_) => self.shuns_player,
                Part::Puppet => true,
            }
    }
}

/// What the writer says that an event costs.
pub(crate) fn price(view: Outlook, act: &Act) -> f64 {
    let cost = view.programme.billing(act.action).and_then(|event| event.cost.as_ref());
    cost.map_or(1.0, |cost| Eval::truth(view.model, view.world).value(cost, &act.cast).number())
        .max(0.0)
}

#[derive(Clone)]
pub(crate) struct Problem {
    ground: Arc<Ground>,
    start: Vec<Val>,
    /// By an operator's name. None for a cast that is not admitted.
    costs: Vec<Option<u32>>,
    always: Cond,
    overtaken: Vec<usize>,
    /// The names of the steps to repair.
    pub(crate) old: Vec<u32>,
    /// The same for two that come to the same search.
    pub(crate) key: u64,
}

impl Problem {
    pub(crate) fn new(view: Outlook, ground: Arc<Ground>, request: &Request) -> Self {
        let mut start = ground.notes.state(view);
        for (var, value) in request.settled.iter().filter_map(|it| ground.notes.value(*it)) {
            start[var as usize] = value;
        }
        if let Some(stage) = ground.notes.task.progress {
            start[stage as usize] = request.first_goal as Val;
        }
        let cost = |act: &Act| {
            view.programme.billing(act.action)?.admits(view, &act.cast).then(|| {
                let wariness = if request.is_last_resort(view, act) { WARINESS } else { 0 };
                hundredths(price(view, act) + obscurity(view, act)) + wariness
            })
        };
        let costs: Vec<Option<u32>> = ground.acts.iter().map(cost).collect();
        let sound = request.old.iter().filter(|act| !request.is_last_resort(view, act));
        let old: Vec<u32> = sound.filter_map(|act| ground.names.get(act).copied()).collect();
        let (always, set_aside) = safety(view, &ground.nevers);
        let numbers = (start.iter().map(|&value| u64::from(value)))
            .chain(costs.iter().map(|cost| cost.map_or(u64::MAX, u64::from)))
            .chain(old.iter().map(|&name| name.into()))
            .chain(request.overtaken.iter().map(|&goal| !(goal as u64)));
        let key = numbers.fold(mix(ground.stamp, set_aside), mix);
        Self { ground, start, costs, always, overtaken: request.overtaken.clone(), old, key }
    }

    pub(crate) fn task(&self) -> Task {
        let task = &self.ground.notes.task;
        let priced = |operator: &Operator| {
            let cost = self.costs.get(operator.name as usize).copied().unwrap_or(Some(0))?;
            Some(Operator { cost, ..operator.clone() })
        };
        let skips = self.overtaken.iter().filter_map(|&goal| {
            let name = (self.ground.acts.len() + goal) as u32;
            Some(passing(task.progress?, goal, Cond::of(true), name))
        });
        Task {
            operators: task.operators.iter().filter_map(priced).chain(skips).collect(),
            start: self.start.clone(),
            always: self.always.clone(),
            goal: task.goal.clone(),
            ..task.frame()
        }
    }

    /// The events of a plan.
    pub(crate) fn events(&self, steps: &[u32]) -> Vec<Act> {
        steps.iter().filter_map(|&name| self.ground.acts.get(name as usize).copied()).collect()
    }

    /// Why there is no plan, given the value that the planner blames.
    pub(crate) fn explain(&self, view: Outlook, blamed: Option<(Var, Val)>) -> String {
        let Ground { notes, hopeless, .. } = &*self.ground;
        let Some((var, value)) = blamed else {
            return "no order of events reaches every goal".into();
        };
        let wanted = if Some(var) == notes.task.progress {
            let first = usize::from(self.start[var as usize]);
            let left = (first..hopeless.len()).filter(|goal| !self.overtaken.contains(goal));
            let plain = left.filter_map(|goal| hopeless[goal].as_deref()).next();
            plain.unwrap_or(&view.programme.goals[usize::from(value) - 1].text).into()
        } else {
            let (fact, value) = notes.meaning(var, value);
            view.world.statement(view.model, fact, value)
        };
        format!("nothing can bring about \"{wanted}\"")
    }
}
