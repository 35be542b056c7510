//! What has changed in the world since its watchers were last told.

use crate::{ActionId, Bindings, Fact, Thing, Viewpoint, mix};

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
    /// A record that is no fact has changed, in truth or in a character's memory, such as the count of an act.
    History(Viewpoint, RecordKey),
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

/// The part of the records that is watched as one. Two parts may have the same key.
#[derive(Clone, Copy, Debug)]
pub struct RecordKey {
    /// Which record it is, modulo 64.
    pub(crate) record: u8,
    /// Which row of that, modulo 64. None for all of them.
    pub(crate) row: Option<u8>,
}

impl RecordKey {
    /// The count of one cast, or of any, under the heading that has this index.
    #[inline]
    pub(crate) fn of_count(heading: usize, cast: Option<&Bindings>) -> Self {
        let row = |cast: &Bindings| {
            cast.0.iter().fold(0, |sum: u64, it| sum.wrapping_mul(1021).wrapping_add(it.0.into()))
        };
        Self { record: (63 - heading % 48) as u8, row: cast.map(|it| (mix(row(it), 0) % 64) as u8) }
    }

    /// The acts of an action that are under way, by one performer or by any.
    #[inline]
    pub(crate) fn of_doing(action: ActionId, performer: Option<Thing>) -> Self {
        Self { record: (15 - action.0 % 13) as u8, row: performer.map(|it| (it.0 % 64) as u8) }
    }
}

impl Change {
    /// The thing that a watcher must follow to be told of this. The world stands for whatever is no one thing's,
    /// and none for the records as they truly are.
    #[inline]
    pub fn subject(self) -> Thing {
        match self {
            Self::Fact(fact) => fact.of,
            Self::Belief(viewpoint, _) | Self::History(viewpoint, _) => viewpoint.believer(),
            Self::Knowledge(thing, _) | Self::Motion(thing) | Self::Senses(thing) => thing,
            Self::Presence | Self::Layout | Self::Cut => Thing::WORLD,
        }
    }

    /// Whether it is a change in its subject's mind.
    #[inline]
    pub fn is_mental(self) -> bool {
        matches!(self, Self::Belief(..) | Self::Knowledge(..))
            || matches!(self, Self::History(viewpoint, _) if !viewpoint.is_truth())
    }

    /// Whether it can alter conditions of any sort, whichever facts they read.
    #[inline]
    pub fn is_sweeping(self) -> bool {
        matches!(self, Self::Presence | Self::Layout | Self::Cut)
    }
}
