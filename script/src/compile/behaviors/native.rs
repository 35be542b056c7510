//! Trees in the scenario's own elements.

use super::{Owner, TreeCompiler, seconds};
use crate::compile::name_of;
use greenroom_syntax::{Context, Element, Luck, Problem, Scope, Text, continues_name, fold};
use greenroom_world::{
    CueSpec, Datum, Expr, KindId, Lasting, Length, Manner, Moment, Operand, Period, Port,
    SECONDS_A_LINE, Test, TreeOp, Verdict,
};

impl TreeCompiler<'_> {
    /// Adds `op`, with the element's children as its own.
    pub(super) fn native_nodes(&mut self, element: &Element, op: TreeOp, within: &Owner) {
        if element.children.is_empty() {
            self.cx.report.add(
                Problem::Missing,
                element.span,
                format!("this <{}> is empty", element.tag),
                "",
            );
        }
        self.tree.open(op);
        for child in &element.children {
            if self.tree.read(child, self.cx.report) {
                let depth = self.tree.depth();
                self.native_node(child, within);
                self.tree.close_to(depth);
            }
        }
        self.tree.close();
    }

    fn native_node(&mut self, element: &Element, within: &Owner) -> Option<()> {
        if let Some(op) = control(self.cx, element, &within.scope) {
            self.native_nodes(element, op, within);
            return Some(());
        }
        match element.tag.as_str() {
            "succeed" if element.children.is_empty() => {
                self.tree.add(TreeOp::Always(Verdict::Success))
            }
            "fail" if element.children.is_empty() => {
                self.tree.add(TreeOp::Always(Verdict::Failure))
            }
            "invert" | "succeed" | "fail" | "repeat" | "retry" | "timeout" | "once" | "while" => {
                // Its children are checked even if it is wrong itself.
                self.tree
                    .open(decorator(self.cx, element, &within.scope).unwrap_or(TreeOp::SEQUENCE));
                self.native_nodes(element, TreeOp::SEQUENCE, within);
            }
            "call" => {
                let call = element.get("behavior")?;
                let callee = self.behaviors.bind(self.cx, call, &within.scope)?;
                self.put_in_place(callee, call.span());
            }
            "choice" => self.choice(element, within)?,
            "do" => self.tree.add(errand(self.cx, element, &within.scope)?),
            "lines" => self.tree.say(self.cx, self.lines, self.action_lines),
            "line" => {
                let lasting = self
                    .cx
                    .length(element, "for")
                    .map_or(seconds(self.cx, SECONDS_A_LINE), Lasting::For);
                let line = self.lines.add(self.cx, element, within.name, &within.scope);
                self.tree.add(self.tree.saying(self.lines, line, lasting));
            }
            "check" => self.tree.add(TreeOp::Check(Test::World(test_at(
                self.cx,
                element.get("when")?,
                &within.scope,
            )?))),
            "wait" => {
                let op = self.wait_node(element, within)?;
                self.tree.add(op);
            }
            "signal" => {
                let slot = self.tree.signal(name_of(element)?.0);
                self.tree.add(TreeOp::Signal(slot));
            }
            "meet" => {
                let op = self.meeting(element, within)?;
                self.tree.add(op);
            }
            _ => self.cue_node(element, within)?,
        }
        Some(())
    }

    fn wait_node(&mut self, element: &Element, within: &Owner) -> Option<TreeOp> {
        match ["for", "until", "signal"].map(|name| element.get(name)) {
            [Some(_), None, None] => {
                Some(TreeOp::Wait(Period::Of(Lasting::For(self.cx.length(element, "for")?))))
            }
            [None, Some(until), None] => test_at(self.cx, until, &within.scope).map(TreeOp::Until),
            [None, None, Some(signal)] => Some(TreeOp::Await(self.tree.signal(signal.trimmed()))),
            _ => {
                let hint = "to give up after a time, put it in a <timeout>";
                self.cx.report.add(
                    Problem::Missing,
                    element.span,
                    "<wait> needs one of \"for\", \"until\" and \"signal\"",
                    hint,
                );
                None
            }
        }
    }

    fn meeting(&mut self, element: &Element, within: &Owner) -> Option<TreeOp> {
        let (cx, others) = (self.cx, element.get("with")?);
        let other =
            |(name, span)| Some(cx.operand(name, span, &within.scope, KindId::CHARACTER)?.0);
        let with: Vec<Operand> = others.words().map(other).collect::<Option<_>>()?;
        if with.is_empty() {
            return cx.bad_value(others, "a list of characters", "");
        }
        Some(TreeOp::Meet {
            name: self.cues.intern(&fold(name_of(element)?.0)),
            who: who(self.cx, element, &within.scope, self.tree.performer()),
            with,
        })
    }

    fn cue_node(&mut self, element: &Element, within: &Owner) -> Option<()> {
        let (who, lasting) = (
            who(self.cx, element, &within.scope, self.tree.performer()),
            self.cx.length(element, "for").map(Lasting::For),
        );
        let to = self.cx.operand_at(element, "to", &within.scope, KindId::THING).map(|(to, _)| to);
        let mut signals = Vec::new();
        for signal in element.all("signal") {
            let (name, moment) = (name_of(signal)?.0, moment(self.cx, signal, &within.scope)?);
            let (slot, name) = (self.tree.signal(name), self.cues.intern(name));
            signals.push(name);
            self.tree
                .read(signal, self.cx.report)
                .then(|| self.tree.open(TreeOp::Raise { slot, name, moment }))?;
        }
        let spec = match element.tag.as_str() {
            "walk" => CueSpec::Walk { to: to? },
            "face" => CueSpec::Face { to: to? },
            "animate" => CueSpec::Animate {
                name: self.cues.intern(name_of(element)?.0),
                lasting: lasting.unwrap_or(Lasting::WHOLE_ACT),
            },
            _ => {
                let mut arg = |arg: &Element| {
                    Some((
                        self.cues.intern(name_of(arg)?.0),
                        Port::Fixed(Datum::Text(arg.get("value")?.value.as_str().into())),
                    ))
                };
                let args = element.all("arg").filter_map(&mut arg).collect();
                let ((name, span), lasting) =
                    (name_of(element)?, lasting.unwrap_or(Lasting::For(Length::default())));
                CueSpec::Custom {
                    name: self.cues.custom(name, span, self.cx.report),
                    to,
                    lasting,
                    args,
                    question: false,
                }
            }
        };
        self.tree.add(TreeOp::Cue { who, spec, signals: self.cues.signal_list(signals) });
        Some(())
    }
}

