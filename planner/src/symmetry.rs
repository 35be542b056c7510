//! Finds parts of a task that can change places, such as two prisoners or two cells with their doors,
//! so that states which differ only by that are searched as one.

mod forest;

use crate::{Effort, Task, Val, Var};
use alloc::{vec, vec::Vec};
use core::{cmp::Ordering, mem};
use forest::{Forest, Refining, Swapping};
use greenroom_world::Map;

/// Doing it twice changes nothing.
#[derive(Clone)]
struct Swap {
    /// For each variable that it changes, in order: where its value comes from, and where in `becomes` the values there begin.
    moves: Vec<[u32; 3]>,
    becomes: Vec<Val>,
    /// For each operator, whether this turns it into an earlier one.
    is_second: Vec<bool>,
}

impl Swap {
    fn new(forest: &Forest, images: &[u32], is_second: Vec<bool>) -> Self {
        let (mut moves, mut becomes) = (Vec::new(), Vec::new());
        for var in 0..forest.elements as Var - forest.var(0) {
            let (from, first) = (images[forest.var(var) as usize] - forest.var(0), becomes.len());
            let values = forest.facts.fact(from, 0)..forest.facts.fact(from + 1, 0);
            becomes
                .extend(values.map(|it| (images[it as usize] - forest.facts.fact(var, 0)) as Val));
            if from != var || (0..).zip(&becomes[first..]).any(|(value, &new)| value != new) {
                moves.push([var, from, first as u32]);
            } else {
                becomes.truncate(first);
            }
        }
        Self { moves, becomes, is_second }
    }

    #[inline(always)]
    fn value(&self, state: &[Val], [_, from, first]: [u32; 3]) -> Val {
        self.becomes[first as usize + usize::from(state[from as usize])]
    }

    /// How the state that it leads to compares with this one.
    #[inline(always)]
    fn compare(&self, state: &[Val]) -> Ordering {
        let mut orders =
            self.moves.iter().map(|&it| self.value(state, it).cmp(&state[it[0] as usize]));
        orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    }

    #[inline]
    fn apply(&self, state: &mut [Val], spare: &mut Vec<Val>) {
        spare.resize(state.len(), 0);
        self.moves.iter().zip(&mut *spare).for_each(|(&it, value)| *value = self.value(state, it));
        self.moves.iter().zip(spare).for_each(|(it, value)| state[it[0] as usize] = *value);
    }
}

#[derive(Clone, Default)]
pub(crate) struct Symmetries {
    swaps: Vec<Swap>,
    spare: Vec<Val>,
}

#[derive(Clone, Default)]
enum Stage {
    /// The forest is being made.
    #[default]
    Planting,
    Colouring(Refining),
    /// It is between two pairs of variables.
    Choosing,
    Swapping(Swapping),
}

/// The search for them, a pair of variables at a time. No step is more than a few passes over the task.
#[derive(Clone, Default)]
pub(crate) struct Finder {
    stage: Stage,
    forest: Forest,
    colours: Vec<u64>,
    /// Variables that look alike, the first last.
    pairs: Vec<[Var; 2]>,
    /// For each variable, the first of those that it is known to be able to change places with.
    orbits: Vec<Var>,
    /// For each swap so far, each element's image.
    images: Vec<Vec<u32>>,
    pub(crate) found: Symmetries,
}

impl Finder {
    /// False once there are no more to be found.
    pub(crate) fn step(&mut self, task: &Task, effort: &mut Effort) -> bool {
        let forest = &self.forest;
        match &mut self.stage {
            Stage::Planting => {
                if !self.forest.grow(task, effort) {
                    self.stage = Stage::Colouring(Refining::new(vec![0; self.forest.elements]));
                }
            }
            Stage::Colouring(refining) => {
                if !refining.step(forest, effort) {
                    self.colours = mem::take(&mut refining.colours);
                    self.pair_up(task);
                }
            }
            Stage::Choosing => match self.pairs.pop() {
                Some([a, b]) if self.orbits[a as usize] == self.orbits[b as usize] => {}
                Some(pair) => {
                    let pair = pair.map(|var| forest.var(var) as usize);
                    self.stage = Stage::Swapping(Swapping::new(&self.colours, pair));
                }
                None if self.images.is_empty() => return false,
                None => self.found.swaps.extend(forest.check(&self.images.remove(0), effort)),
            },
            Stage::Swapping(swapping) => {
                if !swapping.step(forest, effort) {
                    if let Some((images, is_forced)) = swapping.found() {
                        self.add(task, images, &is_forced, effort);
                    }
                    self.stage = Stage::Choosing;
                }
            }
        }
        true
    }

    fn pair_up(&mut self, task: &Task) {
        let mut last: Map<u64, Var> = Map::default();
        self.orbits = (0..task.sizes.len() as Var).collect();
        let colour = |var: Var| self.colours[self.forest.var(var) as usize];
        let pair = |&var: &Var| Some([last.insert(colour(var), var)?, var]);
        self.pairs = self.orbits.iter().filter_map(pair).collect();
        self.pairs.reverse();
        self.stage = Stage::Choosing;
    }

