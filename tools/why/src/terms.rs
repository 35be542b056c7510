//! A cost term by term, and the beliefs behind a cost or a condition.
//!
//! Every value is the one that the choice went by. So only what was evaluated is told, and where the
//! compiler has spelt something out as several ops, as it does `random(a, b)`, the whole is told.

use crate::Witness;
use greenroom_runtime::explain;
use greenroom_world::{
    Arith, Bindings, Branch, Compare, Eval, Expr, FieldId, Locals, Op, OpId, Query, Reads,
    Supposition, Thing, Type, Value,
};

/// To three decimals, or for a small number to three figures.
pub fn number(number: f64) -> String {
    let zeros = (1..7).take_while(|&zeros| number.abs() < 0.1_f64.powi(zeros + 1)).count();
    let scale = 10_f64.powi(if zeros == 0 { 3 } else { zeros as i32 + 4 });
    // Adding nothing turns -0 into 0.
    format!("{}", (number * scale).round() / scale + 0.0)
}

/// An expression, as it is judged for one cast.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    witness: Witness<'a>,
    expr: &'a Expr,
    locals: Locals,
    /// None for the truth.
    believer: Thing,
    /// What a full search had projected on top of the beliefs.
    supposed: &'a [Supposition],
    luck: u64,
}

impl<'a> Witness<'a> {
    /// An expression, ready to be read term by term on this character's beliefs.
    pub fn believes(self, expr: &'a Expr, cast: &Bindings, luck: u64) -> Reading<'a> {
        let locals = cast.locals();
        Reading { witness: self, expr, locals, believer: self.who, supposed: &[], luck }
    }

    pub(crate) fn in_truth(self, expr: &'a Expr, cast: &Bindings, luck: u64) -> Reading<'a> {
        Reading { believer: Thing::NONE, ..self.believes(expr, cast, luck) }
    }
}

impl<'a> Reading<'a> {
    pub(crate) fn supposing(self, supposed: &'a [Supposition]) -> Self {
        Self { supposed, ..self }
    }

    fn eval(&self) -> Eval<'a> {
        let mut eval =
            Eval::beliefs(&self.witness.compiled.model, self.witness.world, self.believer);
        (eval.luck, eval.supposed) = (self.luck, self.supposed);
        eval
    }

    fn value(&self, op: OpId) -> Value {
        self.eval().value_at(self.expr, op, &self.locals)
    }

    fn op(&self, op: OpId) -> Op {
        self.expr.ops[op as usize]
    }

    /// What the writer wrote, from the point of view that the compiler has put round it, if it has.
    fn as_written(self, op: OpId) -> (Self, OpId) {
        if let Op::Believes { who, body } = self.op(op)
            && self.expr.text_of(op) == self.expr.text_of(body)
        {
            let believer = self.value(who).thing();
            let is_unseen = self.witness.compiled.model.is_unseen(believer);
            return (
                Self { believer: if is_unseen { Thing::NONE } else { believer }, ..self },
                body,
            );
        }
        (self, op)
    }

    /// The terms of a cost that came to `used`. If things have changed since it was read, it says only that.
    pub(crate) fn cost_that_was(&self, used: f64) -> String {
        if Compare::Equal.holds(self.value(self.expr.root()).number(), used) {
            return self.cost();
        }
        format!(
            "cost=\"{}\" was {}, as things stood when it was read\n",
            self.expr.source.text,
            number(used)
        )
    }

    /// A line for each term that is worked out, and then for each thing that they read.
    pub fn cost(&self) -> String {
        let ((reading, root), mut terms) = (self.as_written(self.expr.root()), Vec::new());
        reading.terms(root, &mut terms);
        let is_worked_out =
            |&&op: &&OpId| op != root && !self.is_read(op) && !matches!(self.op(op), Op::Const(_));
        let part = |&op: &OpId| {
            format!("  {} is {}\n", self.expr.text_of(op), number(reading.value(op).number()))
        };
        let parts: String = terms.iter().filter(is_worked_out).map(part).collect();
        if matches!(self.op(root), Op::Const(_)) {
            return String::new();
        }
        let grounds = reading.grounds_of(root, Type::Number);
        format!("cost=\"{}\"\n{parts}{grounds}", self.expr.source.text)
    }

    fn terms(&self, op: OpId, terms: &mut Vec<OpId>) {
        if let Op::If(branch) = self.op(op) {
            self.terms(self.taken(branch), terms);
        } else if let Op::Arith(Arith::Add | Arith::Subtract, a, b) = self.op(op)
            && self.dice(op).is_none()
        {
            [a, b].into_iter().for_each(|it| self.terms(it, terms));
        } else {
            terms.push(op);
        }
    }

    fn taken(&self, Branch { test, then, otherwise }: Branch) -> OpId {
        if self.value(test).flag() { then } else { otherwise }
    }

    /// That a conjunct is false, where it is written, and what it read.
    pub fn objection(&self, op: OpId) -> String {
        format!(
            "\"{}\" is false ({})\n{}",
            self.expr.text_of(op),
            self.expr.source.origin,
            self.grounds(op)
        )
    }

    /// The arguments, if an op is the whole of a `random` or a `chance`.
    fn dice(&self, op: OpId) -> Option<Vec<OpId>> {
        let is_roll = |op: OpId| matches!(self.op(op), Op::Random(_));
        if let Op::Compare(Compare::Under, roll, share) = self.op(op) {
            return is_roll(roll).then(|| vec![share]);
        }
        let Op::Arith(Arith::Add, least, offset) = self.op(op) else { return None };
        let Op::Arith(Arith::Multiply, roll, range) = self.op(offset) else { return None };
        let most = self.op(range).operands().next().filter(|_| is_roll(roll))?;
        Some(vec![least, most])
    }

    /// Whether an op is told as a whole, and not by its operands.
    fn is_read(&self, op: OpId) -> bool {
        let reads_state = !Reads::DICE.contains(self.op(op).describe().reads);
        reads_state || matches!(self.op(op), Op::Call(..)) || self.dice(op).is_some()
    }

    /// The operands that were evaluated for an op, each with its type as far as the op tells. `ty` is its own.
    fn evaluated(&self, op: OpId, ty: Type) -> Vec<(OpId, Type)> {
        let all = |ty| self.op(op).operands().map(|it| (it, ty)).collect();
        if let Some(arguments) = self.dice(op) {
            return arguments.into_iter().map(|it| (it, Type::Number)).collect();
        }
        match self.op(op) {
            Op::And(first, _) if !self.value(first).flag() => vec![(first, Type::Flag)],
            Op::Or(first, _) if self.value(first).flag() => vec![(first, Type::Flag)],
            Op::And(..) | Op::Or(..) | Op::Not(_) => all(Type::Flag),
            Op::If(branch) => vec![(branch.test, Type::Flag), (self.taken(branch), ty)],
            Op::Same(a, b) => all(self.type_of(a).or(self.type_of(b)).unwrap_or(Type::Nothing)),
            Op::Compare(..) | Op::Arith(..) | Op::Abs(_) => all(Type::Number),
            // These have no operands, or are told as a whole.
            Op::Const(_) | Op::Local(_) | Op::Random(_) | Op::Topic(_) | Op::Effect(_) => vec![],
            Op::Get { .. } | Op::Pair { .. } | Op::Call(..) | Op::Recall { .. } => vec![],
            Op::Over { .. } | Op::Believes { .. } | Op::Knows { .. } => vec![],
            Op::Also(..) => vec![],
            Op::Text(_) => {
                self.op(op).operands().filter_map(|it| Some((it, self.type_of(it)?))).collect()
            }
        }
    }

    /// A line for each thing that a condition read.
    pub(crate) fn grounds(&self, op: OpId) -> String {
        self.grounds_of(op, Type::Flag)
    }

    fn grounds_of(&self, op: OpId, ty: Type) -> String {
        let (whole, mut lines) = (self.as_written(op).1, Vec::new());
        let mut pending = vec![(*self, op, ty)];
        while let Some((reading, at, ty)) = pending.pop() {
            let (reading, at) = reading.as_written(at);
            let line = reading.is_read(at).then(|| reading.ground(at, ty, at == whole)).flatten();
            lines.extend(line.filter(|it| reading.dice(at).is_some() || !lines.contains(it)));
            pending.extend(
                reading.evaluated(at, ty).into_iter().rev().map(|(op, ty)| (reading, op, ty)),
            );
        }
        lines.concat()
    }

    /// None if it is a whole condition, and would only say again that it is false.
    fn ground(&self, op: OpId, ty: Type, is_whole: bool) -> Option<String> {
        let (model, world) = (&self.witness.compiled.model, self.witness.world);
        let (fact, ty) =
            (self.eval().fact_at(self.expr, op, &self.locals), self.type_of(op).unwrap_or(ty));
        let mut eval = self.eval();
        eval.value_at(self.expr, op, &self.locals);
        if eval.unkept.is_some() {
            let (who, what) = (&world.def(eval.unkept).name, self.expr.text_of(op));
            return Some(format!("  {who} keeps no count for {what}\n"));
        }
        let present = self.supposing(&[]);
        let [own, held, real] =
            [*self, present, Self { believer: Thing::NONE, ..present }].map(|it| match fact {
                Some(fact) => self.name(Some(fact.field), ty, it.eval().read(fact)),
                None => self.name(None, ty, it.value(op)),
            });
        let what = if let Some(fact) = fact {
            world.notation(model).fact(fact)
        } else if let Op::Call(Query::Clock, _) = self.op(op) {
            return Some(format!("  it is {}\n", time_of_day(self.value(op).number())));
        } else if let Op::Recall { action, .. } = self.op(op)
            && !self.expr.text_of(op).contains('(')
        {
            // One of the events that a `during` lists.
            format!("doing({})", model.action(action).name)
        } else {
            self.expr.text_of(op).into()
        };
        let is_a_belief = self.believer.is_some()
            && fact.is_some_and(|it| !world.is_own(model, self.believer, it));
        let name = &world.def(self.believer).name;
        match () {
            () if own != held => Some(format!("  by then {what} would be {own}\n")),
            () if own != real && self.dice(op).is_none() => {
                Some(format!("  {name} believes that {what} is {own}, but it is {real}\n"))
            }
            () if is_a_belief => {
                Some(format!("  {name} believes, rightly, that {what} is {own}\n"))
            }
            () => (!is_whole || own != "false").then(|| format!("  {what} is {own}\n")),
        }
    }

    fn name(&self, field: Option<FieldId>, ty: Type, value: Value) -> String {
        let (model, world) = (&self.witness.compiled.model, self.witness.world);
        match (field, ty) {
            _ if value == Value::UNKNOWN => "unknown".into(),
            (_, Type::Number) => number(value.number()),
            (Some(field), _) | (_, Type::Word(field)) => world.notation(model).value(field, value),
            (_, Type::Flag) => value.flag().to_string(),
            (_, Type::Text) => format!("{:?}", world.texts().get(value)),
            _ => world.def(value.thing()).name.to_string(),
        }
    }

    fn type_of(&self, op: OpId) -> Option<Type> {
        self.expr.type_of(op, &self.witness.compiled.model.schema)
    }
}

/// As in `08:00`, with the seconds if there are any.
fn time_of_day(seconds: f64) -> String {
    match (explain::time_of_day(seconds).1, (seconds + 1e-3) as u32 % 60) {
        (time, 0) => time,
        (time, seconds) => format!("{time}:{seconds:02}"),
    }
}
