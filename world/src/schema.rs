//! What can be true: kinds, and the fields that things of each kind have.

pub(crate) mod fact;
pub(crate) mod roster;

use crate::{Cell, FieldId, KindId, LineId, Tick, Value};
use alloc::{boxed::Box, vec::Vec};

/// The built-in kind that a kind descends from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Thing,
    World,
    Place,
    Mark,
    Door,
    Prop,
    Character,
}

impl Family {
    pub fn can_move(self) -> bool {
        matches!(self, Self::Prop | Self::Character)
    }
}

#[derive(Clone, Debug)]
pub struct Kind {
    pub name: Box<str>,
    pub parent: Option<KindId>,
    pub family: Family,
    /// Cells in a row of this kind. A row begins with its parent kind's row.
    pub width: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Flag,
    Number,
    /// One of the words that this field lists.
    Word(FieldId),
    Thing(KindId),
    /// The type of `none`, which fits any word or thing.
    Nothing,
}

#[derive(Clone, Debug)]
pub struct Mood {
    pub rest: f64,
    /// How far it moves toward rest in a tick.
    pub slope: f64,
    pub icon: Option<Box<str>>,
    /// What the screenplay says when it flares, with `me` for the character.
    pub line: Option<LineId>,
}

#[derive(Clone, Debug)]
pub enum Nature {
    Property,
    Trait,
    /// Takes two cells: its level when last set, and the tick of that.
    Mood(Mood),
    Relation {
        other: KindId,
        mutual: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Box<str>,
    pub owner: KindId,
    pub ty: Type,
    pub nature: Nature,
    /// Where it lies in its owner's row. Relations have no row.
    pub slot: u32,
    pub words: Vec<Value>,
}

impl Field {
    /// What `cell` has come to by `now`.
    #[inline]
    pub fn value_at(&self, cell: Cell, now: Tick) -> Value {
        match &self.nature {
            Nature::Mood(mood) if cell.value != Value::UNKNOWN => {
                let level = cell.value.number();
                let faded = mood.slope * f64::from(now - cell.since);
                Value::from_number(if level > mood.rest {
                    (level - faded).max(mood.rest)
                } else {
                    (level + faded).min(mood.rest)
                })
            }
            _ => cell.value,
        }
    }

    /// `value`, brought within what this field can hold.
    #[inline]
    pub fn admit(&self, value: Value) -> Value {
        if self.is_unit() { Value::from_number(value.number().clamp(0.0, 1.0)) } else { value }
    }

    /// Whether it runs from 0 to 1.
    pub fn is_unit(&self) -> bool {
        matches!(self.nature, Nature::Trait | Nature::Mood(_))
    }

    pub fn mood(&self) -> Option<&Mood> {
        match &self.nature {
            Nature::Mood(mood) => Some(mood),
            _ => None,
        }
    }

    #[inline]
    pub fn is_mutual(&self) -> bool {
        matches!(self.nature, Nature::Relation { mutual: true, .. })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Schema {
    pub kinds: Vec<Kind>,
    pub fields: Vec<Field>,
    pub words: Vec<Box<str>>,
}

impl Schema {
    #[inline]
    pub fn kind(&self, kind: KindId) -> &Kind {
        &self.kinds[kind.index()]
    }

    #[inline]
    pub fn field(&self, field: FieldId) -> &Field {
        &self.fields[field.index()]
    }

    /// `kind`, then each of its ancestors.
    pub fn lineage(&self, kind: KindId) -> impl Iterator<Item = KindId> {
        core::iter::successors(Some(kind), |&kind| self.kind(kind).parent)
    }

    #[inline]
    pub fn is_a(&self, kind: KindId, ancestor: KindId) -> bool {
        self.lineage(kind).any(|kind| kind == ancestor)
    }

    /// Whether one thing can be of both kinds.
    pub fn overlap(&self, a: KindId, b: KindId) -> bool {
        self.is_a(a, b) || self.is_a(b, a)
    }
}

impl Mood {
    /// None if it does not fade.
    pub fn ticks_to_rest(&self, level: f64) -> Option<f64> {
        (self.slope > 0.0).then(|| (level - self.rest).abs() / self.slope)
    }
}
