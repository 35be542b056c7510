//! The record of what happened. Entries hold indices, and are put into words only when read.

pub(crate) mod cue;
pub(crate) mod fault;
pub(crate) mod input;

use crate::{
    Act, ActionId, CueEvent, Datum, Failure, FieldId, OpId, Phase, Point, Thing, Tick, Utterance,
    limits::Culprit, limits::Limit,
};
use alloc::vec::Vec;
use core::ops::Range;

/// Why one node of a plan cannot be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Failed(Failure),
    /// This conjunct of the node's own `when` is believed false.
    Guarded(OpId),
    /// This conjunct of the action's `when` is believed false.
    RuledOut(OpId),
    /// An argument comes to `none`, or there is nothing to pick.
    Uncast,
    /// A full search finds no open route to the act's target.
    Unreachable,
    /// A search reached this limit.
    GaveUp(Limit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reason {
    /// An index into the scenario's plan nodes.
    pub node: u32,
    pub act: Option<Act>,
    pub cause: Cause,
}

/// How an attempt of the player's stands to the director's plan. The last two are exceptions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Constituent,
    Consistent,
    Accommodated,
    Intervened,
}

#[derive(Clone, Debug)]
pub enum Event {
    Act {
        phase: Phase,
        act: Act,
        failure: Option<Failure>,
    },
    /// A line of an act of this action.
    Line(ActionId, Utterance),
    /// A line of an ending.
    Epilogue(Utterance),
    /// A character changed place. They came from none, or went to none, if they entered or left.
    Moved {
        who: Thing,
        from: Thing,
        to: Thing,
    },
    Mood {
        who: Thing,
        mood: FieldId,
        from: f64,
        to: f64,
        line: Option<Utterance>,
    },
    Reacted {
        who: Thing,
        reaction: u32,
        to: Act,
    },
    /// The target is not where it was thought to be, and a search begins.
    Looking {
        who: Thing,
        target: Thing,
    },
    /// Something that an act needs is busy.
    Waiting {
        who: Thing,
        target: Thing,
    },
    /// The director's plan from here on, in [`Journal::acts`], and how many of its events the last one had.
    Planned {
        events: crate::ListRange,
        kept: u32,
    },
    NoPlan {
        why: alloc::sync::Arc<str>,
        is_proved: bool,
    },
    Reached {
        goal: u32,
    },
    /// The director's goal has passed its deadline.
    Missed {
        goal: u32,
    },
    /// A character has reached a goal of their own.
    Achieved(crate::Bindings),
    /// Or it has passed its deadline.
    Lapsed(crate::Bindings),
    /// Something has come of `who` taking the first for the second.
    Mistook {
        who: Thing,
        things: [Thing; 2],
        /// It was only spoken of.
        by_name: bool,
    },
    /// The player is asked. The answers lie in [`Journal::answers`].
    Offered {
        who: Thing,
        answers: crate::ListRange,
    },
    /// A scene begins, with so many seconds `skipped` in all.
    Cut {
        scene: u32,
        skipped: f64,
    },
    /// A line of a scene.
    Caption(Utterance),
    /// In [`Journal::acts`]: the player's attempt, and then any failure mode.
    Ruled {
        acts: crate::ListRange,
        standing: Standing,
        why: Option<alloc::sync::Arc<str>>,
    },
    /// The story has waited for this act of the player's, and nudges them or recasts.
    Dawdled {
        act: Act,
        recasts: bool,
    },
    /// In [`Journal::acts`]: what the player seems to be making for, and the act that heads them off.
    Intercepted {
        acts: crate::ListRange,
    },
    /// The game has taken a character, or given them back.
    Held {
        who: Thing,
        held: bool,
    },
    Finished {
        who: Thing,
        plan: u32,
    },
    /// `reasons` lie in [`Journal::reasons`].
    Stuck {
        who: Thing,
        plan: u32,
        for_good: bool,
        reasons: Range<u32>,
    },
    /// A limit has been reached, and the story goes on, perhaps otherwise than it would have. `who` may be none.
    Limit {
        limit: Limit,
        who: Thing,
        culprit: Culprit,
    },
    End {
        ending: Option<u32>,
    },
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub tick: Tick,
    /// Where it happened, or none.
    pub place: Thing,
    pub event: Event,
}

/// What has come out of a story since this was last cleared.
#[derive(Clone, Debug, Default)]
pub struct Journal {
    pub entries: Vec<Entry>,
    pub reasons: Vec<Reason>,
    pub cues: Vec<CueEvent>,
    pub points: Vec<Point>,
    pub acts: Vec<Act>,
    /// Each with its label.
    pub answers: Vec<(Act, Utterance)>,
    /// Each under its index in the model's cue names.
    pub args: Vec<(u32, Datum)>,
}

impl Journal {
    #[inline]
    pub fn write(&mut self, tick: Tick, place: Thing, event: Event) {
        self.entries.push(Entry { tick, place, event });
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.reasons.clear();
        self.cues.clear();
        self.points.clear();
        self.acts.clear();
        self.answers.clear();
        self.args.clear();
    }
}
