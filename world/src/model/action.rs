//! What can be done, and a particular doing of it.

use crate::{Act, Bindings, Channels, Expr, KindId, Length, OpId, Operand, Role, Thing, Tree};
use alloc::{boxed::Box, vec::Vec};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loudness {
    /// Only those who take part hear it.
    Whisper,
    #[default]
    Normal,
    Loud,
    Shout,
}

impl Loudness {
    pub const NAMED: [(&str, Self); 4] = [
        ("whisper", Self::Whisper),
        ("normal", Self::Normal),
        ("loud", Self::Loud),
        ("shout", Self::Shout),
    ];

    /// It is heard wherever this is 1 or more, once each way has muffled it.
    pub fn level(self) -> f64 {
        f64::from(self as u8)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Action {
    pub name: Box<str>,
    /// The first performs.
    pub roles: Vec<Role>,
    pub at: Option<Operand>,
    /// Who and what is claimed on arrival: the target, and whoever speaks or is cued.
    pub partners: Vec<Operand>,
    pub channels: Channels,
    pub interruptible: bool,
    pub loudness: Loudness,
    /// Whether the screenplay leaves it out, if the writer has said.
    pub is_background: Option<bool>,
    /// Some expression asks how often it has happened, or whether it is happening.
    pub is_recalled: bool,
    /// It is done by answering an [`Offer`](crate::Offer).
    pub is_answer: bool,
    /// Nobody performs it: it is done when a run of other acts has been.
    pub is_pattern: bool,
    /// Decides between acts of one rank.
    pub priority: i32,
    pub when: Option<Expr>,
    pub succeeds: Option<Expr>,
    pub effect: Option<Expr>,
    pub takes: Length,
    /// How long a failure takes: one that could not start, and one that started and did not succeed.
    pub fails_in: [Length; 2],
    /// The walk to `at`, before the act starts.
    pub approach: Tree,
    pub play: Tree,
    pub fails: Tree,
    /// Played in place of `fails` when the target cannot be found or reached.
    pub missing: Option<(Tree, Length)>,
    /// Each is a part of `succeeds`.
    pub obstacles: Vec<crate::Obstacle>,
    /// Some if it is an event, which only the director begins.
    pub event: Option<Box<EventShape>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// This was not where it was looked for, or is out of play.
    Missing(Thing),
    /// No open route leads to this.
    Blocked(Thing),
    /// This conjunct of the action's `when` was false.
    Unmet(OpId),
    /// This conjunct of its `succeeds` was false.
    Unsuccessful(OpId),
    /// Its behaviour tree failed.
    Behavior,
    /// A wait ran out before its condition came true.
    TimedOut,
    /// The engine could not perform a cue. This is the index of its [excuse](crate::Engine::excuse).
    Engine(u32),
    /// The engine never said how a cue ended.
    Unanswered,
    /// It is a task that the player's character sees no way or no reason to do.
    Unthought,
}

/// Things that an event takes as a set.
#[derive(Clone, Debug)]
pub struct RoleGroup {
    pub name: Box<str>,
    /// Where a member goes in the event's cast, to be tested or to act.
    pub slot: u8,
    pub kind: KindId,
    pub when: Option<Expr>,
}

impl RoleGroup {
    pub fn with(&self, cast: &Bindings, member: Thing) -> Bindings {
        let mut cast = *cast;
        cast.0[usize::from(self.slot)] = member;
        cast
    }
}

#[derive(Clone, Debug, Default)]
pub struct EventShape {
    /// How many of its roles must be filled. The rest are filled in order, as far as they can be.
    pub required: usize,
    pub groups: Vec<RoleGroup>,
    pub conversation: Option<Conversation>,
}

/// An event that goes on from where it was broken off. Its tree's root is a [`TreeOp::Converse`](crate::TreeOp).
#[derive(Clone, Debug, Default)]
pub struct Conversation {
    /// It is not begun, or taken up again, until this holds.
    pub ready: Option<Expr>,
    /// Said as it is broken off.
    pub last_word: Option<crate::LineId>,
}

/// Who is in an event.
#[derive(Clone, Debug, Default)]
pub struct Company {
    /// Each with the index of its group.
    pub members: Vec<(usize, Thing)>,
    pub characters: Vec<Thing>,
}

impl Action {
    pub fn required(&self) -> usize {
        self.event.as_ref().map_or(self.roles.len(), |event| event.required)
    }

    pub fn conversation(&self) -> Option<&Conversation> {
        self.event.as_ref()?.conversation.as_ref()
    }

    /// The act with its optional roles unfilled, which is how the director knows it.
    pub fn bare(&self, act: &Act) -> Act {
        Act { cast: act.cast.then(self.required(), &Bindings::default()), ..*act }
    }

    /// The tree that plays a failure, and how long it takes.
    pub fn failure(&self, failure: Failure) -> (&Tree, Length) {
        let (own, usual) = match failure {
            Failure::Missing(_) | Failure::Blocked(_) => (self.missing.as_ref(), self.fails_in[0]),
            Failure::Unsuccessful(conjunct) => {
                let obstacle = self.obstacles.iter().find(|it| it.conjunct == conjunct);
                (obstacle.and_then(|it| it.fails.as_ref()), self.fails_in[1])
            }
            _ => (None, self.fails_in[0]),
        };
        own.map_or((&self.fails, usual), |(tree, length)| (tree, *length))
    }

    /// The performer and the partners. One may come twice.
    pub fn participants(&self, act: &Act) -> impl Iterator<Item = Thing> {
        core::iter::once(act.performer())
            .chain(self.partners.iter().map(|partner| partner.of(&act.cast)))
    }
}
