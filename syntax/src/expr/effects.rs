//! The grammar of effects.

use super::{CHARACTER, Parser, Ty, Typed};
use crate::{diagnostics::Problem, lexer::Token};
use greenroom_world::{Arith, Branch, EffectOp, Family, FieldId, KindId, Op, Type, Value, limits};

const FOR_MORE: &str = "for more, declare a <property type=\"number\">";

impl Parser<'_> {
    /// Statements divided by `;`, which may also close the last.
    pub(super) fn statements(&mut self) -> Option<Typed> {
        let mut parts = vec![self.statement()?];
        while self.eat(";") && !matches!(self.peek(), Token::End | Token::Sign(")")) {
            parts.push(self.statement()?);
        }
        self.join(&parts, |first, second| Op::Effect(EffectOp::Both(first, second)))
    }

    pub(super) fn statement(&mut self) -> Option<Typed> {
        self.nested(|parser| {
            let start = parser.here();
            let op = if parser.eat("(") {
                let group = parser.statements()?;
                return parser.expect(")").map(|()| group);
            } else if parser.eat_word("if") {
                parser.branch(start)?
            } else if parser.is_word_at(0, "for") && parser.is_word_at(1, "every") {
                parser.at += 2;
                parser.for_every()?
            } else if let Some(rule) = parser.eat_statement_call() {
                rule(parser, start)?
            } else {
                parser.assignment(start)?
            };
            parser.emit(Op::Effect(op), start)
        })
    }

    fn branch(&mut self, start: usize) -> Option<EffectOp> {
        let test = self.of_type(Type::Flag)?;
        if !self.eat(":") {
            self.expect_word("then")?;
        }
        let then = self.statement()?;
        let otherwise = if self.eat_word("else") {
            self.eat(":");
            self.statement()?
        } else {
            self.emit(Op::Effect(EffectOp::Nothing), start)?
        };
        Some(EffectOp::If(Branch { test: test.op, then: then.op, otherwise: otherwise.op }))
    }

    pub(super) fn convince(&mut self, start: usize) -> Option<EffectOp> {
        let (who, fact) = (self.argument(CHARACTER, ",")?, self.last_argument()?);
        self.require_fact(fact);
        self.expect("=")?;
        let is_declared =
            self.cx.thing("unknown").is_some() || self.cx.names.words.get("unknown").is_some();
        let value = if !is_declared && self.eat_word("unknown") {
            self.emit(Op::Const(Value::UNKNOWN), start)?
        } else {
            self.value_for(fact)?
        };
        Some(EffectOp::Convince { who: who.op, fact: fact.op, value: value.op })
    }

    pub(super) fn tell(&mut self, start: usize) -> Option<EffectOp> {
        let (from, to) = (self.argument(CHARACTER, ",")?, self.argument(CHARACTER, ",")?);
        if self.is_topic_at(0) {
            self.refuse_bare(self.bare_aim());
            let hearsay = self.hearsay(Some(from), false, start)?;
            return Some(EffectOp::Say { who: to.op, hearsay });
        }
        let fact = self.last_argument()?;
        self.require_fact(fact);
        Some(EffectOp::Tell { from: from.op, to: to.op, fact: fact.op })
    }

    pub(super) fn lengthen(&mut self) -> Option<EffectOp> {
        let place = Type::Thing(KindId::PLACE);
        let (from, to) = (self.argument(place, ",")?, self.argument(place, ")")?);
        self.expect("=")?;
        if let [Op::Const(a), Op::Const(b)] = [from, to].map(|end| self.op(end))
            && let (a, b) = (a.thing(), b.thing())
            && self.cx.roster.get(a).family == Family::Place
            && self.cx.model.set.exits(a).all(|way| way.beyond(a) != b)
        {
            self.cx.report.add(Problem::BadValue, self.span_of(to), "no way joins these places");
        }
        let (metres, range) = (self.of_type(Type::Number)?, [limits::LEAST_METRES, limits::METRES]);
        let what = format!("a way is from {} to {} metres long", range[0], range[1]);
        self.expect_within(metres, range, &what, "to bar it, close a door");
        Some(EffectOp::Lengthen { from: from.op, to: to.op, metres: metres.op })
    }

    fn assignment(&mut self, start: usize) -> Option<EffectOp> {
        let is_bare = matches!(self.peek_at(1), Token::Sign("=" | "+=" | "-="));
        let fact = if self.scope.has_subject && is_bare {
            let (name, span) = self.name("a property")?;
            self.subjects_property(name, span, start)?
        } else {
            self.path()?
        };
        if self.require_fact(fact) {
            self.require_movable(fact);
        }
        if self.eat("=") {
            return Some(EffectOp::Assign { fact: fact.op, value: self.value_for(fact)?.op });
        }
        let falls = self.eat("-=");
        if !falls && !self.eat("+=") {
            return self.unexpected("\"=\"");
        }
        self.require(fact, Type::Number);
        let mut by = self.of_type(Type::Number)?;
        if let Op::Get { field, .. } = self.op(fact)
            && let field = self.cx.model.schema.field(field)
            && field.is_unit()
        {
            let what = format!("\"{}\" runs from 0 to 1, so it changes by 1 at most", field.name);
            self.expect_within(by, [-1.0, 1.0], &what, FOR_MORE);
        }
        if falls {
            let zero = self.number(0.0, start)?;
            by = self.emit(Op::Arith(Arith::Subtract, zero.op, by.op), start)?;
        }
        Some(EffectOp::Increase { fact: fact.op, by: by.op })
    }

    /// A value to give to `fact`.
    fn value_for(&mut self, fact: Typed) -> Option<Typed> {
        let (Ty::Is(ty), Some(field)) = (fact.ty, self.op(fact).field()) else {
            return self.expression();
        };
        let (value, field) = (self.of_type(ty)?, self.cx.model.schema.field(field));
        if let (Ty::NUMBER, Op::Const(constant)) = (value.ty, self.op(value))
            && field.admit(constant) != constant
        {
            let message = format!("\"{}\" runs from 0 to 1", field.name);
            let hint = "traits and moods do; for more, declare a <property type=\"number\">";
            self.cx.report.add(Problem::BadValue, self.span_of(value), message).hint(hint);
        } else if field.is_unit() {
            let what =
                format!("\"{}\" runs from 0 to 1, so more or less is cut to that", field.name);
            self.expect_within(value, [0.0, 1.0], &what, FOR_MORE);
        }
        Some(value)
    }

    fn require_movable(&self, fact: Typed) {
        let Op::Get { field: FieldId::PLACE, of } = self.op(fact) else { return };
        let kind = if let Op::Const(thing) = self.ops[of as usize] {
            self.cx.roster.get(thing.thing()).kind
        } else if let Op::Local(slot) = self.ops[of as usize] {
            let variable = self.scope.variables.iter().rfind(|variable| variable.slot == slot);
            variable.map_or(KindId::THING, |variable| variable.role.kind)
        } else {
            return;
        };
        let family = self.cx.model.schema.kind(kind).family;
        if matches!(family, Family::Place | Family::Mark | Family::Door | Family::World) {
            let message = format!("{} cannot be moved", self.cx.a_kind(kind));
            let hint = "only characters and props can";
            self.cx.report.add(Problem::Type, self.span_of(fact), message).hint(hint);
        }
    }
}
