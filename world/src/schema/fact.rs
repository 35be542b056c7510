//! The name of one thing that can be true.

use crate::{FieldId, Schema, Thing};
use serde::{Deserialize, Serialize};

/// A property of one thing, or a relation on a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Fact {
    /// The property or relation.
    pub field: FieldId,
    /// The thing that has it, or the first of a pair.
    pub of: Thing,
    /// The second of a pair, or none for a property.
    pub to: Thing,
}

impl Fact {
    /// A property, trait or mood of one thing.
    #[inline]
    pub fn property(field: FieldId, of: Thing) -> Self {
        Self { field, of, to: Thing::NONE }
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

    /// A relation on a pair. A mutual one is one fact, whichever way round it is named.
    #[inline]
    pub fn pair(schema: &Schema, field: FieldId, a: Thing, b: Thing) -> Self {
        let (of, to) = if b < a && schema.field(field).is_mutual() { (b, a) } else { (a, b) };
        Self { field, of, to }
    }
}
