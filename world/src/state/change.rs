//! What has changed in the world since its watchers were last told.

use crate::{Fact, Thing};

/// A change that someone may be waiting for.
#[derive(Clone, Copy, Debug)]
pub enum Change {
    Fact(Fact),
    Belief(Thing, Fact),
    /// A body set off, stopped, turned or was put somewhere. For the world: an act has been remembered.
    Motion(Thing),
    /// Something came into play or went out of it.
    Presence,
}

impl Change {
    /// The thing that a watcher must follow to be told of this. The world stands for whatever is no one thing's.
    #[inline]
    pub fn subject(self) -> Thing {
        match self {
            Self::Fact(fact) => fact.of,
            Self::Belief(thing, _) | Self::Motion(thing) => thing,
            Self::Presence => Thing::WORLD,
        }
    }

    /// Whether it is a change in its subject's mind.
    #[inline]
    pub fn is_mental(self) -> bool {
        matches!(self, Self::Belief(..))
    }

    /// Whether it can alter conditions of any sort, whichever facts they read.
    #[inline]
    pub fn is_sweeping(self) -> bool {
        matches!(self, Self::Presence)
    }
}
