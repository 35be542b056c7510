//! What can be true: kinds, and the fields that things of each kind have.

pub(crate) mod fact;
pub(crate) mod roster;

use crate::{Cell, FieldId, KindId, LineId, Tick, Value};
use alloc::{boxed::Box, vec::Vec};
use serde::{Deserialize, Serialize};

/// The built-in kind that a kind descends from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Family {
    /// None of the others: it needs no place.
    Thing,
    /// The world itself.
    World,
    /// A room or an open space.
    Place,
    /// A spot in a place.
    Mark,
    /// A door in a way.
    Door,
    /// Something that can be carried.
    Prop,
    /// Someone who can act.
    Character,
}

impl Family {
    /// Whether its things can change place.
    pub fn can_move(self) -> bool {
        matches!(self, Self::Prop | Self::Character)
    }
}

/// A class of things, which have its fields and those of its ancestors.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Kind {
    /// Its name, as written.
    pub name: Box<str>,
    /// The kind that it is under. None for [`KindId::THING`].
    pub parent: Option<KindId>,
    /// The built-in kind that it descends from.
    pub family: Family,
    /// Cells in a row of this kind. A row begins with its parent kind's row.
    pub width: u32,
}

/// The type of a field or of an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Type {
    /// True or false.
    Flag,
    /// A number.
    Number,
    /// Any text.
    Text,
    /// One of the words that this field lists.
    Word(FieldId),
    /// A thing of this kind, or `none`.
    Thing(KindId),
    /// The type of `none`, which fits any word or thing.
    Nothing,
}

/// How a mood fades and shows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mood {
    /// The level that it goes back to.
    pub rest: f64,
    /// How far it moves toward rest in a tick.
    pub slope: f64,
    /// The name of the picture that the stage shows for it.
    pub icon: Option<Box<str>>,
    /// What the screenplay says when it flares, with `me` for the character.
    pub line: Option<LineId>,
}

impl Mood {
    /// How long it takes to fade from a level. None if it does not fade.
    pub fn ticks_to_rest(&self, level: f64) -> Option<f64> {
        (self.slope > 0.0).then(|| (level - self.rest).abs() / self.slope)
    }
}

/// What sort of field one is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Nature {
    /// A value of any type that one thing has.
    Property,
    /// A number from 0 to 1 that one thing has.
    Trait,
    /// A number from 0 to 1 that fades. It takes two cells: its level when last set, and the tick of that.
    Mood(Mood),
    /// A value that two or more things have together.
    Relation {
        /// The kind of each after the first.
        others: Vec<KindId>,
        /// Whether it is the same both ways round.
        mutual: bool,
    },
}

/// A property, trait, mood or relation that things of one kind have.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Field {
    /// Its name, as written.
    pub name: Box<str>,
    /// The kind that has it.
    pub owner: KindId,
    /// The type of its values.
    pub ty: Type,
    /// What sort of field it is.
    pub nature: Nature,
    /// Where it lies in its owner's row. Relations have no row.
    pub slot: u32,
    /// The words that it can be, if it holds a word.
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

    /// How it fades and shows, if it is a mood.
    pub fn mood(&self) -> Option<&Mood> {
        if let Nature::Mood(mood) = &self.nature { Some(mood) } else { None }
    }

    /// Whether it is one of the counts or passing values of a dialogue, which no writer can name.
    pub fn is_bookkeeping(&self) -> bool {
        self.name.starts_with('(')
    }

    /// Whether its values are things.
    pub fn holds_a_thing(&self) -> bool {
        matches!(self.ty, Type::Thing(_))
    }

    /// The kinds of a relation's things after the first. A property has none.
    pub fn others(&self) -> &[KindId] {
        if let Nature::Relation { others, .. } = &self.nature { others } else { &[] }
    }

    /// Whether it is of several things.
    #[inline]
    pub fn is_relation(&self) -> bool {
        matches!(self.nature, Nature::Relation { .. })
    }

    /// Whether it is a relation that is the same both ways round.
    #[inline]
    pub fn is_mutual(&self) -> bool {
        matches!(self.nature, Nature::Relation { mutual: true, .. })
    }
}

/// A scenario's kinds, fields and words.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Schema {
    /// The kinds, by [`KindId`].
    pub kinds: Vec<Kind>,
    /// The fields, by [`FieldId`].
    pub fields: Vec<Field>,
    /// Every word that some field can be.
    pub words: Vec<Box<str>>,
}

impl Schema {
    /// The kind with this id.
    #[inline]
    pub fn kind(&self, kind: KindId) -> &Kind {
        &self.kinds[kind.index()]
    }

    /// The field with this id.
    #[inline]
    pub fn field(&self, field: FieldId) -> &Field {
        &self.fields[field.index()]
    }

    /// `kind`, then each of its ancestors.
    pub fn lineage(&self, kind: KindId) -> impl Iterator<Item = KindId> {
        core::iter::successors(Some(kind), |&kind| self.kind(kind).parent)
    }

    /// Whether `kind` is `ancestor`, or descends from it.
    #[inline]
    pub fn is_a(&self, kind: KindId, ancestor: KindId) -> bool {
        self.lineage(kind).any(|kind| kind == ancestor)
    }

    /// Whether things of a kind have a field, as a property, a trait or a mood.
    pub fn has_property(&self, kind: KindId, field: FieldId) -> bool {
        !self.field(field).is_relation() && self.is_a(kind, self.field(field).owner)
    }

    /// Whether one thing can be of both kinds.
    pub fn overlap(&self, a: KindId, b: KindId) -> bool {
        self.is_a(a, b) || self.is_a(b, a)
    }
}
