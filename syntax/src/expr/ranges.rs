//! Numbers that are written outside what they are used for, and would be swapped for others.

use super::{Parser, Ty, Typed};
use crate::{diagnostics::Problem, names::Context, source::Text};
use greenroom_world::{Bounds, Branch, Expr, Op, OpId, Schema};

/// Whether an op is made of constants and dice alone, so that it comes to all that its bounds allow.
fn is_spelt_out(ops: &[Op], at: OpId) -> bool {
    let op = ops[at as usize];
    matches!(op, Op::Const(_) | Op::Random(_) | Op::Arith(..))
        && op.operands().all(|it| is_spelt_out(ops, it))
}

/// The first branch of a value's `if`s, or else the value itself, that goes outside a range whatever the story does.
fn straying(ops: &[Op], schema: &Schema, at: OpId, range: [f64; 2]) -> Option<OpId> {
    const ROUNDING: f64 = 1e-9;
    if let Op::If(Branch { then, otherwise, .. }) = ops[at as usize] {
        return [then, otherwise].into_iter().find_map(|it| straying(ops, schema, it, range));
    }
    let Bounds { least, most } = Bounds::of(ops, at, schema);
    let [low, high] = if is_spelt_out(ops, at) { [least, most] } else { [most, least] };
    (low < range[0] - ROUNDING || high > range[1] + ROUNDING).then_some(at)
}

impl Parser<'_> {
    /// Warns if a number goes outside a range. `what` says what the range is, and what is used in its place.
    pub(super) fn expect_within(&self, value: Typed, range: [f64; 2], what: &str, hint: &str) {
        if value.ty == Ty::NUMBER
            && let Some(op) = straying(&self.ops, &self.cx.model.schema, value.op, range)
        {
            let span = self.span_of(Typed { op, ..value });
            self.cx.report.add(Problem::OutOfRange, span, what).hint(hint);
        }
    }
}

impl Context<'_> {
    /// The text of a branch of an expression that goes outside a range whatever the story does.
    fn strays(self, expr: &Expr, range: [f64; 2]) -> Option<&str> {
        let op = straying(&expr.ops, &self.model.schema, expr.root(), range)?;
        Some(expr.text_of(op))
    }

    /// Warns if the expr for an attribute goes outside a range. `what` says what the range is, and what is used in its place.
    pub fn expect_within(self, text: &Text, expr: &Expr, range: [f64; 2], what: &str) {
        if let Some(branch) = self.strays(expr, range) {
            let message = format!("\"{branch}\" is out of range: {what}");
            self.report.add(Problem::OutOfRange, text.span(), message);
        }
    }

    /// Reports a cost or a weight that is sure to go under 0. `taker` is what cannot take that.
    pub fn refuse_negative(self, span: crate::diagnostics::Span, expr: &Expr, taker: &str) {
        if let Some(branch) = self.strays(expr, [0.0, f64::INFINITY]) {
            let message = format!("\"{branch}\" goes under 0, which {taker} cannot take");
            let hint = "add as much to each alternative as keeps them all at 0 or more";
            self.report.add(Problem::NegativeCost, span, message).hint(hint);
        }
    }
}
