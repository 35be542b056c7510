//! What the stage is told to show.

use crate::{FieldId, Point, Thing, Tick, Utterance};
use alloc::vec::Vec;

/// Counts up from 1 through a story.
pub type CueId = u64;

/// Part of one of the journal's lists.
#[derive(Clone, Copy, Debug, Default)]
pub struct ListRange(u32, u32);

impl ListRange {
    pub fn add<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Self {
        let start = list.len() as u32;
        list.extend(items);
        Self(start, list.len() as u32)
    }

    pub fn of<T>(self, list: &[T]) -> &[T] {
        &list[self.0 as usize..self.1 as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Direction {
    /// `path` lies in [`Journal::points`](crate::Journal::points), and is empty with no engine to read it.
    Walk {
        to: Thing,
        path: ListRange,
    },
    Face {
        to: Thing,
        facing: Point,
    },
    /// `name` is an index into the model's cue names.
    Animate {
        name: u32,
        lasts: Tick,
    },
    /// `args` lie in [`Journal::args`](crate::Journal::args).
    Custom {
        name: u32,
        to: Thing,
        lasts: Tick,
        args: ListRange,
        question: bool,
    },
    Say {
        utterance: Utterance,
        lasts: Tick,
    },
    /// `answers` lie in [`Journal::answers`](crate::Journal::answers).
    Offer {
        answers: ListRange,
        default: Option<crate::ActionId>,
        lasts: Option<Tick>,
    },
    /// The cue's `who` is a prop, now held by `to`, or by nobody.
    Attach {
        to: Thing,
    },
    Mood {
        mood: FieldId,
        level: f64,
    },
    /// Stop the cue of this id.
    Cancel,
}

#[derive(Clone, Copy, Debug)]
pub struct CueEvent {
    pub id: CueId,
    pub tick: Tick,
    pub who: Thing,
    pub direction: Direction,
    /// How long the engine has to answer, if it is the engine's to perform.
    pub timeout: Option<Tick>,
    /// An index into the model's lists of signals.
    pub signals: u32,
}
