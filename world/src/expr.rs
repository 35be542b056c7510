//! Conditions, costs and effects, compiled to a flat array.

mod bounds;
mod rewriting;

use crate::{ActionId, FieldId, HistoryQuery, KindId, Phase, Value, limits};
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::fmt;

/// A place in a scenario's files, for messages at run time.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    pub file: Arc<str>,
    pub line: u32,
    pub column: u32,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// An index into the ops of one [`Expr`].
pub type OpId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compare {
    Equal,
    Unequal,
    Under,
    AtMost,
    Over,
    AtLeast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arith {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    Some,
    Every,
    Count,
    Sum,
    /// Runs an effect for each.
    Each,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    Sees,
    Hears,
    Reaches,
    Distance,
    /// What the second seems to be, to the first.
    Seems,
}

/// What an [`Op::Talk`] does. One that needs only a topic has that for both operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Talk {
    /// The topic that a role holds.
    Role,
    Anything,
    /// A thing, and then the rest of a topic.
    Then,
    /// The goal, task or fact that a statement is about.
    Subject,
    /// The same topic, with another doer.
    Recast,

    /// Its second operand is from whom, and then the topic.
    Heard,
    Doer,
    Involves,
    Matches,
    Past,
    Interest,
    Approval,
    Stands,
    Hindered,
    Serves,
    Unsure,

    /// Effects, whose first operand is a [`Self::Heard`]. This one's second is whether it is to hold.
    Note,
    Tell,
}

/// One step. Its operands are earlier ops, so the last op is the whole. The shape is kept, and
/// not flattened further into jumps, so that a choice can be explained term by term.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Const(Value),
    Local(u8),
    Now,
    /// The time of day, and which day it is.
    Clock,
    Day,
    /// `args` are laid out as a topic's are.
    Recall {
        how: HistoryQuery,
        phase: Phase,
        action: ActionId,
        args: OpId,
    },
    Get {
        field: FieldId,
        of: OpId,
    },
    Pair {
        field: FieldId,
        a: OpId,
        b: OpId,
    },
    Not(OpId),
    And(OpId, OpId),
    Or(OpId, OpId),
    /// Equality of flags, words or things.
    Same(OpId, OpId),
    Compare(Compare, OpId, OpId),
    Arith(Arith, OpId, OpId),
    Abs(OpId),
    /// A choice between two values, or between two effects.
    If {
        test: OpId,
        then: OpId,
        otherwise: OpId,
    },
    Over {
        how: Quantifier,
        slot: u8,
        kind: KindId,
        body: OpId,
    },
    Sense(Sense, OpId, OpId),
    Believes {
        who: OpId,
        body: OpId,
    },
    Knows {
        who: OpId,
        fact: OpId,
    },
    Talk(Talk, OpId, OpId),
    /// A number from 0 up to 1. Each has its own salt.
    Random(u64),

    /// Two effects.
    Both(OpId, OpId),
    Assign {
        fact: OpId,
        value: OpId,
    },
    Increase {
        fact: OpId,
        by: OpId,
    },
    /// The value may be the constant [`Value::UNKNOWN`].
    Convince {
        who: OpId,
        fact: OpId,
        value: OpId,
    },
    Tell {
        from: OpId,
        to: OpId,
        fact: OpId,
    },
    /// Sets the length of the ways between two places.
    Lengthen {
        from: OpId,
        to: OpId,
        metres: OpId,
    },
}

impl Op {
    /// The same condition or value, with its operands and its slots renumbered.
    pub fn moved(self, by: OpId, slot: impl Fn(u8) -> u8) -> Self {
        match self {
            Self::Local(own) => Self::Local(slot(own)),
            Self::Get { field, of } => Self::Get { field, of: of + by },
            Self::Pair { field, a, b } => Self::Pair { field, a: a + by, b: b + by },
            Self::Not(a) => Self::Not(a + by),
            Self::Abs(a) => Self::Abs(a + by),
            Self::And(a, b) => Self::And(a + by, b + by),
            Self::Or(a, b) => Self::Or(a + by, b + by),
            Self::Same(a, b) => Self::Same(a + by, b + by),
            Self::Compare(how, a, b) => Self::Compare(how, a + by, b + by),
            Self::Arith(how, a, b) => Self::Arith(how, a + by, b + by),
            Self::Sense(how, a, b) => Self::Sense(how, a + by, b + by),
            Self::Talk(how, a, b) => Self::Talk(how, a + by, b + by),
            Self::If { test, then, otherwise } => {
                Self::If { test: test + by, then: then + by, otherwise: otherwise + by }
            }
            Self::Over { how, slot: own, kind, body } => {
                Self::Over { how, slot: slot(own), kind, body: body + by }
            }
            Self::Believes { who, body } => Self::Believes { who: who + by, body: body + by },
            Self::Knows { who, fact } => Self::Knows { who: who + by, fact: fact + by },
            Self::Recall { how, phase, action, args } => {
                Self::Recall { how, phase, action, args: args + by }
            }
            other => other,
        }
    }

