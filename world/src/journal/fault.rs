//! Ways in which a scenario that loaded can still go wrong as it plays.

use crate::{Act, Origin, Thing, Topic, Value};
use alloc::{boxed::Box, string::String, vec::Vec};

/// An error in a scenario that shows only as it plays, and stops the story.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A plan goes round these nodes without the clock moving.
    PlanLoop {
        /// Whose plan it is.
        who: Thing,
        /// Indices into the scenario's plan nodes.
        nodes: Vec<u32>,
    },
    /// A plan's calls go deeper than [`PLAN_DEPTH`](crate::limits::PLAN_DEPTH).
    PlanTooDeep {
        /// Whose plan it is.
        who: Thing,
        /// An index into the scenario's plan nodes.
        node: u32,
    },
    /// A full search has met a cost under 0.
    NegativeNodeCost {
        /// Whose plan it is.
        who: Thing,
        /// An index into the scenario's plan nodes.
        node: u32,
        /// What the node's cost came to.
        cost: Value,
    },
    /// The director's search has been given a cost under 0.
    NegativeEventCost(Act, Value),
    /// These reactions set each other off without the clock moving.
    ReactionLoop {
        /// Indices into the scenario's reactions.
        reactions: Vec<u32>,
    },
    /// Events set each other off, and this is one of them.
    EventLoop(Act),
    /// Goals end and are wanted again without the clock moving, and this is one of them.
    GoalLoop(Topic),
    /// With this event, there are more ways to cast events than the limit allows.
    TooManyEvents(crate::ActionId),
    /// A node of an act's tree cannot go on.
    Tree {
        /// The act whose tree it is.
        act: Act,
        /// What the writer called the node, and where it stands.
        node: Box<(Box<str>, Origin)>,
        /// What is wrong, in words.
        why: String,
    },
    /// More reactions fire in one tick than the limit allows.
    TooManyReactions {
        /// The last to fire, as an index into the scenario's reactions.
        reaction: u32,
    },
}
