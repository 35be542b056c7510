//! Quantifiers and `for every`, which range over a kind or over one of an event's groups.

use super::{Parser, Typed, functions::Call};
use crate::{
    diagnostics::{Problem, Span},
    lexer::Token,
    names::check_name,
};
use greenroom_world::{
    Arith, Branch, EffectOp, Expr, KindId, Op, OpId, Quantifier, Type, Value, limits,
};

/// A variable, the kind that it ranges over, and what is evaluated for each thing.
struct Loop {
    slot: u8,
    kind: KindId,
    body: OpId,
}

impl Parser<'_> {
    /// A quantifier, from after its opening bracket.
    pub(super) fn quantifier(
        &mut self,
        how: Quantifier,
        Call { start, .. }: Call,
    ) -> Option<Typed> {
        let is_search = matches!(how, Quantifier::Some | Quantifier::Count);
        let body = |parser: &mut Self| {
            if is_search && parser.peek() == Token::Sign(")") {
                return parser.emit(Op::Const(Value::from_flag(true)), start);
            }
            parser.expect(":")?;
            parser.of_type(if how == Quantifier::Sum { Type::Number } else { Type::Flag })
        };
        let idle = Op::Const(Value::from_flag(how == Quantifier::Every));
        let Loop { slot, kind, body } = self.ranging_over(body, idle, |only| {
            if is_search { Op::And(only.test, only.then) } else { Op::If(only) }
        })?;
        self.expect(")")?;
        self.emit(Op::Over { how, slot, kind, body }, start)
    }

    /// A `one`, from after its opening bracket. Each thing that fits rolls, and the highest is taken.
    pub(super) fn one(&mut self, call @ Call { start, .. }: Call) -> Option<Typed> {
        let body = |parser: &mut Self| {
            let test = if parser.eat(":") { Some(parser.of_type(Type::Flag)?) } else { None };
            let (roll, one) = (parser.roll(call)?, parser.number(1.0, start)?);
            let score = parser.arith(Arith::Add, roll, one, start)?;
            let Some(test) = test else { return Some(score) };
            let otherwise = parser.number(0.0, start)?.op;
            parser.emit(Op::If(Branch { test: test.op, then: score.op, otherwise }), start)
        };
        let Loop { slot, kind, body } = self.ranging_over(body, Op::Const(Value::UNSET), Op::If)?;
        self.expect(")")?;
        self.emit(Op::Over { how: Quantifier::Best, slot, kind, body }, start)
    }

    /// A `for every`, from after those words.
    pub(super) fn for_every(&mut self) -> Option<EffectOp> {
        let body = |parser: &mut Self| parser.expect(":").and_then(|()| parser.statement());
        let guard = |only| Op::Effect(EffectOp::If(only));
        let Loop { slot, kind, body } =
            self.ranging_over(body, Op::Effect(EffectOp::Nothing), guard)?;
        Some(EffectOp::Each { slot, kind, body })
    }

    /// `x in kind`, or in a group, and then `body` with `x` in scope.
    ///
    /// For a group, `guard` makes the op that takes the body for a member, and `idle` for anything else.
    fn ranging_over(
        &mut self,
        body: impl FnOnce(&mut Self) -> Option<Typed>,
        idle: Op,
        guard: impl FnOnce(Branch) -> Op,
    ) -> Option<Loop> {
        let (name, span) = self.name("a name, as in x in character")?;
        check_name(name, span, self.cx.report);
        self.expect_word("in")?;
        let (start, (range, range_span)) = (self.here(), self.name("a kind")?);
        let group = self.scope.group(range).cloned();
        let kind =
            group.as_ref().map_or_else(|| self.cx.kind(range, range_span), |group| group.kind);
        let filter = group.as_ref().and_then(|group| Some((group.slot, group.when.as_ref()?)));
        let depth = |op: &Op| {
            if let Op::Over { slot, .. } = *op { usize::from(slot) + 1 - limits::ROLES } else { 0 }
        };
        let deepest = filter.and_then(|(_, when)| when.ops.iter().map(depth).max()).unwrap_or(0);
        self.check_depth(self.ranging.len() + deepest, span)?;
        let slot = (limits::ROLES + self.ranging.len()) as u8;
        self.scope.add_at(name, kind, slot);
        self.ranging.push(kind);
        self.cx.check_combinations(self.ranging.iter().copied(), span);
        let member = filter.and_then(|(own, when)| self.membership(when, own, slot, start));
        let mut body = body(self)?.op;
        if let Some(test) = member {
            let otherwise = self.emit(idle, start)?.op;
            body = self.emit(guard(Branch { test, then: body, otherwise }), start)?.op;
        }
        self.ranging.pop();
        self.scope.variables.pop();
        Some(Loop { slot, kind, body })
    }

    /// Refuses a quantifier that has too many others round it.
    pub(super) fn check_depth(&self, others: usize, span: Span) -> Option<()> {
        let most = limits::QUANTIFIERS;
        if others < most {
            return Some(());
        }
        let message = format!("this is past the limit of {most} quantifiers, one inside another");
        self.cx.report.add(Problem::Limit, span, message).refuse()
    }

    /// A copy of a group's condition, for the thing in `slot` in place of that in its `own`.
    fn membership(&mut self, when: &Expr, own: u8, slot: u8, start: usize) -> Option<OpId> {
        let (by, depth) = (self.ops.len() as u32, self.ranging.len() as u8);
        let renumber = |it: u8| {
            if it == own {
                slot
            } else if usize::from(it) >= limits::ROLES {
                it + depth
            } else {
                it
            }
        };
        for op in &when.ops {
            self.emit(op.renumbered(by, renumber), start)?;
        }
        Some(by + when.root())
    }
}
