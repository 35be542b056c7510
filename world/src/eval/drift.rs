//! How soon the passing of time alone could change a comparison.
//!
//! Moods, distances and `now` change at a bounded rate. Two numbers a gap apart cannot cross
//! before the gap divided by their rates, so whoever watches them can sleep until then.

use super::Eval;
use crate::{Arith, Branch, Drift, Op, OpId, Quantifier, Tick, Value, basics::value::TOLERANCE};

impl Eval<'_> {
    pub(super) fn watch_gap(&mut self, ops: &[Op], (a, b): (OpId, OpId), gap: f64) {
        // The values have been read once under watch already.
        let watch = self.watch.take();
        let rate = self.rate(ops, a) + self.rate(ops, b);
        self.watch = watch;
        self.wake_before_closing(gap, rate);
    }

    /// Asks for a second look by the time that `gap` could be closed at `rate` a tick.
    pub(super) fn wake_before_closing(&mut self, gap: f64, rate: f64) {
        if let Some(watch) = &mut self.watch
            && rate > 0.0
        {
            let ticks = ((gap - TOLERANCE) / rate) as Tick;
            watch.wake_by(self.world.now.saturating_add(ticks.max(1)));
        }
    }

    /// A bound on how far a number moves in a tick, until a fact changes or a body changes course.
    fn rate(&mut self, ops: &[Op], at: OpId) -> f64 {
        match ops[at as usize] {
            Op::Const(_) | Op::Local(_) | Op::Random(_) | Op::Topic(_) | Op::Effect(_) => 0.0,
            // These change in steps, and each comparison inside them asks for its own wake.
            Op::Not(_) | Op::And(..) | Op::Or(..) | Op::Same(..) | Op::Compare(..) => 0.0,
            Op::Over { how: Quantifier::Some | Quantifier::Every | Quantifier::Count, .. } => 0.0,
            Op::Get { .. } | Op::Pair { .. } | Op::Knows { .. } => self.own_rate(ops, at),
            Op::Call(..) | Op::Recall { .. } => self.own_rate(ops, at),
            Op::Abs(a) => self.rate(ops, a),
            Op::Arith(how, a, b) => {
                let (left, right) = (self.rate(ops, a), self.rate(ops, b));
                match how {
                    _ if left == 0.0 && right == 0.0 => 0.0,
                    Arith::Add | Arith::Subtract => left + right,
                    Arith::Min | Arith::Max => left.max(right),
                    Arith::Multiply if right == 0.0 => scaled(left, self.number(ops, b)),
                    Arith::Multiply if left == 0.0 => scaled(right, self.number(ops, a)),
                    Arith::Divide if right == 0.0 => scaled(left, how.of(1.0, self.number(ops, b))),
                    // Not a straight line: look at every tick.
                    Arith::Multiply | Arith::Divide => f64::INFINITY,
                }
            }
            Op::If(Branch { test, then, otherwise }) => {
                let branch = if self.op(ops, test).flag() { then } else { otherwise };
                self.rate(ops, branch)
            }
            Op::Over { how: Quantifier::Sum, slot, kind, body } => {
                let mut total = 0.0;
                self.each(slot, kind, |eval| {
                    total += eval.rate(ops, body);
                    true
                });
                total
            }
            Op::Believes { who, body } => {
                let who = self.thing(ops, who);
                self.as_seen_by(who, |eval| eval.rate(ops, body))
            }
        }
    }

    /// The rate of an op that reads the state itself, as its description gives it.
    #[inline]
    fn own_rate(&mut self, ops: &[Op], at: OpId) -> f64 {
        let (op, description) = (ops[at as usize], ops[at as usize].describe());
        match description.drift {
            Drift::Never | Drift::Steps => 0.0,
            Drift::Seconds => self.model.seconds(1),
            Drift::Clock => self.model.clock_pace(),
            Drift::Unbounded => f64::INFINITY,
            Drift::Walking => {
                let world = self.world;
                op.operands().map(|it| world.body(self.thing(ops, it)).pace(world.now)).sum()
            }
            Drift::Fading => {
                let mood =
                    description.field.and_then(|field| self.model.schema.field(field).mood());
                let Some(mood) = mood else { return 0.0 };
                let level = self.fact(ops, at).map_or(Value::UNKNOWN, |fact| self.read(fact));
                if level == Value::UNKNOWN || level.number() == mood.rest {
                    0.0
                } else {
                    mood.slope
                }
            }
        }
    }
}

fn scaled(rate: f64, factor: f64) -> f64 {
    if factor == 0.0 { 0.0 } else { rate * factor.abs() }
}
