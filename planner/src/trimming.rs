//! Takes the needless steps out of a plan.

use crate::{Effect, Effort, Task, Val, relaxed::Lists};
use alloc::vec::Vec;
use greenroom_world::Map;

/// Operators that do the same, but for where they leave people: one event with different casts.
#[derive(Clone, Default)]
pub(crate) struct Understudies {
    /// For each operator, the first that is like it.
    firsts: Vec<u32>,
    alike: Lists,
}

impl Understudies {
    pub(crate) fn new(task: &Task) -> Self {
        let mut seen: Map<Vec<&Effect>, u32> = Map::default();
        let first = |index: u32| {
            let effects = task.operator(index).effects.iter();
            let effects = Vec::from_iter(effects.filter(|it| !task.holds_place[it.var as usize]));
            if effects.is_empty() { index } else { *seen.entry(effects).or_insert(index) }
        };
        let firsts: Vec<u32> = (0..task.operators.len() as u32).map(first).collect();
        Self { alike: Lists::new(firsts.len(), firsts.iter().copied().zip(0..)), firsts }
    }

    /// Takes a step, or else the first like it that can be taken. Gives which, and its cost.
    fn take(
        &self,
        task: &Task,
        step: u32,
        state: &mut Vec<Val>,
        effort: &mut Effort,
    ) -> Option<(u32, u32)> {
        effort.work += 30;
        task.take(task.operator(step), state).map(|cost| (step, cost)).or_else(|| {
            let (view, alike) = (task.view(state), self.alike.of(self.firsts[step as usize]));
            effort.work += 3 * alike.len() as u64;
            let other = *alike.iter().find(|&&it| view.holds(&task.operator(it).when))?;
            Some((other, task.take(task.operator(other), state)?))
        })
    }

    /// Leaves out each step that the plan is no dearer without. Those that then cannot be taken are
    /// recast, or left out too.
    pub(crate) fn trim(
        &self,
        task: &Task,
        mut steps: Vec<u32>,
        effort: &mut Effort,
    ) -> (Vec<u32>, u64) {
        let (mut before, mut at, mut rest) = (task.start.clone(), 0, task.plan(&steps).cost);
        while at < steps.len() {
            let mut state = before.clone();
            let take = |&step: &u32| self.take(task, step, &mut state, effort);
            let (kept, costs): (Vec<_>, Vec<_>) = steps[at + 1..].iter().filter_map(take).unzip();
            let cost = costs.into_iter().map(u64::from).sum();
            if cost <= rest && task.view(&state).holds(&task.goal) {
                steps.splice(at.., kept);
                rest = cost;
            } else {
                rest -= task.take(task.operator(steps[at]), &mut before).map_or(0, u64::from);
                at += 1;
            }
        }
        let cost = task.plan(&steps).cost;
        (steps, cost)
    }
}
