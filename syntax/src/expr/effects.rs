//! The grammar of effects.

use super::{Parser, Ty, Typed};
use crate::{diagnostics::Problem, lexer::Token};
use greenroom_world::{Arith, Family, FieldId, KindId, Op, Quantifier, Talk, Type, Value, limits};

impl Parser<'_> {
    /// Statements divided by `;`, which may also close the last.
    pub(super) fn statements(&mut self) -> Option<Typed> {
        let mut parts = vec![self.statement()?];
        while self.eat(";") && !matches!(self.peek(), Token::End | Token::Sign(")")) {
            parts.push(self.statement()?);
        }
        self.join(&parts, Op::Both)
    }

    fn statement(&mut self) -> Option<Typed> {
        self.nested(|parser| {
            let (start, has_talk) = (parser.here(), !parser.cx.model.topics.is_empty());
            let op = if parser.eat("(") {
                let group = parser.statements()?;
                return parser.expect(")").map(|()| group);
            } else if parser.eat_word("if") {
                parser.branch(start)?
            } else if parser.is_word_at(0, "for") && parser.is_word_at(1, "every") {
                parser.at += 2;
                parser.ranging_over(Quantifier::Each, |parser| {
                    parser.expect(":").and_then(|()| parser.statement())
                })?
            } else if parser.eat_call("believes") {
                parser.convince(start)?
            } else if parser.eat_call("tells") {
                parser.tell(start)?
            } else if has_talk && parser.eat_call("knows") {
                parser.noting(false, start)?
            } else if has_talk && parser.eat_call("heard") {
                parser.noting(true, start)?
            } else if parser.eat_call("length") {
                parser.lengthen()?
            } else {
                parser.assignment(start)?
            };
            parser.emit(op, Ty::FLAG, start)
        })
    }

    fn eat_call(&mut self, name: &str) -> bool {
        let found = self.is_word_at(0, name)
            && self.peek_at(1) == Token::Sign("(")
            && self.cx.names.relations.get(name).is_none();
        self.at += 2 * usize::from(found);
        found
    }

    fn branch(&mut self, start: usize) -> Option<Op> {
        let test = self.of_type(Type::Flag)?;
        if !self.eat(":") {
            self.expect_word("then")?;
        }
        let then = self.statement()?;
        let otherwise = if self.eat_word("else") {
            self.eat(":");
            self.statement()?
        } else {
            self.emit(Op::Const(Value::UNSET), Ty::FLAG, start)?
        };
        Some(Op::If { test: test.op, then: then.op, otherwise: otherwise.op })
    }

    fn convince(&mut self, start: usize) -> Option<Op> {
        let (who, fact) = self.belief()?;
        self.require_fact(fact);
        self.expect("=")?;
        let is_declared =
            self.cx.thing("unknown").is_some() || self.cx.names.words.get("unknown").is_some();
        let value = if !is_declared && self.eat_word("unknown") {
            self.emit(Op::Const(Value::UNKNOWN), Ty::Wrong, start)?
        } else {
            self.value_for(fact)?
        };
        Some(Op::Convince { who: who.op, fact: fact.op, value: value.op })
    }

    fn tell(&mut self, start: usize) -> Option<Op> {
        let (from, to) = (self.believer()?, self.believer()?);
        if self.is_topic_at(0) {
            self.refuse_bare(self.bare_aim());
            let heard = self.hearsay(to, Some(from), false, start)?;
            return Some(Op::Talk(Talk::Tell, heard.op, heard.op));
        }
        let fact = self.believed()?;
        self.require_fact(fact);
        Some(Op::Tell { from: from.op, to: to.op, fact: fact.op })
    }

    fn lengthen(&mut self) -> Option<Op> {
        let from = self.of_type(Type::Thing(KindId::PLACE))?;
        self.expect(",")?;
        let to = self.of_type(Type::Thing(KindId::PLACE))?;
        self.expect(")")?;
        self.expect("=")?;
        if let [Op::Const(a), Op::Const(b)] = [from, to].map(|end| self.ops[end.op as usize].0)
            && let (a, b) = (a.thing(), b.thing())
            && self.cx.roster.get(a).family == Family::Place
            && self.cx.model.set.exits(a).all(|way| way.beyond(a) != b)
        {
            self.cx.report.add(
                Problem::BadValue,
                self.span_of(to),
                "no way joins these places",
                "",
            );
        }
        let (metres, range) = (self.of_type(Type::Number)?, [limits::LEAST_METRES, limits::METRES]);
        let what = format!("a way is from {} to {} metres long", range[0], range[1]);
        self.expect_within(metres, range, &what, "to bar it, close a door");
        Some(Op::Lengthen { from: from.op, to: to.op, metres: metres.op })
    }

    fn assignment(&mut self, start: usize) -> Option<Op> {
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
            return Some(Op::Assign { fact: fact.op, value: self.value_for(fact)?.op });
        }
        let falls = self.eat("-=");
        if !falls && !self.eat("+=") {
            return self.unexpected("\"=\"");
        }
        self.require(fact, Type::Number);
        let mut by = self.of_type(Type::Number)?;
        if let Op::Get { field, .. } = self.ops[fact.op as usize].0
            && let field = self.cx.model.schema.field(field)
            && field.is_unit()
        {
            let what = format!("\"{}\" runs from 0 to 1, so it changes by 1 at most", field.name);
            self.expect_within(
                by,
                [-1.0, 1.0],
                &what,
                "for more, declare a <property type=\"number\">",
            );
        }
        if falls {
            let zero = self.number(0.0, start)?;
            by = self.emit(Op::Arith(Arith::Subtract, zero.op, by.op), Ty::NUMBER, start)?;
        }
        Some(Op::Increase { fact: fact.op, by: by.op })
    }

    /// A value to give to `fact`.
    fn value_for(&mut self, fact: Typed) -> Option<Typed> {
        let (Ty::Is(ty), Op::Get { field, .. } | Op::Pair { field, .. }) =
            (fact.ty, self.ops[fact.op as usize].0)
        else {
            return self.expression();
        };
        let (value, field) = (self.of_type(ty)?, self.cx.model.schema.field(field));
        if let (Ty::NUMBER, Op::Const(constant)) = (value.ty, self.ops[value.op as usize].0)
            && field.admit(constant) != constant
        {
            let message = format!("\"{}\" runs from 0 to 1", field.name);
            self.cx.report.add(
                Problem::BadValue,
                self.span_of(value),
                message,
                "traits and moods do; for more, declare a <property type=\"number\">",
            );
        } else if field.is_unit() {
            let what =
                format!("\"{}\" runs from 0 to 1, so more or less is cut to that", field.name);
            self.expect_within(
                value,
                [0.0, 1.0],
                &what,
                "for more, declare a <property type=\"number\">",
            );
        }
        Some(value)
    }

    fn require_movable(&self, fact: Typed) {
        let Op::Get { field: FieldId::PLACE, of } = self.ops[fact.op as usize].0 else { return };
        let kind = match self.ops[of as usize].0 {
            Op::Const(thing) => self.cx.roster.get(thing.thing()).kind,
            Op::Local(slot) => self
                .scope
                .variables
                .iter()
                .rfind(|variable| variable.slot == slot)
                .map_or(KindId::THING, |variable| variable.role.kind),
            _ => return,
        };
        if matches!(
            self.cx.model.schema.kind(kind).family,
            Family::Place | Family::Mark | Family::Door | Family::World
        ) {
            self.cx.report.add(
                Problem::Type,
                self.span_of(fact),
                format!("{} cannot be moved", self.cx.a_kind(kind)),
                "only characters and props can",
            );
        }
    }
}
