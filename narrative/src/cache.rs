//! Work that need not be done twice. Nothing in the story depends on what is here, and none of it is saved.

use crate::{
    DirectorView,
    casting::Pool,
    grounding::{Ground, GroundEventCache},
    planner::Progress,
    spec::Objective,
};
use alloc::{sync::Arc, vec::Vec};
use greenroom_world::{Act, Map};

/// How many event caches are kept, how many grounds, and how many answers.
const EVENT_CACHES: usize = 64;
const GROUNDS: usize = 8;
const ANSWERS: usize = 20_000;

/// Each list has the last that was used at its end.
#[derive(Clone, Default)]
pub(crate) struct PlanCache {
    event_caches: Vec<Arc<GroundEventCache>>,
    grounds: Vec<Arc<Ground>>,
    /// What came of searches for rulings, by their problems' keys, each with the work that it took.
    answers: Arc<Map<u64, (Progress, u64)>>,
    /// The work that those searches took.
    pub(crate) work: u64,
}

fn recall<T>(shelf: &mut [T], is_it: impl FnMut(&T) -> bool) -> Option<&mut T> {
    let at = shelf.iter().rposition(is_it)?;
    shelf[at..].rotate_left(1);
    shelf.last_mut()
}

fn shelve<T>(shelf: &mut Vec<T>, it: T, most: usize) {
    shelf.drain(..(shelf.len() + 1).saturating_sub(most));
    shelf.push(it);
}

impl PlanCache {
    /// Drops all that it has kept.
    pub(crate) fn clear(&mut self) {
        *self = Self { work: self.work, ..Self::default() };
    }

    /// The event cache for this world, and for these events.
    pub(crate) fn event_cache<'a>(
        &mut self,
        view: DirectorView,
        objective: Objective,
        acts: impl Iterator<Item = &'a Act>,
    ) -> &mut Arc<GroundEventCache> {
        let (pool, shelf) = (Pool::for_acts(view, acts), &mut self.event_caches);
        let fits = |it: &GroundEventCache| it.is_for(objective, &pool) && !it.is_full();
        if recall(shelf, |it| fits(it) && it.vars.hold_in(view)).is_none() {
            // A few are kept for the worlds that rulings suppose.
            let older = shelf.iter().enumerate().rev().filter(|(_, it)| it.objective == objective);
            older.map(|(at, _)| at).nth(GROUNDS - 1).map(|at| shelf.remove(at));
            shelve(
                shelf,
                Arc::new(GroundEventCache::new(view, objective, pool, &[])),
                EVENT_CACHES,
            );
        }
        let last = shelf.len() - 1;
        &mut shelf[last]
    }

    /// The ground that was made for this key, if it holds in this world.
    pub(crate) fn ground(&mut self, view: DirectorView, key: u64) -> Option<Arc<Ground>> {
        recall(&mut self.grounds, |ground| ground.is_for(view, key)).cloned()
    }

    pub(crate) fn keep_ground(&mut self, ground: Arc<Ground>) {
        shelve(&mut self.grounds, ground, GROUNDS);
    }

    pub(crate) fn answer(&self, key: u64) -> Option<(Progress, u64)> {
        self.answers.get(&key).cloned()
    }

    pub(crate) fn keep_answer(&mut self, key: u64, answer: Progress, work: u64) {
        if self.answers.len() >= ANSWERS {
            self.answers = Arc::default();
        }
        Arc::make_mut(&mut self.answers).insert(key, (answer, work));
    }
}
