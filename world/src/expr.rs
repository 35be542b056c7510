//! Conditions, costs and effects, compiled to a flat array.
//!
//! [`Op`] is the tree's node, [`Op::describe`] says what each gives and reads, and [`Query`] lists
//! the built-in functions that ask about the story.

mod bounds;
mod description;
#[cfg(test)]
pub(crate) mod fixture;
mod op;
mod price;
mod query;
mod rewriting;
mod text;

pub use description::{Bounds, Description, Drift, Gives, Reads};
pub use op::{Arith, Branch, Compare, EffectOp, Op, Quantifier, TopicOp};
pub use price::Price;
pub use query::{HistoryQuery, Param, Query};
pub use text::{Spelling, TextOp};

use crate::{FieldId, Schema, Type, Value, limits};
use alloc::{boxed::Box, collections::BTreeSet, sync::Arc, vec::Vec};
use core::fmt;
use serde::{Deserialize, Serialize};

/// An index into the ops of one [`Expr`].
pub type OpId = u32;

/// A place in a scenario's files, for messages at run time.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Origin {
    /// The file's path.
    pub file: Arc<str>,
    /// The line, from 1.
    pub line: u32,
    /// The column, from 1.
    pub column: u32,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// A way in which one thing is aware of another, or lies in relation to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sense {
    /// Whether the first sees the second.
    Sees,
    /// Whether the first hears the second.
    Hears,
    /// Whether a route with no closed door joins their places.
    Reaches,
    /// The metres between them, in a straight line.
    Distance,
    /// What the second seems to be, to the first.
    Seems,
}

/// The text of an expression, kept to explain a choice in the writer's words.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Source {
    /// The expression as it was written.
    pub text: Box<str>,
    /// For each op, its bytes in `text`.
    pub spans: Box<[(u32, u32)]>,
    /// Where it was written.
    pub origin: Origin,
}

/// A compiled condition, value or effect.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Expr {
    /// The nodes of its tree, each after its operands. There is at least one.
    pub ops: Box<[Op]>,
    /// Whether it rolls dice, so that its evaluator needs [`luck`](crate::Eval::luck).
    pub uses_luck: bool,
    /// Whether it makes text, which must be [kept](crate::World::keep_texts_of) before a fact holds it.
    pub makes_text: bool,
    /// What the writer wrote.
    pub source: Box<Source>,
}

impl Expr {
    /// An expression of these ops, with a span in `source` for each.
    pub fn new(ops: Vec<Op>, source: Source) -> Self {
        let uses_luck = ops.iter().any(|op| op.describe().reads.contains(Reads::DICE));
        let makes_text = ops.iter().any(|op| matches!(op, Op::Text(_)));
        Self { ops: ops.into(), uses_luck, makes_text, source: Box::new(source) }
    }

    /// The op that is the whole expression.
    #[inline]
    pub fn root(&self) -> OpId {
        (self.ops.len() - 1) as OpId
    }

    /// Its value, if it is a single literal.
    pub fn constant(&self) -> Option<Value> {
        if let [Op::Const(value)] = *self.ops { Some(value) } else { None }
    }

    /// Whether it is an effect, and not a condition or a value.
    pub fn is_effect(&self) -> bool {
        matches!(self.ops.last(), Some(Op::Effect(_)))
    }

    /// The text of one op.
    pub fn text_of(&self, op: OpId) -> &str {
        let (start, end) = self.source.spans[op as usize];
        &self.source.text[start as usize..end as usize]
    }

    /// The type of one op. None for a constant, whose type only its use can tell.
    pub fn type_of(&self, at: OpId, schema: &Schema) -> Option<Type> {
        match self.ops[at as usize].describe().gives {
            Gives::Is(ty) => Some(ty),
            Gives::Field(field) => Some(schema.field(field).ty),
            Gives::Operand(operand) => self.type_of(operand, schema),
            Gives::Either(operands) => operands.into_iter().find_map(|it| self.type_of(it, schema)),
            Gives::Untyped => None,
        }
    }

    /// The parts of a condition that must all hold, in order.
    pub fn conjuncts(&self) -> Vec<OpId> {
        let (mut pending, mut found) = (alloc::vec![self.root()], Vec::new());
        while let Some(at) = pending.pop() {
            if let Op::And(first, rest) = self.ops[at as usize] {
                pending.extend([rest, first]);
            } else {
                found.push(at);
            }
        }
        found
    }

