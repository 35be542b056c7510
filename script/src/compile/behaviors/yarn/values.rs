//! Yarn's expressions, as ours.
//!
//! Ours are pure. So a question for the engine, and a roll that must stand while a line or a menu does, become
//! [`Step`]s that come first and leave their values in facts.

use crate::{
    compile::dialogues::{Dialogues, Passage},
    yarn::{Condition, Operator, Shape, Term, types::Sort},
};
use greenroom_syntax::{Context, Problem, Scope, Span};
use greenroom_world::{
    Arith, Branch, Compare, EffectOp, Expr, FieldId, Op, OpId, Operand, Quantifier, Role, Source,
    TextOp, Thing, Type, Value, limits,
};

/// How deep an expression may be, with its smart variables in place.
const DEEPEST: usize = 5 * limits::NESTING;

/// Something to be done before a statement.
pub(super) enum Step {
    Set(Expr),
    /// Calls one of the game's functions, and has its answer put in a fact.
    Ask {
        name: String,
        args: Vec<(Expr, Type)>,
        into: Expr,
    },
}

/// The ops of one expression, so far.
pub(super) struct Code {
    ops: Vec<Op>,
    spans: Vec<(u32, u32)>,
    whole: Span,
    /// What the next op stands for.
    pub(super) at: Span,
    /// It has gone past a limit, and nothing more is to be added.
    pub(super) is_too_big: bool,
}

impl Code {
    pub(super) fn new(whole: Span) -> Self {
        Self { ops: Vec::new(), spans: Vec::new(), whole, at: whole, is_too_big: false }
    }

    pub(super) fn add(&mut self, op: Op) -> OpId {
        let Self { whole, at, .. } = *self;
        let at = if at.file == whole.file && whole.start <= at.start && at.end <= whole.end {
            at
        } else {
            whole
        };
        self.spans.push(((at.start - whole.start) as u32, (at.end - whole.start) as u32));
        self.ops.push(op);
        self.ops.len() as OpId - 1
    }

    pub(super) fn number(&mut self, number: f64) -> OpId {
        self.add(Op::Const(Value::from_number(number)))
    }

    /// An operator, of a value and a constant.
    pub(super) fn by(&mut self, how: Arith, value: OpId, constant: f64) -> OpId {
        let constant = self.number(constant);
        self.add(Op::Arith(how, value, constant))
    }

    pub(super) fn text(&mut self, text: &str) -> OpId {
        TextOp::spell(text.as_bytes(), &mut |op| Some(self.add(Op::Text(op)))).unwrap_or_default()
    }

    /// The text of an op, if it is made of literals alone.
    pub(super) fn literal(&self, at: OpId) -> Option<String> {
        Op::literal(&self.ops, at)
    }

    /// Adds a whole expression. If its text is written at `start` of this one's file, its parts keep their own.
    pub(super) fn splice(&mut self, expr: &Expr, start: Option<usize>) -> OpId {
        let (by, outer) = (self.ops.len() as OpId, self.at);
        for (op, &(from, to)) in expr.ops.iter().zip(&expr.source.spans) {
            self.at = start
                .map_or(outer, |it| Span::new(outer.file, it + from as usize..it + to as usize));
            self.add(op.renumbered(by, |slot| slot));
        }
        self.at = outer;
        by + expr.root()
    }

    /// Joins values with an associative op, as a balanced tree. None if there are none.
    pub(super) fn join(&mut self, parts: &[OpId], op: fn(OpId, OpId) -> Op) -> Option<OpId> {
        if parts.len() < 2 {
            return parts.first().copied();
        }
        let (left, right) = parts.split_at(parts.len() / 2);
        let (left, right) = (self.join(left, op)?, self.join(right, op)?);
        Some(self.add(op(left, right)))
    }

    fn of_the_world(&mut self, field: FieldId) -> OpId {
        let of = self.add(Operand::Named(Thing::WORLD).op());
        self.add(Op::Get { field, of })
    }

