//! What a long decision leaves for the next: a search to go on with, or a dead end.
//!
//! A mind may be woken for no reason, and that must neither cost another long search nor be news.
//! So a decision that took long and found nothing to do stands until something that it read has changed.

use crate::{
    context::{Obstacles, Scratch},
    search::Search,
};
use alloc::boxed::Box;
use greenroom_world::{Tick, Watch};

#[derive(Clone)]
pub(crate) enum Leftover {
    /// A search that has had its share of a tick.
    Search(Box<Search>),
    DeadEnd(Box<DeadEnd>),
    /// A save keeps only that there was a dead end. The next decision finds it again, all at once.
    SavedDeadEnd,
}

/// What a decision read that found nothing to do, and what stood in its way.
#[derive(Clone)]
pub(crate) struct DeadEnd {
    watch: Watch,
    pub(crate) obstacles: Obstacles,
}

impl Leftover {
    pub(crate) fn dead_end(scratch: &mut Scratch) -> Self {
        scratch.watch.seal();
        Self::DeadEnd(Box::new(DeadEnd {
            watch: scratch.watch.clone(),
            obstacles: scratch.obstacles.clone(),
        }))
    }

    pub(crate) fn is_dead_end(&self) -> bool {
        !matches!(self, Self::Search(_))
    }

    /// Adds to a watch what would end a dead end. False if time alone has ended it.
    pub(crate) fn keep_watching(&self, watch: &mut Watch, now: Tick) -> bool {
        let Self::DeadEnd(dead_end) = self else { return true };
        let holds = dead_end.watch.until.is_none_or(|until| until > now);
        if holds {
            watch.merge(&dead_end.watch);
        }
        holds
    }
}
