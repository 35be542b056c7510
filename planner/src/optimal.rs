//! A* for the cheapest plan. No one heuristic suits every task, so two searches take turns, one by
//! landmarks and one by pattern databases, and whichever has proved more gets most of the work.
//! Nothing is spent on symmetries or databases until the search has cost about as much.

use crate::{
    Effort, Progress, Task, Val,
    landmarks::Landmarks,
    patterns::Patterns,
    relaxed::NEVER,
    space::{Space, StateId, Successors, Trail},
    symmetry::{Finder, Symmetries},
};
use alloc::{boxed::Box, collections::BTreeMap, vec::Vec};
use greenroom_world::mix;

/// The work of one turn, and after which the first databases are made.
const TURN: u64 = 10_000;
const FIRST_DATABASES: u64 = 60_000;
/// Each set of databases costs this many times the last.
const GROWTH: u64 = 4;
const SAMPLES: usize = 60;

#[derive(Clone)]
enum Guide {
    Landmarks(Box<Landmarks>),
    Patterns(Patterns),
}

#[derive(Clone)]
struct AStar {
    guide: Guide,
    space: Space,
    /// For each state, its estimate, and the guide's `edition` that last made one.
    estimates: Vec<(u32, u8)>,
    edition: u8,
    /// By the bound on a plan's cost, and then by what is left of that.
    open: BTreeMap<(u64, u32), Vec<StateId>>,
    /// No plan costs less.
    proved: u64,
    spent: u64,
}

#[derive(Clone)]
pub(crate) struct Optimal {
    searches: [AStar; 2],
    successors: Successors,
    symmetries: Symmetries,
    has_sought_symmetries: bool,
    /// The work of searching after which the next databases are made.
    databases: u64,
}

impl AStar {
    fn new(task: &Task, guide: Guide, symmetries: &mut Symmetries) -> Self {
        let (mut space, mut start) = (Space::new(task), task.start.clone());
        symmetries.settle(&mut start, drop);
        space.reach(&start, Trail::START);
        let (estimates, open) = ([(0, 0)].into(), [((0, 0), [0].into())].into());
        Self { guide, space, estimates, edition: 1, open, proved: 0, spent: 0 }
    }

    fn estimate(&mut self, state: &[Val], effort: &mut Effort) -> u32 {
        let estimate = match &mut self.guide {
            Guide::Landmarks(guide) => guide.estimate(state, effort),
            Guide::Patterns(guide) => guide.estimate(state, effort),
        };
        estimate.unwrap_or(NEVER)
    }

    fn queue(&mut self, id: StateId) {
        let estimate = self.estimates[id as usize].0;
        if estimate != NEVER {
            let bound = self.space.trails[id as usize].cost + u64::from(estimate);
            self.open.entry((bound, estimate)).or_default().push(id);
        }
    }

    /// The next state to expand, unpacked. One whose estimate was only a guess gets a true one first.
    /// None if the first in the queue was out of date, or has had to go further back.
    fn pop(&mut self, state: &mut Vec<Val>, effort: &mut Effort) -> Option<StateId> {
        let mut first = self.open.first_entry()?;
        let ((bound, estimate), id) = (*first.key(), first.get_mut().pop()?);
        if first.get().is_empty() {
            first.remove();
        }
        (self.proved, effort.work) = (self.proved.max(bound), effort.work + 4);
        if self.estimates[id as usize].0 != estimate
            || self.space.trails[id as usize].cost + u64::from(estimate) != bound
        {
            return None;
        }
        self.space.unpack(id, state);
        if self.estimates[id as usize].1 != self.edition {
            self.estimates[id as usize] =
                (self.estimate(state, effort).max(estimate), self.edition);
            if self.estimates[id as usize].0 > estimate {
                self.queue(id);
                return None;
            }
        }
        Some(id)
    }

