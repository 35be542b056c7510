//! What the runner hands to the story to commit.

use alloc::vec::Vec;
use greenroom_world::{
    Act, ActKey, Datum, Fact, Failure, ListRange, Opening, Rank, SourceId, Thing,
};

/// Something that the story must commit before the performance goes on.
#[derive(Clone, Debug)]
pub enum Report {
    /// An act has passed its conditions, and begins to play.
    Started {
        /// The act that has started.
        act: Act,
        /// How many reactions led to the act without the clock moving.
        chain: u8,
        /// The roll for the act's effect if it is an event, and otherwise 0.
        luck: u64,
    },
    /// An act is over, or was refused.
    Ended(EndedAct),
    /// A player's act cannot start, and its failure is about to be played.
    Balked {
        /// The player's act.
        act: Act,
        /// Why it cannot start.
        failure: Failure,
    },
    /// A walker is stepping into a place.
    Entering {
        /// The walker.
        who: Thing,
        /// The place that they are entering.
        place: Thing,
    },
    /// The player has been asked a question, with this range of the journal's answers.
    Offered(ListRange),
    /// A choice in a tree has been answered.
    Answered {
        /// The answer, which is an act that takes no time.
        act: Act,
        /// The act whose tree has the choice.
        within: ActKey,
        /// How the answer was chosen.
        weighing: Weighing,
    },
    /// A node of a tree has an effect to be made.
    Effect {
        /// The act whose tree it is in, with what has been picked.
        scope: Act,
        /// That act's key.
        within: ActKey,
        /// The node.
        node: u32,
        /// The effect's roll.
        luck: u64,
    },
    /// The engine has given a value for a fact, which is of that fact's type.
    Told(Fact, Datum),
    /// An act has gone to a double of the thing that it was meant for.
    Strayed {
        /// The act as it was proposed.
        meant: Act,
        /// Who proposed it.
        source: SourceId,
    },
    /// A claim on this character has been released.
    Freed(Thing),
}

/// An act that is over, with all that its commit needs.
#[derive(Clone, Copy, Debug)]
pub struct EndedAct {
    /// The act as it was played, which may have gone to a double.
    pub act: Act,
    /// Who proposed it.
    pub source: SourceId,
    /// The rank that it was proposed at.
    pub rank: Rank,
    /// How many reactions led to it without the clock moving.
    pub chain: u8,
    /// How it ended.
    pub outcome: Outcome,
    /// Whether its partners took part.
    pub met: bool,
    /// The roll for its effect, or 0 if it needs none.
    pub luck: u64,
    /// The outermost event that it was within, or else its own key.
    pub family: ActKey,
}

/// How an act ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It was played to the end, and its effect is due.
    Done,
    /// It failed, and its failure has been played.
    Failed(Failure),
    /// It was broken off by somebody else.
    Cancelled,
    /// It was broken off by whoever proposed it.
    Withdrawn,
    /// It never began, because its performer was busy.
    Refused,
}

/// The costs by which a character answered a choice, for `why`.
#[derive(Clone, Debug, Default)]
pub struct Weighing {
    /// The choice's node in its tree.
    pub node: u32,
    /// Each answer that was open. The player's answers are not weighed.
    pub costs: Vec<AnswerCost>,
}

/// What one answer to a choice was reckoned to cost.
#[derive(Clone, Copy, Debug)]
pub struct AnswerCost {
    /// The answer, with what it picks.
    pub opening: Opening,
    /// The value of its `cost`, or 0 if it has none.
    pub cost: f64,
    /// The roll behind any `random` in the cost, which also settles ties.
    pub luck: u64,
}