    pub fn operands(self) -> impl Iterator<Item = OpId> {
        let (operands, count) = match self {
            Self::Const(_)
            | Self::Local(_)
            | Self::Now
            | Self::Clock
            | Self::Day
            | Self::Random(_) => ([0; 3], 0),
            Self::Get { of: a, .. }
            | Self::Not(a)
            | Self::Abs(a)
            | Self::Over { body: a, .. }
            | Self::Recall { args: a, .. } => ([a; 3], 1),
            Self::Pair { a, b, .. }
            | Self::And(a, b)
            | Self::Or(a, b)
            | Self::Same(a, b)
            | Self::Compare(_, a, b)
            | Self::Arith(_, a, b)
            | Self::Sense(_, a, b)
            | Self::Talk(_, a, b)
            | Self::Both(a, b)
            | Self::Believes { who: a, body: b }
            | Self::Knows { who: a, fact: b }
            | Self::Assign { fact: a, value: b }
            | Self::Increase { fact: a, by: b } => ([a, b, b], 2),
            Self::If { test: a, then: b, otherwise: c }
            | Self::Convince { who: a, fact: b, value: c }
            | Self::Lengthen { from: a, to: b, metres: c }
            | Self::Tell { from: a, to: b, fact: c } => ([a, b, c], 3),
        };
        operands.into_iter().take(count)
    }
}

/// What the writer wrote, kept to explain a choice in their words.
#[derive(Clone, Debug, Default)]
pub struct Source {
    pub text: Box<str>,
    /// For each op, its bytes in `text`.
    pub spans: Box<[(u32, u32)]>,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub ops: Box<[Op]>,
    pub uses_luck: bool,
    pub source: Box<Source>,
}

impl Expr {
    #[inline]
    pub fn root(&self) -> OpId {
        (self.ops.len() - 1) as OpId
    }

    /// The parts that must all hold, in order.
    pub fn conjuncts(&self) -> Vec<OpId> {
        let (mut pending, mut found) = (alloc::vec![self.root()], Vec::new());
        while let Some(at) = pending.pop() {
            match self.ops[at as usize] {
                Op::And(first, rest) => pending.extend([rest, first]),
                _ => found.push(at),
            }
        }
        found
    }

    /// A bit for each role that an op depends on.
    pub fn roles_at(&self, at: OpId) -> u32 {
        match self.ops[at as usize] {
            Op::Local(slot) if usize::from(slot) < limits::ROLES => 1 << slot,
            op => op.operands().fold(0, |roles, operand| roles | self.roles_at(operand)),
        }
    }

    /// One more than the last of them.
    pub fn roles_in(&self, at: OpId) -> usize {
        (u32::BITS - self.roles_at(at).leading_zeros()) as usize
    }

    /// Whether an op has a quantifier in it.
    pub fn ranges(&self, at: OpId) -> bool {
        let op = self.ops[at as usize];
        matches!(op, Op::Over { .. }) || op.operands().any(|operand| self.ranges(operand))
    }

    /// Whether the passing of time alone can change it.
    pub fn drifts(&self, schema: &crate::Schema) -> bool {
        self.ops.iter().any(|op| match *op {
            Op::Get { field, .. } => schema.field(field).mood().is_some(),
            op => matches!(op, Op::Now | Op::Clock | Op::Day | Op::Recall { .. } | Op::Sense(..)),
        })
    }

    pub fn text_of(&self, op: OpId) -> &str {
        let (start, end) = self.source.spans[op as usize];
        &self.source.text[start as usize..end as usize]
    }

    /// A summary of the fields that its outcome depends on: see [`FieldId::bit`].
    pub fn reads(&self) -> u64 {
        let whereabouts = FieldId::PLACE.bit() | FieldId::HOLDER.bit();
        let mut is_target = alloc::vec![false; self.ops.len()];
        for op in &self.ops {
            if let Op::Assign { fact, .. } | Op::Increase { fact, .. } | Op::Convince { fact, .. } =
                *op
            {
                is_target[fact as usize] = true;
            }
        }
        self.ops.iter().zip(is_target).fold(0, |fields, (op, is_target)| match op {
            _ if is_target => fields,
            Op::Get { field: FieldId::PLACE, .. } => fields | whereabouts,
            Op::Get { field, .. } | Op::Pair { field, .. } => fields | field.bit(),
            Op::Sense(..) => fields | whereabouts | FieldId::CLOSED.bit(),
            _ => fields,
        })
    }

    /// A summary of the fields that it may change, in truth or in anyone's belief.
    pub fn writes(&self) -> u64 {
        let targets = self.ops.iter().filter_map(|op| match *op {
            Op::Assign { fact, .. }
            | Op::Increase { fact, .. }
            | Op::Convince { fact, .. }
            | Op::Tell { fact, .. } => Some(fact),
            _ => None,
        });
        targets.fold(0, |fields, fact| match self.ops[fact as usize] {
            Op::Get { field: FieldId::PLACE | FieldId::HOLDER, .. } => {
                fields | FieldId::PLACE.bit() | FieldId::HOLDER.bit()
            }
            Op::Get { field, .. } | Op::Pair { field, .. } => fields | field.bit(),
            _ => fields,
        })
    }
}
