//! What a long decision leaves for the next: a search to go on with, or a dead end.
//!
//! A mind may be woken for no reason, and that must neither cost another long search nor be news.
//! So a decision that is dear and found nothing to do stands until something that it read has changed.
//! Each has a watch of its own, which no stale alarm can set off, and which a save keeps.

use crate::{
    context::{Obstacles, Scratch},
    packing::{Packer, Unpacker},
    search::Search,
};
use alloc::boxed::Box;
use greenroom_world::{Change, Thing, Tick, Watch};

#[derive(Clone)]
pub(crate) enum Leftover {
    /// A search that has had its share of a tick.
    Search(Box<Search>),
    DeadEnd(Box<DeadEnd>),
    /// A dead end in a save that does not have its particulars, or whose scenario has been edited. The next decision finds it again, all at once.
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

    /// What it has read.
    pub(crate) fn watch(&self) -> Option<&Watch> {
        match self {
            Self::Search(search) => Some(&search.watch),
            Self::DeadEnd(dead_end) => Some(&dead_end.watch),
            Self::SavedDeadEnd => None,
        }
    }

    /// Whether a change may be to something that it read. It is in `who`'s mind.
    pub(crate) fn is_hit_by(&self, who: Thing, change: Change) -> bool {
        self.watch().is_some_and(|watch| {
            let is_followed = watch.others.binary_search(&change.subject()).is_ok();
            let is_own = change.is_mental() && change.subject() == who;
            match change {
                Change::Fact(_) => is_followed && watch.mask.is_hit_by(change),
                Change::History(..) => (is_followed || is_own) && watch.mask.is_hit_by(change),
                _ => is_followed || (is_own && watch.mask.is_hit_by(change)),
            }
        })
    }

    /// Sets an alarm in a watch for when time alone would end a dead end. False if it has.
    pub(crate) fn keep_watching(&self, watch: &mut Watch, now: Tick) -> bool {
        let Self::DeadEnd(dead_end) = self else { return true };
        let Some(until) = dead_end.watch.until else { return true };
        if until > now {
            watch.wake_by(until);
        }
        until > now
    }

    /// Writes it down as it stands. False if there is nothing to write.
    pub(crate) fn pack(&self, packer: &mut Packer) -> bool {
        match self {
            Self::Search(search) => search.pack(packer),
            Self::DeadEnd(dead_end) => {
                let DeadEnd { watch, obstacles } = &**dead_end;
                packer.put(watch).put(obstacles);
            }
            Self::SavedDeadEnd => return false,
        }
        true
    }

    /// Reads back a dead end, or else a search.
    pub(crate) fn unpack(from: &mut Unpacker, is_dead_end: bool) -> Option<Self> {
        Some(if is_dead_end {
            Self::DeadEnd(Box::new(DeadEnd { watch: from.get()?, obstacles: from.get()? }))
        } else {
            Self::Search(Box::new(Search::unpack(from)?))
        })
    }
}
