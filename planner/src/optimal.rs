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
        Self {
            guide,
            space,
            estimates: [(0, 0)].into(),
            edition: 1,
            open: [((0, 0), [0].into())].into(),
            proved: 0,
            spent: 0,
        }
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
            self.open
                .entry((self.space.trails[id as usize].cost + u64::from(estimate), estimate))
                .or_default()
                .push(id);
        }
    }

    /// The next state to expand, unpacked. One whose estimate was only a guess gets a true one first.
    fn pop(&mut self, state: &mut Vec<Val>, effort: &mut Effort) -> Option<Option<StateId>> {
        let mut first = self.open.first_entry()?;
        let ((bound, estimate), id) = (*first.key(), first.get_mut().pop()?);
        if first.get().is_empty() {
            first.remove();
        }
        (self.proved, effort.work) = (self.proved.max(bound), effort.work + 4);
        if self.estimates[id as usize].0 != estimate
            || self.space.trails[id as usize].cost + u64::from(estimate) != bound
        {
            return Some(None);
        }
        self.space.unpack(id, state);
        if self.estimates[id as usize].1 != self.edition {
            self.estimates[id as usize] =
                (self.estimate(state, effort).max(estimate), self.edition);
            if self.estimates[id as usize].0 > estimate {
                self.queue(id);
                return Some(None);
            }
        }
        Some(Some(id))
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
            let Some(popped) = self.pop(&mut state, effort) else {
                return Progress::Impossible(None);
            };
            let Some(parent) = popped else { continue };
            let view = task.view(&state);
            if view.holds(&task.goal) {
                return Progress::Found(
                    task.plan(&symmetries.unfold(task, self.space.path(parent))),
                );
            }
            effort.expanded += 1;
            effort.work += successors.find(task, &view, &mut applicable);
            effort.work += symmetries.thin(&state, &mut applicable);
            for &index in &applicable {
                let operator = &task.operators[index as usize];
                Vec::clone_from(&mut next, &state);
                let cost = view.apply(operator, &mut next);
                effort.work += 12 + operator.effects.len() as u64;
                if !task.view(&next).holds(&task.always) {
                    continue;
                }
                let trail = Trail {
                    parent,
                    operator: index,
                    cost: self.space.trails[parent as usize].cost + u64::from(cost),
                };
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
                    let is_lazy = matches!(self.guide, Guide::Landmarks(_));
                    let estimate = if is_lazy {
                        (inherited, 0)
                    } else {
                        (self.estimate(&next, effort).max(inherited), self.edition)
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
        let each = samples.iter().map(|sample| {
            Some(self.estimate(sample, effort)).filter(|&it| it != NEVER).map_or(most, f64::from)
        });
        each.sum::<f64>() / samples.len() as f64
    }

    /// The start, and some of the states that it has met.
    fn samples(&self) -> impl Iterator<Item = Vec<Val>> {
        (0..SAMPLES as u64 / 2).map(|nth| {
            let mut state = Vec::new();
            self.space.unpack(
                if nth < 2 { 0 } else { (mix(nth, 1) % self.estimates.len() as u64) as StateId },
                &mut state,
            );
            state
        })
    }
}

impl Optimal {
    pub(crate) fn new(task: &Task) -> Self {
        let (mut symmetries, guides) = (
            Symmetries::default(),
            [
                Guide::Patterns(Patterns::default()),
                Guide::Landmarks(Box::new(Landmarks::new(task))),
            ],
        );
        let searches = guides.map(|guide| AStar::new(task, guide, &mut symmetries));
        Self {
            searches,
            successors: Successors::new(task),
            symmetries,
            has_sought_symmetries: false,
            databases: FIRST_DATABASES,
        }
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
            let kept = core::mem::replace(
                &mut patterns.guide,
                Guide::Patterns(Patterns::new(task, &samples, spent * 2 / 3, effort)),
            );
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
        let search =
            if landmarks.spent * under <= patterns.spent * over || landmarks.estimates.len() == 1 {
                landmarks
            } else {
                patterns
            };
        search.turn(task, &self.successors, &mut self.symmetries, effort)
    }

    fn seek_symmetries(&mut self, task: &Task, effort: &mut Effort) {
        let mut finder = Finder::default();
        while finder.step(task, effort) {}
        (self.symmetries, self.has_sought_symmetries) = (finder.found, true);
        for search in
            self.searches.iter_mut().filter(|_| !self.symmetries.is_empty()).collect::<Vec<_>>()
        {
            *search = AStar {
                spent: search.spent,
                ..AStar::new(task, search.guide.clone(), &mut self.symmetries)
            };
        }
    }
}
