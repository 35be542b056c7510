//! Takes the needless steps out of a plan.

use crate::{Effect, Effort, Task, Val, relaxed::Lists};
use alloc::vec::Vec;
use core::{hash::BuildHasher, mem};
use greenroom_world::Map;

/// Operators that do the same, but for where they leave people: one event with different casts.
#[derive(Clone, Default)]
pub(crate) struct Understudies {
    /// For each operator, the first that is like it.
    firsts: Vec<u32>,
    alike: Lists,
    /// While it is being made: by a hash of what they do, the first of each sort. Two that only share a hash make a poor pair, but no wrong plan.
    seen: Map<u64, u32>,
}

impl Understudies {
    /// Takes in the operator at `index`, which is the next. False, and it is ready, if there are no more.
    pub(crate) fn add(&mut self, task: &Task, index: usize, effort: &mut Effort) -> bool {
        let Some(operator) = task.operators.get(index) else {
            self.alike = Lists::new(self.firsts.len(), self.firsts.iter().copied().zip(0..));
            self.seen = Map::default();
            return false;
        };
        effort.work += 8 + operator.size();
        let is_no_walk = |it: &&Effect| !task.holds_place[it.var as usize];
        let (effects, index) =
            (Vec::from_iter(operator.effects.iter().filter(is_no_walk)), index as u32);
        let hash = self.seen.hasher().hash_one(&effects);
        self.firsts.push(if effects.is_empty() {
            index
        } else {
            *self.seen.entry(hash).or_insert(index)
        });
        true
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
        task.take_counting(task.operator(step), state, effort).map(|cost| (step, cost)).or_else(
            || {
                let (view, alike) = (task.view(state), self.alike.of(self.firsts[step as usize]));
                effort.work += 3 * alike.len() as u64;
                let other = alike.iter().copied().find(|&it| view.holds(&task.operator(it).when));
                view.charge(effort);
                Some((other?, task.take_counting(task.operator(other?), state, effort)?))
            },
        )
    }
}

/// A plan that is losing each step that it is no dearer without. Those that then cannot be taken are recast, or left out too.
#[derive(Clone)]
pub(crate) struct Trimming {
    steps: Vec<u32>,
    /// The step to try next, the state before it, and what the plan costs from there on.
    at: usize,
    before: Vec<Val>,
    rest: u64,
}

impl Trimming {
    pub(crate) fn new(task: &Task, steps: Vec<u32>) -> Self {
        Self { at: 0, before: task.start.clone(), rest: task.plan(&steps).cost, steps }
    }

    /// Tries the plan without one more step. Gives it once each has been tried.
    pub(crate) fn step(
        &mut self,
        task: &Task,
        understudies: &Understudies,
        effort: &mut Effort,
    ) -> Option<Vec<u32>> {
        let Some(&step) = self.steps.get(self.at) else { return Some(mem::take(&mut self.steps)) };
        let mut state = self.before.clone();
        let take = |&step: &u32| understudies.take(task, step, &mut state, effort);
        let (kept, costs): (Vec<_>, Vec<_>) =
            self.steps[self.at + 1..].iter().filter_map(take).unzip();
        let cost = costs.into_iter().map(u64::from).sum();
        if cost <= self.rest && task.view(&state).holds(&task.goal) {
            self.steps.splice(self.at.., kept);
            self.rest = cost;
        } else {
            self.rest -= task.take(task.operator(step), &mut self.before).map_or(0, u64::from);
            self.at += 1;
        }
        None
    }
}
