//! The name of one thing that can be true.

use crate::{FieldId, Schema, Thing};

/// A property of one thing, or a relation on a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fact {
    pub field: FieldId,
    pub of: Thing,
    /// The second of a pair, or none for a property.
    pub to: Thing,
}

impl Fact {
    #[inline]
    pub fn property(field: FieldId, of: Thing) -> Self {
        Self { field, of, to: Thing::NONE }
    }

    #[inline]
    pub fn place(of: Thing) -> Self {
        Self::property(FieldId::PLACE, of)
    }

    #[inline]
    pub fn holder(of: Thing) -> Self {
        Self::property(FieldId::HOLDER, of)
    }

    #[inline]
    pub fn closed(door: Thing) -> Self {
        Self::property(FieldId::CLOSED, door)
    }

    /// A mutual relation is one fact, whichever way round it is named.
    #[inline]
    pub fn pair(schema: &Schema, field: FieldId, a: Thing, b: Thing) -> Self {
        let (of, to) = if b < a && schema.field(field).is_mutual() { (b, a) } else { (a, b) };
        Self { field, of, to }
    }
}
