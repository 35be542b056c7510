//! Greedy best-first search by relaxed plans, for live play.
//!
//! From each state it first leaps: it carries out as much as it can of the old plan, if there is
//! one to repair, and of the relaxed plan. Most stories need only a few leaps. If that is slow to
//! find a plan, it starts again and goes through the states in earnest, taking like ones as one.
//! With a plan in hand it looks for a cheaper one, for as long as it was told to.

use crate::{
    Effort, Plan, Progress, Task, Val,
    relaxed::{Builder, Exploration, Graph},
    space::{Space, StateId, Successors, Trail},
    symmetry::{Finder, Symmetries, Unfolding},
    trimming::{Trimming, Understudies},
};
use alloc::{collections::BinaryHeap, vec::Vec};
use core::cmp::Reverse;
use greenroom_world::Map;

/// States expanded with no plan, after which symmetries are worth finding.
const PATIENCE: u64 = 300;

/// A step that has not been taken yet: its rank, its age, its state and its operator.
type Lead = Reverse<(u64, u32, StateId, u32)>;

/// The cheapest plan so far.
#[derive(Clone)]
struct Best {
    steps: Vec<u32>,
    cost: u64,
    /// The work, apart from finding ways, at which to stop looking for a cheaper.
    until: u64,
}

/// What the search is doing in place of searching.
#[derive(Clone)]
enum Chore {
    Mapping(Builder),
    Filing,
    /// It has got as far as this operator.
    Pairing(usize),
    Unfolding(Unfolding),
    Trimming(Trimming),
}

#[derive(Clone, Default)]
pub(crate) struct Fast {
    chore: Option<Chore>,
    graph: Graph,
    explored: Exploration,
    successors: Successors,
    space: Space,
    /// The steps that a relaxed plan has, and all the steps.
    leads: [BinaryHeap<Lead>; 2],
    /// The states that leaps have come to, each with the estimate where it began.
    landings: Vec<(StateId, u64)>,
    /// For each state, what it cost when it was expanded.
    expanded_at: Vec<u64>,
    count: u32,
    old: Vec<u32>,
    polish: u64,
    best: Option<Best>,
    finder: Option<Finder>,
    symmetries: Symmetries,
    understudies: Understudies,
}

impl Fast {
    pub(crate) fn new(task: &Task, old: &[u32], polish: u64) -> Self {
        let named = task.operators.iter().map(|it| it.name).zip(0..);
        let indices: Map<u32, u32> = named.filter(|_| !old.is_empty()).collect();
        let mut fast = Self {
            chore: Some(Chore::Mapping(Builder::default())),
            finder: Some(Finder::default()),
            old: old.iter().filter_map(|name| indices.get(name).copied()).collect(),
            polish,
            ..Self::default()
        };
        fast.restart(task);
        fast
    }

    fn restart(&mut self, task: &Task) {
        let mut start = task.start.clone();
        self.symmetries.settle(&mut start, drop);
        (self.space, self.leads, self.expanded_at) =
            (Space::new(task), Default::default(), Vec::new());
        self.landings = [(self.space.reach(&start, Trail::START).0, u64::MAX)].into();
    }

    pub(crate) fn best(&self, task: &Task) -> Option<Plan> {
        self.best.as_ref().map(|best| task.plan(&best.steps))
    }

    fn conclude(&self, task: &Task) -> Progress {
        self.best(task).map_or(Progress::Impossible(None), Progress::Found)
    }

    pub(crate) fn step(&mut self, task: &Task, effort: &mut Effort) -> Progress {
        if let Some(chore) = self.chore.take() {
            self.chore = self.go_on_with(chore, task, effort);
            return Progress::Unfinished;
        } else if self.best.as_ref().is_some_and(|best| effort.work - effort.routing >= best.until)
        {
            return self.conclude(task);
        } else if let Some(finder) =
            self.finder.as_mut().filter(|_| effort.expanded >= PATIENCE && self.best.is_none())
        {
            if !finder.step(task, effort) {
                self.symmetries = self.finder.take().unwrap_or_default().found;
                if !self.symmetries.is_empty() {
                    self.restart(task);
                }
            }
            return Progress::Unfinished;
        }
        let mut state = Vec::new();
        if let Some((id, before)) = self.landings.pop() {
            self.space.unpack(id, &mut state);
            self.expand(task, id, &state, before, effort);
            return Progress::Unfinished;
        }
        self.count += 1;
        let first = usize::from(self.count.is_multiple_of(4));
        let lead = self.leads[first].pop().or_else(|| self.leads[1 - first].pop());
        let Some(Reverse((.., parent, operator))) = lead else { return self.conclude(task) };
        self.space.unpack(parent, &mut state);
        if let Some(id) = self.follow(task, parent, &mut state, operator, effort) {
            self.expand(task, id, &state, u64::MAX, effort);
        }
        Progress::Unfinished
    }

