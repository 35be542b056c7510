//! What can be done, and a particular doing of it.

use crate::{
    ActionId, Channels, Eval, Expr, Failure, KindId, Length, Model, Thing, Tree, World, limits,
};
use alloc::{boxed::Box, vec::Vec};

/// The things bound to the roles and variables of a scope. Unused slots hold none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bindings(pub [Thing; limits::ROLES]);

impl Bindings {
    /// A scope whose only name is `me`.
    pub fn of(me: Thing) -> Self {
        let mut cast = Self::default();
        cast.0[0] = me;
        cast
    }

    /// The things in it, up to the first unused slot.
    pub fn things(&self) -> impl Iterator<Item = Thing> {
        self.0.iter().copied().take_while(|thing| thing.is_some())
    }
}

/// A role, or a thing by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Role(u8),
    Named(Thing),
}

impl Operand {
    pub const PERFORMER: Self = Self::Role(0);

    pub fn op(self) -> crate::Op {
        match self {
            Self::Role(slot) => crate::Op::Local(slot),
            Self::Named(thing) => crate::Op::Const(crate::Value::from_thing(thing)),
        }
    }

    #[inline]
    pub fn of(self, cast: &Bindings) -> Thing {
        match self {
            Self::Role(slot) => cast.0[usize::from(slot)],
            Self::Named(thing) => thing,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Role {
    pub name: Box<str>,
    pub kind: KindId,
}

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

    /// For an event that begins now.
    pub fn company(&self, model: &Model, world: &World, act: &Act) -> Company {
        let mut members = Vec::new();
        for (index, group) in self.event.iter().flat_map(|event| &event.groups).enumerate() {
            let fits = |&it: &Thing| {
                world.in_play(it)
                    && group.when.as_ref().is_none_or(|when| {
                        Eval::truth(model, world).holds(when, &group.with(&act.cast, it))
                    })
            };
            members.extend(
                world
                    .roster()
                    .members(group.kind)
                    .iter()
                    .copied()
                    .filter(fits)
                    .map(|member| (index, member)),
            );
        }
        let all = self.participants(act).chain(members.iter().map(|(_, member)| *member));
        let mut characters: Vec<Thing> =
            all.filter(|&it| world.is_character(it) && !model.is_unseen(it)).collect();
        characters.sort_unstable();
        characters.dedup();
        Company { members, characters }
    }

    /// The performer and the partners. One may come twice.
    pub fn participants(&self, act: &Act) -> impl Iterator<Item = Thing> {
        core::iter::once(act.performer())
            .chain(self.partners.iter().map(|partner| partner.of(&act.cast)))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Act {
    pub action: ActionId,
    pub cast: Bindings,
}

impl Act {
    #[inline]
    pub fn performer(&self) -> Thing {
        self.cast.0[0]
    }
}

impl World {
    /// Whether an act is a crowd's own business, or has been said to be background.
    #[inline]
    pub fn is_background(
        &self,
        model: &Model,
        act: &Act,
        stands_out: impl Fn(Thing) -> bool,
    ) -> bool {
        let action = model.action(act.action);
        let is_an_extra = |it: Thing| self.def(it).in_crowd && !stands_out(it);
        action.is_background.unwrap_or_else(|| {
            action.event.is_none()
                && action.participants(act).filter(|&it| self.is_character(it)).all(is_an_extra)
        })
    }

    /// Every way that `who` could fill an action's other roles, with what is in play.
    pub fn acts_of(
        &self,
        model: &Model,
        action: ActionId,
        who: Thing,
    ) -> impl Iterator<Item = Act> + use<> {
        self.acts_from(model, action, who, 0)
    }

    /// How many acts [`Self::acts_of`] gives.
    pub fn count_acts(&self, model: &Model, action: ActionId) -> usize {
        let members = |role: &Role| {
            self.roster().members(role.kind).iter().filter(|&&it| self.in_play(it)).count()
        };
        model.action(action).roles.iter().skip(1).map(members).fold(1, usize::saturating_mul)
    }

    /// The acts of [`Self::acts_of`], beginning at one that `roll` picks, for a caller who may not take them all.
    pub fn acts_from(
        &self,
        model: &Model,
        action: ActionId,
        who: Thing,
        roll: u64,
    ) -> impl Iterator<Item = Act> + use<> {
        let members = |role: &Role| {
            self.roster()
                .members(role.kind)
                .iter()
                .copied()
                .filter(|&it| self.in_play(it))
                .collect()
        };
        let roles: Vec<Vec<Thing>> =
            model.action(action).roles.iter().skip(1).map(members).collect();
        let casts = roles.iter().fold(1usize, |casts, role| casts.saturating_mul(role.len()));
        let first = (roll % casts.max(1) as u64) as usize;
        (first..casts).chain(0..first).map(move |mut index| {
            let mut cast = Bindings::of(who);
            for (slot, role) in roles.iter().enumerate().rev() {
                (cast.0[slot + 1], index) = (role[index % role.len()], index / role.len());
            }
            Act { action, cast }
        })
    }
}

/// An act whose arguments are still expressions.
#[derive(Clone, Debug)]
pub struct ActTemplate {
    pub action: ActionId,
    pub args: Box<[Expr]>,
}
