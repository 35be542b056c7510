//! Pattern databases, added up by saturated cost partitioning (Seipp, Keller and Helmert): each
//! projection in turn keeps only as much of the operators' costs as it needs, and leaves the rest.

use crate::{
    Cond, Effort, Task, Val, Var,
    projection::{Projection, number},
    relaxed::{Lists, NEVER},
};
use alloc::{collections::BTreeSet, vec, vec::Vec};
use greenroom_world::mix;

/// The most sums of which the greatest is taken.
const ORDERS: usize = 12;

/// The distances of one projection, at its share of the costs.
#[derive(Clone)]
struct Table {
    projection: usize,
    distances: Vec<u32>,
}

/// The sum of some tables, given the number of a state in each projection.
#[inline]
fn total(sum: &[Table], number: impl Fn(usize) -> usize) -> u32 {
    sum.iter().map(|it| it.distances[number(it.projection)]).fold(0, u32::saturating_add)
}

/// With no tables it knows nothing, and gives 0.
#[derive(Clone, Default)]
pub(crate) struct Patterns {
    strides: Vec<Vec<(Var, u32)>>,
    /// Each is some tables that may be added. Their projections are indices in `strides`.
    sums: Vec<Vec<Table>>,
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
            let needs =
                self.changers.of(goal).iter().flat_map(|&it| self.task.operator(it).when.needs());
            let causes = BTreeSet::from_iter(needs.map(|(var, _)| var).filter(|&var| var != goal));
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
        let flaws = |cond: &Cond, state: &[Val]| {
            let lacking = cond.needs().filter(|&(var, value)| state[var as usize] != value);
            Vec::from_iter(lacking.map(|(var, _)| var).filter(|var| !known.contains(var)))
        };
        while onward[at].0 != NEVER {
            let (next, label) = onward[at];
            let operators = projection.labels[label as usize].iter().map(|&it| task.operator(it));
            let flawed = operators.map(|it| (it, flaws(&it.when, &state)));
            let best = flawed.min_by_key(|(it, lacks)| (it.cost, lacks.len()));
            let Some((operator, lacks)) = best else { break };
            if !lacks.is_empty() {
                return lacks;
            }
            task.view(&state.clone()).apply(operator, &mut state);
            at = next as usize;
        }
        flaws(&task.goal, &state)
    }

    /// Shares the costs out in this order.
    fn partition(&mut self, order: &[usize]) -> Vec<Table> {
        let (mut costs, mut tables) = (self.costs.clone(), Vec::new());
        for &index in order {
            let projection = &self.projections[index];
            let (distances, _) = projection.solve(&costs, self.effort);
            if distances.iter().any(|&distance| distance > 0) {
                projection
                    .saturate(&distances, self.effort)
                    .for_each(|(it, used)| costs[it] -= used);
                tables.push(Table { projection: index, distances });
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
            let used = Vec::from_iter(projection.saturate(&distances, self.effort));
            used.iter().for_each(|&(operator, used)| wanted[operator] += u64::from(used));
            solved.push((distances, used));
        }
        let excess = |operator: usize| wanted[operator].saturating_sub(self.costs[operator].into());
        let taken = |used: Vec<(usize, u32)>| -> u64 {
            used.into_iter().map(|(operator, used)| excess(operator).min(used.into())).sum()
        };
        solved.into_iter().map(|(distances, used)| (distances, taken(used).max(1) as f64)).collect()
    }
}

impl Patterns {
    /// Makes the best that about `budget` will buy, for states like these.
    pub(crate) fn new(task: &Task, samples: &[Vec<Val>], budget: u64, effort: &mut Effort) -> Self {
        let changes = (0..).zip(&task.operators).flat_map(|(index, operator)| {
            operator.effects.iter().map(move |effect| (effect.var, index))
        });
        let changers = Lists::new(task.sizes.len(), changes);
        let costs = task.operators.iter().map(|operator| operator.cost).collect();
        let (begun, goals) = (effort.work, Vec::from_iter(task.goal.needs().map(|(var, _)| var)));
        let (tried, projections) = Default::default();
        let mut maker = Maker { task, changers, costs, tried, projections, effort, dice: budget };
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
                let estimate = total(&sum, |it| number(&maker.projections[it].strides, sample));
                bettered += usize::from(estimate > *best);
                *best = estimate.max(*best);
            }
            sums.extend((sums.is_empty() || bettered * 8 > samples.len()).then_some(sum));
        }
        Self::keep(&maker.projections, sums)
    }

    fn keep(projections: &[Projection], mut sums: Vec<Vec<Table>>) -> Self {
        let used =
            Vec::from_iter(BTreeSet::from_iter(sums.iter().flatten().map(|it| it.projection)));
        for table in sums.iter_mut().flatten() {
            table.projection = used.partition_point(|&other| other < table.projection);
        }
        let strides = Vec::from_iter(used.iter().map(|&it| projections[it].strides.clone()));
        let work = (strides.iter().flatten().count() + sums.iter().flatten().count()) as u64 / 3;
        Self { strides, sums, numbers: Vec::new(), work }
    }

    #[inline]
    pub(crate) fn estimate(&mut self, state: &[Val], effort: &mut Effort) -> Option<u32> {
        effort.work += self.work;
        self.numbers.clear();
        self.numbers.extend(self.strides.iter().map(|strides| number(strides, state)));
        let totals = self.sums.iter().map(|sum| total(sum, |it| self.numbers[it]));
        Some(totals.max().unwrap_or(0)).filter(|&estimate| estimate != NEVER)
    }
}
