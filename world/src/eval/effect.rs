//! Turns an effect into the writes that it asks for. Every part reads the state before any is made.

use crate::{
    Act, Bindings, Branch, Cell, EffectOp, Eval, Expr, Fact, FieldId, Op, OpId, Thing, Value,
    Viewpoint,
};
use alloc::vec::Vec;

/// One change that an effect asks for. A [`FactStore`](crate::FactStore) makes it.
#[derive(Clone, Copy, Debug)]
pub enum Write {
    /// Gives a fact a value.
    Set(Fact, Value),
    /// Adds to a number. Increases add up, where several in one effect name one fact.
    Add(Fact, f64),
    /// Makes a fact so from a viewpoint that is not the truth.
    Believe(Viewpoint, Fact, Cell),
    /// Gives the ways between two places a length in metres.
    Length([Thing; 2], f64),
    /// Has one character tell another of a topic.
    Tell(crate::Telling),
}

impl Write {
    /// The fact that it sets, if it does, and to what.
    pub fn setting(self) -> Option<(Fact, Value)> {
        if let Self::Set(fact, value) = self { Some((fact, value)) } else { None }
    }

    /// The fact that it changes, if it does.
    pub fn fact(&self) -> Option<Fact> {
        if let Self::Set(fact, _) | Self::Add(fact, _) = self { Some(*fact) } else { None }
    }

    /// Puts writes in the order that they are made in. Changes of holder come after other facts, so
    /// that `it.holder = me; it.place = none` leaves the prop in hand. Beliefs come last, so that a
    /// lie outlasts the sight of what it is about.
    #[inline(always)]
    pub fn sort(writes: &mut [Self]) {
        let turn = |write: &Self| match write {
            Self::Set(fact, _) => u8::from(fact.field == FieldId::HOLDER),
            Self::Add(..) | Self::Length(..) => 0,
            Self::Believe(..) | Self::Tell(_) => 2,
        };
        // A stable sort may allocate, and most effects need none.
        if writes.len() > 1 && !writes.is_sorted_by_key(turn) {
            writes.sort_by_key(turn);
        }
    }
}

impl Eval<'_> {
    /// Adds to `out` what an effect writes, in the order that it is written in.
    pub fn writes(&mut self, effect: &Expr, cast: &Bindings, out: &mut Vec<Write>) {
        self.bind(cast);
        self.perform(&effect.ops, effect.root(), out);
    }

    /// What an act's own effect writes.
    pub fn written(&mut self, act: &Act) -> Vec<Write> {
        let mut writes = Vec::new();
        if let Some(effect) = &self.model.action(act.action).effect {
            self.writes(effect, &act.cast, &mut writes);
        }
        writes
    }

    /// Most statements are assignments, which this makes without a call.
    #[inline(always)]
    pub(super) fn perform(&mut self, ops: &[Op], at: OpId, out: &mut Vec<Write>) {
        if let Op::Effect(EffectOp::Assign { fact, value }) = ops[at as usize] {
            self.assign(ops, fact, value, out)
        } else {
            self.perform_any(ops, at, out)
        }
    }

    #[inline(always)]
    fn assign(&mut self, ops: &[Op], fact: OpId, value: OpId, out: &mut Vec<Write>) {
        if let Some(fact) = self.fact(ops, fact) {
            out.push(Write::Set(fact, self.op(ops, value)));
        }
    }

    #[inline(never)]
    fn perform_any(&mut self, ops: &[Op], at: OpId, out: &mut Vec<Write>) {
        let Op::Effect(statement) = ops[at as usize] else { return };
        match statement {
            EffectOp::Nothing => {}
            EffectOp::Both(first, second) => {
                self.perform(ops, first, out);
                self.perform(ops, second, out);
            }
            EffectOp::If(Branch { test, then, otherwise }) => {
                let branch = if self.op(ops, test).flag() { then } else { otherwise };
                self.perform(ops, branch, out);
            }
            EffectOp::Each { slot, kind, body } => self.each(slot, kind, |eval| {
                eval.perform(ops, body, out);
                true
            }),
            EffectOp::Assign { fact, value } => self.assign(ops, fact, value, out),
            EffectOp::Increase { fact, by } => {
                out.extend(self.fact(ops, fact).map(|fact| Write::Add(fact, self.number(ops, by))))
            }
            EffectOp::Convince { who, fact, value } => {
                let value = self.op(ops, value);
                self.convince(ops, (who, fact), out, |_, _| value);
            }
            EffectOp::Tell { to, .. } | EffectOp::Say { who: to, .. } if self.is_deaf(ops, to) => {}
            EffectOp::Tell { from, to, fact } => {
                let from = self.thing(ops, from);
                self.convince(ops, (to, fact), out, |eval, fact| {
                    eval.as_seen_by(from, |eval| eval.read(fact))
                });
            }
            EffectOp::Lengthen { from, to, metres } => {
                let places = [self.thing(ops, from), self.thing(ops, to)];
                let metres = self.number(ops, metres);
                out.extend(places[0].is_some().then_some(Write::Length(places, metres)));
            }
            EffectOp::Note { who, hearsay, holds } => {
                out.extend(self.telling(ops, who, hearsay, Some(holds)).map(Write::Tell))
            }
            EffectOp::Say { who, hearsay } => {
                out.extend(self.telling(ops, who, hearsay, None).map(Write::Tell))
            }
        }
    }

    /// Whether one who is told something is inert.
    fn is_deaf(&mut self, ops: &[Op], hearer: OpId) -> bool {
        let hearer = self.thing(ops, hearer);
        hearer.is_some() && self.world.is_inert(self.model, hearer)
    }

    fn convince(
        &mut self,
        ops: &[Op],
        (who, fact): (OpId, OpId),
        out: &mut Vec<Write>,
        value: impl FnOnce(&mut Self, Fact) -> Value,
    ) {
        let who = self.thing(ops, who);
        if let Some(fact) = self.fact(ops, fact).filter(|_| who.is_some()) {
            let (field, value) = (self.model.schema.field(fact.field), value(self, fact));
            let cell = match value {
                Value::UNKNOWN => value.into(),
                _ if field.mood().is_some() => {
                    Cell { value: field.admit(value), since: self.world.now }
                }
                _ => field.admit(value).into(),
            };
            out.push(Write::Believe(Viewpoint::of(who), fact, cell));
        }
    }
}
