//! What the stage is told to show.

use crate::{Act, FieldId, Point, Thing, Tick, Utterance};
use alloc::vec::Vec;

/// A cue's number, which counts up from 1 through a story.
pub type CueId = u64;

/// Part of one of the journal's lists.
#[derive(Clone, Copy, Debug, Default)]
pub struct ListRange(u32, u32);

impl ListRange {
    /// Appends items to a list, and gives the range that they fill.
    pub fn add<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Self {
        let start = list.len() as u32;
        list.extend(items);
        Self(start, list.len() as u32)
    }

    /// The items of a list that are in this range.
    pub fn of<T>(self, list: &[T]) -> &[T] {
        &list[self.0 as usize..self.1 as usize]
    }
}

/// One entry of the list that the player is offered.
#[derive(Clone, Copy, Debug)]
pub struct Offering {
    /// The act that chooses it.
    pub act: Act,
    /// The words that it is offered by. An act of talk has none but its own.
    pub label: Option<Utterance>,
    /// False if it is only shown.
    pub is_open: bool,
}

/// What a cue tells the stage to do.
#[derive(Clone, Copy, Debug)]
pub enum Direction {
    /// Walk to something.
    Walk {
        /// What is walked to.
        to: Thing,
        /// The way there, in [`Journal::points`](crate::Journal::points). Empty with no engine to read it.
        path: ListRange,
    },
    /// Turn toward something.
    Face {
        /// What is faced.
        to: Thing,
        /// The direction to face in.
        facing: Point,
    },
    /// Play an animation.
    Animate {
        /// An index into the model's cue names.
        name: u32,
        /// How long it takes on the built-in stage.
        lasts: Tick,
    },
    /// Perform a cue of the author's own.
    Custom {
        /// An index into the model's cue names.
        name: u32,
        /// What it is aimed at, or none.
        to: Thing,
        /// How long it takes on the built-in stage.
        lasts: Tick,
        /// Its arguments, in [`Journal::args`](crate::Journal::args).
        args: ListRange,
        /// Whether the engine may change its answer while the tree listens.
        question: bool,
    },
    /// Say a line.
    Say {
        /// The line, as it is said.
        utterance: Utterance,
        /// How long it takes on the built-in stage.
        lasts: Tick,
    },
    /// Put a choice to the player.
    Offer {
        /// The answers, in [`Journal::answers`](crate::Journal::answers).
        answers: ListRange,
        /// The answer that is given if time runs out.
        default: Option<crate::ActionId>,
        /// How long the player has, if there is a limit.
        lasts: Option<Tick>,
    },
    /// Show that the cue's `who`, a prop, has changed hands.
    Attach {
        /// Its new holder, or none.
        to: Thing,
    },
    /// Show that a mood has been set.
    Mood {
        /// Which mood.
        mood: FieldId,
        /// Its level now.
        level: f64,
    },
    /// Stop the cue of this id.
    Cancel,
}

/// One direction to the stage, for one character or prop.
#[derive(Clone, Copy, Debug)]
pub struct CueEvent {
    /// The number by which the engine answers it.
    pub id: CueId,
    /// When it was given.
    pub tick: Tick,
    /// The character or prop that it is for.
    pub who: Thing,
    /// What is to be done.
    pub direction: Direction,
    /// How long the engine has to answer, if it is the engine's to perform.
    pub timeout: Option<Tick>,
    /// The signals that it can raise, as an index into the model's lists of them.
    pub signals: u32,
}