    /// A bit for each role that an op depends on.
    pub fn roles_at(&self, at: OpId) -> u32 {
        let op = self.ops[at as usize];
        if let Op::Local(slot) = op {
            return u32::from(usize::from(slot) < limits::ROLES) << slot;
        }
        op.operands().fold(0, |roles, operand| roles | self.roles_at(operand))
    }

    /// How many roles, from the first, must be filled before an op can be evaluated.
    pub fn roles_in(&self, at: OpId) -> usize {
        (u32::BITS - self.roles_at(at).leading_zeros()) as usize
    }

    /// Whether an op has a quantifier in it.
    pub fn ranges(&self, at: OpId) -> bool {
        let op = self.ops[at as usize];
        matches!(op, Op::Over { .. }) || op.operands().any(|operand| self.ranges(operand))
    }

    /// Whether any of its ops reads any of these sorts of state.
    pub fn depends_on(&self, state: Reads) -> bool {
        self.ops.iter().any(|op| op.describe().reads.intersects(state))
    }

    /// Whether the passing of time alone can change it.
    pub fn drifts(&self, schema: &Schema) -> bool {
        self.ops.iter().map(|op| op.describe()).any(|it| match it.drift {
            Drift::Fading => it.field.is_some_and(|field| schema.field(field).mood().is_some()),
            drift => drift != Drift::Never,
        })
    }

    /// A summary of the fields that its outcome depends on: see [`FieldId::bit`].
    pub fn reads(&self) -> u64 {
        let described = || self.ops.iter().map(|op| op.describe());
        // A fact that is set is not read, unless it is to pass a belief of it on.
        let setters = described().filter(|it| !it.reads.contains(Reads::BELIEFS));
        let targets: BTreeSet<OpId> = setters.filter_map(|it| it.sets).collect();
        let fields_of = |it: Description| match it.field {
            Some(FieldId::PLACE) => whereabouts(),
            field => field.map_or(0, FieldId::bit),
        };
        (0..).zip(described()).filter(|(at, _)| !targets.contains(at)).fold(0, |all, (_, it)| {
            let bodies = it.reads.contains(Reads::BODIES);
            all | fields_of(it) | if bodies { whereabouts() | FieldId::CLOSED.bit() } else { 0 }
        })
    }

    /// A summary of the fields that it may change, in truth or in anyone's belief.
    pub fn writes(&self) -> u64 {
        let targets = self.ops.iter().filter_map(|op| op.describe().sets);
        targets.filter_map(|fact| self.ops[fact as usize].field()).fold(0, |all, field| {
            let moves = field == FieldId::PLACE || field == FieldId::HOLDER;
            all | if moves { whereabouts() } else { field.bit() }
        })
    }
}

/// A held prop's place is its holder's, so the two fields go together.
fn whereabouts() -> u64 {
    FieldId::PLACE.bit() | FieldId::HOLDER.bit()
}

#[cfg(test)]
mod tests {
    use super::{fixture::*, *};

    #[test]
    fn a_fact_that_is_set_is_not_read_unless_a_belief_of_it_is_passed_on() {
        let assign = expr("", |b| {
            b.add(Op::Effect(EffectOp::Assign { fact: b.get(COINS), value: b.get(FEAR) }))
        });
        assert_eq!((assign.reads(), assign.writes()), (FEAR.bit(), COINS.bit()));
        let tell = expr("", |b| {
            let who = b.add(Op::Local(0));
            b.add(Op::Effect(EffectOp::Tell { from: who, to: who, fact: b.get(COINS) }))
        });
        assert_eq!((tell.reads(), tell.writes()), (COINS.bit(), COINS.bit()));
    }

    #[test]
    fn a_sense_reads_whereabouts_and_doors() {
        let sees =
            expr("", |b| b.add(Op::Call(Query::Sees, [b.add(Op::Local(0)), b.add(Op::Local(2))])));
        assert_eq!(
            sees.reads(),
            FieldId::PLACE.bit() | FieldId::HOLDER.bit() | FieldId::CLOSED.bit()
        );
        assert_eq!((sees.roles_at(sees.root()), sees.roles_in(sees.root())), (0b101, 3));
    }

    #[test]
    fn of_the_fields_only_a_mood_drifts() {
        let drifts = |field| expr("", |b| b.get(field)).drifts(&schema());
        assert_eq!([COINS, FEAR].map(drifts), [false, true]);
    }

    #[test]
    fn a_query_that_reads_the_time_says_how_it_drifts() {
        for query in Query::ALL {
            let Description { reads, drift, .. } = query.describe();
            assert!(!reads.contains(Reads::TIME) || drift != Drift::Never, "{query:?}");
        }
    }
}
