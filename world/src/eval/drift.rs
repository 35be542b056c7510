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

    /// Has a watcher of a number that is turned into text look again at each tick, if time changes it.
    pub(super) fn watch_figure(&mut self, ops: &[Op], at: OpId) {
        if self.watch.is_some() && self.rate(ops, at) > 0.0 {
            let next = self.world.now.saturating_add(1);
            self.watch.iter_mut().for_each(|watch| watch.wake_by(next));
        }
    }

    /// A bound on how far a number moves in a tick, until a fact changes or a body changes course.
    fn rate(&mut self, ops: &[Op], at: OpId) -> f64 {
        match ops[at as usize] {
            Op::Const(_) | Op::Local(_) | Op::Random(_) | Op::Topic(_) | Op::Effect(_) => 0.0,
            // These change in steps, and each comparison inside them asks for its own wake.
            Op::Not(_) | Op::And(..) | Op::Or(..) | Op::Same(..) | Op::Compare(..) => 0.0,
            Op::Over { how: Quantifier::Some | Quantifier::Every | Quantifier::Count, .. } => 0.0,
            Op::Over { how: Quantifier::Best, .. } => 0.0,
            Op::Get { .. } | Op::Pair { .. } | Op::Knows { .. } => self.own_rate(ops, at),
            Op::Call(..) | Op::Recall { .. } => self.own_rate(ops, at),
            Op::Abs(a) => self.rate(ops, a),
            Op::Also(..) => 0.0,
            op @ Op::Text(_) => {
                if op.operands().all(|it| self.rate(ops, it) == 0.0) {
                    0.0
                } else {
                    f64::INFINITY
                }
            }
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
                    Arith::Remainder | Arith::Floor | Arith::Round => f64::INFINITY,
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

#[cfg(test)]
mod tests {
    use super::{Arith::*, *};
    use crate::{
        Bindings, Clock, Compare, Fact, Family, KindId, Model, Query, Roster, Thing, ThingDef,
        Watch, World, expr::fixture::*,
    };

    /// When a watcher of `left > limit` wakes, from tick 0, with fear at 1 and a clock of a minute to the second.
    fn wake(left: impl FnOnce(&Builder) -> OpId, limit: f64) -> Option<Tick> {
        let mut model = Model { ticks_per_second: 10, schema: schema(), ..Model::default() };
        let mut roster = Roster::default();
        model.calendar.clock = Some(Clock { starts: 0.0, rate: 60.0 });
        for (name, kind, family) in
            [("none", KindId::THING, Family::Thing), ("world", KindId::WORLD, Family::World)]
        {
            let def = ThingDef {
                name: name.into(),
                label: name.into(),
                hash: 0,
                declared_as: 0,
                kind,
                family,
                row: 0,
                part: 0,
                pronouns: 0,
                in_crowd: false,
                is_label_given: false,
                are_pronouns_given: false,
                home: Thing::NONE,
                stance: None,
            };
            roster.add(&model.schema, name, def, false);
        }
        let (mut world, mut watch) = (World::new(&model, roster.into()), Watch::default());
        world.set(&model, Fact::property(FEAR, Thing::WORLD), Value::from_number(1.0));
        let condition = expr("", |b| b.add(Op::Compare(Compare::Over, left(b), b.number(limit))));
        let ask = |world: &World, watch: &mut Watch| {
            Eval::truth(&model, world).watched(watch).holds(&condition, &Bindings::default())
        };
        let at_first = ask(&world, &mut watch);
        for tick in 0..watch.until.unwrap_or(1_000) {
            world.now = tick;
            assert_eq!(ask(&world, &mut Watch::default()), at_first, "it changed in its sleep");
        }
        watch.until
    }

    fn now(builder: &Builder) -> OpId {
        builder.add(Op::Call(Query::Now, [0; 2]))
    }

    #[test]
    fn a_watcher_of_a_fact_that_does_not_drift_sleeps_for_good() {
        assert_eq!(wake(|b| b.get(COINS), 5.0), None);
        assert_eq!(wake(|b| b.arith(now(b), Multiply, b.get(COINS)), 5.0), None);
    }

    #[test]
    fn a_watcher_sleeps_until_the_gap_could_close() {
        assert_eq!(wake(now, 5.05), Some(50));
        assert_eq!(wake(|b| b.add(Op::Call(Query::Clock, [0; 2])), 603.0), Some(100));
        assert_eq!(wake(|b| b.get(FEAR), 0.695), Some(30));
    }

    #[test]
    fn rates_are_scaled_and_added() {
        assert_eq!(wake(|b| b.arith(b.number(-2.0), Multiply, now(b)), -5.1), Some(25));
        assert_eq!(wake(|b| b.arith(now(b), Divide, b.number(2.0)), 5.02), Some(100));
        assert_eq!(wake(|b| b.arith(now(b), Subtract, b.get(FEAR)), 1.25), Some(20));
    }

    #[test]
    fn a_product_of_two_that_drift_is_looked_at_in_every_tick() {
        assert_eq!(wake(|b| b.arith(now(b), Multiply, b.get(FEAR)), 500.0), Some(1));
    }

    #[test]
    fn only_the_branch_that_is_taken_drifts() {
        let choice = |flag| {
            move |b: &Builder| {
                let test = b.add(Op::Const(Value::from_flag(flag)));
                b.add(Op::If(Branch { test, then: now(b), otherwise: b.number(0.0) }))
            }
        };
        assert_eq!([true, false].map(|flag| wake(choice(flag), 5.05)), [Some(50), None]);
    }
}
