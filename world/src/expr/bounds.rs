//! The least and the most that a number can come to, as far as its ops alone show.

use super::{Arith, Expr, Op, OpId, Quantifier, Sense};
use crate::{Schema, Value};

/// Any number at all.
const ANY: [f64; 2] = [f64::MIN, f64::MAX];
const NOT_NEGATIVE: [f64; 2] = [0.0, f64::MAX];

impl Op {
    /// `op_at` gives the ops that this one's operands refer to.
    pub fn bounds(self, op_at: &dyn Fn(OpId) -> Op, schema: &Schema) -> [f64; 2] {
        let of = |at: OpId| op_at(at).bounds(op_at, schema);
        match self {
            Op::Const(value) if value != Value::UNKNOWN => [value.number(); 2],
            Op::Random(_) => [0.0, 1.0],
            Op::Get { field, .. } if schema.field(field).is_unit() => [0.0, 1.0],
            Op::Now | Op::Clock | Op::Day | Op::Recall { .. } | Op::Abs(_) => NOT_NEGATIVE,
            Op::Sense(Sense::Distance, ..) | Op::Over { how: Quantifier::Count, .. } => {
                NOT_NEGATIVE
            }
            Op::Over { body, .. } if of(body)[0] >= 0.0 => NOT_NEGATIVE,
            Op::Believes { body, .. } => of(body),
            Op::If { then, otherwise, .. } => span([of(then), of(otherwise)].as_flattened()),
            Op::Arith(how, a, b) => match (of(a), of(b)) {
                ([least, _], [0.0, most]) if how == Arith::Divide && least >= 0.0 && most > 0.0 => {
                    NOT_NEGATIVE
                }
                (_, [least, most]) if how == Arith::Divide && least <= 0.0 && most >= 0.0 => ANY,
                (a, b) => span(
                    a.map(|a| b.map(|b| how.of(a, b).clamp(f64::MIN, f64::MAX))).as_flattened(),
                ),
            },
            _ => ANY,
        }
    }
}

impl Expr {
    /// The bounds of the number that one of its ops gives.
    pub fn bounds(&self, at: OpId, schema: &Schema) -> [f64; 2] {
        self.ops[at as usize].bounds(&|at| self.ops[at as usize], schema)
    }
}

fn span(numbers: &[f64]) -> [f64; 2] {
    numbers.iter().fold([f64::MAX, f64::MIN], |[least, most], &it| [least.min(it), most.max(it)])
}
