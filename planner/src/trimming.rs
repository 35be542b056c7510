//! Takes the needless steps out of a plan.

use crate::{Effect, Effort, Task, Val, relaxed::Lists};
use alloc::vec::Vec;
use greenroom_world::Map;

/// Operators that do the same, but for where they leave people: one event with different casts.
#[derive(Clone)]
pub(crate) struct Understudies {
    /// For each operator, the first that is like it.
    firsts: Vec<u32>,
    alike: Lists,
}

impl Understudies {
    pub(crate) fn new(task: &Task) -> Self {
        let mut seen: Map<Vec<&Effect>, u32> = Map::default();
        let first = |index: u32| {
            let effects: Vec<&Effect> = task.operators[index as usize]
                .effects
                .iter()
                .filter(|effect| !task.holds_place[effect.var as usize])
                .collect();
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
        let operator = |step: &u32| &task.operators[*step as usize];
        effort.work += 30;
        task.take(operator(&step), state).map(|cost| (step, cost)).or_else(|| {
            let (view, alike) = (task.view(state), self.alike.of(self.firsts[step as usize]));
            effort.work += 3 * alike.len() as u64;
            let other = *alike.iter().find(|other| view.holds(&operator(other).when))?;
            Some((other, task.take(operator(&other), state)?))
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
            let (kept, costs): (Vec<u32>, Vec<u32>) = steps[at + 1..]
                .iter()
                .filter_map(|&step| self.take(task, step, &mut state, effort))
                .unzip();
            let cost = costs.into_iter().map(u64::from).sum();
            if cost <= rest && task.view(&state).holds(&task.goal) {
                steps.splice(at.., kept);
                rest = cost;
            } else {
                rest -= task
                    .take(&task.operators[steps[at] as usize], &mut before)
                    .map_or(0, u64::from);
                at += 1;
            }
        }
        let cost = task.plan(&steps).cost;
        (steps, cost)
    }
}
