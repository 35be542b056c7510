//! Calls in Yarn's expressions: of its own functions, of ours, and of the game's.

use super::values::{Code, Step, Values};
use crate::{compile::dialogues::Passage, yarn::Term};
use greenroom_syntax::{Luck, Problem, Span, Text, fold, parse_number};
use greenroom_world::{
    Arith, Branch, Compare, Op, OpId, Spelling, TextOp, Type, Value, hash_text, mix,
};

/// A value of any type as a text.
pub(super) fn spelt(value: OpId, ty: Type, code: &mut Code) -> OpId {
    Spelling::of(ty).map_or(value, |it| code.add(Op::Text(TextOp::Of(it, value))))
}

/// How .NET spells a number that has this after the colon of its `{0:…}`.
fn spelling(format: &str) -> Option<Spelling> {
    let (letter, count) = format.split_at_checked(1)?;
    let count = |usual: u8| if count.is_empty() { Some(usual) } else { count.parse().ok() };
    let (digits, decimals, is_grouped) = match letter {
        "F" | "f" => (1, count(2)?, false),
        "N" | "n" => (1, count(2)?, true),
        "D" | "d" => (count(1)?, 0, false),
        _ => {
            let (whole, fraction) = format.split_once('.').unwrap_or((format, ""));
            let is_plain =
                whole.chars().all(|c| "0#,".contains(c)) && fraction.chars().all(|c| c == '0');
            let zeroes =
                |part: &str| u8::try_from(part.matches('0').count()).ok().filter(|_| is_plain);
            (zeroes(whole)?, zeroes(fraction)?, whole.contains(','))
        }
    };
    Some(Spelling::Figures { digits, decimals, is_grouped })
}

