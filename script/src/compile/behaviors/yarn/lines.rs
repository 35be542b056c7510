//! Yarn's lines, and their translations.

use super::{Writer, values::Values};
use crate::{
    compile::languages::locale_of,
    template::{self, Setting},
    yarn::{
        self, Operator, Shape, Term,
        markup::{Blank, Markup, split_translation},
    },
};
use greenroom_syntax::{Context, Problem, Scope, Span, Text};
use greenroom_world::{
    Expr, KindId, Lasting, Length, Line, LineId, Op, Operand, Piece, SECONDS_A_LINE, Shown, Type,
    hash_text, limits,
};

/// How many letters are said in a second, on the built-in stage.
const PACE: usize = 15;

/// The hashtags that are for Greenroom, and not for the engine.
const OURS: [&str; 5] = ["line:", "shadow:", "pick:", "name:", "timeout:"];

/// The pieces for `say(…)`, whose argument is at `span` with its quotes.
fn said(
    cx: Context,
    (what, span): (&str, Span),
    scope: &Scope,
    language: usize,
    values: &mut Vec<Expr>,
) -> Vec<Piece> {
    let (text, locale) =
        (Text::standing_for(span, format!("[{what}]")), locale_of(&cx.model.words, language, true));
    template::parse(cx, &text, scope, (Setting::Line, locale), values)
}

