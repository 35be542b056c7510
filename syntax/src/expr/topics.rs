//! Topics in acts, patterns and expressions, and the functions that ask about them.

use super::{Parser, Ty, Typed};
use crate::{
    diagnostics::{Problem, Span},
    lexer::Token,
    names::fold,
};
use greenroom_world::{Expr, KindId, Op, Sort, Talk, Term, Thing, Type, Value, limits};

const CHARACTER: Type = Type::Thing(KindId::CHARACTER);

/// Each with whether it takes a character before its topic, and whether only a rule may ask it.
const QUERIES: [(&str, Talk, bool, bool); 8] = [
    ("doer", Talk::Doer, false, false),
    ("past", Talk::Past, false, false),
    ("interest", Talk::Interest, false, false),
    ("approval", Talk::Approval, true, false),
    ("unsure", Talk::Unsure, true, false),
    // These read the conditions of goals and tasks, which could otherwise read them in turn.
    ("stands", Talk::Stands, false, true),
    ("hindered", Talk::Hindered, true, true),
    ("serves", Talk::Serves, true, true),
];

impl Parser<'_> {
    fn is_in_a_rule(&self) -> bool {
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
        let Some(head) = self.cx.names.topics.get(name) else {
            if self.cx.names.actions.get(name).is_none() {
                return self
                    .cx
                    .names
                    .topics
                    .require(name, span, self.cx.report)
                    .map(|head| (head, span));
            }
            let hint = "give the action an interest, or make it a <task> of some goal";
            self.cx.report.add(Problem::Type, span, format!("nobody talks about \"{name}\""), hint);
            return None;
        };
        self.require_topic(self.cx.roster.get(head).kind, wanted, name, span)?;
        self.expect("(").map(|()| (head, span))
    }

    fn require_topic(&self, kind: KindId, wanted: KindId, name: &str, span: Span) -> Option<()> {
        // A rule's role may be wider than the predicate that it is put under. Then that holds of nothing else.
        if self.cx.fits(kind, wanted) || self.cx.fits(wanted, kind) {
            return Some(());
        }
        let message = format!(
            "\"{name}\" is {}, and this needs {}",
            self.cx.a_kind(kind),
            self.cx.a_kind(wanted)
        );
        self.cx.report.add(Problem::Type, span, message, "");
        None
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
        let (start, ty) = (self.here(), Ty::Wrong);
        let is_call = self.peek_at(1) == Token::Sign("(");
        let function = |parser: &Self, name| {
            is_call && parser.is_word_at(0, name) && parser.cx.names.topics.get(name).is_none()
        };
        if function(self, "subject") || function(self, "recast") {
            let is_recast = self.is_word_at(0, "recast");
            self.at += 2;
            let who = if is_recast { Some(self.then(CHARACTER, ",")?) } else { None };
            let topic = self.nested(|it| {
                it.topic(if is_recast { wanted } else { it.cx.model.topics.kind }, wild)
            })?;
            self.expect(")")?;
            let how = if is_recast { Talk::Recast } else { Talk::Subject };
            return self.emit(Op::Talk(how, who.unwrap_or(topic).op, topic.op), ty, start);
        } else if let Token::Name(name) = self.peek()
            && let Some(role) = self
                .scope
                .get(name)
                .filter(|it| !is_call && self.cx.is_topic(it.role.kind))
                .cloned()
        {
            let (_, span) = self.name("a role")?;
            self.require_topic(role.role.kind, wanted, name, span)?;
            let local = self.emit(Op::Local(role.slot), ty, start)?;
            return self.emit(Op::Talk(Talk::Role, local.op, local.op), ty, start);
        }
        let head = self.head(wanted)?;
        let mut parts = vec![self.emit(Op::Const(Value::from_thing(head.0)), ty, start)?];
        self.topic_arguments(head, |parser, kind| {
            parts.push(if parser.cx.is_topic(kind) {
                parser.topic(kind, wild)?
            } else {
                parser.thing_or_any(Type::Thing(kind), wild)?
            });
            Some(())
        })?;
        let last = parts.pop()?;
        parts.into_iter().rev().try_fold(last, |rest, first| {
            self.emit(Op::Talk(Talk::Then, first.op, rest.op), ty, start)
        })
    }

    pub(super) fn anything(&mut self, start: usize) -> Option<Typed> {
        let nothing = self.emit(Op::Const(Value::UNSET), Ty::Wrong, start)?;
        self.emit(Op::Talk(Talk::Anything, nothing.op, nothing.op), Ty::Wrong, start)
    }

    pub(super) fn thing_or_any(&mut self, ty: Type, wild: bool) -> Option<Typed> {
        let start = self.here();
        if wild && self.eat_word("_") { self.anything(start) } else { self.of_type(ty) }
    }

    fn then(&mut self, ty: Type, sign: &'static str) -> Option<Typed> {
        let value = self.of_type(ty)?;
        self.expect(sign).map(|()| value)
    }

    /// From the topic on: that `who` has it from `from`, or from anyone.
    pub(super) fn hearsay(
        &mut self,
        who: Typed,
        from: Option<Typed>,
        wild: bool,
        start: usize,
    ) -> Option<Typed> {
        let from = from.or_else(|| self.anything(start))?;
        let topic = self.topic(self.cx.model.topics.kind, wild)?;
        self.expect(")")?;
        let rest = self.emit(Op::Talk(Talk::Then, from.op, topic.op), Ty::Wrong, start)?;
        self.emit(Op::Talk(Talk::Heard, who.op, rest.op), Ty::FLAG, start)
    }

    /// Whether this is the name of one of these functions. In a rule, no relation hides one.
    pub(super) fn is_about_topics(&self, name: &str) -> bool {
        let key = fold(name);
        !self.cx.model.topics.is_empty()
            && (self.is_in_a_rule() || self.cx.names.relations.get(name).is_none())
            && (matches!(&*key, "heard" | "involves" | "matches")
                || QUERIES.iter().any(|(own, ..)| *own == key))
    }

    /// A call of one, from after its opening bracket.
    pub(super) fn query(&mut self, name: &str, span: Span, start: usize) -> Option<Typed> {
        let (key, any) = (fold(name), self.cx.model.topics.kind);
        let Some(&(_, how, has_who, is_for_rules)) = QUERIES.iter().find(|(own, ..)| *own == key)
        else {
            if key == "heard" {
                let (who, from) = (self.then(CHARACTER, ",")?, self.thing_or_any(CHARACTER, true)?);
                return self.expect(",").and_then(|()| self.hearsay(who, Some(from), true, start));
            }
            let topic = self.topic(any, false)?;
            if key == "matches" {
                let pattern = self.expect(",").and_then(|()| self.topic(any, true))?;
                return self.expect(")").and_then(|()| {
                    self.emit(Op::Talk(Talk::Matches, topic.op, pattern.op), Ty::FLAG, start)
                });
            }
            let who = self.expect(",").and_then(|()| self.then(Type::Thing(KindId::THING), ")"))?;
            return self.emit(Op::Talk(Talk::Involves, who.op, topic.op), Ty::FLAG, start);
        };
        if is_for_rules && !self.is_in_a_rule() {
            self.cx.report.add(
                Problem::Type,
                span,
                format!("only a <rule> can ask \"{name}\""),
                "",
            );
        }
        let who = if has_who { Some(self.then(CHARACTER, ",")?) } else { None };
        let topic = self.topic(any, false)?;
        self.expect(")")?;
        let ty = match how {
            Talk::Doer => Ty::Is(CHARACTER),
            Talk::Interest | Talk::Approval | Talk::Serves => Ty::NUMBER,
            _ => Ty::FLAG,
        };
        self.emit(Op::Talk(how, who.unwrap_or(topic).op, topic.op), ty, start)
    }

    /// `knows(who, topic) = flag`, or with `has_source`, `heard(who, from, topic) = flag`, from after the bracket.
    pub(super) fn noting(&mut self, has_source: bool, start: usize) -> Option<Op> {
        let who = self.then(CHARACTER, ",")?;
        let from = if has_source { Some(self.then(CHARACTER, ",")?) } else { None };
        let (bare, heard) = (self.bare_aim(), self.hearsay(who, from, false, start)?);
        self.expect("=")?;
        let holds = self.of_type(Type::Flag)?;
        if self.ops[holds.op as usize].0 != Op::Const(Value::from_flag(false)) {
            self.refuse_bare(bare);
        }
        Some(Op::Talk(Talk::Note, heard.op, holds.op))
    }

    /// Where the name of a goal or a task is, if that comes next.
    pub(super) fn bare_aim(&self) -> Option<Span> {
        let Token::Name(name) = self.peek() else { return None };
        let head = self.cx.model.topics.head(self.cx.names.topics.get(name)?)?;
        let is_aim = matches!(head.sort, Sort::Goal(_) | Sort::Task(_))
            && self.peek_at(1) == Token::Sign("(");
        is_aim.then(|| self.text.span_of(self.tokens[self.at].1.clone()))
    }

    pub(super) fn refuse_bare(&self, bare: Option<Span>) {
        let hint = "put it in a predicate, as in wants(…) or finished(…)";
        bare.into_iter().for_each(|span| {
            self.cx.report.add(Problem::Type, span, "this does not say what is known of it", hint)
        });
    }

    /// An argument for a role of this kind. A topic is laid flat, as its head and then its own.
    pub(super) fn flat_argument(&mut self, kind: KindId, args: &mut Vec<Expr>) -> Option<()> {
        if !self.cx.is_topic(kind) {
            self.of_type(Type::Thing(kind))?;
            args.push(self.take_code());
            return Some(());
        }
        let (start, head) = (self.here(), self.head(kind)?);
        self.emit(Op::Const(Value::from_thing(head.0)), Ty::Wrong, start)?;
        args.push(self.take_code());
        self.topic_arguments(head, |parser, kind| parser.flat_argument(kind, args))
    }

    /// The same, in a pattern, where `_` can stand for a whole topic.
    pub(super) fn flat_term(&mut self, kind: KindId, terms: &mut Vec<Term>) -> Option<()> {
        if !self.cx.is_topic(kind) || self.is_word_at(0, "_") {
            return self.term(kind).map(|term| terms.push(term));
        }
        let head = self.head(kind)?;
        terms.push(Term::Named(head.0));
        self.topic_arguments(head, |parser, kind| parser.flat_term(kind, terms))
    }
}
