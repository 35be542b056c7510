//! A task seen through a few of its variables, small enough to solve from every state.

use crate::{
    Cond, Effort, Task, Term, Val, Var,
    relaxed::{Lists, NEVER},
};
use alloc::{collections::BinaryHeap, vec, vec::Vec};
use core::cmp::Reverse;
use greenroom_world::Map;

/// What an operator does to one variable: the value that it needs, and those that it may leave.
/// None is any, and as it was.
type Change = (Option<Val>, Vec<Option<Val>>);

pub(crate) struct Projection {
    /// Its variables, each with what its value is multiplied by in a state's number.
    pub(crate) strides: Vec<(Var, u32)>,
    pub(crate) size: usize,
    /// Operators that look the same here share a label.
    pub(crate) labels: Vec<Vec<u32>>,
    /// For each state, those that lead to it, and in the same order their labels.
    sources: Lists,
    source_labels: Lists,
    goals: Vec<u32>,
    transitions: usize,
}

#[inline]
pub(crate) fn number(strides: &[(Var, u32)], state: &[Val]) -> usize {
    strides.iter().map(|&(var, stride)| u32::from(state[var as usize]) * stride).sum::<u32>()
        as usize
}

fn change(task: &Task, operator: u32, var: Var) -> Change {
    let (operator, mut leaves) = (task.operator(operator), vec![None]);
    for effect in operator.effects.iter().filter(|effect| effect.var == var) {
        if effect.when.is_true() {
            leaves.clear();
        }
        match effect.to {
            Term::Fixed(value) => leaves.push(Some(value)),
            Term::Var(_) => leaves.extend((0..task.sizes[var as usize]).map(Some)),
        }
    }
    (need(&operator.when, var), leaves)
}

/// The value that a condition needs a variable to have, if it plainly needs one.
fn need(cond: &Cond, var: Var) -> Option<Val> {
    cond.needs().find(|(own, _)| *own == var).map(|(_, value)| value)
}

impl Projection {
    /// `changers` has the operators that change each variable. None if it would have more than `most` transitions.
    pub(crate) fn new(
        task: &Task,
        changers: &Lists,
        pattern: &[Var],
        most: usize,
        effort: &mut Effort,
    ) -> Option<Self> {
        let (mut strides, mut size) = (Vec::new(), 1usize);
        for &var in pattern {
            strides.push((var, size as u32));
            size =
                Some(size * usize::from(task.sizes[var as usize])).filter(|&size| size <= most)?;
        }
        let mut operators: Vec<u32> =
            pattern.iter().flat_map(|&var| changers.of(var)).copied().collect();
        operators.sort_unstable();
        operators.dedup();
        effort.work += (operators.len() * pattern.len() * 12) as u64;
        let (mut labels, mut known, mut edges) =
            (Vec::<Vec<u32>>::new(), Map::default(), Vec::<[u32; 3]>::new());
        for operator in operators {
            let changes: Vec<Change> =
                pattern.iter().map(|&var| change(task, operator, var)).collect();
            if let Some(&label) = known.get(&changes) {
                labels[label as usize].push(operator);
                continue;
            }
            let label = labels.len() as u32;
            let pairs = pairs(task, &strides, &changes, most.checked_sub(edges.len())?)?;
            let moves = pairs.into_iter().filter(|[from, to]| from != to);
            edges.extend(moves.map(|[from, to]| [to, from, label]));
            labels.push(vec![operator]);
            known.insert(changes, label);
        }
        let wanted = Vec::from_iter(pattern.iter().map(|&var| (need(&task.goal, var), vec![None])));
        let goals =
            pairs(task, &strides, &wanted, size)?.into_iter().map(|[state, _]| state).collect();
        effort.work += edges.len() as u64 * 2 + labels.len() as u64 * 20;
        let [sources, source_labels] = [1, 2]
            .map(|part| Lists::new(size, edges.iter().map(move |edge| (edge[0], edge[part]))));
        let transitions = edges.len();
        Some(Self { strides, size, labels, sources, source_labels, goals, transitions })
    }

    fn arrivals(&self, state: u32) -> impl Iterator<Item = (u32, u32)> {
        self.sources.of(state).iter().copied().zip(self.source_labels.of(state).iter().copied())
    }

    /// The cost from each state to the goal, if the operators cost this much. With each comes the
    /// state that is next on the way, and the label that leads there.
    pub(crate) fn solve(&self, costs: &[u32], effort: &mut Effort) -> (Vec<u32>, Vec<(u32, u32)>) {
        let least = |operators: &Vec<u32>| {
            operators.iter().map(|&operator| costs[operator as usize]).min().unwrap_or(0)
        };
        let costs: Vec<u32> = self.labels.iter().map(least).collect();
        let (mut distances, mut onward) = (vec![NEVER; self.size], vec![(NEVER, 0); self.size]);
        let (mut queue, mut level) = (BinaryHeap::new(), self.goals.clone());
        level.iter().for_each(|&goal| distances[goal as usize] = 0);
        effort.work += (self.transitions / 2 + self.size * 4 + self.labels.len() * 2) as u64;
        loop {
            let Some(state) = level.pop() else {
                let Some(Reverse::<u64>(key)) = queue.pop() else { return (distances, onward) };
                let (distance, state) = ((key >> 32) as u32, key as u32);
                level.extend((distances[state as usize] == distance).then_some(state));
                continue;
            };
            let own = distances[state as usize];
            for (from, label) in self.arrivals(state) {
                let distance = own.saturating_add(costs[label as usize]).min(NEVER - 1);
                if distance < distances[from as usize] {
                    (distances[from as usize], onward[from as usize]) = (distance, (state, label));
                    if distance == own {
                        level.push(from)
                    } else {
                        queue.push(Reverse(u64::from(distance) << 32 | u64::from(from)))
                    }
                }
            }
        }
    }

    /// Each operator, with the least that it could cost and leave these distances as they are.
    pub(crate) fn saturate(
        &self,
        distances: &[u32],
        effort: &mut Effort,
    ) -> impl Iterator<Item = (usize, u32)> + use<'_> {
        let mut used = vec![0; self.labels.len()];
        effort.work += self.transitions as u64 / 2;
        for (state, &own) in (0..).zip(distances).filter(|(_, own)| **own != NEVER) {
            for (from, label) in self.arrivals(state) {
                used[label as usize] =
                    used[label as usize].max(distances[from as usize].saturating_sub(own));
            }
        }
        let labels = self.labels.iter().zip(used);
        labels.flat_map(|(operators, used)| operators.iter().map(move |&it| (it as usize, used)))
    }
}

/// Each state in which these changes can be made, with each that they may lead to.
fn pairs(
    task: &Task,
    strides: &[(Var, u32)],
    changes: &[Change],
    most: usize,
) -> Option<Vec<[u32; 2]>> {
    let mut pairs = vec![[0; 2]];
    for (&(var, stride), (need, leaves)) in strides.iter().zip(changes) {
        let before = need.map_or(0..task.sizes[var as usize], |value| value..value + 1);
        let count = Some(pairs.len() * before.len() * leaves.len()).filter(|&it| it <= most)?;
        let mut longer = Vec::with_capacity(count);
        for step in before.flat_map(|from| leaves.iter().map(move |to| [from, to.unwrap_or(from)]))
        {
            let [from, to] = step.map(|value| u32::from(value) * stride);
            longer.extend(pairs.iter().map(|[a, b]| [a + from, b + to]));
        }
        pairs = longer;
    }
    Some(pairs)
}
