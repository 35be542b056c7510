//! What has changed in the world since its watchers were last told.

use crate::{Fact, Thing, Viewpoint};

/// A change that someone may be waiting for.
#[derive(Clone, Copy, Debug)]
pub enum Change {
    /// A fact has a new value in truth.
    Fact(Fact),
    /// A fact has a new value from a character's viewpoint.
    Belief(Viewpoint, Fact),
    /// A character has learnt or forgotten something of some topics.
    Knowledge(Thing, TopicKey),
    /// A body set off, stopped, turned or was put somewhere.
    Motion(Thing),
    /// A character may see and hear otherwise, by what an engine has said.
    Senses(Thing),
    /// A record that is no fact has changed, such as that of an act which some expression asks about.
    History,
    /// Something came into play or went out of it.
    Presence,
    /// A place inside a prop has moved, and so what can be seen, heard and reached has changed.
    Layout,
    /// A cut has begun a scene, and may have moved the clock.
    Cut,
}

/// The part of a character's knowledge that is watched as one. Each variant has the head of the topics.
#[derive(Clone, Copy, Debug)]
pub enum TopicKey {
    /// All that they have heard of those topics.
    Heard(Thing),
    /// Only which of those goals they want.
    Wanted(Thing),
}

impl Change {
    /// The thing that a watcher must follow to be told of this. The world stands for whatever is no one thing's.
    #[inline]
    pub fn subject(self) -> Thing {
        match self {
            Self::Fact(fact) => fact.of,
            Self::Belief(viewpoint, _) => viewpoint.believer(),
            Self::Knowledge(thing, _) | Self::Motion(thing) | Self::Senses(thing) => thing,
            Self::History | Self::Presence | Self::Layout | Self::Cut => Thing::WORLD,
        }
    }

    /// Whether it is a change in its subject's mind.
    #[inline]
    pub fn is_mental(self) -> bool {
        matches!(self, Self::Belief(..) | Self::Knowledge(..))
    }

    /// Whether it can alter conditions of any sort, whichever facts they read.
    #[inline]
    pub fn is_sweeping(self) -> bool {
        matches!(self, Self::Presence | Self::Layout | Self::Cut)
    }
}
