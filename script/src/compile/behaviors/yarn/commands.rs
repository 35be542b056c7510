//! Yarn's commands: its own, ours, and the game's, which are cues.

use super::{
    Writer,
    functions::spelt,
    values::{Code, Step, Values},
};
use crate::yarn::{Shape, VALUE, Words};
use greenroom_syntax::{Problem, Span, Text, parse_number};
use greenroom_world::{
    Ability, Arith, CueSpec, Datum, Expr, KindId, Lasting, Leap, Length, Op, Period, Port, TextOp,
    TreeOp, Type, Verdict,
};

/// The name of the cue for a command whose own is worked out, or means something else to an engine.
const ANY_COMMAND: &str = "command";
/// The name of the cue for a function whose own means something else to an engine. That is then its first argument.
const ANY_FUNCTION: &str = "function";

/// The words of a command. Quotes keep several together.
fn split(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = Some(text.trim_start()).filter(|it| !it.is_empty())?;
        let quoted = text.strip_prefix('"').and_then(|it| it.split_once('"'));
        let word;
        (word, text) = quoted.or(text.split_once(char::is_whitespace)).unwrap_or((text, ""));
        Some(word)
    })
}

impl<'t, 'a: 't> Writer<'t, 'a> {
    /// Adds what must be done before the values of a statement can be read.
    pub(super) fn prepare(&mut self, values: Values) {
        for (step, span) in values.steps {
            match step {
                Step::Set(effect) => self.add(TreeOp::Effect(effect), ("set", span)),
                Step::Ask { name, args, into } => {
                    let is_reserved = Ability::is_reserved(&name);
                    let own = is_reserved.then(|| Port::Fixed(Datum::Text(name.as_str().into())));
                    let args = own
                        .into_iter()
                        .chain(args.into_iter().map(|it| Port::Value(Box::new(it))))
                        .collect();
                    self.cue(
                        if is_reserved { ANY_FUNCTION } else { &name },
                        args,
                        ("value", Port::Fact(Box::new(into))),
                        span,
                    )
                }
            }
        }
    }

    /// Adds a cue whose arguments are numbered from 1, with one `more` that has a name.
    fn cue(&mut self, name: &str, args: Vec<Port>, more: (&str, Port), span: Span) {
        let (cues, who) = (&mut *self.trees.cues, self.trees.tree.performer());
        let mut args = Vec::from_iter(
            (1..).zip(args).map(|(nth, port): (u32, _)| (cues.intern(&nth.to_string()), port)),
        );
        args.push((cues.intern(more.0), more.1));
        let (name, lasting) =
            (cues.custom(name, span, self.trees.cx.report), Lasting::For(Length::default()));
        self.add(
            TreeOp::cue(who, CueSpec::Custom { name, to: None, lasting, args, question: false }),
            ("command", span),
        );
    }

    pub(super) fn command(&mut self, words: &Words) -> Option<()> {
        let (cx, scope, span) = (self.trees.cx, &self.outline.scope, words.span);
        let (name, rest) = words.text.split_once(char::is_whitespace).unwrap_or((&words.text, ""));
        let is_ours = !self.dialogues.script.is_alone;
        self.trees.tree.blame(name, span);
        match name {
            "stop" if rest.is_empty() => self.add(TreeOp::Leap(Leap::Stop), (name, span)),
            "effect" if is_ours => {
                self.add(TreeOp::Effect(cx.effect(&self.ours(name, words)?, scope)?), (name, span))
            }
            "do" if is_ours => {
                let act = cx.act_or_event(&self.ours(name, words)?, scope)?;
                // If it fails, that is played, and the conversation goes on.
                self.open(TreeOp::Recast([Verdict::Success; 2]), (name, span));
                self.add(TreeOp::Do(act, None), (name, span));
            }
            "join" if is_ours => {
                let text = self.ours(name, words)?;
                let named =
                    || Some(cx.operand(text.trimmed(), text.span(), scope, KindId::CHARACTER)?.0);
                let who = self.dialogues.speaker(cx, text.trimmed(), scope).or_else(named)?;
                // It cannot go on without a player whom it is to ask.
                let is_needed = cx.model.names_a_player(who);
                self.open(
                    if is_needed {
                        TreeOp::SEQUENCE
                    } else {
                        TreeOp::Recast([Verdict::Success; 2])
                    },
                    (name, span),
                );
                self.trees.join(
                    who,
                    self.outline.company.iter().copied().find(|&it| it != who),
                    span,
                );
            }
            "talk" if is_ours => {
                let text = self.ours(name, words)?;
                let mut words = text.words();
                let (to, at) = words.next().unwrap_or(("", span));
                let to = cx.operand(to, at, scope, KindId::CHARACTER)?.0;
                let among =
                    Vec::from_iter(self.outline.among.iter().copied().filter(|&it| it != to));
                self.trees.talk(
                    (among.first().copied().unwrap_or(self.outline.asked), among),
                    to,
                    words,
                    (scope, span),
                )?;
            }
            _ => self.games_command(name, words)?,
        }
        Some(())
    }

    /// What follows the name of one of our commands, with `world.name` for each `{$name}`.
    fn ours(&self, name: &str, words: &Words) -> Option<Text> {
        let (cx, dialogues, mut text) =
            (self.trees.cx, self.dialogues, Text::in_file(words.span.file));
        let mut next = words.span.start + name.len();
        let mut add = |source: std::ops::Range<usize>, value: Option<String>| {
            text.mark(source.clone());
            text.value += value
                .as_deref()
                .unwrap_or(dialogues.script.source(Span::new(words.span.file, source)));
        };
        for term in &words.values {
            let property = match &term.shape {
                Shape::Variable(name) => dialogues.properties[dialogues.types.indices[name]]
                    .filter(|&it| cx.property(KindId::WORLD, name) == Some(it)),
                _ => None,
            };
            let Some(field) = property else {
                let message = format!(
                    "<<{name}>> is checked as the story loads, so only a stored variable can go between its braces"
                );
                return cx
                    .report
                    .add(Problem::Unsupported, term.span, message)
                    .hint("<<set>> a variable to this first")
                    .refuse();
            };
            let before =
                dialogues.script.source(Span { start: next, end: term.span.start, ..words.span });
            let after = dialogues.script.source(Span { start: term.span.end, ..words.span });
            let (open, close) = (next + before.rfind('{')?, term.span.end + after.find('}')? + 1);
            add(next..open, None);
            add(open..close, Some(format!("world.{}", cx.model.schema.field(field).name)));
            next = close;
        }
        add(next..words.span.end, None);
        Some(text.composed())
    }

    /// `<<wait>>`, or a cue. Each of its words is an argument, and `text` is all of it.
    fn games_command(&mut self, name: &str, words: &Words) -> Option<()> {
        let (mut values, types) = (self.values(), &self.dialogues.types);
        let exprs = words
            .values
            .iter()
            .map(|it| Some((values.expr(it)?, types.of(it))))
            .collect::<Option<Vec<_>>>()?;
        let port = |text: &str, exprs: &[(Expr, Type)]| match exprs {
            [] => Some(Port::Fixed(Datum::Text(text.into()))),
            [only] if text.len() == 1 => Some(Port::Value(Box::new(only.clone()))),
            _ => {
                Some(Port::Value(Box::new((joined(&values, text, exprs, words.span)?, Type::Text))))
            }
        };
        let (mut args, mut rest) = (Vec::new(), &exprs[..]);
        for word in split(&words.text) {
            let own;
            (own, rest) = rest.split_at(word.matches(VALUE).count());
            args.push(port(word, own)?);
        }
        let milliseconds = match (name, &args[..]) {
            ("wait", [_, Port::Fixed(seconds)]) => {
                parse_number(&seconds.text()).map(|it| Port::Fixed(Datum::Number(it * 1e3)))
            }
            ("wait", [_, Port::Value(seconds)]) if seconds.1 == Type::Number => {
                let mut code = Code::new(words.span);
                let seconds = code.splice(&seconds.0, None);
                let root = code.by(Arith::Multiply, seconds, 1e3);
                Some(Port::Value(Box::new((values.finish(code, root), Type::Number))))
            }
            _ => None,
        };
        let text = if exprs.is_empty() {
            port(&words.text, &[])?
        } else {
            Port::Value(Box::new((joined(&values, &words.text, &exprs, words.span)?, Type::Text)))
        };
        self.prepare(values);
        match milliseconds {
            Some(port) => self.add(TreeOp::Wait(Period::Milliseconds(port)), (name, words.span)),
            None if name.contains([VALUE, '"']) || Ability::is_reserved(name) => {
                self.cue(ANY_COMMAND, args, ("text", text), words.span)
            }
            None => self.cue(name, args.split_off(1), ("text", text), words.span),
        }
        Some(())
    }
}

/// The expression for some words, with a value for each [`VALUE`] in them.
fn joined(values: &Values, text: &str, exprs: &[(Expr, Type)], span: Span) -> Option<Expr> {
    let (mut code, mut parts, mut exprs) = (Code::new(span), Vec::new(), exprs.iter());
    for words in text.split(VALUE) {
        parts.push(code.text(words));
        if let Some((expr, ty)) = exprs.next() {
            let value = code.splice(expr, None);
            parts.push(spelt(value, *ty, &mut code));
        }
    }
    let root = code.join(&parts, |a, b| Op::Text(TextOp::Join(a, b)))?;
    Some(values.finish(code, root))
}
