//! Work that need not be done twice. Nothing in the story depends on what is here, and none of it is saved.

use crate::{
    DirectorView,
    casting::Pool,
    grounding::{Ground, GroundEventCache},
    query::Answer,
    spec::Objective,
};
use alloc::{sync::Arc, vec::Vec};
use greenroom_world::{Map, Thing};

/// How many event caches and grounds are kept, and how many answers.
const SHELF: usize = 8;
const ANSWERS: usize = 20_000;

/// Each list has the last that was used at its end.
#[derive(Clone, Default)]
pub(crate) struct PlanCache {
    event_caches: Vec<Arc<GroundEventCache>>,
    grounds: Vec<Arc<Ground>>,
    /// What came of searches for rulings, by their problems' keys, each with the work that it took.
    answers: Arc<Map<u64, (Answer, u64)>>,
    /// The work that those searches took.
    pub(crate) work: u64,
}

fn recall<T>(shelf: &mut [T], is_it: impl FnMut(&T) -> bool) -> Option<&mut T> {
    let at = shelf.iter().rposition(is_it)?;
    shelf[at..].rotate_left(1);
    shelf.last_mut()
}

fn shelve<T>(shelf: &mut Vec<T>, it: T) {
    shelf.drain(..(shelf.len() + 1).saturating_sub(SHELF));
    shelf.push(it);
}

/// A number that stays the same while all that is built into ground events does.
pub(crate) fn stamp(view: DirectorView) -> u64 {
    view.world.fingerprint(view.model, &view.spec.survey.fixed)
}

impl PlanCache {
    /// The event cache for this world, and for events that have these things in them.
    pub(crate) fn event_cache(
        &mut self,
        view: DirectorView,
        objective: Objective,
        cast: impl Iterator<Item = Thing>,
    ) -> &mut Arc<GroundEventCache> {
        let roles = objective.cast();
        let pool = Pool::of(view, cast.chain(roles.things()));
        let stamp = objective.stamp(pool.stamp(stamp(view)));
        let shelf = &mut self.event_caches;
        if recall(shelf, |it| it.stamp == stamp && !it.is_full()).is_none() {
            shelve(shelf, Arc::new(GroundEventCache::new(view, objective, pool, stamp)));
        }
        let last = shelf.len() - 1;
        &mut shelf[last]
    }

    pub(crate) fn ground(&mut self, stamp: u64) -> Option<Arc<Ground>> {
        recall(&mut self.grounds, |ground| ground.stamp == stamp).cloned()
    }

    pub(crate) fn keep_ground(&mut self, ground: Ground) -> Arc<Ground> {
        let ground = Arc::new(ground);
        shelve(&mut self.grounds, ground.clone());
        ground
    }

    pub(crate) fn answer(&self, key: u64) -> Option<(Answer, u64)> {
        self.answers.get(&key).cloned()
    }

    pub(crate) fn keep_answer(&mut self, key: u64, answer: Answer, work: u64) {
        if self.answers.len() >= ANSWERS {
            self.answers = Arc::default();
        }
        Arc::make_mut(&mut self.answers).insert(key, (answer, work));
    }
}
