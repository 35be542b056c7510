//! An act, and the things that fill its roles.

use crate::{ActionId, Thing};
use serde::{Deserialize, Serialize};

/// In a topic that is asked about, whatever is there.
pub const ANYTHING: Thing = Thing(u32::MAX);

/// The things bound to the roles and variables of a scope. Unused slots hold none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bindings(pub [Thing; Bindings::SLOTS]);

impl Bindings {
    pub(crate) const SLOTS: usize = 8;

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

    /// Without its first so many things.
    #[inline]
    pub fn after(&self, skipped: usize) -> Self {
        Self(core::array::from_fn(|at| self.0.get(at + skipped).copied().unwrap_or_default()))
    }

    /// With one more thing in front, unless that is none.
    #[inline]
    pub fn behind(&self, first: Thing) -> Self {
        if first.is_none() {
            return *self;
        }
        Self(core::array::from_fn(|at| if at == 0 { first } else { self.0[at - 1] }))
    }

    /// Its first `length` things, and then as many of `rest` as there is room for.
    #[inline]
    pub fn then(&self, length: usize, rest: &Self) -> Self {
        Self(core::array::from_fn(|at| if at < length { self.0[at] } else { rest.0[at - length] }))
    }

    /// Whether it is the same as `wanted`, but where that has [`ANYTHING`].
    pub fn fits(&self, wanted: &Self) -> bool {
        (0..Self::SLOTS).all(|at| wanted.0[at] == ANYTHING || wanted.0[at] == self.0[at])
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

    #[inline]
    pub fn of(self, cast: &Bindings) -> Thing {
        match self {
            Self::Role(slot) => cast.0[usize::from(slot)],
            Self::Named(thing) => thing,
        }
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Started,
    Done,
    Failed,
    Cancelled,
}
