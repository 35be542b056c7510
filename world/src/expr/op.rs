//! The operations that an expression is made of, with the description and the operands of each.

use super::description::{AMOUNT, Bounds, Description, Drift, FLAG, Gives, NUMBER, Reads, UNTYPED};
use super::{
    OpId,
    query::{HistoryQuery, Query},
    text::TextOp,
};
use crate::{ActionId, FieldId, KindId, Phase, Type, Value, basics::value::TOLERANCE};
use serde::{Deserialize, Serialize};

/// One node of an expression. Its operands are earlier ops, so the last op is the whole.
///
/// The tree is not flattened into jumps, so that a choice can be explained term by term.
/// A new built-in function is a [`Query`], and needs no variant here.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Op {
    /// A literal flag, number, word or thing.
    Const(Value),
    /// The thing in a slot of the [`Locals`](crate::Locals).
    Local(u8),
    /// A property, trait or mood, as in `me.place`.
    Get {
        /// The field that is read.
        field: FieldId,
        /// The thing that has it.
        of: OpId,
    },
    /// A relation, as in `friend(a, b)`.
    Pair {
        /// The relation that is read.
        field: FieldId,
        /// The thing that it runs from.
        a: OpId,
        /// The thing that it runs to, or if it is of more than two, the [`Self::Also`] of the rest.
        b: OpId,
    },
    /// One of the later things of a relation, and then those after it. It gives [`Others`](crate::Others).
    Also(OpId, OpId),
    /// Logical negation.
    Not(OpId),
    /// Short-circuiting `and`.
    And(OpId, OpId),
    /// Short-circuiting `or`.
    Or(OpId, OpId),
    /// Equality of flags, words, texts or things.
    Same(OpId, OpId),
    /// A comparison of two numbers.
    Compare(Compare, OpId, OpId),
    /// Arithmetic on two numbers.
    Arith(Arith, OpId, OpId),
    /// A number without its sign.
    Abs(OpId),
    /// A choice between two values.
    If(Branch),
    /// A quantifier, as in `some(x in kind: body)`.
    Over {
        /// Which quantifier it is.
        how: Quantifier,
        /// The variable's slot in the [`Locals`](crate::Locals).
        slot: u8,
        /// The kind whose things in play it ranges over.
        kind: KindId,
        /// What is evaluated for each thing.
        body: OpId,
    },
    /// A value as some character believes it.
    Believes {
        /// The character.
        who: OpId,
        /// The value.
        body: OpId,
    },
    /// Whether a character has any belief of a fact.
    Knows {
        /// The character.
        who: OpId,
        /// The [`Self::Get`] or [`Self::Pair`] that names the fact.
        fact: OpId,
    },
    /// A roll from 0 up to 1, with the salt that tells it from other rolls.
    Random(u64),
    /// A built-in function and its arguments. Only as many count as it has [parameters](Query::params).
    Call(Query, [OpId; 2]),
    /// `times`, `since` or `doing`, of a pattern of acts.
    Recall {
        /// Which of the three it is.
        how: HistoryQuery,
        /// The phase of the acts that are counted.
        phase: Phase,
        /// The pattern's action.
        action: ActionId,
        /// The pattern's arguments, laid out as a topic's are.
        args: OpId,
    },
    /// An operation on text.
    Text(TextOp),
    /// A topic, or a part of one.
    Topic(TopicOp),
    /// A statement of an effect. It has no value.
    Effect(EffectOp),
}

// Four to a cache line.
const _: () = assert!(size_of::<Op>() == 16);

/// The operands of an `if`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Branch {
    /// The condition.
    pub test: OpId,
    /// What is taken if it holds.
    pub then: OpId,
    /// What is taken if it does not.
    pub otherwise: OpId,
}

