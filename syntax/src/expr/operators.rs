//! The grammar of values, from the loosest operator to the tightest.

use super::{Parser, Ty, Typed, functions::Call};
use crate::{
    diagnostics::{Problem, Span},
    lexer::Token,
    names::fold,
};
use greenroom_world::{Arith, Branch, Compare, KindId, Op, OpId, Query, TextOp, Type, Value};

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Option<Typed> {
        self.nested(|parser| {
            parser.chain("or", Op::Or, |parser| parser.chain("and", Op::And, Self::negation))
        })
    }

    fn chain(
        &mut self,
        word: &str,
        op: fn(OpId, OpId) -> Op,
        part: fn(&mut Self) -> Option<Typed>,
    ) -> Option<Typed> {
        let mut parts = vec![part(self)?];
        while self.eat_word(word) {
            parts.push(part(self)?);
        }
        if parts.len() > 1 {
            parts.iter().for_each(|&part| self.require(part, Type::Flag));
        }
        self.join(&parts, op)
    }

    fn negation(&mut self) -> Option<Typed> {
        let start = self.here();
        if !self.eat_word("not") {
            return self.comparison();
        }
        let inner = self.nested(Self::negation)?;
        self.require(inner, Type::Flag);
        self.emit(Op::Not(inner.op), start)
    }

    fn comparator(&mut self) -> Option<Compare> {
        let (how, tokens) = match self.peek() {
            Token::Sign("==") => (Compare::Equal, 1),
            Token::Sign("!=") => (Compare::Unequal, 1),
            Token::Sign("<") => (Compare::Under, 1),
            Token::Sign("<=") => (Compare::AtMost, 1),
            Token::Sign(">") => (Compare::Over, 1),
            Token::Sign(">=") => (Compare::AtLeast, 1),
            _ if self.is_word_at(0, "under") => (Compare::Under, 1),
            _ if self.is_word_at(0, "over") => (Compare::Over, 1),
            _ if self.is_word_at(0, "at") && self.is_word_at(1, "most") => (Compare::AtMost, 2),
            _ if self.is_word_at(0, "at") && self.is_word_at(1, "least") => (Compare::AtLeast, 2),
            _ => return None,
        };
        self.at += tokens;
        Some(how)
    }

    fn comparison(&mut self) -> Option<Typed> {
        let (start, left) = (self.here(), self.sum()?);
        let Some(how) = self.comparator() else { return Some(left) };
        let right = self.expecting(left.ty, Self::sum)?;
        if left.ty == Ty::NUMBER || !matches!(how, Compare::Equal | Compare::Unequal) {
            [left, right].into_iter().for_each(|side| self.require(side, Type::Number));
            return self.emit(Op::Compare(how, left.op, right.op), start);
        }
        let fits = |value: Typed, other: Typed| match other.ty {
            Ty::Is(other) => self.fits(value.ty, other),
            other => other == Ty::Wrong,
        };
        if !fits(left, right) && !fits(right, left) {
            let message = format!(
                "{} is never the same as {}",
                self.describe(left.ty),
                self.describe(right.ty)
            );
            let hint = if right.ty == Ty::TEXT { super::WITHOUT_QUOTES } else { "" };
            self.cx
                .report
                .add(Problem::Type, self.text.span_of(self.since(start)), message)
                .hint(hint);
        }
        let same = self.emit(Op::Same(left.op, right.op), start)?;
        if how == Compare::Equal { Some(same) } else { self.emit(Op::Not(same.op), start) }
    }

    fn sum(&mut self) -> Option<Typed> {
        self.arithmetic([("+", Arith::Add), ("-", Arith::Subtract)], |parser| {
            parser.arithmetic([("*", Arith::Multiply), ("/", Arith::Divide)], Self::signed)
        })
    }

    fn arithmetic(
        &mut self,
        signs: [(&'static str, Arith); 2],
        part: fn(&mut Self) -> Option<Typed>,
    ) -> Option<Typed> {
        let (start, mut left) = (self.here(), part(self)?);
        while let Some((_, how)) = signs.into_iter().find(|(sign, _)| self.eat(sign)) {
            let right = part(self)?;
            if how == Arith::Add && left.ty == Ty::TEXT {
                self.require(right, Type::Text);
                left = self.emit(Op::Text(TextOp::Join(left.op, right.op)), start)?;
                continue;
            }
            let is_zero = right.ty == Ty::NUMBER && self.op(right) == Op::Const(Value::UNSET);
            if how == Arith::Divide && is_zero {
                let message = "dividing by 0 gives 0";
                self.cx.report.add(Problem::OutOfRange, self.span_of(right), message);
            }
            left = self.arith(how, left, right, start)?;
        }
        Some(left)
    }

    pub(super) fn arith(
        &mut self,
        how: Arith,
        left: Typed,
        right: Typed,
        start: usize,
    ) -> Option<Typed> {
        [left, right].into_iter().for_each(|side| self.require(side, Type::Number));
        self.emit(Op::Arith(how, left.op, right.op), start)
    }

    fn signed(&mut self) -> Option<Typed> {
        let start = self.here();
        if !self.eat("-") {
            return self.path();
        } else if let Token::Number(number) = self.peek() {
            self.at += 1;
            return self.number(-number, start);
        }
        let (zero, inner) = (self.number(0.0, start)?, self.nested(Self::signed)?);
        self.arith(Arith::Subtract, zero, inner, start)
    }

    /// A value and the properties read from it, as in `me.loves.place`.
    pub(super) fn path(&mut self) -> Option<Typed> {
        let (start, mut value) = (self.here(), self.atom()?);
        while self.eat(".") {
            let (name, span) = self.name("a property")?;
            value = self.property(value, name, span, start)?;
        }
        Some(value)
    }

    pub(super) fn property(
        &mut self,
        of: Typed,
        name: &str,
        span: Span,
        start: usize,
    ) -> Option<Typed> {
        self.require(of, Type::Thing(KindId::THING));
        let kind = match of.ty {
            Ty::Is(Type::Thing(kind)) => kind,
            Ty::Is(Type::Nothing) => KindId::THING,
            _ => return self.wrong(start),
        };
        let schema = &self.cx.model.schema;
        if let Some(field) = self.cx.property(kind, name) {
            return self.emit(Op::Get { field, of: of.op }, start);
        }
        let message = format!("{} has no property \"{name}\"", self.cx.a_kind(kind));
        match self.cx.names.properties.get(&fold(name)) {
            Some(others) => {
                let hint = format!("{} has one", self.cx.a_kind(schema.field(others[0]).owner));
                self.cx.report.add(Problem::UnknownName, span, message).hint(hint);
            }
            None if self.cx.names.relations.get(name).is_some() => {
                let hint = format!("that is a relation; write {name}(a, b)");
                self.cx.report.add(Problem::UnknownName, span, message).hint(hint);
            }
            None => {
                let own = schema
                    .fields
                    .iter()
                    .filter(|field| schema.is_a(kind, field.owner) && !field.is_relation());
                let known = own.map(|field| &*field.name);
                self.cx.report.add(Problem::UnknownName, span, message).suggest(name, known);
            }
        }
        self.wrong(start)
    }

    /// A stand-in for something that has been reported.
    pub(super) fn wrong(&mut self, start: usize) -> Option<Typed> {
        self.emit(Op::Const(Value::UNSET), start)
    }

    fn atom(&mut self) -> Option<Typed> {
        let start = self.here();
        if let Token::Number(number) = self.peek() {
            self.at += 1;
            self.number(number, start)
        } else if let Token::Text(text) = self.peek() {
            self.at += 1;
            let op =
                TextOp::spell(text.as_bytes(), &mut |op| Some(self.emit(Op::Text(op), start)?.op))?;
            Some(Typed { op, ty: Ty::TEXT })
        } else if self.eat("(") {
            let inner = self.expression()?;
            self.expect(")")?;
            self.extents[inner.op as usize].text = self.since(start);
            Some(inner)
        } else if self.eat_word("if") {
            self.conditional(start)
        } else {
            // A pattern's variable may keep its mark.
            self.eat("?");
            let (name, span) = self.name("a value")?;
            let is_bare = self.peek() != Token::Sign("(");
            let is_meant = |&it: &u32| {
                !is_bare
                    || (self.cx.names.defined[it as usize].roles.is_empty()
                        && self.scope.get(name).is_none()
                        && !self.is_subjects_property(name))
            };
            if let Some(index) = self.cx.names.definitions.get(name).filter(is_meant) {
                self.defined(index, Call { name, span, start })
            } else if self.eat("(") {
                self.call(Call { name, span, start })
            } else {
                self.lookup(name, span, start)
            }
        }
    }

    fn conditional(&mut self, start: usize) -> Option<Typed> {
        let test = self.of_type(Type::Flag)?;
        self.expect_word("then")?;
        let then = self.expression()?;
        self.expect_word("else")?;
        let otherwise = self.expression()?;
        let ty = match (then.ty, otherwise.ty, self.expected_words) {
            (Ty::Is(Type::Thing(a)), Ty::Is(Type::Thing(b)), _) => {
                Type::Thing(self.cx.common_kind(a, b))
            }
            (Ty::Word(_), _, Some(field)) | (_, Ty::Word(_), Some(field)) => Type::Word(field),
            (Ty::Is(Type::Nothing) | Ty::Word(_), Ty::Is(ty), _) | (Ty::Is(ty), ..) => ty,
            (Ty::Wrong, ..) | (_, Ty::Wrong, _) => return self.wrong(start),
            (Ty::Word(_), Ty::Word(_), None) => {
                let message = "it is not clear whose words these are";
                self.cx
                    .report
                    .add(Problem::Type, self.text.span_of(self.since(start)), message)
                    .hint("put the property first, as in me.state == (if …)");
                return self.wrong(start);
            }
        };
        [then, otherwise].into_iter().for_each(|branch| self.require(branch, ty));
        let branch = Branch { test: test.op, then: then.op, otherwise: otherwise.op };
        self.emit_as(Op::If(branch), Ty::Is(ty), start)
    }

    /// A bare name. What the scenario declares comes before the language's own `now`.
    fn lookup(&mut self, name: &str, span: Span, start: usize) -> Option<Typed> {
        let cx = self.cx;
        let word = cx.names.words.get(name);
        let expected = self.expected_words.filter(|_| self.peek() != Token::Sign("."));
        let is_listed = |word: &Value| {
            expected.is_some_and(|it| cx.model.schema.field(it).words.contains(word))
        };
        let (op, ty) = if let Some(word) = word.filter(is_listed) {
            (Op::Const(word), Ty::Word(word))
        } else if let Some(variable) = self.scope.get(name) {
            (Op::Local(variable.slot), Ty::of(Type::Thing(variable.role.kind)))
        } else if let Some(thing) = cx.thing(name) {
            (Op::Const(Value::from_thing(thing)), Ty::of(Type::Thing(cx.roster.get(thing).kind)))
        } else if self.is_subjects_property(name) {
            return self.subjects_property(name, span, start);
        } else {
            match (fold(name).as_str(), word) {
                (flag @ ("true" | "false"), _) => {
                    (Op::Const(Value::from_flag(flag == "true")), Ty::FLAG)
                }
                ("none", _) => (Op::Const(Value::UNSET), Ty::Is(Type::Nothing)),
                ("now", _) => return self.emit(Op::Call(Query::Now, [0; 2]), start),
                ("clock", None) => return self.emit(Op::Call(Query::Clock, [0; 2]), start),
                ("day", None) => return self.emit(Op::Call(Query::Day, [0; 2]), start),
                (_, Some(word)) => (Op::Const(word), Ty::Word(word)),
                _ => {
                    cx.no_such_thing(name, span, &self.scope);
                    return self.wrong(start);
                }
            }
        };
        self.emit_as(op, ty, start)
    }

    fn is_subjects_property(&self, name: &str) -> bool {
        self.scope.has_subject
            && self.cx.property(self.scope.variables[0].role.kind, name).is_some()
    }

    pub(super) fn subjects_property(
        &mut self,
        name: &str,
        span: Span,
        start: usize,
    ) -> Option<Typed> {
        let ty = Ty::of(Type::Thing(self.scope.variables[0].role.kind));
        let subject = self.emit_as(Op::Local(0), ty, start)?;
        self.property(subject, name, span, start)
    }
}
