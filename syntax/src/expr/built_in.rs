//! The built-in functions of facts and numbers that have rules of their own. Each reads on from after its opening bracket.

use super::{CHARACTER, Luck, Parser, THING, Ty, Typed, functions::Call};
use crate::diagnostics::Problem;
use greenroom_world::{Arith, Compare, Op, Query, Spelling, TextOp, Thing, Type, Value};

impl Parser<'_> {
    pub(super) fn believes(&mut self, call: Call) -> Option<Typed> {
        let (who, body) = (self.argument(CHARACTER, ",")?, self.last_argument()?);
        self.emit_as(Op::Believes { who: who.op, body: body.op }, body.ty, call.start)
    }

    pub(super) fn knows(&mut self, Call { start, .. }: Call) -> Option<Typed> {
        let who = self.argument(CHARACTER, ",")?;
        if self.is_topic_at(0) {
            let hearsay = self.hearsay(None, true, start)?;
            return self.emit(Op::Call(Query::Heard, [who.op, hearsay]), start);
        }
        let fact = self.last_argument()?;
        self.require_fact(fact);
        self.emit(Op::Knows { who: who.op, fact: fact.op }, start)
    }

    /// A thing can only be taken for another of its own family.
    pub(super) fn seems(&mut self, call: Call) -> Option<Typed> {
        let (who, thing) = (self.argument(CHARACTER, ",")?, self.argument(THING, ")")?);
        let ty = match thing.ty {
            Ty::Is(Type::Thing(kind)) => Ty::of(Type::Thing(self.cx.family_kind(kind))),
            other => other,
        };
        self.emit_as(Op::Call(Query::Seems, [who.op, thing.op]), ty, call.start)
    }

    pub(super) fn plays(&mut self, call: Call) -> Option<Typed> {
        let who = self.argument(CHARACTER, ")")?;
        let players = &self.cx.model.players;
        let is = |parser: &mut Self, player| {
            let player = parser.emit(Op::Const(Value::from_thing(player)), call.start)?;
            parser.emit(Op::Same(who.op, player.op), call.start)
        };
        let first = is(self, players.first().map_or(Thing::WORLD, |player| player.thing))?;
        players.iter().skip(1).try_fold(first, |any, player| {
            let this = is(self, player.thing)?;
            self.emit(Op::Or(any.op, this.op), call.start)
        })
    }

    /// A function of two numbers, such as `min`.
    pub(super) fn of_two(&mut self, how: Arith, call: Call) -> Option<Typed> {
        let (a, b) = (self.argument(Type::Number, ",")?, self.argument(Type::Number, ")")?);
        self.arith(how, a, b, call.start)
    }

    /// `floor` or `round`, whose operator takes `step` as its second.
    pub(super) fn rounded(&mut self, how: Arith, step: f64, call: Call) -> Option<Typed> {
        let (number, step) = (self.argument(Type::Number, ")")?, self.number(step, call.start)?);
        self.arith(how, number, step, call.start)
    }

    pub(super) fn spelt(&mut self, call: Call) -> Option<Typed> {
        let value = self.last_argument()?;
        let spelling =
            if let Ty::Is(ty) = value.ty { Spelling::of(ty) } else { Some(Spelling::Word) };
        spelling.map_or(Some(value), |it| self.emit(Op::Text(TextOp::Of(it, value.op)), call.start))
    }

    pub(super) fn abs(&mut self, call: Call) -> Option<Typed> {
        let number = self.argument(Type::Number, ")")?;
        self.emit(Op::Abs(number.op), call.start)
    }

    pub(super) fn random(&mut self, call @ Call { start, .. }: Call) -> Option<Typed> {
        let (least, most) = (self.argument(Type::Number, ",")?, self.argument(Type::Number, ")")?);
        let (roll, range) = (self.roll(call)?, self.arith(Arith::Subtract, most, least, start)?);
        let offset = self.arith(Arith::Multiply, roll, range, start)?;
        self.arith(Arith::Add, least, offset, start)
    }

    pub(super) fn chance(&mut self, call: Call) -> Option<Typed> {
        let (share, roll) = (self.argument(Type::Number, ")")?, self.roll(call)?);
        let hint = "for one in two, write 0.5";
        self.expect_within(share, [0.0, 1.0], "a chance runs from 0 to 1", hint);
        self.emit(Op::Compare(Compare::Under, roll.op, share.op), call.start)
    }

    pub(super) fn roll(&mut self, call: Call) -> Option<Typed> {
        self.check_luck(call, true);
        let salt = self.next_salt();
        self.emit(Op::Random(salt), call.start)
    }

    /// Reports a call that rolls dice where none may be.
    pub(super) fn check_luck(&self, call: Call, rolls: bool) {
        if rolls && self.luck == Luck::Barred {
            let message = "this must give the same answer each time that it is asked";
            let hint = "dice are rolled in a cost, an effect, a succeeds, a <check> or a reaction";
            self.cx.report.add(Problem::Type, call.span, message).hint(hint);
        }
    }

    /// An expression of any type, and the closing bracket.
    pub(super) fn last_argument(&mut self) -> Option<Typed> {
        let body = self.expression()?;
        self.expect(")").map(|()| body)
    }

    pub(super) fn require_fact(&self, value: Typed) -> bool {
        let is_fact = self.op(value).field().is_some();
        if !is_fact && value.ty != Ty::Wrong {
            let text = &self.text.value[self.range_of(value)];
            let message = format!("\"{text}\" is not a property or a relation");
            let hint = "this needs one fact, such as diary.place or friend(a, b)";
            self.cx.report.add(Problem::Type, self.span_of(value), message).hint(hint);
        }
        is_fact
    }
}
