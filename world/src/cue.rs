//! What the stage is told to show.

use crate::{FieldId, Thing, Tick, Utterance};

/// Counts up from 1 through a story.
pub type CueId = u64;

#[derive(Clone, Copy, Debug)]
pub enum Direction {
    Walk {
        to: Thing,
    },
    Face {
        to: Thing,
    },
    /// `name` is an index into the model's cue names.
    Animate {
        name: u32,
        lasts: Tick,
    },
    Custom {
        name: u32,
        to: Thing,
        lasts: Tick,
    },
    Say {
        utterance: Utterance,
        lasts: Tick,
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
}
