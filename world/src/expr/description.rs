//! The terms in which an operation says what it gives, reads and changes. Analyses go by these.

use super::OpId;
use crate::{FieldId, Type};

/// All that an analysis may assume of one operation, apart from what its operands do.
#[derive(Clone, Copy, Debug)]
pub struct Description {
    /// Its type.
    pub gives: Gives,
    /// The state that its outcome depends on.
    pub reads: Reads,
    /// The field that it reads of its operands, as the point of view has it.
    pub field: Option<FieldId>,
    /// How the passing of time alone changes it.
    pub drift: Drift,
    /// The numbers that it can give, whatever its operands are.
    pub bounds: Bounds,
    /// The op that names the fact that it sets, in truth or in someone's belief.
    pub sets: Option<OpId>,
}

/// The type of an operation's value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gives {
    /// Always this type.
    Is(Type),
    /// The type of this field.
    Field(FieldId),
    /// The type of this operand, whose value it passes on.
    Operand(OpId),
    /// The type of these operands, one of whose values it passes on.
    Either([OpId; 2]),
    /// None that the op shows: it is a constant, a topic or a statement.
    Untyped,
}

bitflags::bitflags! {
    /// The sorts of state that an operation's outcome depends on.
    ///
    /// Where a flag says how a change is noticed, the operation's evaluation must do that.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
    pub struct Reads: u16 {
        /// The facts of [`Description::field`]. `Eval::read` watches them.
        const FIELD = 1;
        /// Another character's point of view, from which its operands are evaluated.
        const VIEWPOINT = 1 << 1;
        /// The beliefs of its first operand, which may be unknown even of a fact that never changes.
        const BELIEFS = 1 << 2;
        /// Which things are in play. `Eval::watch_presence` watches that.
        const PRESENCE = 1 << 3;
        /// Where things stand, how they move, and which doors are shut. `Eval::follow` watches a body.
        const BODIES = 1 << 4;
        /// What someone perceives, so that sight and guises cannot be made to depend on it.
        const PERCEPTION = 1 << 5;
        /// A record of what has happened, which is no fact. `Watch::read_record` watches it.
        const HISTORY = 1 << 6;
        /// What its first operand knows of the topic that is its second.
        const KNOWLEDGE = 1 << 7;
        /// The conditions of goals and tasks. Only a rule may ask, or those could ask in turn.
        const GOALS = 1 << 8;
        /// The values that a character holds dear.
        const VALUES = 1 << 9;
        /// The time.
        const TIME = 1 << 10;
        /// The dice.
        const DICE = 1 << 11;
    }
}

/// How the passing of time alone changes a value, which says how long a watcher of it may sleep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drift {
    /// Not at all.
    Never,
    /// In jumps, each of which is announced, or has a wake that its evaluation asks for.
    Steps,
    /// By a second in each second of play.
    Seconds,
    /// At the rate of the story's clock.
    Clock,
    /// No faster than its operands walk.
    Walking,
    /// Toward rest, if its field is a mood.
    Fading,
    /// At no known rate, so that a comparison of it is looked at in every tick.
    Unbounded,
}

/// A closed range of numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lower end.
    pub least: f64,
    /// The upper end.
    pub most: f64,
}

impl Bounds {
    pub(super) const ANY: Self = Self { least: f64::MIN, most: f64::MAX };
    pub(super) const NOT_NEGATIVE: Self = Self { least: 0.0, most: f64::MAX };
    pub(super) const UNIT: Self = Self { least: 0.0, most: 1.0 };
}

impl Description {
    /// An operation of this type, which depends on nothing but its operands.
    pub(super) const fn pure(ty: Type) -> Self {
        Self::new(Gives::Is(ty))
    }

    pub(super) const fn new(gives: Gives) -> Self {
        let (reads, drift) = (Reads::empty(), Drift::Never);
        Self { gives, reads, field: None, drift, bounds: Bounds::ANY, sets: None }
    }

    pub(super) const fn reading(self, reads: Reads) -> Self {
        Self { reads: self.reads.union(reads), ..self }
    }

    pub(super) const fn reading_field(self, field: FieldId) -> Self {
        Self { field: Some(field), ..self.reading(Reads::FIELD) }
    }

    pub(super) const fn drifting(self, drift: Drift) -> Self {
        Self { drift, ..self }
    }

    pub(super) const fn within(self, bounds: Bounds) -> Self {
        Self { bounds, ..self }
    }
}

pub(super) const FLAG: Description = Description::pure(Type::Flag);
pub(super) const NUMBER: Description = Description::pure(Type::Number);
/// A number that is never under 0.
pub(super) const AMOUNT: Description = NUMBER.within(Bounds::NOT_NEGATIVE);
pub(super) const UNTYPED: Description = Description::new(Gives::Untyped);
