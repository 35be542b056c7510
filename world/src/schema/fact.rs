//! The name of one thing that can be true.

use crate::{FieldId, Schema, Thing, Value, limits};
use serde::{Deserialize, Serialize};

/// The things of a relation after its first, in one word. A property has none.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Others(u64);

/// The bits that each of the [`Others`] has.
const BITS: u32 = 21;
const _: () = assert!(limits::THINGS < 1 << BITS && (limits::RELATED as u32 - 1) * BITS < 64);

impl Others {
    /// Those of a property.
    pub const NONE: Self = Self(0);

    /// Those of a relation on a pair, or for `none`, of a property.
    #[inline]
    pub fn one(thing: Thing) -> Self {
        Self(thing.0.into())
    }

    /// Those that a thing or an [`Op::Also`](crate::Op::Also) has come to.
    #[inline]
    pub fn of_value(value: Value) -> Self {
        Self(value.bits())
    }

    /// These, with one more in front.
    #[inline]
    pub fn behind(self, first: Thing) -> Self {
        Self(self.0 << BITS | u64::from(first.0))
    }

    /// The value of the [`Op::Also`](crate::Op::Also) that has these.
    #[inline]
    pub fn value(self) -> Value {
        Value::of_bits(self.0)
    }

    /// The second thing of the relation, or none.
    #[inline]
    pub fn first(self) -> Thing {
        Thing((self.0 % (1 << BITS)) as u32)
    }

    /// Each of them, in order.
    #[inline]
    pub fn things(self) -> impl Iterator<Item = Thing> + Clone {
        let rests = core::iter::successors(Some(self), |it| Some(Self(it.0 >> BITS)));
        rests.take_while(|it| it.is_some()).map(Self::first)
    }

    /// Whether there are any, as there are in a relation.
    #[inline]
    pub fn is_some(self) -> bool {
        self != Self::NONE
    }

    /// Whether there are none, as in a property.
    #[inline]
    pub fn is_none(self) -> bool {
        self == Self::NONE
    }
}

impl FromIterator<Thing> for Others {
    fn from_iter<T: IntoIterator<Item = Thing>>(things: T) -> Self {
        let shifts = (1..limits::RELATED as u32).map(|nth| (nth - 1) * BITS);
        Self(shifts.zip(things).fold(0, |all, (shift, it)| all | u64::from(it.0) << shift))
    }
}

/// A property of one thing, or a relation on several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Fact {
    /// The property or relation.
    pub field: FieldId,
    /// The thing that has it, or the first of a relation's.
    pub of: Thing,
    /// The rest of a relation's things.
    pub to: Others,
}

impl Fact {
    /// A property, trait or mood of one thing.
    #[inline]
    pub fn property(field: FieldId, of: Thing) -> Self {
        Self { field, of, to: Others::NONE }
    }

    /// The place that a thing is in.
    #[inline]
    pub fn place(of: Thing) -> Self {
        Self::property(FieldId::PLACE, of)
    }

    /// Who holds a prop.
    #[inline]
    pub fn holder(of: Thing) -> Self {
        Self::property(FieldId::HOLDER, of)
    }

    /// Whether a door is closed.
    #[inline]
    pub fn closed(door: Thing) -> Self {
        Self::property(FieldId::CLOSED, door)
    }

    /// A relation on some things. A mutual one is one fact, whichever way round it is named.
    #[inline]
    pub fn relation(schema: &Schema, field: FieldId, of: Thing, to: Others) -> Self {
        if to < Others::one(of) && schema.field(field).is_mutual() {
            Self { field, of: to.first(), to: Others::one(of) }
        } else {
            Self { field, of, to }
        }
    }

    /// All the things that it is about, in order.
    #[inline]
    pub fn things(self) -> impl Iterator<Item = Thing> + Clone {
        core::iter::once(self.of).chain(self.to.things())
    }

    /// The greatest index among its things.
    #[inline]
    pub fn latest(self) -> usize {
        self.to.things().fold(self.of, Thing::max).index()
    }
}
