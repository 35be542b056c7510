//! Pattern databases, added up by saturated cost partitioning (Seipp, Keller and Helmert): each
//! projection in turn keeps only as much of the operators' costs as it needs, and leaves the rest.

use crate::{
    Effort, Task, Val, Var,
    projection::{Projection, lacking, number},
    relaxed::{Lists, NEVER},
    task::needs_of,
};
use alloc::{collections::BTreeSet, vec, vec::Vec};
use greenroom_world::mix;

/// The most sums of which the greatest is taken.
const ORDERS: usize = 12;

/// With no tables it knows nothing, and gives 0.
#[derive(Clone, Default)]
pub(crate) struct Patterns {
    strides: Vec<Vec<(Var, u32)>>,
    /// Each is some tables that may be added, by their index in `strides`.
    sums: Vec<Vec<(usize, Vec<u32>)>>,
    numbers: Vec<usize>,
    work: u64,
}

struct Maker<'a> {
    task: &'a Task,
    changers: Lists,
    costs: Vec<u32>,
    tried: BTreeSet<Vec<Var>>,
    projections: Vec<Projection>,
    effort: &'a mut Effort,
    dice: u64,
}

impl Maker<'_> {
    fn roll(&mut self, sides: usize) -> usize {
        self.dice += 1;
        (mix(self.dice, 0) % sides.max(1) as u64) as usize
    }

    fn project(&mut self, pattern: &[Var], most: usize) -> Option<Projection> {
        Projection::new(self.task, &self.changers, pattern, most, self.effort)
    }

    fn is_new(&mut self, pattern: &[Var]) -> bool {
        let mut sorted = pattern.to_vec();
        sorted.sort_unstable();
        self.tried.insert(sorted)
    }

    /// Each goal, alone and with each variable that bears on it directly, until the work comes to `until`.
    fn add_small(&mut self, goals: &[Var], most: usize, until: u64) {
        let causes = |goal: Var| {
            let operators = self
                .changers
                .of(goal)
                .iter()
                .map(|&operator| &self.task.operators[operator as usize]);
            let causes: BTreeSet<Var> = operators
                .flat_map(|operator| operator.needs().map(|(var, _)| var))
                .filter(|&var| var != goal)
                .collect();
            causes.into_iter().map(move |cause| vec![goal, cause])
        };
        let mut patterns: Vec<Vec<Var>> = goals.iter().map(|&goal| vec![goal]).collect();
        patterns.extend(goals.iter().flat_map(|&goal| causes(goal)));
        for pattern in patterns {
            if (pattern.len() == 1 || self.effort.work < until) && self.is_new(&pattern) {
                let projection = self.project(&pattern, most);
                self.projections.extend(projection);
            }
        }
    }

    /// Grows a pattern from a goal, by whatever stops its best plan from working in the whole task.
    fn add_grown(&mut self, goal: Var, most: usize) {
        let (mut pattern, mut refused) = (vec![goal], Vec::new());
        let Some(mut projection) = self.project(&pattern, most) else { return };
        while refused.len() < 3 {
            let flaws = self.flaws(&projection, &[&pattern[..], &refused].concat());
            let Some(&flaw) = flaws.get(self.roll(flaws.len())) else { break };
            pattern.push(flaw);
            match self.project(&pattern, most) {
                Some(larger) => projection = larger,
                None => refused.extend(pattern.pop()),
            }
        }
        if self.is_new(&pattern) {
            self.projections.push(projection);
        }
    }

    fn flaws(&mut self, projection: &Projection, known: &[Var]) -> Vec<Var> {
        let (task, (_, onward)) = (self.task, projection.solve(&self.costs, self.effort));
        let (mut state, mut at) = (task.start.clone(), number(&projection.strides, &task.start));
        let flaws = |cond, state: &[Val]| {
            lacking(cond, state).filter(|var| !known.contains(var)).collect::<Vec<Var>>()
        };
        while onward[at].0 != NEVER {
            let (next, label) = onward[at];
            let operators = projection.labels[label as usize]
                .iter()
                .map(|&operator| &task.operators[operator as usize]);
            let Some((operator, lacks)) = operators
                .map(|it| (it, flaws(&it.when, &state)))
                .min_by_key(|(it, lacks)| (it.cost, lacks.len()))
            else {
                break;
            };
            if !lacks.is_empty() {
                return lacks;
            }
            task.view(&state.clone()).apply(operator, &mut state);
            at = next as usize;
        }
        flaws(&task.goal, &state)
    }

    /// Shares the costs out in this order.
    fn partition(&mut self, order: &[usize]) -> Vec<(usize, Vec<u32>)> {
        let (mut costs, mut tables) = (self.costs.clone(), Vec::new());
        for &index in order {
            let projection = &self.projections[index];
            let (distances, _) = projection.solve(&costs, self.effort);
            if distances.iter().any(|&distance| distance > 0) {
                for (operators, used) in
                    projection.labels.iter().zip(projection.saturate(&distances, self.effort))
                {
                    operators.iter().for_each(|&operator| costs[operator as usize] -= used);
                }
                tables.push((index, distances));
            }
        }
        tables
    }

    /// For each projection, its distances at full cost, and how much of what it uses others want too.
    fn appraise(&mut self) -> Vec<(Vec<u32>, f64)> {
        let mut wanted = vec![0u64; self.costs.len()];
        let mut solved = Vec::new();
        for projection in &self.projections {
            let (distances, _) = projection.solve(&self.costs, self.effort);
            let used = projection.labels.iter().zip(projection.saturate(&distances, self.effort));
            let used: Vec<(usize, u64)> = used
                .flat_map(|(operators, used)| {
                    operators.iter().map(move |&it| (it as usize, used.into()))
                })
                .collect();
            used.iter().for_each(|&(operator, used)| wanted[operator] += used);
            solved.push((distances, used));
        }
        let taken = |&(operator, used): &(usize, u64)| {
            used.min(wanted[operator].saturating_sub(self.costs[operator].into()))
        };
        solved
            .into_iter()
            .map(|(distances, used)| (distances, used.iter().map(taken).sum::<u64>().max(1) as f64))
            .collect()
    }
}

