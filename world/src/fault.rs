//! Ways in which a scenario that loaded can still go wrong as it plays.

use crate::Thing;
use alloc::vec::Vec;

/// Nodes are indices into the scenario's plan nodes, and reactions into its reactions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A plan goes round these nodes without the clock moving.
    PlanLoop {
        who: Thing,
        nodes: Vec<u32>,
    },
    PlanTooDeep {
        who: Thing,
        node: u32,
    },
    SearchTooBig {
        who: Thing,
        node: u32,
    },
    /// These reactions set each other off without the clock moving.
    ReactionLoop {
        reactions: Vec<u32>,
    },
    TooManyReactions {
        reaction: u32,
    },
}
