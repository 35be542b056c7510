//! Numbers that are written outside what they are used for, and would be swapped for others.

use super::{Parser, Ty, Typed};
use crate::{diagnostics::Problem, names::Context, source::Text};
use greenroom_world::{Expr, Op, OpId, Schema};

/// The outcomes of a value: each branch of its `if`s, or else itself.
fn branches(op_at: &dyn Fn(OpId) -> Op, at: OpId) -> Vec<OpId> {
    match op_at(at) {
        Op::If { then, otherwise, .. } => {
            [branches(op_at, then), branches(op_at, otherwise)].concat()
        }
        _ => vec![at],
    }
}

/// Whether an op is made of constants and dice alone, so that it comes to all that its bounds allow.
fn is_spelt_out(op_at: &dyn Fn(OpId) -> Op, at: OpId) -> bool {
    let op = op_at(at);
    matches!(op, Op::Const(_) | Op::Random(_) | Op::Arith(..))
        && op.operands().all(|it| is_spelt_out(op_at, it))
}

/// A branch of a value that goes outside a range whatever the story does, if it has one.
fn straying(
    op_at: &dyn Fn(OpId) -> Op,
    schema: &Schema,
    at: OpId,
    [least, most]: [f64; 2],
) -> Option<OpId> {
    const ROUNDING: f64 = 1e-9;
    branches(op_at, at).into_iter().find(|&branch| {
        let [low, high] = op_at(branch).bounds(op_at, schema);
        let [low, high] = if is_spelt_out(op_at, branch) { [low, high] } else { [high, low] };
        low < least - ROUNDING || high > most + ROUNDING
    })
}

impl Parser<'_> {
    /// Warns if a number goes outside a range. `what` says what the range is, and what is used in its place.
    pub(super) fn expect_within(&self, value: Typed, range: [f64; 2], what: &str, hint: &str) {
        let op_at = |at: OpId| self.ops[at as usize].0;
        if value.ty == Ty::NUMBER
            && let Some(op) = straying(&op_at, &self.cx.model.schema, value.op, range)
        {
            self.cx.report.add(
                Problem::OutOfRange,
                self.span_of(Typed { op, ..value }),
                what,
                hint,
            );
        }
    }
}

impl Context<'_> {
    /// The text of a branch of some code that goes outside a range whatever the story does.
    fn strays(self, code: &Expr, range: [f64; 2]) -> Option<&str> {
        let op = straying(&|at| code.ops[at as usize], &self.model.schema, code.root(), range)?;
        Some(code.text_of(op))
    }

    /// Warns if the code for an attribute goes outside a range. `what` says what the range is, and what is used in its place.
    pub fn expect_within(self, text: &Text, code: &Expr, range: [f64; 2], what: &str) {
        if let Some(branch) = self.strays(code, range) {
            self.report.add(
                Problem::OutOfRange,
                text.span(),
                format!("\"{branch}\" is out of range: {what}"),
                "",
            );
        }
    }

    /// Reports a cost or a weight that is sure to go under 0. `taker` is what cannot take that.
    pub fn refuse_negative(self, span: crate::diagnostics::Span, code: &Expr, taker: &str) {
        if let Some(branch) = self.strays(code, [0.0, f64::INFINITY]) {
            let hint = "add as much to each alternative as keeps them all at 0 or more";
            let message = format!("\"{branch}\" goes under 0, which {taker} cannot take");
            self.report.add(Problem::NegativeCost, span, message, hint);
        }
    }
}