    fn turn(
        &mut self,
        task: &Task,
        successors: &Successors,
        symmetries: &mut Symmetries,
        effort: &mut Effort,
    ) -> Progress {
        let (begun, (mut state, mut next, mut applicable)) = (effort.work, Default::default());
        while effort.work < begun + TURN {
            if self.open.is_empty() {
                return Progress::Impossible(None);
            }
            let Some(parent) = self.pop(&mut state, effort) else { continue };
            let view = task.view(&state);
            if view.holds(&task.goal) {
                let steps = symmetries.unfold(task, self.space.path(parent));
                return Progress::Found(task.plan(&steps));
            }
            effort.expanded += 1;
            effort.work += successors.find(task, &view, &mut applicable);
            effort.work += symmetries.thin(&state, &mut applicable);
            for &index in &applicable {
                let operator = task.operator(index);
                Vec::clone_from(&mut next, &state);
                let cost = view.apply(operator, &mut next);
                effort.work += 12 + operator.effects.len() as u64;
                if !task.view(&next).holds(&task.always) {
                    continue;
                }
                let total = self.space.trails[parent as usize].cost + u64::from(cost);
                let trail = Trail { parent, operator: index, cost: total };
                let mut is_swapped = false;
                effort.work += symmetries.settle(&mut next, |_| is_swapped = true);
                let changed = operator.effects.iter().map(|effect| effect.var);
                let (id, is_new) = if is_swapped {
                    self.space.reach(&next, trail)
                } else {
                    self.space.reach_by(&next, changed, trail)
                };
                if is_new {
                    // Landmarks are dear, so until a state's turn comes its parent's estimate stands in.
                    let inherited = self.estimates[parent as usize].0.saturating_sub(cost);
                    let estimate = match self.guide {
                        Guide::Landmarks(_) => (inherited, 0),
                        Guide::Patterns(_) => {
                            (self.estimate(&next, effort).max(inherited), self.edition)
                        }
                    };
                    self.estimates.push(estimate);
                } else if trail.cost < self.space.trails[id as usize].cost {
                    self.space.trails[id as usize] = trail;
                } else {
                    continue;
                }
                self.queue(id);
            }
        }
        self.spent += effort.work - begun;
        Progress::Unfinished
    }

    /// The mean estimate, in which a dead end counts for twice the bound so far.
    fn mean(&mut self, samples: &[Vec<Val>], effort: &mut Effort) -> f64 {
        let most = 2.0 * self.proved as f64 + 1.0;
        let estimates = samples.iter().map(|sample| self.estimate(sample, effort));
        let each = estimates.map(|it| if it == NEVER { most } else { f64::from(it) });
        each.sum::<f64>() / samples.len() as f64
    }

    /// The start, and some of the states that it has met.
    fn samples(&self) -> impl Iterator<Item = Vec<Val>> {
        (0..SAMPLES as u64 / 2).map(|nth| {
            let mut state = Vec::new();
            let id = if nth < 2 { 0 } else { mix(nth, 1) % self.estimates.len() as u64 };
            self.space.unpack(id as StateId, &mut state);
            state
        })
    }
}

impl Optimal {
    pub(crate) fn new(task: &Task) -> Self {
        let (mut symmetries, landmarks) = (Symmetries::default(), Landmarks::new(task));
        let guides = [Guide::Patterns(Patterns::default()), Guide::Landmarks(landmarks.into())];
        let searches = guides.map(|guide| AStar::new(task, guide, &mut symmetries));
        let (successors, databases) = (Successors::new(task), FIRST_DATABASES);
        Self { searches, successors, symmetries, has_sought_symmetries: false, databases }
    }

    pub(crate) fn step(&mut self, task: &Task, effort: &mut Effort) -> Progress {
        let [patterns, landmarks] = &mut self.searches;
        let (spent, size) = (patterns.spent + landmarks.spent, task.operators.len() as u64);
        if !self.has_sought_symmetries && spent > FIRST_DATABASES / 2 + size * 200 {
            self.seek_symmetries(task, effort);
            return Progress::Unfinished;
        } else if spent > self.databases.max(size * 100) {
            let samples: Vec<Vec<Val>> = patterns.samples().chain(landmarks.samples()).collect();
            let old = patterns.mean(&samples, effort);
            let new = Patterns::new(task, &samples, spent * 2 / 3, effort);
            let kept = core::mem::replace(&mut patterns.guide, Guide::Patterns(new));
            // Symmetries shrink the search and not the databases, so with them it is given longer between sets.
            let growth = if self.symmetries.is_empty() { GROWTH } else { 2 * GROWTH };
            // Larger ones are slower to ask, so they must be clearly better.
            if patterns.mean(&samples, effort) > old * 1.05 {
                (patterns.edition, self.databases) = (patterns.edition + 1, spent * growth);
            } else {
                (patterns.guide, self.databases) = (kept, spent * growth * 2);
            }
        }
        // How many times the other's work the landmarks may have.
        let (over, under) = match landmarks.proved.cmp(&patterns.proved) {
            core::cmp::Ordering::Greater => (4, 1),
            core::cmp::Ordering::Equal => (1, 2),
            core::cmp::Ordering::Less => (1, 10),
        };
        // Until it has one estimate, it has proved nothing for want of a turn.
        let is_owed =
            landmarks.spent * under <= patterns.spent * over || landmarks.estimates.len() == 1;
        let search = if is_owed { landmarks } else { patterns };
        search.turn(task, &self.successors, &mut self.symmetries, effort)
    }

    fn seek_symmetries(&mut self, task: &Task, effort: &mut Effort) {
        let mut finder = Finder::default();
        while finder.step(task, effort) {}
        (self.symmetries, self.has_sought_symmetries) = (finder.found, true);
        if !self.symmetries.is_empty() {
            for search in &mut self.searches {
                let fresh = AStar::new(task, search.guide.clone(), &mut self.symmetries);
                *search = AStar { spent: search.spent, ..fresh };
            }
        }
    }
}