/// An operation that builds a topic, which is a flat list of things: its head and then its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TopicOp {
    /// The topic that a role holds. The operand is that role's [`Op::Local`].
    Role(OpId),
    /// `_`, which fits any thing.
    Anything,
    /// A thing, and then the rest of a topic.
    Then(OpId, OpId),
    /// The goal, task or fact that a statement is about.
    Subject(OpId),
    /// A doer, and a topic that is to have them in place of its own.
    Recast(OpId, OpId),
}

/// A statement of an effect.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum EffectOp {
    /// The missing `else` of an `if`.
    Nothing,
    /// Two statements.
    Both(OpId, OpId),
    /// A choice between two statements.
    If(Branch),
    /// `for every x in kind: body`.
    Each {
        /// The variable's slot in the [`Locals`](crate::Locals).
        slot: u8,
        /// The kind whose things in play it ranges over.
        kind: KindId,
        /// What is evaluated for each thing.
        body: OpId,
    },
    /// `fact = value`.
    Assign {
        /// The op that names the fact.
        fact: OpId,
        /// Its new value.
        value: OpId,
    },
    /// `fact += by`.
    Increase {
        /// The op that names the fact.
        fact: OpId,
        /// The number that is added.
        by: OpId,
    },
    /// `believes(who, fact) = value`.
    Convince {
        /// The character whose belief is set.
        who: OpId,
        /// The op that names the fact.
        fact: OpId,
        /// The belief, which may be the constant [`Value::UNKNOWN`].
        value: OpId,
    },
    /// `tells(from, to, fact)`.
    Tell {
        /// The character whose belief is passed on.
        from: OpId,
        /// The character who takes it up.
        to: OpId,
        /// The op that names the fact.
        fact: OpId,
    },
    /// `length(from, to) = metres`, for the ways between two places.
    Lengthen {
        /// One of the places.
        from: OpId,
        /// The other place.
        to: OpId,
        /// The new length.
        metres: OpId,
    },
    /// `heard(who, from, topic) = holds`, which nobody overhears.
    Note {
        /// The character who learns or forgets.
        who: OpId,
        /// From whom, and then the topic.
        hearsay: OpId,
        /// True to learn it, and false to forget it.
        holds: OpId,
    },
    /// `tells(from, who, topic)`, which is said aloud.
    Say {
        /// The character who is told.
        who: OpId,
        /// From whom, and then the topic.
        hearsay: OpId,
    },
}

impl Op {
    /// What it gives, reads and changes.
    #[inline]
    pub fn describe(self) -> Description {
        match self {
            Self::Const(_) | Self::Also(..) | Self::Topic(_) => UNTYPED,
            Self::Text(op) => op.describe(),
            Self::Local(_) => Description::pure(Type::Thing(KindId::THING)),
            Self::Get { field, .. } | Self::Pair { field, .. } => {
                Description::new(Gives::Field(field)).reading_field(field).drifting(Drift::Fading)
            }
            Self::Not(_) | Self::And(..) | Self::Or(..) | Self::Same(..) | Self::Compare(..) => {
                FLAG
            }
            Self::Arith(..) => NUMBER,
            Self::Abs(_) => AMOUNT,
            Self::If(Branch { then, otherwise, .. }) => {
                Description::new(Gives::Either([then, otherwise]))
            }
            Self::Over { how: Quantifier::Some | Quantifier::Every, .. } => {
                FLAG.reading(Reads::PRESENCE)
            }
            Self::Over { how: Quantifier::Count, .. } => AMOUNT.reading(Reads::PRESENCE),
            Self::Over { how: Quantifier::Sum, .. } => NUMBER.reading(Reads::PRESENCE),
            Self::Over { how: Quantifier::Best, kind, .. } => {
                Description::pure(Type::Thing(kind)).reading(Reads::PRESENCE)
            }
            Self::Believes { body, .. } => {
                Description::new(Gives::Operand(body)).reading(Reads::VIEWPOINT)
            }
            Self::Knows { .. } => FLAG.reading(Reads::BELIEFS),
            Self::Random(_) => NUMBER.reading(Reads::DICE).within(Bounds::UNIT),
            Self::Call(query, _) => query.describe(),
            Self::Recall { how, .. } => how.describe(),
            Self::Effect(effect) => effect.describe(),
        }
    }