    /// Does a little of a chore, and gives what is to be done next.
    fn go_on_with(&mut self, chore: Chore, task: &Task, effort: &mut Effort) -> Option<Chore> {
        Some(match chore {
            Chore::Mapping(mut builder) => match builder.step(task, effort) {
                Some(graph) => {
                    self.graph = graph;
                    Chore::Filing
                }
                None => Chore::Mapping(builder),
            },
            Chore::Filing => {
                effort.work += 8 * task.operators.len() as u64;
                self.successors = Successors::new(task);
                Chore::Pairing(0)
            }
            Chore::Pairing(at) => {
                self.understudies.add(task, at, effort).then_some(Chore::Pairing(at + 1))?
            }
            Chore::Unfolding(mut it) => match it.step(task, &mut self.symmetries, effort) {
                Some(steps) => Chore::Trimming(Trimming::new(task, steps)),
                None => Chore::Unfolding(it),
            },
            Chore::Trimming(mut it) => {
                let Some(steps) = it.step(task, &self.understudies, effort) else {
                    return Some(Chore::Trimming(it));
                };
                self.keep(task, steps, effort);
                return None;
            }
        })
    }

    /// Takes a step, if it can be taken.
    fn follow(
        &mut self,
        task: &Task,
        parent: StateId,
        state: &mut Vec<Val>,
        operator: u32,
        effort: &mut Effort,
    ) -> Option<StateId> {
        effort.work += 20;
        let cost = self.space.trails[parent as usize].cost
            + u64::from(task.take_counting(task.operator(operator), state, effort)?);
        effort.work += 20 + state.len() as u64 / 2 + self.symmetries.settle(state, drop);
        let trail = Trail { parent, operator, cost };
        let (id, _) = self.space.reach(state, trail);
        if cost < self.space.trails[id as usize].cost {
            self.space.trails[id as usize] = trail;
        }
        Some(id)
    }

    /// It leaps again only if its estimate is under that `before` the leap that led to it.
    fn expand(
        &mut self,
        task: &Task,
        id: StateId,
        state: &[Val],
        before: u64,
        effort: &mut Effort,
    ) {
        let (cost, bound) =
            (self.space.trails[id as usize].cost, self.best.as_ref().map(|best| best.cost));
        self.expanded_at.resize(self.space.trails.len(), u64::MAX);
        let last = core::mem::replace(&mut self.expanded_at[id as usize], cost);
        let view = task.view(state);
        if bound.map_or(last != u64::MAX, |bound| cost >= bound.min(last)) {
            return;
        } else if view.holds(&task.goal) {
            self.chore = Some(Chore::Unfolding(Unfolding::new(task, self.space.path(id))));
            return;
        }
        effort.expanded += 1;
        let Some(estimate) = self.explored.estimate(&self.graph, state, effort) else { return };
        let (rank, mut applicable) =
            (if bound.is_some() { cost + 2 * estimate } else { estimate }, Vec::new());
        effort.work +=
            self.successors.find(task, &view, &mut applicable) + 4 * applicable.len() as u64;
        view.charge(effort);
        for operator in applicable {
            self.count += 1;
            let lead = Reverse((rank, self.count, id, operator));
            self.leads[0].extend(self.explored.plan.contains(&operator).then_some(lead));
            self.leads[1].push(lead);
        }
        // Among settled states, a step's successor may have other names than the plan's next step has.
        if estimate < before && self.symmetries.is_empty() {
            for (steps, passes) in [(self.explored.plan.clone(), 3), (self.old.clone(), 1)] {
                let landing = self.leap(task, id, state, steps, passes, effort);
                self.landings.extend((landing != id).then_some((landing, estimate)));
            }
        }
    }

    /// Takes each of these steps that can be taken, going over those that are left so many times.
    fn leap(
        &mut self,
        task: &Task,
        mut id: StateId,
        state: &[Val],
        mut steps: Vec<u32>,
        passes: usize,
        effort: &mut Effort,
    ) -> StateId {
        let mut state = state.to_vec();
        for _ in 0..passes {
            steps.retain(|&step| {
                self.follow(task, id, &mut state, step, effort).map(|next| id = next).is_none()
            });
        }
        id
    }

    fn keep(&mut self, task: &Task, steps: Vec<u32>, effort: &Effort) {
        let (cost, searched) = (task.plan(&steps).cost, effort.work - effort.routing);
        let until = self.best.as_ref().map_or(searched.saturating_add(self.polish), |it| it.until);
        if self.best.replace(Best { steps, cost, until }).is_none() {
            self.old.clear();
            self.restart(task);
        }
    }
}
