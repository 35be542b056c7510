//! Topics in acts, patterns and expressions, and the functions that ask about them.

use super::{CHARACTER, Parser, Typed, functions::Call};
use crate::{
    diagnostics::{Problem, Span},
    lexer::Token,
    names::Context,
};
use greenroom_world::{
    EffectOp, Expr, KindId, Op, OpId, Query, Sort, Term, Thing, TopicOp, Type, Value, limits,
};

impl Parser<'_> {
    pub(super) fn is_in_a_rule(&self) -> bool {
        self.scope.variables.iter().any(|it| self.cx.is_topic(it.role.kind))
    }

    /// Whether a topic begins so many tokens ahead. A relation of the same name comes first, unless it is given a topic.
    pub(super) fn is_topic_at(&self, ahead: usize) -> bool {
        let Token::Name(name) = self.peek_at(ahead) else { return false };
        if self.peek_at(ahead + 1) != Token::Sign("(") {
            return self.scope.get(name).is_some_and(|it| self.cx.is_topic(it.role.kind));
        } else if self.cx.names.relations.get(name).is_some() {
            return ahead < limits::NESTING && self.is_topic_at(ahead + 2);
        }
        !self.cx.model.topics.is_empty()
    }

    /// The head that comes next, which must do for a role of the kind `wanted`, and its opening bracket.
    fn head(&mut self, wanted: KindId) -> Option<(Thing, Span)> {
        let (name, span) =
            self.name("a goal, a task or a statement, as in finished(rob(ann, bank))")?;
        let Context { names, report, .. } = self.cx;
        if names.topics.get(name).is_none() && names.actions.get(name).is_some() {
            let message = format!("nobody talks about \"{name}\"");
            let hint = "give the action an interest, or make it a <task> of some goal";
            return report.add(Problem::Type, span, message).hint(hint).refuse();
        }
        let head = names.topics.require(name, span, report)?;
        self.require_topic(self.cx.roster.get(head).kind, wanted, name, span)?;
        self.expect("(").map(|()| (head, span))
    }

    fn require_topic(&self, kind: KindId, wanted: KindId, name: &str, span: Span) -> Option<()> {
        // A rule's role may be wider than the predicate that it is put under. Then that holds of nothing else.
        if self.cx.fits(wanted, kind) {
            Some(())
        } else {
            self.cx.require_fit(name, span, kind, wanted)
        }
    }

    /// The arguments of a topic whose head has been read, each by `argument`, and the closing bracket.
    fn topic_arguments(
        &mut self,
        (head, span): (Thing, Span),
        mut argument: impl FnMut(&mut Self, KindId) -> Option<()>,
    ) -> Option<()> {
        let head = self.cx.model.topics.head(head)?;
        let mut given = 0;
        while !self.eat(")") {
            if given > 0 && !self.eat(",") {
                return self.unexpected("\",\" or \")\"");
            }
            let Some(role) = head.roles.get(given) else {
                return self.check_count(&head.name, span, &head.roles, given + 1);
            };
            self.nested(|parser| argument(parser, role.kind))?;
            given += 1;
        }
        self.check_count(&head.name, span, &head.roles, given)
    }

    /// A topic in an expression. With `wild`, `_` may stand for any of its things.
    pub(super) fn topic(&mut self, wanted: KindId, wild: bool) -> Option<Typed> {
        let (start, is_call) = (self.here(), self.peek_at(1) == Token::Sign("("));
        if let Some(rule) = self.eat_topic_call() {
            let op = rule(self, wanted, wild)?;
            self.expect(")")?;
            return self.emit(Op::Topic(op), start);
        } else if !is_call && self.is_topic_at(0) {
            let (name, span) = self.name("a role")?;
            let variable = self.scope.get(name)?;
            self.require_topic(variable.role.kind, wanted, name, span)?;
            let local = self.emit(Op::Local(variable.slot), start)?;
            return self.emit(Op::Topic(TopicOp::Role(local.op)), start);
        }
        let head = self.head(wanted)?;
        let mut parts = vec![self.emit(Op::Const(Value::from_thing(head.0)), start)?];
        self.topic_arguments(head, |parser, kind| {
            parts.push(if parser.cx.is_topic(kind) {
                parser.topic(kind, wild)?
            } else {
                parser.thing_or_any(Type::Thing(kind), wild)?
            });
            Some(())
        })?;
        self.flat_topic(parts, start)
    }

    /// Lays things out one after another. Only the last may itself be a topic.
    pub(super) fn flat_topic(&mut self, mut parts: Vec<Typed>, start: usize) -> Option<Typed> {
        let last = parts.pop()?;
        parts.into_iter().rev().try_fold(last, |rest, first| {
            self.emit(Op::Topic(TopicOp::Then(first.op, rest.op)), start)
        })
    }

    pub(super) fn subject(&mut self, wild: bool) -> Option<TopicOp> {
        let statement = self.nested(|it| it.topic(it.cx.model.topics.kind, wild))?;
        Some(TopicOp::Subject(statement.op))
    }

    pub(super) fn recast(&mut self, wanted: KindId, wild: bool) -> Option<TopicOp> {
        let (who, topic) =
            (self.argument(CHARACTER, ",")?, self.nested(|it| it.topic(wanted, wild))?);
        Some(TopicOp::Recast(who.op, topic.op))
    }

    pub(super) fn anything(&mut self, start: usize) -> Option<Typed> {
        self.emit(Op::Topic(TopicOp::Anything), start)
    }

    pub(super) fn thing_or_any(&mut self, ty: Type, wild: bool) -> Option<Typed> {
        let start = self.here();
        if wild && self.eat_word("_") { self.anything(start) } else { self.of_type(ty) }
    }

    /// A topic and the closing bracket. Gives the op for `from`, or anyone, and then that topic.
    pub(super) fn hearsay(
        &mut self,
        from: Option<Typed>,
        wild: bool,
        start: usize,
    ) -> Option<OpId> {
        let from = from.or_else(|| self.anything(start))?;
        let topic = self.topic(self.cx.model.topics.kind, wild)?;
        self.expect(")")?;
        self.flat_topic(vec![from, topic], start).map(|it| it.op)
    }

    pub(super) fn heard(&mut self, Call { start, .. }: Call) -> Option<Typed> {
        let (who, from) = (self.argument(CHARACTER, ",")?, self.thing_or_any(CHARACTER, true)?);
        self.expect(",")?;
        let hearsay = self.hearsay(Some(from), true, start)?;
        self.emit(Op::Call(Query::Heard, [who.op, hearsay]), start)
    }

    /// `knows(who, topic) = flag`, or with `has_source`, `heard(who, from, topic) = flag`, from after the bracket.
    pub(super) fn note(&mut self, has_source: bool, start: usize) -> Option<EffectOp> {
        let who = self.argument(CHARACTER, ",")?;
        let from = if has_source { Some(self.argument(CHARACTER, ",")?) } else { None };
        let (bare, hearsay) = (self.bare_aim(), self.hearsay(from, false, start)?);
        self.expect("=")?;
        let holds = self.of_type(Type::Flag)?;
        if self.op(holds) != Op::Const(Value::from_flag(false)) {
            self.refuse_bare(bare);
        }
        Some(EffectOp::Note { who: who.op, hearsay, holds: holds.op })
    }

    /// Where the name of a goal or a task is, if that comes next.
    pub(super) fn bare_aim(&self) -> Option<Span> {
        let Token::Name(name) = self.peek() else { return None };
        let head = self.cx.model.topics.head(self.cx.names.topics.get(name)?)?;
        let is_aim = matches!(head.sort, Sort::Goal(_) | Sort::Task(_))
            && self.peek_at(1) == Token::Sign("(");
        is_aim.then(|| self.next_span())
    }

    pub(super) fn refuse_bare(&self, bare: Option<Span>) {
        if let Some(span) = bare {
            let message = "this does not say what is known of it";
            let hint = "put it in a predicate, as in wants(…) or finished(…)";
            self.cx.report.add(Problem::Type, span, message).hint(hint);
        }
    }

    /// An argument for a role of this kind. A topic is laid flat, as its head and then its own.
    pub(super) fn flat_argument(&mut self, kind: KindId, args: &mut Vec<Expr>) -> Option<()> {
        if !self.cx.is_topic(kind) {
            self.of_type(Type::Thing(kind))?;
            args.push(self.take_expr());
            return Some(());
        }
        let (start, head) = (self.here(), self.head(kind)?);
        self.emit(Op::Const(Value::from_thing(head.0)), start)?;
        args.push(self.take_expr());
        self.topic_arguments(head, |parser, kind| parser.flat_argument(kind, args))
    }

    /// A pattern's term for a role of this kind. A topic is laid flat, and `_` can stand for a whole one.
    pub(super) fn flat_term(&mut self, kind: KindId, terms: &mut Vec<Term>) -> Option<()> {
        if !self.cx.is_topic(kind) || self.is_word_at(0, "_") {
            return self.term(kind).map(|term| terms.push(term));
        }
        let head = self.head(kind)?;
        terms.push(Term::Named(head.0));
        self.topic_arguments(head, |parser, kind| parser.flat_term(kind, terms))
    }
}
