//! What a story can be told from outside. Each is recorded, so things go by name.

use crate::{CueId, Datum};
use alloc::{string::String, vec::Vec};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum InputMessage {
    Attempt(String),
    Happened(String),
    Set(String),
    Spawn {
        name: String,
        like: String,
        place: String,
    },
    Remove(String),
    Hold(String),
    Release(String),
    /// A new engine is listening, with so many seconds of patience. With none, no engine is.
    Connect(Option<f64>),
    Can {
        who: Option<String>,
        can: Vec<String>,
    },
    Done {
        cue: CueId,
        outputs: Vec<(String, Datum)>,
    },
    Failed {
        cue: CueId,
        why: String,
    },
    Signal {
        cue: CueId,
        name: String,
    },
    /// In the scenario's axes.
    Pose {
        who: String,
        at: Option<[f64; 3]>,
        facing: Option<[f64; 3]>,
        place: Option<String>,
    },
    Sense {
        who: String,
        what: String,
        sees: Option<bool>,
        hears: Option<bool>,
    },
}

/// What its sender called a word, to know the reply by. It is no part of the story.
pub type Tag = Option<alloc::sync::Arc<str>>;

/// What became of a word, if there is anything to say.
#[derive(Clone, Debug)]
pub enum Reply {
    Error(String),
    /// Whether the player's act goes ahead, and if not, why, or the failure mode that is played.
    Ruling {
        act: String,
        objection: Option<String>,
        instead: Option<String>,
    },
}
