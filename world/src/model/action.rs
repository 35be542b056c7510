//! What can be done, and a particular doing of it.

use crate::{Act, Bindings, Channels, Expr, KindId, Length, OpId, Operand, Role, Thing, Tree};
use alloc::{boxed::Box, vec::Vec};
use serde::{Deserialize, Serialize};

/// How far the sound of an act carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Loudness {
    /// Only those who take part hear it.
    Whisper,
    /// It is heard in its own place.
    #[default]
    Normal,
    /// It is heard through one open way.
    Loud,
    /// It is heard through two open ways, or one closed door.
    Shout,
}

impl Loudness {
    /// Each loudness, with its name in a scenario.
    pub const NAMED: [(&str, Self); 4] = [
        ("whisper", Self::Whisper),
        ("normal", Self::Normal),
        ("loud", Self::Loud),
        ("shout", Self::Shout),
    ];

    /// From 0 for a whisper to 3 for a shout. A sound is heard wherever this is 1 or more, once each way has muffled it.
    pub fn level(self) -> f64 {
        f64::from(self as u8)
    }
}

/// Something that can be done: its roles, its conditions, its effect, and how it is played.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Action {
    /// Its name, as written.
    pub name: Box<str>,
    /// Its roles, of which the first performs.
    pub roles: Vec<Role>,
    /// What the performer walks to first.
    pub at: Option<Operand>,
    /// Who and what is claimed on arrival: the target, and whoever speaks or is cued.
    pub partners: Vec<Operand>,
    /// The parts of the body that it claims.
    pub channels: Channels,
    /// If false, only the player breaks in on it.
    pub interruptible: bool,
    /// How far it is heard.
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
    /// What must be true for it to start.
    pub when: Option<Expr>,
    /// What must be true for it to succeed.
    pub succeeds: Option<Expr>,
    /// What it changes when it is done.
    pub effect: Option<Expr>,
    /// How long it lasts.
    pub takes: Length,
    /// How long a failure takes: one that could not start, and one that started and did not succeed.
    pub fails_in: [Length; 2],
    /// The walk to `at`, before the act starts.
    pub approach: Tree,
    /// The tree that plays it.
    pub play: Tree,
    /// The tree that plays its failure.
    pub fails: Tree,
    /// Played in place of `fails` when the target cannot be found or reached.
    pub missing: Option<(Tree, Length)>,
    /// Said if it is broken off once it has got going.
    pub last_word: Option<crate::LineId>,
    /// The ways in which it can fail that can be talked about. Each is a part of `succeeds`.
    pub obstacles: Vec<crate::Obstacle>,
    /// Some if it is an event, which only the director begins.
    pub event: Option<Box<EventShape>>,
}

/// Why an act failed.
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
    /// The game could not perform a cue at any of its tries, with this excuse or none, but may yet be able to.
    Hindered(Option<u32>),
    /// This character has something to do in it, and is inert.
    Inert(Thing),
    /// It is a task that the player's character sees no way or no reason to do.
    Unthought,
}

impl Failure {
    /// This failure, blaming nothing in particular if it blamed one of these things.
    pub fn without(self, things: &[Thing]) -> Self {
        let blames = matches!(self, Self::Missing(it) | Self::Blocked(it) | Self::Inert(it) if things.contains(&it));
        if blames { Self::Behavior } else { self }
    }
}

/// Things that an event takes as a set.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoleGroup {
    /// Its name, as written.
    pub name: Box<str>,
    /// Where a member goes in the event's cast, to be tested or to act.
    pub slot: u8,
    /// The kind that its members are of.
    pub kind: KindId,
    /// What must be true of a member.
    pub when: Option<Expr>,
}

impl RoleGroup {
    /// An event's cast, with one member in this group's slot.
    pub fn with(&self, cast: &Bindings, member: Thing) -> Bindings {
        cast.with(self.slot.into(), member)
    }
}

/// What an event has that other actions do not.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct EventShape {
    /// How many of its roles must be filled. The rest are filled in order, as far as they can be.
    pub required: usize,
    /// The sets of things that it takes besides its roles.
    pub groups: Vec<RoleGroup>,
    /// Some if it is a conversation.
    pub conversation: Option<Conversation>,
}

/// An event that goes on from where it was broken off. Its tree's root is a [`TreeOp::Converse`](crate::TreeOp).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Conversation {
    /// It is not begun, or taken up again, until this holds.
    pub ready: Option<Expr>,
    /// What its company gathers at.
    pub venue: Option<Operand>,
}

/// Who is in an event.
#[derive(Clone, Debug, Default)]
pub struct Company {
    /// The members of its groups, each with the index of its group.
    pub members: Vec<(usize, Thing)>,
    /// Every character with a body who takes part, sorted.
    pub characters: Vec<Thing>,
}

impl Action {
    /// How many of its roles must be filled.
    pub fn required(&self) -> usize {
        self.event.as_ref().map_or(self.roles.len(), |event| event.required)
    }

    /// Whether it is no event, and yet holds a company and has acts performed, as a conversation needs to.
    #[inline]
    pub fn is_host(&self) -> bool {
        self.play.converses && self.event.is_none()
    }

    /// The effects that it is sure to have: those within its tree, and then its own.
    #[inline]
    pub fn effects(&self) -> impl Iterator<Item = &Expr> + Clone {
        self.play
            .foresight
            .sure
            .iter()
            .filter_map(|&it| self.play.nodes[it as usize].op.effect())
            .chain(&self.effect)
    }

    /// The [bits](crate::FieldId::bit) of the fields that its sure effects set.
    pub fn writes(&self) -> u64 {
        self.effects().fold(0, |all, it| all | it.writes())
    }

    /// What makes it a conversation, if it is one.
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
