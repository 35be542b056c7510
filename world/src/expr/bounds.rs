//! Interval arithmetic: the least and the most that a number can come to, as far as its ops show.

use super::{Arith, Bounds, Expr, Gives, Op, OpId, Quantifier};
use crate::{Schema, Value};

impl Bounds {
    /// The bounds of the number that the op at `at` gives.
    pub fn of(ops: &[Op], at: OpId, schema: &Schema) -> Self {
        let (op, of) = (ops[at as usize], |at| Self::of(ops, at, schema));
        if let Op::Const(value) = op
            && value != Value::UNKNOWN
        {
            return Self::around([value.number()]);
        } else if let Op::Arith(how, a, b) = op {
            return Self::of_arith(how, of(a), of(b));
        } else if let Op::Over { how: Quantifier::Sum, body, .. } = op {
            return if of(body).least >= 0.0 { Self::NOT_NEGATIVE } else { Self::ANY };
        }
        let description = op.describe();
        match description.gives {
            Gives::Field(field) if schema.field(field).is_unit() => Self::UNIT,
            Gives::Operand(operand) => of(operand),
            Gives::Either(operands) => {
                Self::around(operands.map(of).into_iter().flat_map(Self::ends))
            }
            Gives::Is(_) | Gives::Field(_) | Gives::Untyped => description.bounds,
        }
    }

    fn of_arith(how: Arith, a: Self, b: Self) -> Self {
        if how.is_stepped() {
            return if a.least >= 0.0 && b.least >= 0.0 { Self::NOT_NEGATIVE } else { Self::ANY };
        }
        // Near a divisor of 0 the quotient has no bound, though it may keep its sign.
        if how == Arith::Divide && b.least <= 0.0 && b.most >= 0.0 {
            let keeps_sign = a.least >= 0.0 && b.least == 0.0 && b.most > 0.0;
            return if keeps_sign { Self::NOT_NEGATIVE } else { Self::ANY };
        }
        let corners = a.ends().into_iter().flat_map(|a| b.ends().map(|b| how.of(a, b)));
        Self::around(corners.map(|it| it.clamp(f64::MIN, f64::MAX)))
    }

    fn ends(self) -> [f64; 2] {
        [self.least, self.most]
    }

    fn around(numbers: impl IntoIterator<Item = f64>) -> Self {
        numbers.into_iter().fold(Self { least: f64::MAX, most: f64::MIN }, |so_far, it| Self {
            least: so_far.least.min(it),
            most: so_far.most.max(it),
        })
    }
}

impl Expr {
    /// The bounds of the number that it gives.
    pub fn bounds(&self, schema: &Schema) -> Bounds {
        Bounds::of(&self.ops, self.root(), schema)
    }
}

#[cfg(test)]
mod tests {
    use super::{Arith::*, *};
    use crate::{Branch, Query, expr::fixture::*};

    fn bounds(build: impl FnOnce(&Builder) -> OpId) -> [f64; 2] {
        expr("", build).bounds(&schema()).ends()
    }

    #[test]
    fn a_mood_and_a_roll_run_from_0_to_1_and_a_plain_number_has_no_bounds() {
        assert_eq!(bounds(|b| b.get(FEAR)), [0.0, 1.0]);
        assert_eq!(bounds(|b| b.add(Op::Random(1))), [0.0, 1.0]);
        assert_eq!(bounds(|b| b.get(COINS)), Bounds::ANY.ends());
    }

    #[test]
    fn arithmetic_takes_the_extreme_corners() {
        assert_eq!(bounds(|b| b.arith(b.number(2.0), Subtract, b.get(FEAR))), [1.0, 2.0]);
        assert_eq!(bounds(|b| b.arith(b.get(FEAR), Multiply, b.number(-3.0))), [-3.0, 0.0]);
        assert_eq!(bounds(|b| b.arith(b.get(COINS), Max, b.number(1.0))), [1.0, f64::MAX]);
        assert_eq!(bounds(|b| b.arith(b.get(COINS), Multiply, b.get(COINS))), Bounds::ANY.ends());
    }

    #[test]
    fn dividing_by_what_may_be_0_keeps_at_most_the_sign() {
        assert_eq!(bounds(|b| b.arith(b.number(1.0), Divide, b.get(FEAR))), [0.0, f64::MAX]);
        assert_eq!(bounds(|b| b.arith(b.number(-1.0), Divide, b.get(FEAR))), Bounds::ANY.ends());
        assert_eq!(bounds(|b| b.arith(b.get(FEAR), Divide, b.number(4.0))), [0.0, 0.25]);
    }

    #[test]
    fn an_if_spans_both_its_branches() {
        let either = |b: &Builder| {
            b.add(Op::If(Branch {
                test: b.get(COINS),
                then: b.number(-2.0),
                otherwise: b.get(FEAR),
            }))
        };
        assert_eq!(bounds(either), [-2.0, 1.0]);
    }

    #[test]
    fn a_sum_is_not_negative_if_no_term_is() {
        let sum = |field| {
            bounds(|b| {
                b.add(Op::Over {
                    how: Quantifier::Sum,
                    slot: 8,
                    kind: Default::default(),
                    body: b.get(field),
                })
            })
        };
        assert_eq!([sum(FEAR)[0], sum(COINS)[0]], [0.0, f64::MIN]);
    }

    #[test]
    fn a_query_has_the_bounds_that_it_is_described_with() {
        assert_eq!(bounds(|b| b.add(Op::Call(Query::Now, [0; 2]))), [0.0, f64::MAX]);
    }
}