impl Patterns {
    /// Makes the best that about `budget` will buy, for states like these.
    pub(crate) fn new(task: &Task, samples: &[Vec<Val>], budget: u64, effort: &mut Effort) -> Self {
        let changes = (0..).zip(&task.operators).flat_map(|(index, operator)| {
            operator.effects.iter().map(move |effect| (effect.var, index))
        });
        let (changers, costs) = (
            Lists::new(task.sizes.len(), changes),
            task.operators.iter().map(|operator| operator.cost).collect(),
        );
        let (begun, goals) =
            (effort.work, needs_of(&task.goal).map(|(var, _)| var).collect::<Vec<Var>>());
        let mut maker = Maker {
            task,
            changers,
            costs,
            tried: BTreeSet::new(),
            projections: Vec::new(),
            effort,
            dice: budget,
        };
        let most = (budget as usize / 24 / goals.len().max(1)).clamp(200, 4_000_000);
        maker.add_small(&goals, most.max(5_000), begun + budget / 6);
        for &goal in goals.iter().cycle().take(goals.len() * 4) {
            if maker.effort.work < begun + budget / 2 {
                maker.add_grown(goal, most);
            }
        }
        let (appraisals, mut sums, mut best) =
            (maker.appraise(), Vec::new(), vec![0; samples.len()]);
        for (turn, sample) in samples.iter().enumerate() {
            if turn == ORDERS || (turn > 1 && maker.effort.work > begun + budget) {
                break;
            }
            // Those that say most of this state for what they take from others go first, or every other time, those that say most.
            let score = |index: usize| {
                let (distances, taken) = &appraisals[index];
                f64::from(distances[number(&maker.projections[index].strides, sample)])
                    / if turn % 2 == 0 { *taken } else { 1.0 }
            };
            let mut order: Vec<usize> = (0..appraisals.len()).collect();
            order.sort_by(|&a, &b| score(b).total_cmp(&score(a)));
            let (sum, mut bettered) = (maker.partition(&order), 0);
            for (sample, best) in samples.iter().zip(&mut best) {
                let estimate = sum
                    .iter()
                    .map(|(index, table)| table[number(&maker.projections[*index].strides, sample)])
                    .fold(0, u32::saturating_add);
                bettered += usize::from(estimate > *best);
                *best = estimate.max(*best);
            }
            sums.extend((sums.is_empty() || bettered * 8 > samples.len()).then_some(sum));
        }
        Self::keep(&maker.projections, sums)
    }

    fn keep(projections: &[Projection], mut sums: Vec<Vec<(usize, Vec<u32>)>>) -> Self {
        let used: Vec<usize> = sums
            .iter()
            .flatten()
            .map(|(index, _)| *index)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect();
        sums.iter_mut()
            .flatten()
            .for_each(|(index, _)| *index = used.partition_point(|&other| other < *index));
        let strides: Vec<_> =
            used.iter().map(|&index| projections[index].strides.clone()).collect();
        let work = (strides.iter().flatten().count() + sums.iter().flatten().count()) as u64 / 3;
        Self { strides, sums, numbers: Vec::new(), work }
    }

    #[inline]
    pub(crate) fn estimate(&mut self, state: &[Val], effort: &mut Effort) -> Option<u32> {
        effort.work += self.work;
        self.numbers.clear();
        self.numbers.extend(self.strides.iter().map(|strides| number(strides, state)));
        let total = |sum: &Vec<(usize, Vec<u32>)>| {
            sum.iter()
                .map(|(index, table)| table[self.numbers[*index]])
                .fold(0, u32::saturating_add)
        };
        Some(self.sums.iter().map(total).max().unwrap_or(0)).filter(|&estimate| estimate != NEVER)
    }
}
