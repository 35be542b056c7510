//! A decision that took long and found nothing to do, kept until something that it read has changed.
//!
//! A mind may be woken for no reason, and that must neither cost another such search nor be news.

use crate::thinker::{Obstacles, Scratch};
use greenroom_world::{Tick, Watch};

#[derive(Clone)]
pub(crate) enum DeadEnd {
    /// What the decision read, and what stood in its way.
    Known(Watch, Obstacles),
    /// A save keeps only that there was one. The next decision finds it again, all at once.
    Loaded,
}

impl DeadEnd {
    pub(crate) fn of(scratch: &mut Scratch) -> Self {
        scratch.watch.others.sort_unstable();
        scratch.watch.others.dedup();
        Self::Known(scratch.watch.clone(), scratch.obstacles.clone())
    }

    /// Adds what would end it to a watch. False if time alone has ended it.
    pub(crate) fn keep_watching(&self, watch: &mut Watch, now: Tick) -> bool {
        let Self::Known(own, _) = self else { return true };
        let holds = own.until.is_none_or(|until| until > now);
        if holds {
            watch.merge(own);
        }
        holds
    }
}