impl Values<'_> {
    /// The pieces that show a term in a line, whose `values` it adds to.
    fn show(&mut self, term: &Term, values: &mut Vec<Expr>) -> Option<Vec<Piece>> {
        let ty = self.dialogues.types.of(term);
        match &term.shape {
            Shape::Binary(Operator::Add, both) if ty == Type::Text => {
                return Some([self.show(&both[0], values)?, self.show(&both[1], values)?].concat());
            }
            Shape::Call(name, args) if args.len() == 1 && !self.dialogues.is_the_games(name) => {
                match &**name {
                    "string" => return self.show(&args[0], values),
                    "say" => {
                        return Some(said(
                            self.cx,
                            (&self.quoted(name, &args[0])?.value, args[0].span),
                            self.scope,
                            0,
                            values,
                        ));
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        let expr = self.expr(term)?;
        if let Some(text) = Op::literal(&expr.ops, expr.root()) {
            return Some(vec![Piece::Text(text.into())]);
        }
        let expr = self.settled(expr, ty, term.span);
        let index = values.iter().position(|it| it.ops == expr.ops).unwrap_or(values.len());
        if index == limits::LINE_VALUES {
            let message =
                format!("this is past the limit of {} values in a line", limits::LINE_VALUES);
            return self
                .cx
                .report
                .add(Problem::Limit, term.span, message)
                .hint("join some of them in a variable first")
                .refuse();
        }
        values.extend((index == values.len()).then_some(expr));
        let shown = [(Type::Text, Shown::Text), (Type::Flag, Shown::Flag)]
            .into_iter()
            .find(|it| it.0 == ty);
        Some(vec![Piece::Value(index, shown.map_or(Shown::Figure, |it| it.1))])
    }
}

impl<'t, 'a: 't> Writer<'t, 'a> {
    /// Adds the node that says a line, after any that work out its values.
    pub(super) fn say(&mut self, line: &yarn::Line) -> Option<()> {
        let (cx, scope, mut values) = (self.trees.cx, &self.outline.scope, self.values());
        let speaker = line
            .words
            .speaker()
            .map(|(name, is_sure)| (name, is_sure, self.dialogues.speaker(cx, name, scope)));
        if let Some((name, true, None)) = speaker {
            let span = Span { end: line.words.colon?.1, ..line.words.span };
            let hint = "declare a <character> with that name or label, give the <include> a cast=\"place\", or for narration write \\:";
            let characters =
                cx.roster.members(KindId::CHARACTER).iter().map(|&it| &*cx.roster.get(it).label);
            let known = scope.variables.iter().map(|it| &*it.role.name).chain(characters);
            let message = format!("\"{name}\" is no character, and no role here");
            cx.report.add(Problem::UnknownName, span, message).hint(hint).suggest(name, known);
        }
        let id = self.line(line, speaker.and_then(|it| it.2), &mut values)?;
        self.prepare(values);
        self.cue_line(id, line.words.span);
        Some(())
    }

    pub(super) fn cue_line(&mut self, line: LineId, span: Span) {
        let (rate, letters) =
            (self.trees.cx.model.ticks_per_second, self.trees.lines.get(line).text.chars().count());
        let ticks = (letters * rate as usize / PACE)
            .clamp((SECONDS_A_LINE * rate) as usize, limits::TICKS as usize);
        let op = self.trees.tree.saying(
            self.trees.lines,
            line,
            Lasting::For(Length::exactly(ticks as u32)),
        );
        self.add(op, ("line", span));
    }

    /// Adds a line to the scenario's. If it is `by` someone, what comes before its colon is their name.
    pub(super) fn line(
        &mut self,
        line: &yarn::Line,
        by: Option<Operand>,
        compiler: &mut Values,
    ) -> Option<LineId> {
        let (cx, script, words, mut values) =
            (self.trees.cx, self.dialogues.script, &line.words, Vec::new());
        let (start, written) = words
            .colon
            .filter(|_| by.is_some())
            .map_or((0, words.span.start), |it| (it.0 + 1, it.1 + 1));
        let blank = |term| {
            Some(Blank {
                pieces: compiler.show(term, &mut values)?,
                source: script.source(term.span).into(),
            })
        };
        let blanks = Vec::from_iter(words.values.iter().map(blank))
            .into_iter()
            .collect::<Option<Vec<_>>>()?;
        let pieces = Markup {
            blanks: &blanks,
            span: words.span,
            report: cx.report,
            values: (&mut values).into(),
        }
        .pieces(words.text[start..].trim_start());
        let id =
            line.tag("shadow").map_or_else(|| line.id.clone(), |it| format!("line:{}", it.value));
        let tags = line.tags.iter().filter(|it| OURS.iter().all(|own| !it.text.starts_with(own)));
        let line = Line {
            hash: hash_text(&id),
            id: id.into(),
            by,
            // An event's role may be unfilled, and a line to nobody is left out.
            to: by.and_then(|it| self.outline.hearer(it)).filter(|it| {
                self.trees.tree.lead.is_none() || matches!(it, Operand::Named(_) | Operand::Role(0))
            }),
            manner: None,
            tags: tags.map(|it| (*it.text).into()).collect(),
            when: None,
            is_built_in: false,
            text: script.source(Span { start: written, ..words.span }).trim_start().into(),
            has_choices: template::may_vary(&pieces),
            has_order: false,
            pieces,
            values,
        };
        Some(self.trees.lines.push(
            line,
            &self.outline.scope,
            cx.report.origin(words.span),
            Some(blanks),
        ))
    }
}

/// Another wording of a line that is written in Yarn. Its braces hold one of the line's own expressions, the number of one, or a `say`.
pub(in crate::compile) fn reworded(
    cx: Context,
    (text, language): (&Text, usize),
    (own, scope): (&[Blank], &Scope),
    values: &mut Vec<Expr>,
) -> Vec<Piece> {
    let (words, wanted) = split_translation(&text.value);
    let bare = |source: &str| source.replace(' ', "");
    let blank = |source: &str| {
        let span = text.span_of_slice(source);
        let what = source.strip_prefix("say(\"").and_then(|it| it.strip_suffix("\")"));
        let numbered = || own.get(source.parse::<usize>().ok()?);
        let pieces = match (
            what,
            own.iter().find(|it| bare(&it.source) == bare(source)).or_else(numbered),
        ) {
            (Some(what), _) => said(cx, (what, span), scope, language, values),
            (None, Some(blank)) => blank.pieces.clone(),
            (None, None) => {
                let known = Vec::from_iter(own.iter().map(|it| format!("{{{}}}", it.source)));
                let hint = if known.is_empty() {
                    "for the sign itself, write \\{".into()
                } else {
                    format!("it has {}", known.join(", "))
                };
                cx.report
                    .add(Problem::UnknownName, span, format!("the line has no {{{source}}}"))
                    .hint(hint);
                Vec::new()
            }
        };
        Blank { source: source.into(), pieces }
    };
    let blanks = Vec::from_iter(wanted.into_iter().map(blank));
    Markup { blanks: &blanks, span: text.span(), report: cx.report, values: values.into() }
        .pieces(&words)
}