    /// The ops that this one is made from, in order.
    pub fn operands(mut self) -> impl Iterator<Item = OpId> {
        self.operands_mut().map(|operand| operand.copied()).into_iter().flatten()
    }

    /// A copy for another expression, with `by` added to each operand and each slot mapped by `slot`.
    pub fn renumbered(self, by: OpId, slot: impl Fn(u8) -> u8) -> Self {
        self.rewired(|operand| operand + by, slot)
    }

    /// A copy for another expression, with each operand mapped by `operand` and each slot by `slot`.
    pub fn rewired(mut self, operand: impl Fn(OpId) -> OpId, slot: impl Fn(u8) -> u8) -> Self {
        self.operands_mut().into_iter().flatten().for_each(|it| *it = operand(*it));
        if let Self::Local(own)
        | Self::Over { slot: own, .. }
        | Self::Effect(EffectOp::Each { slot: own, .. }) = &mut self
        {
            *own = slot(*own);
        }
        self
    }

    /// The text of the op at `at`, if it is made of literals alone.
    pub fn literal(ops: &[Self], at: OpId) -> Option<alloc::string::String> {
        let (mut pending, mut bytes) = (alloc::vec![at], alloc::vec::Vec::new());
        while let Some(at) = pending.pop() {
            if let Self::Text(TextOp::Letters(letters)) = ops[at as usize] {
                bytes.extend(letters.into_iter().take_while(|&it| it != 0));
            } else if let Self::Text(TextOp::Join(first, rest)) = ops[at as usize] {
                pending.extend([rest, first]);
            } else {
                return None;
            }
        }
        bytes.try_into().ok()
    }

    /// The field of the fact that it names, if it is a property or a relation.
    pub fn field(self) -> Option<FieldId> {
        if let Self::Get { field, .. } | Self::Pair { field, .. } = self {
            Some(field)
        } else {
            None
        }
    }

    fn operands_mut(&mut self) -> [Option<&mut OpId>; 3] {
        match self {
            Self::Const(_) | Self::Local(_) | Self::Random(_) => [None, None, None],
            Self::Topic(TopicOp::Anything) | Self::Effect(EffectOp::Nothing) => [None, None, None],
            Self::Text(TextOp::Letters(_)) => [None, None, None],
            Self::Get { of: a, .. }
            | Self::Not(a)
            | Self::Abs(a)
            | Self::Text(TextOp::Of(_, a) | TextOp::Number(a))
            | Self::Over { body: a, .. }
            | Self::Recall { args: a, .. }
            | Self::Topic(TopicOp::Role(a) | TopicOp::Subject(a))
            | Self::Effect(EffectOp::Each { body: a, .. }) => [Some(a), None, None],
            Self::Pair { a, b, .. }
            | Self::Also(a, b)
            | Self::Text(TextOp::Join(a, b))
            | Self::And(a, b)
            | Self::Or(a, b)
            | Self::Same(a, b)
            | Self::Compare(_, a, b)
            | Self::Arith(_, a, b)
            | Self::Believes { who: a, body: b }
            | Self::Knows { who: a, fact: b }
            | Self::Topic(TopicOp::Then(a, b) | TopicOp::Recast(a, b))
            | Self::Effect(EffectOp::Both(a, b) | EffectOp::Say { who: a, hearsay: b })
            | Self::Effect(EffectOp::Assign { fact: a, value: b })
            | Self::Effect(EffectOp::Increase { fact: a, by: b }) => [Some(a), Some(b), None],
            Self::If(Branch { test: a, then: b, otherwise: c })
            | Self::Effect(EffectOp::If(Branch { test: a, then: b, otherwise: c }))
            | Self::Effect(EffectOp::Convince { who: a, fact: b, value: c })
            | Self::Effect(EffectOp::Tell { from: a, to: b, fact: c })
            | Self::Effect(EffectOp::Lengthen { from: a, to: b, metres: c })
            | Self::Effect(EffectOp::Note { who: a, hearsay: b, holds: c }) => [a, b, c].map(Some),
            Self::Call(query, args) => {
                let mut args = args.iter_mut().take(query.params().len());
                [args.next(), args.next(), None]
            }
        }
    }
}

