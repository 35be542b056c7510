//! A cost term by term, and the beliefs behind a cost or a condition.

use super::Witness;
use greenroom_world::{
    Arith, Cast, Code, Eval, Fact, FieldId, Locals, Op, OpId, Quantifier, Recall, Sense, Talk,
    Thing, Type, Value,
};

pub(crate) fn number(number: f64) -> String {
    // Adding nothing turns -0 into 0.
    format!("{}", (number * 1000.0).round() / 1000.0 + 0.0)
}

/// Some code, as it is judged for one cast.
#[derive(Clone, Copy)]
pub(crate) struct Reading<'a> {
    witness: Witness<'a>,
    code: &'a Code,
    locals: Locals,
    /// None for the truth.
    believer: Thing,
    luck: u64,
}

impl<'a> Witness<'a> {
    pub(crate) fn believes(self, code: &'a Code, cast: &Cast, luck: u64) -> Reading<'a> {
        let locals = std::array::from_fn(|slot| cast.0.get(slot).copied().unwrap_or_default());
        Reading { witness: self, code, locals, believer: self.who, luck }
    }

    pub(super) fn in_truth(self, code: &'a Code, cast: &Cast) -> Reading<'a> {
        Reading { believer: Thing::NONE, ..self.believes(code, cast, 0) }
    }
}

impl<'a> Reading<'a> {
    fn eval(&self, believer: Thing) -> Eval<'a> {
        let mut eval = Eval::beliefs(&self.witness.compiled.model, self.witness.world, believer);
        eval.luck = self.luck;
        eval
    }

    fn value(&self, believer: Thing, op: OpId) -> Value {
        self.eval(believer).value_at(self.code, op, &self.locals)
    }

    /// A line for each term that is not a bare number, and then for each thing that they read.
    pub(super) fn cost(&self) -> String {
        let (root, mut terms) = (self.code.root(), Vec::new());
        self.terms(root, &mut terms);
        let is_worked_out =
            |op: &&OpId| self.code.text_of(**op).parse::<f64>().is_err() && !self.is_read(**op);
        let parts = terms.iter().filter(is_worked_out).filter(|it| **it != root);
        let parts = parts.map(|&op| {
            format!(
                "  {} is {}\n",
                self.code.text_of(op),
                number(self.value(self.believer, op).number())
            )
        });
        match *self.code.ops {
            [Op::Const(_)] => String::new(),
            _ => format!(
                "cost=\"{}\"\n{}{}",
                self.code.source.text,
                parts.collect::<String>(),
                self.grounds(root)
            ),
        }
    }

    fn terms(&self, op: OpId, terms: &mut Vec<OpId>) {
        match self.code.ops[op as usize] {
            Op::Arith(Arith::Add | Arith::Subtract, a, b) => {
                [a, b].into_iter().for_each(|it| self.terms(it, terms))
            }
            Op::If { test, then, otherwise } => self.terms(
                if self.value(self.believer, test).flag() { then } else { otherwise },
                terms,
            ),
            _ => terms.push(op),
        }
    }

    /// That a conjunct is false, where it is written, and what it read.
    pub(crate) fn objection(&self, op: OpId) -> String {
        format!(
            "\"{}\" is false ({})\n{}",
            self.code.text_of(op),
            self.code.source.origin,
            self.grounds(op)
        )
    }

    /// Whether an op is told as a whole, and not by its operands.
    fn is_read(&self, op: OpId) -> bool {
        use Op::*;
        matches!(
            self.code.ops[op as usize],
            Get { .. }
                | Pair { .. }
                | Now
                | Clock
                | Day
                | Recall { .. }
                | Over { .. }
                | Sense(..)
                | Believes { .. }
                | Knows { .. }
                | Talk(..)
                | Random(_)
        )
    }

    pub(super) fn grounds(&self, op: OpId) -> String {
        let (mut pending, mut lines) = (vec![op], Vec::new());
        while let Some(at) = pending.pop() {
            if !self.is_read(at) {
                pending.extend(
                    self.code.ops[at as usize].operands().collect::<Vec<_>>().into_iter().rev(),
                );
            } else if let Some(line) = self.ground(at, at == op).filter(|it| !lines.contains(it)) {
                lines.push(line);
            }
        }
        lines.concat()
    }

    /// None if it is a whole condition, and would only say again that it is false.
    fn ground(&self, op: OpId, is_whole: bool) -> Option<String> {
        let (model, world) = (&self.witness.compiled.model, self.witness.world);
        let fact = self.fact(op);
        let [own, real] = [self.believer, Thing::NONE].map(|whose| match fact {
            Some(fact) => self.name(Some(fact.field), op, self.eval(whose).read(fact)),
            None => self.name(None, op, self.value(whose, op)),
        });
        let what =
            fact.map_or_else(|| self.code.text_of(op).into(), |fact| world.fact_name(model, fact));
        let is_a_belief = self.believer.is_some()
            && fact.is_some_and(|it| !world.is_own(model, self.believer, it));
        match (own == real, is_a_belief) {
            (false, _) => Some(format!(
                "  {} believes that {what} is {own}, but it is {real}\n",
                self.witness.name()
            )),
            (true, true) => {
                Some(format!("  {} believes, rightly, that {what} is {own}\n", self.witness.name()))
            }
            (true, false) => (!is_whole || own != "false").then(|| format!("  {what} is {own}\n")),
        }
    }

    fn fact(&self, op: OpId) -> Option<Fact> {
        let thing = |op| Some(self.value(self.believer, op).thing()).filter(|it| it.is_some());
        match self.code.ops[op as usize] {
            Op::Get { field, of } => Some(Fact::property(field, thing(of)?)),
            Op::Pair { field, a, b } => {
                Some(Fact::pair(&self.witness.compiled.model.schema, field, thing(a)?, thing(b)?))
            }
            _ => None,
        }
    }

    fn name(&self, field: Option<FieldId>, op: OpId, value: Value) -> String {
        let (model, world) = (&self.witness.compiled.model, self.witness.world);
        match (field, self.type_of(op)) {
            _ if value == Value::UNKNOWN => "unknown".into(),
            (_, Type::Number) => number(value.number()),
            (Some(field), _) | (_, Type::Word(field)) => world.value_name(model, field, value),
            (_, Type::Flag) => value.flag().to_string(),
            _ => world.def(value.thing()).name.to_string(),
        }
    }

    fn type_of(&self, op: OpId) -> Type {
        match self.code.ops[op as usize] {
            Op::Get { field, .. } | Op::Pair { field, .. } => {
                self.witness.compiled.model.schema.field(field).ty
            }
            Op::Believes { body: inner, .. } | Op::If { then: inner, .. } => self.type_of(inner),
            Op::Now | Op::Clock | Op::Day | Op::Random(_) | Op::Arith(..) | Op::Abs(_) => {
                Type::Number
            }
            Op::Recall { how: Recall::Times | Recall::Since, .. }
            | Op::Sense(Sense::Distance, ..) => Type::Number,
            Op::Over { how: Quantifier::Count | Quantifier::Sum, .. } => Type::Number,
            Op::Talk(Talk::Interest | Talk::Approval | Talk::Serves, ..) => Type::Number,
            Op::Local(_) | Op::Sense(Sense::Seems, ..) | Op::Talk(Talk::Doer, ..) => Type::Nothing,
            _ => Type::Flag,
        }
    }
}
