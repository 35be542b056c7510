//! The table of built-in functions, and how a call finds its entry.
//!
//! A relation or a definition hides a function of its name, so that a new function never breaks an old scenario.

use super::{Parser, Typed};
use crate::{
    diagnostics::{Problem, Span},
    lexer::Token,
    names::fold,
};
use Form::{Statement, TalkStatement, TalkValue, Topic, Value};
use greenroom_world::{
    Arith, EffectOp, HistoryQuery, KindId, Op, Param, Quantifier, Query, Reads, TopicOp, Type,
};
use std::sync::LazyLock;

/// A built-in function of the scenario language.
pub struct Function {
    /// How it is called, as in `sees(a, b)`.
    pub call: &'static str,
    /// One line of help.
    pub about: &'static str,
    forms: Vec<Form>,
}

/// Where a function may be called, with the rule that reads the call from after its opening bracket.
#[derive(Clone, Copy)]
enum Form {
    /// As a value whose arguments are read as its parameters say.
    Query(Query),
    Value(fn(&mut Parser, Call) -> Option<Typed>),
    /// As a value, in a scenario that has talk.
    TalkValue(fn(&mut Parser, Call) -> Option<Typed>),
    /// As a statement that starts at this byte.
    Statement(StatementRule),
    /// As a statement, in a scenario that has talk.
    TalkStatement(StatementRule),
    Topic(TopicRule),
}

type StatementRule = fn(&mut Parser, usize) -> Option<EffectOp>;
/// It is given the kind of topic that is wanted, and whether `_` may stand for a thing.
type TopicRule = fn(&mut Parser, KindId, bool) -> Option<TopicOp>;

/// A call whose name has been read.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub(super) name: &'a str,
    /// Of its name.
    pub(super) span: Span,
    /// The byte of the text at which it starts.
    pub(super) start: usize,
}

/// Every built-in function. A [`Query`] that says how it is called is here already, and needs no entry of its own.
pub fn functions() -> &'static [Function] {
    static TABLE: LazyLock<Vec<Function>> = LazyLock::new(table);
    &TABLE
}

#[rustfmt::skip]
fn table() -> Vec<Function> {
    let entry = |call, about, forms: &[Form]| Function { call, about, forms: forms.into() };
    let queries = Query::ALL.iter().filter_map(|&it| Some(entry(it.call()?, it.about(), &[Form::Query(it)])));
    queries.chain([
        entry("some(x in kind: condition)", "Whether it holds of anything of that kind that is in play.",
            &[Value(|parser, call| parser.quantifier(Quantifier::Some, call))]),
        entry("every(x in kind: condition)", "Whether it holds of everything of that kind that is in play.",
            &[Value(|parser, call| parser.quantifier(Quantifier::Every, call))]),
        entry("count(x in kind: condition)", "How many of that kind it holds of.",
            &[Value(|parser, call| parser.quantifier(Quantifier::Count, call))]),
        entry("sum(x in kind: number)", "The sum over everything of that kind that is in play.",
            &[Value(|parser, call| parser.quantifier(Quantifier::Sum, call))]),
        entry("one(x in kind: condition)", "One of those that it holds of, picked by the dice, or none.",
            &[Value(|parser, call| parser.one(call))]),
        entry("believes(a, expression)", "The expression, on a's beliefs.",
            &[Value(|parser, call| parser.believes(call)), Statement(|parser, start| parser.convince(start))]),
        entry("knows(a, fact or topic)", "Whether a has any belief of a fact, or has heard of a topic.",
            &[Value(|parser, call| parser.knows(call)), TalkStatement(|parser, start| parser.note(false, start))]),
        entry("min(a, b)", "The lesser.",
            &[Value(|parser, call| parser.of_two(Arith::Min, call))]),
        entry("max(a, b)", "The greater.",
            &[Value(|parser, call| parser.of_two(Arith::Max, call))]),
        entry("abs(a)", "The number without its sign.",
            &[Value(|parser, call| parser.abs(call))]),
        entry("mod(a, b)", "What is left of a after dividing it by b.",
            &[Value(|parser, call| parser.of_two(Arith::Remainder, call))]),
        entry("floor(a)", "The number rounded down.",
            &[Value(|parser, call| parser.rounded(Arith::Floor, 1.0, call))]),
        entry("round(a)", "The nearest whole number.",
            &[Value(|parser, call| parser.rounded(Arith::Round, 0.0, call))]),
        entry("text(value)", "The value as a text.",
            &[Value(|parser, call| parser.spelt(call))]),
        entry("random(a, b)", "A number from a up to b.",
            &[Value(|parser, call| parser.random(call))]),
        entry("chance(p)", "True with probability p.",
            &[Value(|parser, call| parser.chance(call))]),
        entry("plays(a)", "Whether a is the player's character.",
            &[Value(|parser, call| parser.plays(call))]),
        entry("times(pattern)", "How often it has happened.",
            &[Value(|parser, call| parser.recall(HistoryQuery::Times, call.start))]),
        entry("since(pattern)", "The seconds since it last happened.",
            &[Value(|parser, call| parser.recall(HistoryQuery::Since, call.start))]),
        entry("doing(pattern)", "Whether such an act has started, and not ended.",
            &[Value(|parser, call| parser.recall(HistoryQuery::Doing, call.start))]),
        entry("seems(a, b)", Query::Seems.about(),
            &[Value(|parser, call| parser.seems(call))]),
        entry("tells(a, b, fact or topic)", "In an effect: b has it from a.",
            &[Statement(|parser, start| parser.tell(start))]),
        entry("length(a, b)", "In an effect: the metres of the way between two places.",
            &[Statement(|parser, _| parser.lengthen())]),
        entry("heard(a, b, topic)", "Whether a has it from b.",
            &[TalkValue(|parser, call| parser.heard(call)), TalkStatement(|parser, start| parser.note(true, start))]),
        entry("subject(statement)", "What it is about.",
            &[Topic(|parser, _, wild| parser.subject(wild))]),
        entry("recast(a, topic)", "The same topic, with a as its doer.",
            &[Topic(|parser, wanted, wild| parser.recast(wanted, wild))]),
    ]).collect()
}