impl EffectOp {
    fn describe(self) -> Description {
        let setting = |fact| Description { sets: Some(fact), ..UNTYPED };
        match self {
            Self::Nothing | Self::Both(..) | Self::If(_) => UNTYPED,
            Self::Lengthen { .. } | Self::Note { .. } | Self::Say { .. } => UNTYPED,
            Self::Each { .. } => UNTYPED.reading(Reads::PRESENCE),
            Self::Assign { fact, .. } | Self::Increase { fact, .. } => setting(fact),
            Self::Convince { fact, .. } => setting(fact),
            Self::Tell { fact, .. } => setting(fact).reading(Reads::BELIEFS),
        }
    }
}

/// What a quantifier makes of its body's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quantifier {
    /// Whether any is true.
    Some,
    /// Whether all are true.
    Every,
    /// How many are true.
    Count,
    /// Their total.
    Sum,
    /// The thing for which it is greatest, or none if it is over 0 for none.
    Best,
}

/// A comparison of two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Compare {
    /// `==`.
    Equal,
    /// `!=`.
    Unequal,
    /// `<`.
    Under,
    /// `<=`.
    AtMost,
    /// `>`.
    Over,
    /// `>=`.
    AtLeast,
}

impl Compare {
    /// Compares two numbers. Those within a billionth of each other are equal.
    #[inline]
    pub fn holds(self, left: f64, right: f64) -> bool {
        let gap = left - right;
        match self {
            Self::Equal => gap.abs() <= TOLERANCE,
            Self::Unequal => gap.abs() > TOLERANCE,
            Self::Under => gap < -TOLERANCE,
            Self::AtMost => gap <= TOLERANCE,
            Self::Over => gap > TOLERANCE,
            Self::AtLeast => gap >= -TOLERANCE,
        }
    }
}

/// An arithmetic operator on two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arith {
    /// `+`.
    Add,
    /// `-`.
    Subtract,
    /// `*`.
    Multiply,
    /// `/`. Dividing by 0 gives 0.
    Divide,
    /// The lesser of the two.
    Min,
    /// The greater of the two.
    Max,
    /// What is left of the first after dividing it by the second, with the first's sign. It is 0 if the second is.
    Remainder,
    /// The first, rounded down to a multiple of the second.
    Floor,
    /// The first, rounded to as many decimals as the second says. A half goes to the even side.
    Round,
}

impl Arith {
    /// Applies the operator.
    #[inline]
    pub fn of(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide if right == 0.0 => 0.0,
            Self::Divide => left / right,
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Remainder | Self::Floor if right == 0.0 => 0.0,
            Self::Remainder => left % right,
            Self::Floor => floor(left / right) * right,
            Self::Round => {
                let scale = (0..right.clamp(0.0, 15.0) as u32).fold(1.0, |scale, _| scale * 10.0);
                let (scaled, below) = (left * scale, floor(left * scale));
                let is_up = scaled - below > 0.5 || (scaled - below == 0.5 && below % 2.0 != 0.0);
                (below + f64::from(is_up)) / scale
            }
        }
    }

    /// Whether it moves in jumps as its operands move smoothly.
    pub fn is_stepped(self) -> bool {
        matches!(self, Self::Remainder | Self::Floor | Self::Round)
    }
}

/// A remainder is exact, and so is the same on every platform. One that is a rounding error short of whole counts as whole.
fn floor(number: f64) -> f64 {
    let number = (number + TOLERANCE).clamp(f64::MIN, f64::MAX);
    let fraction = number % 1.0;
    number - fraction - f64::from(fraction < 0.0)
}
