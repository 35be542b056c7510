//! Relations and built-in functions. A relation hides a function of its name, so that a new
//! function never breaks an old scenario.

use super::{Luck, Parser, Ty, Typed};
use crate::{
    diagnostics::{Problem, Span},
    lexer::Token,
    names::{check_name, fold},
};
use greenroom_world::{
    Arith, Compare, HistoryQuery, KindId, Nature, Op, Quantifier, Sense, Thing, Type, Value, limits,
};

/// How each is called, and what it gives.
pub const FUNCTIONS: [(&str, &str); 35] = [
    ("some(x in kind: condition)", "Whether it holds of anything of that kind that is in play."),
    ("every(x in kind: condition)", "Whether it holds of everything of that kind that is in play."),
    ("count(x in kind: condition)", "How many of that kind it holds of."),
    ("sum(x in kind: number)", "The sum over everything of that kind that is in play."),
    ("sees(a, b)", "Whether a sees b."),
    ("hears(a, b)", "Whether a hears b."),
    ("reaches(a, b)", "Whether a route with no closed door joins their places."),
    ("distance(a, b)", "Metres in a straight line."),
    ("believes(a, expression)", "The expression, on a's beliefs."),
    ("knows(a, fact or topic)", "Whether a has any belief of a fact, or has heard of a topic."),
    ("min(a, b)", "The lesser."),
    ("max(a, b)", "The greater."),
    ("abs(a)", "The number without its sign."),
    ("random(a, b)", "A number from a up to b."),
    ("chance(p)", "True with probability p."),
    ("plays(a)", "Whether a is the player's character."),
    ("times(pattern)", "How often it has happened."),
    ("since(pattern)", "The seconds since it last happened."),
    ("doing(pattern)", "Whether such an act has started, and not ended."),
    ("seems(a, b)", "What b looks like to a."),
    ("tells(a, b, fact or topic)", "In an effect: b has it from a."),
    ("length(a, b)", "In an effect: the metres of the way between two places."),
    ("heard(a, b, topic)", "Whether a has it from b."),
    ("unsure(a, fact)", "Whether a's belief of it is unknown."),
    ("doer(topic)", "Whose goal or task it is."),
    ("involves(topic, x)", "Whether x is one of its arguments."),
    ("matches(topic, pattern)", "Whether it fits the pattern."),
    ("interest(topic)", "How much it is worth telling."),
    ("past(statement)", "Whether it is of something that is over."),
    ("approval(a, topic)", "How far it upholds what a holds dear."),
    ("subject(statement)", "What it is about."),
    ("recast(a, topic)", "The same topic, with a as its doer."),
    ("stands(topic)", "In a rule: whether the speaker takes it to be current."),
    ("hindered(a, task)", "In a rule: whether a knows of an obstacle to it."),
    ("serves(a, topic)", "In a rule: the importance of a's goal that it is a way to."),
];
/// So many of them, from the first, can be called in any expression.
const ANYWHERE: usize = 20;

const CHARACTER: Type = Type::Thing(KindId::CHARACTER);
const THING: Type = Type::Thing(KindId::THING);

