//! Ways in which a scenario that loaded can still go wrong as it plays.

use crate::{Act, Origin, Thing, Value};
use alloc::{boxed::Box, string::String, vec::Vec};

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
    /// A full search has met a cost under 0.
    NegativeNodeCost {
        who: Thing,
        node: u32,
        cost: Value,
    },
    /// The director's search has been given a cost under 0.
    NegativeEventCost(Act, Value),
    /// These reactions set each other off without the clock moving.
    ReactionLoop {
        reactions: Vec<u32>,
    },
    /// Events set each other off, and this is one of them.
    EventLoop(Act),
    /// Goals end and are wanted again without the clock moving, and this is one of them.
    GoalLoop(crate::Bindings),
    TooManyEvents(crate::ActionId),
    /// This node of an act's tree cannot go on.
    Tree {
        act: Act,
        node: Box<(Box<str>, Origin)>,
        why: String,
    },
    TooManyReactions {
        reaction: u32,
    },
}