impl Function {
    /// Its name, as in `sees`.
    pub fn name(&self) -> &'static str {
        self.call.split_once('(').map_or(self.call, |(name, _)| name)
    }
}

impl Form {
    /// Whether it is a value in any scenario.
    fn is_anywhere(self) -> bool {
        matches!(self, Value(_)) || matches!(self, Self::Query(query) if !query.is_about_topics())
    }
}

fn forms_of(name: &str) -> impl Iterator<Item = Form> + use<> {
    let key = fold(name);
    functions().iter().filter(move |it| it.name() == key).flat_map(|it| &it.forms).copied()
}

impl Parser<'_> {
    /// A call of a relation or a function, as a value, from after its opening bracket.
    pub(super) fn call(&mut self, call: Call) -> Option<Typed> {
        let relation = self.cx.names.relations.get(call.name);
        // In a rule, no relation hides a function that is about topics.
        let is_talk =
            !self.cx.model.topics.is_empty() && (relation.is_none() || self.is_in_a_rule());
        for form in forms_of(call.name) {
            let is_usable = if form.is_anywhere() { relation.is_none() } else { is_talk };
            match form {
                Form::Query(query) if is_usable => return self.query(query, call),
                Value(rule) | TalkValue(rule) if is_usable => return rule(self, call),
                _ => {}
            }
        }
        let Some(field) = relation else { return self.unknown_call(call) };
        let relation = self.cx.model.schema.field(field);
        let a = self.argument(Type::Thing(relation.owner), ",")?;
        let b = self.others(relation.others(), call.start)?;
        self.emit(Op::Pair { field, a: a.op, b: b.op }, call.start)
    }

    /// The things of a relation after its first, and the closing bracket.
    fn others(&mut self, kinds: &[KindId], start: usize) -> Option<Typed> {
        let (&kind, rest) = kinds.split_first()?;
        let first = self.argument(Type::Thing(kind), if rest.is_empty() { ")" } else { "," })?;
        if rest.is_empty() {
            return Some(first);
        }
        let rest = self.others(rest, start)?;
        self.emit(Op::Also(first.op, rest.op), start)
    }

    /// Takes the name and the bracket of a function that is a statement, if one comes next, and gives its rule.
    pub(super) fn eat_statement_call(&mut self) -> Option<StatementRule> {
        let name = self.called().filter(|name| self.cx.names.relations.get(name).is_none())?;
        let rule = forms_of(name).find_map(|form| match form {
            Statement(rule) => Some(rule),
            TalkStatement(rule) if !self.cx.model.topics.is_empty() => Some(rule),
            _ => None,
        })?;
        self.at += 2;
        Some(rule)
    }

    /// Takes the name and the bracket of a function that is a topic, if one comes next, and gives its rule.
    pub(super) fn eat_topic_call(&mut self) -> Option<TopicRule> {
        let name = self.called().filter(|name| self.cx.names.topics.get(name).is_none())?;
        let rule =
            forms_of(name).find_map(|it| if let Topic(rule) = it { Some(rule) } else { None })?;
        self.at += 2;
        Some(rule)
    }

    /// The name that comes next, if a bracket follows it.
    fn called(&self) -> Option<&str> {
        let Token::Name(name) = self.peek() else { return None };
        (self.peek_at(1) == Token::Sign("(")).then_some(name)
    }

    fn query(&mut self, query: Query, Call { name, span, start }: Call) -> Option<Typed> {
        if query.describe().reads.contains(Reads::GOALS) && !self.is_in_a_rule() {
            self.cx.report.add(Problem::Type, span, format!("only a <rule> can ask \"{name}\""));
        }
        if query.describe().reads.contains(Reads::HISTORY) {
            self.ask_for_record(query, name, span);
        }
        let mut args = [0; 2];
        for (index, &param) in query.params().iter().enumerate() {
            if index > 0 {
                self.expect(",")?;
            }
            let arg = match param {
                Param::Value(ty) => self.of_type(ty),
                Param::Topic => self.topic(self.cx.model.topics.kind, false),
                Param::Pattern => self.topic(self.cx.model.topics.kind, true),
            };
            args[index] = arg?.op;
        }
        self.expect(")")?;
        self.emit(Op::Call(query, args), start)
    }

    fn unknown_call(&mut self, Call { name, span, start }: Call) -> Option<Typed> {
        let message = format!("there is no relation or function \"{name}\"");
        if self.cx.names.topics.get(name).is_some() {
            let hint = format!(
                "that is a topic; write knows(someone, {name}(…)), or in a rule, matches(what, {name}(…))"
            );
            self.cx.report.add(Problem::UnknownName, span, message).hint(hint);
        } else {
            let mut known: Vec<&str> = self.cx.names.relations.names().collect();
            known.extend(self.cx.names.definitions.names());
            let usable =
                functions().iter().filter(|it| it.forms.iter().any(|form| form.is_anywhere()));
            known.extend(usable.map(|it| -> &str { it.name() }));
            self.cx.report.add(Problem::UnknownName, span, message).suggest(name, known);
        }
        let mut open = 1;
        while open > 0 && self.peek() != Token::End {
            open += i32::from(self.peek() == Token::Sign("("))
                - i32::from(self.peek() == Token::Sign(")"));
            self.at += 1;
        }
        self.wrong(start)
    }
}