impl Parser<'_> {
    /// A call, from after its opening bracket.
    pub(super) fn call(&mut self, name: &str, span: Span, start: usize) -> Option<Typed> {
        if self.is_about_topics(name) {
            return self.query(name, span, start);
        } else if let Some(field) = self.cx.names.relations.get(name) {
            let relation = self.cx.model.schema.field(field);
            let Nature::Relation { other, .. } = relation.nature else { return None };
            let [a, b] = self.arguments([Type::Thing(relation.owner), Type::Thing(other)])?;
            return self.emit(Op::Pair { field, a: a.op, b: b.op }, Ty::of(relation.ty), start);
        }
        match fold(name).as_str() {
            "some" => self.quantifier(Quantifier::Some, start),
            "every" => self.quantifier(Quantifier::Every, start),
            "count" => self.quantifier(Quantifier::Count, start),
            "sum" => self.quantifier(Quantifier::Sum, start),
            "sees" => self.sense(Sense::Sees, CHARACTER, start),
            "hears" => self.sense(Sense::Hears, CHARACTER, start),
            "reaches" => self.sense(Sense::Reaches, THING, start),
            "distance" => self.sense(Sense::Distance, THING, start),
            "times" => self.recall(HistoryQuery::Times, start),
            "since" => self.recall(HistoryQuery::Since, start),
            "doing" => self.recall(HistoryQuery::Doing, start),
            "seems" => {
                let [who, thing] = self.arguments([CHARACTER, THING])?;
                let ty = match thing.ty {
                    Ty::Is(Type::Thing(kind)) => Ty::of(Type::Thing(self.cx.family_kind(kind))),
                    other => other,
                };
                self.emit(Op::Sense(Sense::Seems, who.op, thing.op), ty, start)
            }
            "believes" => {
                let (who, body) = self.belief()?;
                self.emit(Op::Believes { who: who.op, body: body.op }, body.ty, start)
            }
            "knows" => {
                let who = self.believer()?;
                if self.is_topic_at(0) {
                    return self.hearsay(who, None, true, start);
                }
                let fact = self.believed()?;
                self.require_fact(fact);
                self.emit(Op::Knows { who: who.op, fact: fact.op }, Ty::FLAG, start)
            }
            which @ ("min" | "max") => {
                let [a, b] = self.arguments([Type::Number; 2])?;
                self.arith(if which == "min" { Arith::Min } else { Arith::Max }, a, b, start)
            }
            "plays" => {
                let [who] = self.arguments([CHARACTER])?;
                let player =
                    self.cx.model.player.as_ref().map_or(Thing::WORLD, |player| player.thing);
                let player = self.emit(Op::Const(Value::from_thing(player)), who.ty, start)?;
                self.emit(Op::Same(who.op, player.op), Ty::FLAG, start)
            }
            "abs" => {
                let [a] = self.arguments([Type::Number])?;
                self.emit(Op::Abs(a.op), Ty::NUMBER, start)
            }
            "random" => {
                let [least, most] = self.arguments([Type::Number; 2])?;
                let (roll, range) =
                    (self.roll(span, start)?, self.arith(Arith::Subtract, most, least, start)?);
                let offset = self.arith(Arith::Multiply, roll, range, start)?;
                self.arith(Arith::Add, least, offset, start)
            }
            "chance" => {
                let ([share], roll) = (self.arguments([Type::Number])?, self.roll(span, start)?);
                self.expect_within(
                    share,
                    [0.0, 1.0],
                    "a chance runs from 0 to 1",
                    "for one in two, write 0.5",
                );
                self.emit(Op::Compare(Compare::Under, roll.op, share.op), Ty::FLAG, start)
            }
            _ => self.unknown_call(name, span, start),
        }
    }

    fn unknown_call(&mut self, name: &str, span: Span, start: usize) -> Option<Typed> {
        let message = format!("there is no relation or function \"{name}\"");
        if self.cx.names.topics.get(name).is_some() {
            let hint = format!(
                "that is a topic; write knows(someone, {name}(…)), or in a rule, matches(what, {name}(…))"
            );
            self.cx.report.add(Problem::UnknownName, span, message, hint);
        } else {
            self.cx.report.unknown(
                Problem::UnknownName,
                span,
                message,
                name,
                self.cx.names.relations.names().chain(
                    FUNCTIONS[..ANYWHERE].iter().filter_map(|(call, _)| call.split('(').next()),
                ),
            );
        }
        let mut open = 1;
        while open > 0 && self.peek() != Token::End {
            open += i32::from(self.peek() == Token::Sign("("))
                - i32::from(self.peek() == Token::Sign(")"));
            self.at += 1;
        }
        self.wrong(start)
    }

    /// So many arguments of these types, and the closing bracket.
    fn arguments<const N: usize>(&mut self, types: [Type; N]) -> Option<[Typed; N]> {
        let mut values = [Typed { op: 0, ty: Ty::Wrong }; N];
        for (index, ty) in types.into_iter().enumerate() {
            values[index] = self.of_type(ty)?;
            self.expect(if index + 1 < N { "," } else { ")" })?;
        }
        Some(values)
    }

    fn sense(&mut self, sense: Sense, first: Type, start: usize) -> Option<Typed> {
        let [a, b] = self.arguments([first, THING])?;
        self.emit(
            Op::Sense(sense, a.op, b.op),
            if sense == Sense::Distance { Ty::NUMBER } else { Ty::FLAG },
            start,
        )
    }

    /// A character, an expression for them to believe, and the closing bracket.
    pub(super) fn belief(&mut self) -> Option<(Typed, Typed)> {
        Some((self.believer()?, self.believed()?))
    }

    pub(super) fn believer(&mut self) -> Option<Typed> {
        let who = self.of_type(CHARACTER)?;
        self.expect(",").map(|()| who)
    }

    pub(super) fn believed(&mut self) -> Option<Typed> {
        let body = self.expression()?;
        self.expect(")").map(|()| body)
    }

    pub(super) fn require_fact(&self, value: Typed) -> bool {
        let is_fact = matches!(self.ops[value.op as usize].0, Op::Get { .. } | Op::Pair { .. });
        if !is_fact && value.ty != Ty::Wrong {
            let message = format!(
                "\"{}\" is not a property or a relation",
                &self.text.value[self.range_of(value)]
            );
            self.cx.report.add(
                Problem::Type,
                self.span_of(value),
                message,
                "this needs one fact, such as diary.place or friend(a, b)",
            );
        }
        is_fact
    }

    fn roll(&mut self, span: Span, start: usize) -> Option<Typed> {
        if self.luck == Luck::Barred {
            let hint = "dice are rolled in a cost, an effect, a succeeds, a <check> or a reaction";
            self.cx.report.add(
                Problem::Type,
                span,
                "this must give the same answer each time that it is asked",
                hint,
            );
        }
        let salt = self.next_salt();
        self.emit(Op::Random(salt), Ty::NUMBER, start)
    }

    fn quantifier(&mut self, how: Quantifier, start: usize) -> Option<Typed> {
        let ty =
            if matches!(how, Quantifier::Some | Quantifier::Every) { Ty::FLAG } else { Ty::NUMBER };
        let op = self.ranging_over(how, |parser| {
            if matches!(how, Quantifier::Some | Quantifier::Count)
                && parser.peek() == Token::Sign(")")
            {
                return parser.emit(Op::Const(Value::from_flag(true)), Ty::FLAG, start);
            }
            parser.expect(":")?;
            parser.of_type(if how == Quantifier::Sum { Type::Number } else { Type::Flag })
        })?;
        self.expect(")")?;
        self.emit(op, ty, start)
    }

    /// A group's condition, for the thing in `slot` in place of that in its `own`.
    fn membership(
        &mut self,
        when: &greenroom_world::Expr,
        own: u8,
        slot: u8,
        start: usize,
    ) -> Option<Typed> {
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
        when.ops
            .iter()
            .try_fold(None, |_, op| self.emit(op.moved(by, renumber), Ty::FLAG, start).map(Some))?
    }

    /// `x in kind`, or in a group, and then `body` with `x` in scope.
    pub(super) fn ranging_over(
        &mut self,
        how: Quantifier,
        body: impl FnOnce(&mut Self) -> Option<Typed>,
    ) -> Option<Op> {
        let (name, span) = self.name("a name, as in x in character")?;
        check_name(name, span, self.cx.report);
        self.expect_word("in")?;
        let (start, (range, range_span)) = (self.here(), self.name("a kind")?);
        let group = self.scope.group(range).cloned();
        let kind =
            group.as_ref().map_or_else(|| self.cx.kind(range, range_span), |group| group.kind);
        let filter = group.as_ref().and_then(|group| Some((group.slot, group.when.as_ref()?)));
        let deepest = |op: &Op| {
            if let Op::Over { slot, .. } = op { usize::from(*slot) + 1 - limits::ROLES } else { 0 }
        };
        if self.ranging.len()
            + filter.and_then(|(_, when)| when.ops.iter().map(deepest).max()).unwrap_or(0)
            >= limits::QUANTIFIERS
        {
            self.cx.report.add(
                Problem::Limit,
                span,
                format!(
                    "this is past the limit of {} quantifiers, one inside another",
                    limits::QUANTIFIERS
                ),
                "",
            );
            return None;
        }
        let slot = (limits::ROLES + self.ranging.len()) as u8;
        self.scope.add_at(name, kind, slot);
        self.ranging.push(kind);
        self.cx.check_combinations(self.ranging.iter().copied(), span);
        let member = filter.and_then(|(own, when)| self.membership(when, own, slot, start));
        let mut body = body(self)?;
        if let Some(member) = member {
            let otherwise =
                self.emit(Op::Const(Value::from_flag(how == Quantifier::Every)), body.ty, start)?;
            let op = match how {
                Quantifier::Some | Quantifier::Count => Op::And(member.op, body.op),
                _ => Op::If { test: member.op, then: body.op, otherwise: otherwise.op },
            };
            body = self.emit(op, body.ty, start)?;
        }
        self.ranging.pop();
        self.scope.variables.pop();
        Some(Op::Over { how, slot, kind, body: body.op })
    }
}
