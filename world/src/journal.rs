//! The record of what happened. Entries hold indices, and are put into words only when read.

pub(crate) mod cue;
pub(crate) mod fault;
pub(crate) mod input;

use crate::{
    Act, ActionId, Bindings, CueEvent, Datum, Failure, FieldId, OpId, Phase, Point, Thing, Tick,
    Topic, Utterance, limits::Culprit, limits::Limit,
};
use alloc::vec::Vec;
use core::ops::Range;

/// Why one node of a plan cannot be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Its act was tried, and failed in this way.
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

/// One node's part in the explanation of a plan that is stuck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reason {
    /// The node, as an index into the scenario's plan nodes.
    pub node: u32,
    /// The node's act, if it has one whose roles could be filled.
    pub act: Option<Act>,
    /// Why the node cannot be taken.
    pub cause: Cause,
}

/// How an attempt of the player's stands to the director's plan. The last two are exceptions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// A step of the plan is waiting for it.
    Constituent,
    /// The plan still reaches its goals afterwards.
    Consistent,
    /// It breaks the plan, and a new plan allows for it.
    Accommodated,
    /// It would break the plan, so a failure mode is played in its place.
    Intervened,
}

/// A goal of the director's pool, with its roles filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CastGoal {
    /// An index into the goals of the pool.
    pub goal: u32,
    /// The things in its roles.
    pub cast: Bindings,
}

/// What has become of a [`CastGoal`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GoalNews {
    /// The director has begun to work toward it.
    TakenUp,
    /// It has come about.
    Reached,
    /// The director has given it up, for this reason.
    Dropped(alloc::sync::Arc<str>),
}