impl Values<'_> {
    pub(super) fn call(
        &mut self,
        call: &Term,
        name: &str,
        args: &[Term],
        code: &mut Code,
    ) -> Option<OpId> {
        if self.dialogues.lacks_a_scenario_for(name) {
            let message =
                format!("with no scenario, {name}(…) is taken for a function of the game's");
            self.cx
                .report
                .add(Problem::Dubious, call.span, message)
                .hint("if it is Greenroom's, name the scenario that includes this file");
        }
        if self.dialogues.is_the_games(name) {
            return self.ask(call, name, args, code);
        } else if let ("holds" | "amount" | "say", [text]) = (name, args) {
            return self.ours(name, text, code);
        }
        let values = args.iter().map(|it| self.term(it, code)).collect::<Option<Vec<_>>>()?;
        let last = args.last().map(|it| self.dialogues.types.of(it));
        Some(match (name, &values[..], last) {
            ("string" | "format_invariant", &[value], Some(ty)) => spelt(value, ty, code),
            ("number", &[value], Some(Type::Number)) | ("bool", &[value], Some(Type::Flag)) => {
                value
            }
            ("number", &[text], Some(Type::Text)) => code.add(Op::Text(TextOp::Number(text))),
            ("number", &[test], _) => {
                let (then, otherwise) = (code.number(1.0), code.number(0.0));
                code.add(Op::If(Branch { test, then, otherwise }))
            }
            ("bool", &[number], Some(Type::Number)) => {
                let zero = code.number(0.0);
                code.add(Op::Compare(Compare::Unequal, number, zero))
            }
            ("bool", &[text], _) => {
                let spellings = ["true", "True", "TRUE"].map(|it| is_called(text, it, code));
                code.join(&spellings, Op::Or)?
            }
            ("format", &[format, value], Some(ty)) => {
                self.format(format, (value, ty), args[0].span, code)?
            }
            ("visited" | "visited_count" | "has_any_content", &[node], _) => {
                self.about_node(name, node, args[0].span, code)?
            }
            _ => self.arithmetic(call, name, &values, code)?,
        })
    }

    fn arithmetic(
        &self,
        call: &Term,
        name: &str,
        values: &[OpId],
        code: &mut Code,
    ) -> Option<OpId> {
        let floor = |value, code: &mut Code| code.by(Arith::Floor, value, 1.0);
        let ceil = |value, code: &mut Code| code.by(Arith::Floor, value, -1.0);
        // Each call has a roll of its own, which goes by its words and its place in its statement.
        let salt = mix(
            hash_text(self.dialogues.script.source(call.span)),
            self.rolls.replace(self.rolls.get() + 1),
        );
        let roll_below = |count: OpId, code: &mut Code| {
            let roll = code.add(Op::Random(salt));
            let scaled = code.add(Op::Arith(Arith::Multiply, roll, count));
            floor(scaled, code)
        };
        Some(match (name, values) {
            ("random", []) => code.add(Op::Random(salt)),
            ("dice", &[sides]) => {
                let below = roll_below(sides, code);
                code.by(Arith::Add, below, 1.0)
            }
            ("random_range" | "random_range_float", &[least, most]) => {
                let [first, last] = [least, most].map(|it| floor(it, code));
                let range = code.add(Op::Arith(Arith::Subtract, last, first));
                let count = code.by(Arith::Add, range, 1.0);
                let offset = roll_below(count, code);
                code.add(Op::Arith(Arith::Add, offset, least))
            }
            ("min", &[a, b]) => code.add(Op::Arith(Arith::Min, a, b)),
            ("max", &[a, b]) => code.add(Op::Arith(Arith::Max, a, b)),
            ("round_places", &[value, places]) => code.add(Op::Arith(Arith::Round, value, places)),
            ("round", &[value]) => code.by(Arith::Round, value, 0.0),
            ("floor", &[value]) => floor(value, code),
            ("ceil", &[value]) => ceil(value, code),
            ("inc" | "dec", &[value]) => {
                let (whole, step) = if name == "inc" {
                    (floor(value, code), 1.0)
                } else {
                    (ceil(value, code), -1.0)
                };
                code.by(Arith::Add, whole, step)
            }
            ("decimal", &[value]) => code.by(Arith::Remainder, value, 1.0),
            ("int", &[value]) => {
                let fraction = code.by(Arith::Remainder, value, 1.0);
                code.add(Op::Arith(Arith::Subtract, value, fraction))
            }
            // It has been given the wrong number of arguments, and that has been reported.
            _ => return None,
        })
    }

    fn format(
        &self,
        format: OpId,
        (value, ty): (OpId, Type),
        span: Span,
        code: &mut Code,
    ) -> Option<OpId> {
        let refuse = || {
            let hint = "write it out, with {0}, {0:F2}, {0:N0}, {0:D3} or {0:0.00} for the value";
            self.cx
                .report
                .add(Problem::Unsupported, span, "Greenroom does not know this format")
                .hint(hint)
                .refuse::<()>()
        };
        let format = code.literal(format).or_else(|| refuse().and(None))?;
        let mut parts = format.split("{0");
        let mut all = vec![code.text(parts.next()?)];
        for part in parts {
            let (inside, words) = part.split_once('}').or_else(|| refuse().and(None))?;
            let value = match inside.strip_prefix(':') {
                Some(format) if ty == Type::Number => code.add(Op::Text(TextOp::Of(
                    spelling(format).or_else(|| refuse().and(None))?,
                    value,
                ))),
                None if !inside.is_empty() => return refuse().and(None),
                _ => spelt(value, ty, code),
            };
            all.extend([value, code.text(words)]);
        }
        code.join(&all, |a, b| Op::Text(TextOp::Join(a, b)))
    }

    /// A function of the node whose name is the op `name`.
    fn about_node(
        &mut self,
        function: &str,
        name: OpId,
        span: Span,
        code: &mut Code,
    ) -> Option<OpId> {
        let (dialogues, literal) = (self.dialogues, code.literal(name));
        let meant = match &literal {
            Some(name) => Vec::from_iter(dialogues.require(self.cx, name, span)),
            None => Vec::from_iter(0..dialogues.passages.len()),
        };
        let mut answers = vec![code.add(Op::Const(Value::UNSET))];
        for passage in meant.into_iter().map(|it| &dialogues.passages[it]) {
            let is_here = passage.needs.iter().all(|it| self.scope.get(&it.name).is_some());
            let then = match function {
                "has_any_content" if literal.is_none() && !is_here => continue,
                "has_any_content" => self.has_content(passage, code)?,
                _ => self.visits(passage, span, code)?,
            };
            answers.push(match literal {
                Some(_) => then,
                None => {
                    let test = is_called(name, passage.name, code);
                    code.add(Op::If(Branch { test, then, otherwise: answers[0] }))
                }
            });
        }
        if function == "has_any_content" {
            return code.join(&answers, Op::Or);
        }
        let count = code.join(&answers, |a, b| Op::Arith(Arith::Add, a, b))?;
        Some(if function == "visited" {
            code.add(Op::Compare(Compare::Over, count, answers[0]))
        } else {
            count
        })
    }

    fn has_content(&mut self, passage: &Passage, code: &mut Code) -> Option<OpId> {
        let (errors, always) = (self.cx.report.errors(), Op::Const(Value::from_flag(true)));
        let mut each = Vec::new();
        for Passage { node, roles, .. } in
            passage.members.iter().map(|&it| &self.dialogues.passages[it])
        {
            let own = self.all_of(&Vec::from_iter(&node.when), (&node.counts, roles), code);
            each.push(own.unwrap_or_else(|| code.add(always)));
            // A group that asks this of itself has gone past a limit.
            (self.cx.report.errors() == errors && !code.is_too_big).then_some(())?;
        }
        Some(code.join(&each, Op::Or).unwrap_or_else(|| code.add(always)))
    }

    /// What is between the quotes of a literal, with each part in its place.
    pub(super) fn quoted(&self, function: &str, term: &Term) -> Option<Text> {
        let Some(text) = term.literal() else {
            let message = format!(
                "{function}(…) is checked as the story loads, so it takes a string that is written out"
            );
            return self
                .cx
                .report
                .add(Problem::Type, term.span, message)
                .hint("within it, $name is world.name")
                .refuse();
        };
        Some(Text::standing_for(
            Span { start: term.span.start + 1, end: term.span.end - 1, ..term.span },
            text.into(),
        ))
    }

    /// `holds`, `amount`, or a `say` that is not simply part of a line.
    fn ours(&mut self, name: &str, term: &Term, code: &mut Code) -> Option<OpId> {
        let (cx, text) = (self.cx, self.quoted(name, term)?);
        let (mut expr, ty) = cx.report.if_sound(|| cx.value(&text, self.scope, Luck::Allowed))?;
        let wanted = [("holds", Type::Flag, "a condition"), ("amount", Type::Number, "a number")]
            .into_iter()
            .find(|it| it.0 == name);
        if let Some((.., what)) = wanted.filter(|it| it.1 != ty) {
            let hint = "holds(…) is for a condition, amount(…) for a number, and say(…) for words";
            return cx
                .report
                .add(Problem::Type, text.span(), format!("\"{}\" is not {what}", text.value))
                .hint(hint)
                .refuse();
        } else if name == "say" && fold(text.trimmed()) == "clock" {
            return cx
                .report
                .add(Problem::Type, text.span(), "a time is put in words only in a line")
                .hint("keep amount(\"clock\")")
                .refuse();
        }
        for op in &mut expr.ops {
            if let Op::Random(salt) = op {
                *salt = mix(*salt, self.rolls.replace(self.rolls.get() + 1));
            }
        }
        let is_exact = self.dialogues.script.source(text.span()) == text.value;
        let start = text
            .value
            .find(&*expr.source.text)
            .filter(|_| is_exact)
            .map(|it| text.span().start + it);
        let value = code.splice(&expr, start.filter(|_| code.at.file == term.span.file));
        Some(if name == "say" { spelt(value, ty, code) } else { value })
    }

    /// Has the engine asked first. With none, or none that has this function, the answer is its default.
    fn ask(&mut self, call: &Term, name: &str, args: &[Term], code: &mut Code) -> Option<OpId> {
        let (cx, types, mut default) = (self.cx, &self.dialogues.types, Code::new(call.span));
        let args =
            args.iter().map(|it| Some((self.expr(it)?, types.of(it)))).collect::<Option<_>>()?;
        let declared = self.dialogues.script.functions.iter().rfind(|it| it.name == name);
        let value = match (declared.and_then(|it| it.default.as_ref()), types.of(call)) {
            (None, _) => default.add(Op::Const(Value::UNSET)),
            (Some(text), Type::Text) => default.text(&text.value),
            (Some(text), Type::Number) => default.number(
                parse_number(text.trimmed()).or_else(|| cx.bad_value(text, "a number", ""))?,
            ),
            (Some(text), _) => {
                let flag = fold(text.trimmed())
                    .parse()
                    .ok()
                    .or_else(|| cx.bad_value(text, "true or false", ""))?;
                default.add(Op::Const(Value::from_flag(flag)))
            }
        };
        let into = self.keep(&self.finish(default, value), types.of(call), call.span);
        let answer = code.splice(&into, None);
        self.steps.push((Step::Ask { name: name.into(), args, into }, call.span));
        Some(answer)
    }
}

/// Whether the text that an op gives is this one.
fn is_called(op: OpId, text: &str, code: &mut Code) -> OpId {
    let text = code.add(Op::Const(Value::from_text(text)));
    code.add(Op::Same(op, text))
}