    fn add(&mut self, task: &Task, mut images: Vec<u32>, is_forced: &[bool], effort: &mut Effort) {
        let (forest, vars) = (&self.forest, 0..task.sizes.len() as Var);
        for var in vars.filter(|&var| is_forced[forest.var(var) as usize]) {
            let other = images[forest.var(var) as usize] - forest.var(0);
            let [a, b] = [var, other].map(|it| self.orbits[it as usize]);
            let merged = self.orbits.iter_mut().filter(|orbit| **orbit == a.max(b));
            merged.for_each(|orbit| *orbit = a.min(b));
        }
        effort.work += (self.images.len() * images.len()) as u64;
        self.images.iter().for_each(|known| factor_out(&mut images, known));
        self.images.iter_mut().for_each(|known| factor_out(known, &images));
        self.images.push(images);
    }
}

/// Takes one swap out of another that has it as a part. Apart, they tell more states to be alike.
fn factor_out(whole: &mut Vec<u32>, part: &[u32]) {
    let moved =
        |images: &[u32]| (0..).zip(images).filter(|&(element, &image)| element != image).count();
    let rest: Vec<u32> = part.iter().map(|&image| whole[image as usize]).collect();
    let is_swap = (0..).zip(&rest).all(|(element, &image)| rest[image as usize] == element);
    if is_swap && (1..moved(whole)).contains(&moved(&rest)) {
        *whole = rest;
    }
}

impl Symmetries {
    pub(crate) fn is_empty(&self) -> bool {
        self.swaps.is_empty()
    }

    /// Leaves out the operators that do from this state only what an earlier one does under other names.
    pub(crate) fn thin(&self, state: &[Val], operators: &mut Vec<u32>) -> u64 {
        let mut work = self.swaps.len();
        for swap in self.swaps.iter().filter(|swap| swap.compare(state).is_eq()) {
            work += operators.len() / 4;
            operators.retain(|&operator| !swap.is_second[operator as usize]);
        }
        work as u64
    }

    /// Turns a state into the one that stands for all like it, and gives the work that took.
    /// `note` is told of each swap made.
    #[inline]
    pub(crate) fn settle(&mut self, state: &mut [Val], mut note: impl FnMut(usize)) -> u64 {
        let (mut next, mut unused, mut work) = (0, 0, 0);
        while unused < self.swaps.len() {
            if self.swaps[next].compare(state).is_lt() {
                self.swaps[next].apply(state, &mut self.spare);
                note(next);
                (unused, work) = (0, work + 2);
            }
            (next, unused, work) =
                (if next == 0 { self.swaps.len() - 1 } else { next - 1 }, unused + 1, work + 1);
        }
        work
    }

    /// The operators that do from the true start what `path` does among settled states.
    pub(crate) fn unfold(&mut self, task: &Task, path: Vec<u32>) -> Vec<u32> {
        let mut unfolding = Unfolding::new(task, path);
        loop {
            if let Some(steps) = unfolding.step(task, self, &mut Effort::default()) {
                return steps;
            }
        }
    }
}

/// A path among settled states that is being turned into the operators that do the same from the true start.
#[derive(Clone)]
pub(crate) struct Unfolding {
    /// Those before `at` have been turned.
    steps: Vec<u32>,
    at: usize,
    settled: Vec<Val>,
    real: Vec<Val>,
    /// The swaps that lead from `real` to `settled`.
    made: Vec<usize>,
}

impl Unfolding {
    pub(crate) fn new(task: &Task, steps: Vec<u32>) -> Self {
        Self {
            steps,
            at: 0,
            settled: task.start.clone(),
            real: task.start.clone(),
            made: Vec::new(),
        }
    }

    /// Turns one more step. Gives them all once none is left.
    pub(crate) fn step(
        &mut self,
        task: &Task,
        symmetries: &mut Symmetries,
        effort: &mut Effort,
    ) -> Option<Vec<u32>> {
        let Some(step) = self.steps.get_mut(self.at).filter(|_| !symmetries.is_empty()) else {
            return Some(mem::take(&mut self.steps));
        };
        effort.work += symmetries.settle(&mut self.settled, |swap| self.made.push(swap));
        let cost = task.take(task.operator(*step), &mut self.settled);
        let (mut wanted, Symmetries { swaps, spare }) = (self.settled.clone(), symmetries);
        self.made.iter().rev().for_each(|&it| swaps[it].apply(&mut wanted, spare));
        let (view, mut next) = (task.view(&self.real), Vec::new());
        let does_it = |operator: &crate::Operator| {
            effort.work += 4;
            view.holds(&operator.when) && {
                next.clone_from(&self.real);
                Some(view.apply(operator, &mut next)) == cost && next == wanted
            }
        };
        *step = task.operators.iter().position(does_it).map_or(*step, |index| index as u32);
        view.charge(effort);
        (self.real, self.at) = (wanted, self.at + 1);
        None
    }
}