    /// A relation on these things. The world stands in for any that it lacks.
    fn relation(&mut self, field: FieldId, things: &[OpId]) -> OpId {
        let mut things = things.to_vec();
        while things.len() < 2 {
            things.push(self.add(Operand::Named(Thing::WORLD).op()));
        }
        let b = things[1..].iter().copied().rev().reduce(|rest, it| self.add(Op::Also(it, rest)));
        self.add(Op::Pair { field, a: things[0], b: b.unwrap_or_default() })
    }
}

/// Compiles the expressions of one statement.
pub(in crate::compile) struct Values<'a> {
    pub(super) cx: Context<'a>,
    pub(super) dialogues: &'a Dialogues<'a>,
    pub(super) scope: &'a Scope,
    /// The name of the tree's owner, and who leads it. Passing values are kept under both, so that no two conversations share one.
    owner: (&'a str, Operand),
    pub(super) steps: Vec<(Step, Span)>,
    passing: usize,
    /// How many rolls of the dice it has made.
    pub(super) rolls: std::cell::Cell<u64>,
    depth: usize,
}

impl<'a> Values<'a> {
    pub(in crate::compile) fn new(
        cx: Context<'a>,
        dialogues: &'a Dialogues<'a>,
        scope: &'a Scope,
        owner: (&'a str, Operand),
    ) -> Self {
        Self {
            cx,
            dialogues,
            scope,
            owner,
            steps: Vec::new(),
            passing: 0,
            rolls: 0.into(),
            depth: 0,
        }
    }

    /// The expression whose whole is the op `root`.
    pub(super) fn finish(&self, mut code: Code, root: OpId) -> Expr {
        if root as usize + 1 != code.ops.len() {
            code.at = code.whole;
            code.add(code.ops[root as usize]);
        }
        let (text, origin) =
            (self.dialogues.script.source(code.whole).into(), self.cx.report.origin(code.whole));
        Expr::new(code.ops, Source { text, spans: code.spans.into(), origin })
    }

    pub(in crate::compile) fn expr(&mut self, term: &Term) -> Option<Expr> {
        let mut code = Code::new(term.span);
        let root = self.term(term, &mut code)?;
        Some(self.finish(code, root))
    }

    pub(super) fn term(&mut self, term: &Term, code: &mut Code) -> Option<OpId> {
        let room = limits::DEFINED_TERMS
            + 64 * self.dialogues.passages.len()
            + 4 * (code.whole.end - code.whole.start);
        code.is_too_big |= self.depth > DEEPEST
            || code.ops.len() > room
            || self.steps.len() > limits::DEFINED_TERMS;
        if code.is_too_big {
            let message = format!(
                "written out, this is past the limit of {} terms, or is nested too deep",
                limits::DEFINED_TERMS
            );
            return self.cx.report.add(Problem::Limit, code.whole, message).refuse();
        }
        let (outer, whole) = (code.at, code.whole);
        // The parts of a smart variable all stand for its name.
        if term.span.file == whole.file
            && whole.start <= term.span.start
            && term.span.end <= whole.end
        {
            code.at = term.span;
        }
        self.depth += 1;
        let op = self.shape(term, code);
        (self.depth, code.at) = (self.depth - 1, outer);
        op
    }

    fn shape(&mut self, term: &Term, code: &mut Code) -> Option<OpId> {
        let Dialogues { types, properties, .. } = self.dialogues;
        Some(match &term.shape {
            Shape::Number(number) => code.number(*number),
            Shape::Flag(flag) => code.add(Op::Const(Value::from_flag(*flag))),
            Shape::Text(text) => code.text(text),
            Shape::Variable(name) => match properties[types.indices[name]] {
                Some(field) => {
                    let fact = code.of_the_world(field);
                    self.as_read(fact, field, types.sort_of(term), code)
                }
                None => self.term(&self.dialogues.declaration(types.indices[name])?.value, code)?,
            },
            Shape::Case(_, name) => self.case(types.sort_of(term), |it| it == name, code)?,
            Shape::Call(name, args) => self.call(term, name, args, code)?,
            Shape::Not(inner) => {
                let inner = self.term(inner, code)?;
                code.add(Op::Not(inner))
            }
            Shape::Negative(inner) => {
                let inner = self.term(inner, code)?;
                code.by(Arith::Multiply, inner, -1.0)
            }
            Shape::Binary(operator, both) => {
                let (left, right) = (self.term(&both[0], code)?, self.term(&both[1], code)?);
                Self::operate(*operator, types.of(&both[0]), [left, right], code)
            }
        })
    }

    /// The names of an enum's cases, if that is what a field holds. Yarn numbers them in order, and a save must not depend on that.
    fn names_in(
        &self,
        field: FieldId,
        sort: Sort,
    ) -> Option<impl Iterator<Item = (f64, &'a str)> + use<'a>> {
        let Sort::Enum(index) = sort else { return None };
        let is_by_name = self.cx.model.schema.field(field).ty != self.dialogues.types.stored(sort);
        is_by_name.then(|| {
            (0..)
                .map(f64::from)
                .zip(self.dialogues.script.enums[index].cases.iter().map(|it| &*it.0.text))
        })
    }

    /// The value of a variable whose fact is the op `fact`. A case that is gone is -1.
    fn as_read(&self, fact: OpId, field: FieldId, sort: Sort, code: &mut Code) -> OpId {
        let Some(names) = self.names_in(field, sort) else { return fact };
        let (mut parts, otherwise) = (vec![code.number(-1.0)], code.number(0.0));
        for (nth, name) in names {
            let (name, then) =
                (code.add(Op::Const(Value::from_text(name))), code.number(nth + 1.0));
            let test = code.add(Op::Same(fact, name));
            parts.push(code.add(Op::If(Branch { test, then, otherwise })));
        }
        code.join(&parts, |a, b| Op::Arith(Arith::Add, a, b)).unwrap_or(fact)
    }

    /// The effect of giving a variable a value.
    fn store(&self, field: FieldId, (mut value, sort): (OpId, Sort), mut code: Code) -> Expr {
        if let Some(names) = self.names_in(field, sort) {
            let (mut parts, known) = (Vec::new(), code.ops[value as usize]);
            for (nth, name) in names {
                if let Op::Const(own) = known {
                    parts.extend((own.number() == nth).then(|| code.text(name)));
                    continue;
                }
                let (nth, then, otherwise) = (code.number(nth), code.text(name), code.text(""));
                let test = code.add(Op::Compare(Compare::Equal, value, nth));
                parts.push(code.add(Op::If(Branch { test, then, otherwise })));
            }
            value = code
                .join(&parts, |a, b| Op::Text(TextOp::Join(a, b)))
                .unwrap_or_else(|| code.text(""));
        }
        let fact = code.of_the_world(field);
        let root = code.add(Op::Effect(EffectOp::Assign { fact, value }));
        self.finish(code, root)
    }

    /// The raw value of the first case of an enum that `is_meant`.
    fn case(
        &mut self,
        sort: Sort,
        is_meant: impl Fn(&str) -> bool,
        code: &mut Code,
    ) -> Option<OpId> {
        let Sort::Enum(index) = sort else { return None };
        let cases = &self.dialogues.script.enums[index].cases;
        let nth = cases.iter().position(|it| is_meant(&it.0.text))?;
        match cases[nth].1.as_ref().map(|it| &it.shape) {
            Some(Shape::Text(text)) => Some(code.text(text)),
            Some(Shape::Number(number)) => Some(code.number(*number)),
            _ => Some(code.number(nth as f64)),
        }
    }

    fn operate(operator: Operator, ty: Type, [left, right]: [OpId; 2], code: &mut Code) -> OpId {
        let op = match operator {
            Operator::Add if ty == Type::Text => Op::Text(TextOp::Join(left, right)),
            Operator::Add => Op::Arith(Arith::Add, left, right),
            Operator::Subtract => Op::Arith(Arith::Subtract, left, right),
            Operator::Multiply => Op::Arith(Arith::Multiply, left, right),
            Operator::Divide => Op::Arith(Arith::Divide, left, right),
            // Yarn rounds both first.
            Operator::Remainder => Op::Arith(
                Arith::Remainder,
                code.by(Arith::Round, left, 0.0),
                code.by(Arith::Round, right, 0.0),
            ),
            Operator::Compare(how) if ty == Type::Number => Op::Compare(how, left, right),
            Operator::Compare(Compare::Equal) => Op::Same(left, right),
            Operator::Compare(_) | Operator::Xor => Op::Not(code.add(Op::Same(left, right))),
            Operator::And => Op::And(left, right),
            Operator::Or => Op::Or(left, right),
        };
        code.add(op)
    }

    /// The effect of `<<set>>`.
    pub(super) fn assignment(
        &mut self,
        variable: &Term,
        operator: Option<Operator>,
        value: &Term,
        span: Span,
    ) -> Option<Expr> {
        let (Dialogues { types, properties, .. }, mut code) = (self.dialogues, Code::new(span));
        let Shape::Variable(name) = &variable.shape else { return None };
        let Some(field) = properties[types.indices[name]] else {
            let hint = "to store it, declare it with a plain value";
            return self
                .cx
                .report
                .add(Problem::Type, variable.span, "this is worked out, and cannot be set")
                .hint(hint)
                .refuse();
        };
        let mut value = self.term(value, &mut code)?;
        if let Some(operator) = operator {
            let was = self.term(variable, &mut code)?;
            value = Self::operate(operator, types.of(variable), [was, value], &mut code);
        }
        Some(self.store(field, (value, types.sort_of(variable)), code))
    }

    /// The effect that gives a stored variable its first value, if that is declared or is the first case of an enum.
    pub(in crate::compile) fn opening(&mut self, variable: usize, field: FieldId) -> Option<Expr> {
        let own = &self.dialogues.types.variables[variable];
        let mut code = Code::new(own.name.span);
        let value = match self.dialogues.declaration(variable) {
            Some(declaration) => {
                code = Code::new(declaration.value.span);
                self.term(&declaration.value, &mut code)?
            }
            None => self.case(own.sort, |_| true, &mut code)?,
        };
        Some(self.store(field, (value, own.sort), code))
    }

    /// Has `value` put in a fact first, and gives the expression that names that.
    pub(super) fn keep(&mut self, value: &Expr, ty: Type, span: Span) -> Expr {
        self.passing += 1;
        let name = format!("{ty:?} {} of {}", self.passing, self.owner.0);
        let (field, lead) = (self.dialogues.bookkeeping(self.cx, name, ty, 1), self.owner.1);
        let [(mut effect, fact), (named, root)] = [(); 2].map(|()| {
            let mut code = Code::new(span);
            let lead = code.add(lead.op());
            let fact = code.relation(field, &[lead]);
            (code, fact)
        });
        let value = effect.splice(value, None);
        let assignment = effect.add(Op::Effect(EffectOp::Assign { fact, value }));
        self.steps.push((Step::Set(self.finish(effect, assignment)), span));
        self.finish(named, root)
    }

    /// A value that is the same each time that it is asked for, and that is in a fact if it is a text.
    pub(super) fn settled(&mut self, value: Expr, ty: Type, span: Span) -> Expr {
        if value.uses_luck || (ty == Type::Text && value.makes_text) {
            self.keep(&value, ty, span)
        } else {
            value
        }
    }

    /// What must be true for something with these conditions to be played. If one is `once`, that goes by the counts `ids`.
    pub(super) fn condition(
        &mut self,
        conditions: &[&Condition],
        ids: &[String],
        keys: &[Role],
    ) -> Option<Expr> {
        let (first, last) = (conditions.first()?.span, conditions.last()?.span);
        let mut code =
            Code::new(if conditions.len() == 1 { first } else { Span { end: last.end, ..first } });
        let root = self.all_of(conditions, (ids, keys), &mut code)?;
        Some(self.finish(code, root))
    }

    /// None if they are all empty.
    pub(super) fn all_of(
        &mut self,
        conditions: &[&Condition],
        (ids, keys): (&[String], &[Role]),
        code: &mut Code,
    ) -> Option<OpId> {
        let mut parts = Vec::new();
        for Condition { is_once, test, span } in conditions {
            let (outer, word) = (
                code.at,
                self.dialogues.script.source(*span).find("once").map(|it| span.start + it),
            );
            code.at = word.map_or(outer, |it| Span::new(span.file, it..it + "once".len()));
            for id in ids.iter().filter(|_| *is_once) {
                let (count, none) = (self.counter(id, keys, *span, code), code.number(0.0));
                parts.extend(count.map(|it| code.add(Op::Compare(Compare::Equal, it, none))));
            }
            code.at = outer;
            parts.extend(test.iter().filter_map(|test| self.term(test, code)));
        }
        code.join(&parts, Op::And)
    }

    /// The thing in a role, or the world if that is unfilled or is not here.
    fn key(&self, role: &Role, code: &mut Code) -> OpId {
        let otherwise = code.add(Operand::Named(Thing::WORLD).op());
        let Some(variable) = self.scope.get(&role.name) else { return otherwise };
        let [then, none] =
            [Op::Local(variable.slot), Op::Const(Value::UNSET)].map(|it| code.add(it));
        let test = code.add(Op::Same(then, none));
        code.add(Op::If(Branch { test, then: otherwise, otherwise: then }))
    }

    fn field_for(&self, id: &str, keys: &[Role], span: Span) -> Option<FieldId> {
        if keys.len() > limits::RELATED {
            let message = format!(
                "this is counted for each cast of {} roles, which is past the limit of {}",
                keys.len(),
                limits::RELATED
            );
            return self
                .cx
                .report
                .add(Problem::Limit, span, message)
                .hint("give the node a \"roles:\" with only those that it is counted for")
                .refuse();
        }
        Some(self.dialogues.bookkeeping(
            self.cx,
            format!("count of {id}"),
            Type::Number,
            keys.len(),
        ))
    }

    /// The fact that has the count `id`, for the present cast of these roles.
    fn counter(&self, id: &str, keys: &[Role], span: Span, code: &mut Code) -> Option<OpId> {
        let (field, things) = (
            self.field_for(id, keys, span)?,
            Vec::from_iter(keys.iter().map(|it| self.key(it, code))),
        );
        Some(code.relation(field, &things))
    }

    pub(in crate::compile) fn count(&self, id: &str, keys: &[Role], span: Span) -> Option<Expr> {
        let mut code = Code::new(span);
        let root = self.counter(id, keys, span, &mut code)?;
        Some(self.finish(code, root))
    }

    pub(in crate::compile) fn increase(&self, id: &str, keys: &[Role], span: Span) -> Option<Expr> {
        let mut code = Code::new(span);
        let (fact, by) = (self.counter(id, keys, span, &mut code)?, code.number(1.0));
        let root = code.add(Op::Effect(EffectOp::Increase { fact, by }));
        Some(self.finish(code, root))
    }

    /// The condition that nothing has been counted yet.
    pub(in crate::compile) fn is_unspent(
        &self,
        id: &str,
        keys: &[Role],
        span: Span,
    ) -> Option<Expr> {
        let mut code = Code::new(span);
        let (count, none) = (self.counter(id, keys, span, &mut code)?, code.number(0.0));
        code.add(Op::Compare(Compare::Equal, count, none));
        Some(Expr::standing_for(code.ops, "once", self.cx.report.origin(span)))
    }

    /// The effect of leaving a passage, unless its visits are not counted.
    pub(super) fn visit(&self, Passage { name, node, roles, .. }: &Passage) -> Option<Expr> {
        let is_counted = node.is_tracked && roles.len() <= limits::RELATED;
        is_counted.then(|| self.increase(&format!("visits to {name}"), roles, node.title.span))?
    }

    /// How often a passage has been left by the present cast. Where a role of its is not here, that is with anyone in it.
    pub(super) fn visits(
        &self,
        Passage { name, roles, .. }: &Passage,
        span: Span,
        code: &mut Code,
    ) -> Option<OpId> {
        let (field, mut absent) =
            (self.field_for(&format!("visits to {name}"), roles, span)?, Vec::new());
        let mut things = Vec::new();
        for role in roles {
            if self.scope.get(&role.name).is_some() {
                things.push(self.key(role, code));
            } else {
                absent.push(((limits::ROLES + absent.len()) as u8, role.kind));
                things.push(code.add(Op::Local((limits::ROLES + absent.len() - 1) as u8)));
            }
        }
        self.cx.check_combinations(absent.iter().map(|it| it.1), span);
        let count = code.relation(field, &things);
        Some(absent.into_iter().rev().fold(count, |body, (slot, kind)| {
            code.add(Op::Over { how: Quantifier::Sum, slot, kind, body })
        }))
    }
}