/// Something that happened, as the journal records it.
#[derive(Clone, Debug)]
pub enum Event {
    /// An act began or ended.
    Act {
        /// Whether it began, or how it ended.
        phase: Phase,
        /// The act.
        act: Act,
        /// Why it failed, if it did.
        failure: Option<Failure>,
    },
    /// A line of an act of this action.
    Line(ActionId, Utterance),
    /// A line of an ending.
    Epilogue(Utterance),
    /// A character changed place. They came from none, or went to none, if they entered or left.
    Moved {
        /// The character.
        who: Thing,
        /// The place that they left.
        from: Thing,
        /// The place that they came to.
        to: Thing,
    },
    /// A mood was set. Fading writes nothing.
    Mood {
        /// Whose mood it is.
        who: Thing,
        /// Which mood.
        mood: FieldId,
        /// Its level before.
        from: f64,
        /// Its level now.
        to: f64,
        /// The mood's line, if it has just come to show.
        line: Option<Utterance>,
    },
    /// A reaction fired.
    Reacted {
        /// The character who reacts.
        who: Thing,
        /// An index into the scenario's reactions.
        reaction: u32,
        /// The act that set it off.
        to: Act,
    },
    /// The target is not where it was thought to be, and a search begins.
    Looking {
        /// The character who searches.
        who: Thing,
        /// What they search for.
        target: Thing,
    },
    /// The game could not perform a cue just now.
    Hindered {
        /// Whose cue it was.
        who: Thing,
        /// The index of the engine's [excuse](crate::Engine::excuse), unless it said nothing.
        excuse: Option<u32>,
        /// How long it is until the next try.
        pause: Tick,
    },
    /// Something that an act needs is busy.
    Waiting {
        /// The character who waits.
        who: Thing,
        /// What they wait for.
        target: Thing,
    },
    /// The director has made or changed its plan.
    Planned {
        /// The plan from here on, in [`Journal::acts`].
        events: crate::ListRange,
        /// How many of those events the last plan had.
        kept: u32,
        /// The goal of the pool that it is for. None if it is for the list of goals.
        toward: Option<CastGoal>,
    },
    /// A goal of the director's pool has been taken up, or has ended.
    Pooled(CastGoal, GoalNews),
    /// The director has no plan.
    NoPlan {
        /// The reason, in words.
        why: alloc::sync::Arc<str>,
        /// True if there can be none, and false if the director only failed to find one.
        is_proved: bool,
    },
    /// One of the director's goals has been reached.
    Reached {
        /// An index into the director's goals.
        goal: u32,
    },
    /// The director's goal has passed its deadline.
    Missed {
        /// An index into the director's goals.
        goal: u32,
    },
    /// A character has reached a goal of their own.
    Achieved(Topic),
    /// A character's own goal has passed its deadline.
    Lapsed(Topic),
    /// Something has come of a character taking one thing for another.
    Mistook {
        /// The character who is mistaken.
        who: Thing,
        /// The real thing, and what it was taken for.
        things: [Thing; 2],
        /// It was only spoken of.
        by_name: bool,
    },
    /// The player is asked to choose an answer.
    Offered {
        /// The character who is asked.
        who: Thing,
        /// The answers, in [`Journal::answers`].
        answers: crate::ListRange,
    },
    /// A scene begins.
    Cut {
        /// An index into the calendar's scenes.
        scene: u32,
        /// The seconds that all cuts so far have put on the clock.
        skipped: f64,
    },
    /// A line of a scene.
    Caption(Utterance),
    /// The director needs more ticks to weigh this attempt of the player's, which cannot take effect until then.
    Weighing(Act),
    /// The director has ruled on an attempt of the player's.
    Ruled {
        /// The attempt and then any failure mode, in [`Journal::acts`].
        acts: crate::ListRange,
        /// The ruling.
        standing: Standing,
        /// For an exception, the link that it breaks, in words.
        why: Option<alloc::sync::Arc<str>>,
    },
    /// The story has waited too long for an act of the player's.
    Dawdled {
        /// The act that is awaited.
        act: Act,
        /// True if the director recasts, and false if it only nudges the player.
        recasts: bool,
    },
    /// Someone sets out to head the player off.
    Intercepted {
        /// What the player seems to be making for and then the act that heads them off, in [`Journal::acts`].
        acts: crate::ListRange,
    },
    /// The game has taken a character, or given them back.
    Held {
        /// The character.
        who: Thing,
        /// True if the game has taken them.
        held: bool,
    },
    /// A character has come to the end of a plan.
    Finished {
        /// The character.
        who: Thing,
        /// An index into the scenario's plans.
        plan: u32,
    },
    /// A character's plan has nothing left to try.
    Stuck {
        /// The character.
        who: Thing,
        /// An index into the scenario's plans.
        plan: u32,
        /// True if every branch has failed, and false if it waits on a condition or a retry.
        for_good: bool,
        /// Why, in [`Journal::reasons`].
        reasons: Range<u32>,
    },
    /// A limit has been reached, and the story goes on, perhaps otherwise than it would have.
    Limit {
        /// Which limit.
        limit: Limit,
        /// The character concerned, or none.
        who: Thing,
        /// The part of the scenario that reached it.
        culprit: Culprit,
    },
    /// The story is over.
    End {
        /// An index into the scenario's endings. None if the clock ran out or the run was stopped.
        ending: Option<u32>,
    },
}

/// One event in the journal, with when and where it happened.
#[derive(Clone, Debug)]
pub struct Entry {
    /// When it happened.
    pub tick: Tick,
    /// Where it happened, or none.
    pub place: Thing,
    /// What happened.
    pub event: Event,
}

/// What has come out of a story since this was last cleared.
#[derive(Clone, Debug, Default)]
pub struct Journal {
    /// The events, in order.
    pub entries: Vec<Entry>,
    /// The reasons that [`Event::Stuck`] refers to.
    pub reasons: Vec<Reason>,
    /// The cues for the stage, in order.
    pub cues: Vec<CueEvent>,
    /// The paths that walks refer to.
    pub points: Vec<Point>,
    /// The lists of acts that events refer to.
    pub acts: Vec<Act>,
    /// The answers that offers refer to, each with its label.
    pub answers: Vec<cue::Offering>,
    /// The arguments that custom cues refer to, each under its index in the model's cue names.
    pub args: Vec<(u32, Datum)>,
}

impl Journal {
    /// Adds an entry.
    #[inline]
    pub fn write(&mut self, tick: Tick, place: Thing, event: Event) {
        self.entries.push(Entry { tick, place, event });
    }

    /// Empties every list, and keeps its memory.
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
