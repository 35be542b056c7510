//! An act, and the things that fill its roles.

use crate::{ActionId, Thing};
use serde::{Deserialize, Serialize};

/// A wildcard in a topic or an act that is asked about: it matches any thing.
pub const ANYTHING: Thing = Thing(u32::MAX);

/// What stands in a remembered act for a thing that has been forgotten since. Only a wildcard matches it.
pub(crate) const FORGOTTEN: Thing = Thing(u32::MAX - 1);

/// The things bound to the roles and variables of a scope. Unused slots hold none.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Bindings(pub [Thing; Bindings::SLOTS]);

impl Bindings {
    pub(crate) const SLOTS: usize = 8;

    /// Bindings with one thing, as in a scope whose only name is `me`.
    pub fn of(me: Thing) -> Self {
        Self::default().with(0, me)
    }

    /// These bindings with another thing in one slot.
    #[inline]
    pub fn with(mut self, slot: usize, thing: Thing) -> Self {
        self.0[slot] = thing;
        self
    }

    /// The things in it, up to the first unused slot.
    pub fn things(&self) -> impl Iterator<Item = Thing> {
        self.0.iter().copied().take_while(|thing| thing.is_some())
    }

    /// These bindings without their first `skipped` things.
    #[inline]
    pub fn after(&self, skipped: usize) -> Self {
        let mut rest = Self::default();
        for (at, slot) in rest.0.iter_mut().enumerate() {
            *slot = self.0.get(at + skipped).copied().unwrap_or_default();
        }
        rest
    }

    /// These bindings with `first` put in front, unless that is none.
    #[inline]
    pub fn behind(&self, first: Thing) -> Self {
        if first.is_none() {
            return *self;
        }
        let [a, b, c, d, e, f, g, _] = self.0;
        Self([first, a, b, c, d, e, f, g])
    }

    /// Its first `length` things, and then as many of `rest` as there is room for.
    #[inline]
    pub fn then(&self, length: usize, rest: &Self) -> Self {
        let mut both = *self;
        for (at, slot) in both.0.iter_mut().enumerate() {
            *slot = rest.0.get(at.wrapping_sub(length)).copied().unwrap_or(*slot);
        }
        both
    }

    /// These bindings with none in each slot whose bit is not set in `slots`.
    #[inline]
    pub fn only(&self, slots: u32) -> Self {
        Self(core::array::from_fn(|at| if slots >> at & 1 == 1 { self.0[at] } else { Thing::NONE }))
    }

    /// Whether any slot has one of these things.
    pub fn has_any(&self, things: &[Thing]) -> bool {
        self.0.iter().any(|it| things.contains(it))
    }

    /// Whether it is the same as `wanted`, but where that has [`ANYTHING`].
    pub fn fits(&self, wanted: &Self) -> bool {
        (0..Self::SLOTS).all(|at| wanted.0[at] == ANYTHING || wanted.0[at] == self.0[at])
    }
}

/// A role, or a thing by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operand {
    /// The thing in this slot of the scope.
    Role(u8),
    /// One thing, whatever the scope.
    Named(Thing),
}

impl Operand {
    /// The first role, which performs an act.
    pub const PERFORMER: Self = Self::Role(0);

    /// The thing that it stands for in a cast.
    #[inline]
    pub fn of(self, cast: &Bindings) -> Thing {
        match self {
            Self::Role(slot) => cast.0[usize::from(slot)],
            Self::Named(thing) => thing,
        }
    }
}

/// An action with its roles filled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Act {
    /// What is done.
    pub action: ActionId,
    /// The things in the action's roles, the performer first.
    pub cast: Bindings,
}

impl Act {
    /// Whoever is in the first role.
    #[inline]
    pub fn performer(&self) -> Thing {
        self.cast.0[0]
    }
}

/// The start of an act, or the way in which it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// It has begun.
    Started,
    /// It ended, and had its effect.
    Done,
    /// It could not begin, or did not succeed.
    Failed,
    /// It was broken off.
    Cancelled,
}