/// An argument may be a group, and then the act is performed for each member.
fn errand(cx: Context, element: &Element, scope: &Scope) -> Option<TreeOp> {
    let Some(text) = element.get("action").xor(element.get("event")) else {
        cx.report.add(
            Problem::Missing,
            element.span,
            "<do> needs one of \"action\" and \"event\"",
            "",
        );
        return None;
    };
    let words: Vec<String> = text.value.split(|c| !continues_name(c)).map(fold).collect();
    let mut named = scope
        .groups
        .iter()
        .enumerate()
        .filter(|(_, group)| words[1..].contains(&fold(&group.name)));
    let (group, mut scope) = (named.next(), scope.clone());
    if named.next().is_some() {
        return cx.bad_value(
            text,
            "an act for one group",
            "make the act for the second group an event of its own",
        );
    }
    group.into_iter().for_each(|(_, group)| scope.add_at(&group.name, group.kind, group.slot));
    let act = cx.act_or_event(text, &scope)?;
    let is_used =
        |slot: u8| act.args.iter().any(|arg| arg.ops.contains(&greenroom_world::Op::Local(slot)));
    let group = group.filter(|(_, group)| is_used(group.slot)).map(|(index, _)| index);
    Some(TreeOp::Do(act, group))
}

fn test_at(cx: Context, text: &Text, scope: &Scope) -> Option<Expr> {
    cx.condition(text, scope, Luck::Allowed)
}

fn control(cx: Context, element: &Element, scope: &Scope) -> Option<TreeOp> {
    let manner = || {
        if cx.flag(element, "reactive") == Some(true) { Manner::Watchful } else { Manner::Plain }
    };
    let count = |name| cx.count(element, name, element.children.len()).map(|count| count as i32);
    Some(match element.tag.as_str() {
        "sequence" | "option" => TreeOp::Sequence(manner()),
        "fallback" => TreeOp::Fallback(manner()),
        "parallel" => {
            let successes = count("succeeds");
            let failures = count("fails").unwrap_or(if successes.is_some() { -1 } else { 1 });
            TreeOp::Parallel {
                successes: successes.unwrap_or(-1).into(),
                failures: failures.into(),
            }
        }
        "random" => {
            let weight = |child: &Element| {
                let text = child.get("weight")?;
                cx.cost(text, scope).inspect(|it| cx.refuse_negative(text.span(), it, "a weight"))
            };
            TreeOp::Random(element.children.iter().map(weight).collect())
        }
        _ => return None,
    })
}

fn decorator(cx: Context, element: &Element, scope: &Scope) -> Option<TreeOp> {
    use Verdict::{Failure, Success};
    let times =
        || cx.count(element, "times", i32::MAX as usize).map_or(-1, |times| times as i32).into();
    Some(match element.tag.as_str() {
        "invert" => TreeOp::Recast([Failure, Success]),
        "succeed" => TreeOp::Recast([Success; 2]),
        "fail" => TreeOp::Recast([Failure; 2]),
        "repeat" => TreeOp::Loop { on: Success, times: times() },
        "retry" => TreeOp::Loop { on: Failure, times: times() },
        "timeout" => {
            let length = cx.length(element, "after")?;
            if length.least == 0 {
                return cx.bad_value(
                    element.get("after")?,
                    "long enough for anything to happen",
                    "",
                );
            }
            TreeOp::Timeout(Period::Of(Lasting::For(length)))
        }
        "once" => TreeOp::Once { skips: 1.into() },
        _ => {
            let test = Test::World(test_at(cx, element.get("when")?, scope)?);
            TreeOp::Gate { test, wants: true, watched: true, otherwise: Failure.into() }
        }
    })
}

fn who(cx: Context, element: &Element, scope: &Scope, usual: Operand) -> Operand {
    cx.operand_at(element, "who", scope, KindId::CHARACTER).map_or(usual, |(who, _)| who)
}

fn moment(cx: Context, signal: &Element, scope: &Scope) -> Option<Moment> {
    match (signal.get("when"), signal.get("after")) {
        (Some(when), None) => test_at(cx, when, scope).map(Moment::When),
        (None, Some(_)) => cx.length(signal, "after").map(Moment::After),
        (None, None) => Some(Moment::End),
        (Some(_), Some(after)) => {
            cx.report.add(
                Problem::BadValue,
                after.span(),
                "a signal has \"when\" or \"after\", not both",
                "",
            );
            None
        }
    }
}
