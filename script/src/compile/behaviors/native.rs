//! Trees in the scenario's own elements.

use super::{Owner, TreeCompiler, seconds};
use crate::compile::name_of;
use greenroom_syntax::{Context, Element, Luck, Problem, Scope, continues_name, fold};
use greenroom_world::{
    CueSpec, Datum, KindId, Lasting, Length, Manner, Moment, Op, Operand, Period, Port, RoleGroup,
    SECONDS_A_LINE, Test, Thing, TreeOp, Type, Verdict,
};

impl TreeCompiler<'_> {
    /// Adds `op`, with the element's children as its own.
    pub(super) fn native_nodes(&mut self, element: &Element, op: TreeOp, within: &Owner) {
        if element.children.is_empty() {
            let message = format!("this <{}> is empty", element.tag);
            self.cx.report.add(Problem::Missing, element.span, message);
        }
        self.tree.open(op);
        for child in &element.children {
            if self.tree.read(child, self.cx.report).is_some() {
                let depth = self.tree.depth();
                self.native_node(child, within);
                self.tree.close_to(depth);
            }
        }
        self.tree.close();
    }

    fn native_node(&mut self, element: &Element, within: &Owner) -> Option<()> {
        let (cx, scope) = (self.cx, &within.scope);
        if let Some(op) = control(cx, element, scope) {
            self.native_nodes(element, op, within);
            return Some(());
        }
        match element.tag.as_str() {
            "invert" | "repeat" | "retry" | "timeout" | "once" | "while" => {
                self.decorated(element, within)
            }
            "succeed" | "fail" if !element.children.is_empty() => self.decorated(element, within),
            "call" => {
                let call = element.get("behavior")?;
                self.put_in_place(self.behaviors.bind(cx, call, scope)?, call.span());
            }
            "choice" => self.choice(element, within)?,
            "dialogue" => self.dialogue(element, within)?,
            "select" => self.select(element, within),
            "join" => {
                let who = cx.operand_at(element, "who", scope, KindId::CHARACTER)?.0;
                let host = Some(self.tree.performer())
                    .filter(|&it| it != who && it != Operand::Named(Thing::WORLD));
                self.join(who, host, element.span)
            }
            "talk" => {
                let (who, to) = (
                    self.who(element, scope),
                    cx.operand_at(element, "to", scope, KindId::CHARACTER)?.0,
                );
                let rules = element.get("rules").into_iter().flat_map(|it| it.words());
                self.talk((who, Vec::new()), to, rules, (scope, element.span))?
            }
            "lines" => self.tree.say(cx, self.lines, self.action_lines),
            _ => self.leaf(element, within).map(|op| self.tree.add(op))?,
        }
        Some(())
    }

    fn decorated(&mut self, element: &Element, within: &Owner) {
        // Its children are checked even if it is wrong itself.
        self.tree.open(decorator(self.cx, element, &within.scope).unwrap_or(TreeOp::SEQUENCE));
        self.native_nodes(element, TreeOp::SEQUENCE, within);
    }

    fn leaf(&mut self, element: &Element, within: &Owner) -> Option<TreeOp> {
        let (cx, scope) = (self.cx, &within.scope);
        Some(match element.tag.as_str() {
            "succeed" => TreeOp::Always(Verdict::Success),
            "fail" => TreeOp::Always(Verdict::Failure),
            "do" => errand(cx, element, scope)?,
            "effect" => TreeOp::Effect(cx.effect_at(element, "is", scope)?),
            "jump" | "detour" | "return" | "stop" => self.leap(element)?,
            "line" => {
                let lasting = cx.length(element, "for").map(Lasting::For);
                let line = self.lines.add(cx, element, within.name, scope);
                self.tree.saying(self.lines, line, lasting.unwrap_or(seconds(cx, SECONDS_A_LINE)))
            }
            "check" => TreeOp::Check(Test::World(cx.chance_at(element, "when", scope)?)),
            "wait" => self.wait(element, scope)?,
            "signal" => TreeOp::Signal(self.tree.signal(name_of(element)?.0)),
            "meet" => self.meeting(element, scope)?,
            _ => self.cue(element, scope)?,
        })
    }

    fn wait(&mut self, element: &Element, scope: &Scope) -> Option<TreeOp> {
        match ["for", "until", "signal"].map(|name| element.get(name)) {
            [Some(_), None, None] => {
                Some(TreeOp::Wait(Period::Of(Lasting::For(self.cx.length(element, "for")?))))
            }
            [None, Some(_), None] => self.cx.chance_at(element, "until", scope).map(TreeOp::Until),
            [None, None, Some(signal)] => Some(TreeOp::Await(self.tree.signal(signal.trimmed()))),
            _ => {
                let message = "<wait> needs one of \"for\", \"until\" and \"signal\"";
                let hint = "to give up after a time, put it in a <timeout>";
                self.cx.report.add(Problem::Missing, element.span, message).hint(hint).refuse()
            }
        }
    }

    fn meeting(&mut self, element: &Element, scope: &Scope) -> Option<TreeOp> {
        let (cx, others) = (self.cx, element.get("with")?);
        let other = |(name, span)| Some(cx.operand(name, span, scope, KindId::CHARACTER)?.0);
        let with: Vec<Operand> = others.words().map(other).collect::<Option<_>>()?;
        if with.is_empty() {
            return cx.bad_value(others, "a list of characters", "");
        }
        let name = self.cues.intern(&fold(name_of(element)?.0));
        Some(TreeOp::Meet { name, who: self.who(element, scope), with })
    }

    fn who(&self, element: &Element, scope: &Scope) -> Operand {
        let named = self.cx.operand_at(element, "who", scope, KindId::CHARACTER);
        named.map_or(self.tree.performer(), |(who, _)| who)
    }

    /// Opens a node for each of a cue's signals, and gives the cue.
    fn cue(&mut self, element: &Element, scope: &Scope) -> Option<TreeOp> {
        let (cx, who) = (self.cx, self.who(element, scope));
        let lasting = cx.length(element, "for").map(Lasting::For);
        let to = cx.operand_at(element, "to", scope, KindId::THING).map(|(to, _)| to);
        let raise = |signal| self.raise(signal, name_of(signal)?.0, moment(cx, signal, scope)?);
        let signals = element.all("signal").map(raise).collect::<Option<_>>()?;
        let spec = match element.tag.as_str() {
            "walk" => CueSpec::Walk { to: to? },
            "face" => CueSpec::Face { to: to? },
            "animate" => CueSpec::Animate {
                name: self.cues.intern(name_of(element)?.0),
                lasting: lasting.unwrap_or(Lasting::WHOLE_ACT),
            },
            _ => {
                let arg = |arg: &Element| {
                    Some((self.cues.intern(name_of(arg)?.0), port(cx, arg, scope)?))
                };
                let args = element.all("arg").filter_map(arg).collect();
                let (name, span) = name_of(element)?;
                let name = self.cues.custom(name, span, cx.report);
                let lasting = lasting.unwrap_or(Lasting::For(Length::default()));
                CueSpec::Custom { name, to, lasting, args, question: false }
            }
        };
        Some(TreeOp::Cue { who, spec, signals: self.cues.signal_list(signals) })
    }
}

fn port(cx: Context, arg: &Element, scope: &Scope) -> Option<Port> {
    match ["value", "is", "into"].map(|name| arg.get(name)) {
        [Some(text), None, None] => Some(Port::Fixed(Datum::Text(text.value.as_str().into()))),
        [None, Some(text), None] => {
            Some(Port::Value(Box::new(cx.value(text, scope, Luck::Allowed)?)))
        }
        [None, None, Some(text)] => {
            let (fact, ty) = cx.report.if_sound(|| cx.value(text, scope, Luck::Barred))?;
            let is_plain = fact.ops.last()?.field().is_some()
                && matches!(ty, Type::Flag | Type::Number | Type::Text);
            is_plain
                .then(|| Port::Fact(Box::new(fact)))
                .or_else(|| cx.bad_value(text, "a fact that holds a flag, a number or a text", ""))
        }
        _ if arg.garbled => None,
        _ => cx
            .report
            .add(Problem::Missing, arg.span, "<arg> needs one of \"value\", \"is\" and \"into\"")
            .refuse(),
    }
}

/// An argument may be a group, and then the act is performed for each member.
fn errand(cx: Context, element: &Element, scope: &Scope) -> Option<TreeOp> {
    let Some(text) = element.get("action").xor(element.get("event")) else {
        let message = "<do> needs one of \"action\" and \"event\"";
        return cx.report.add(Problem::Missing, element.span, message).refuse();
    };
    let words: Vec<String> = text.value.split(|c| !continues_name(c)).map(fold).collect();
    let is_named = |(_, group): &(usize, &RoleGroup)| words[1..].contains(&fold(&group.name));
    let mut named = scope.groups.iter().enumerate().filter(is_named);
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
    let is_used = |slot: u8| act.args.iter().any(|arg| arg.ops.contains(&Op::Local(slot)));
    let group = group.filter(|(_, group)| is_used(group.slot)).map(|(index, _)| index);
    Some(TreeOp::Do(act, group))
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
                let (span, weight) =
                    (child.get("weight")?.span(), cx.cost_at(child, "weight", scope));
                weight.inspect(|it| cx.refuse_negative(span, it, "a weight"))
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
                let text = element.get("after")?;
                return cx.bad_value(text, "long enough for anything to happen", "");
            }
            TreeOp::Timeout(Period::Of(Lasting::For(length)))
        }
        "once" => TreeOp::Once { skips: 1.into() },
        _ => {
            let test = Test::World(cx.chance_at(element, "when", scope)?);
            TreeOp::Gate { test, wants: true, watched: true, otherwise: Failure.into() }
        }
    })
}

fn moment(cx: Context, signal: &Element, scope: &Scope) -> Option<Moment> {
    match (signal.get("when"), signal.get("after")) {
        (Some(_), None) => cx.chance_at(signal, "when", scope).map(Moment::When),
        (None, Some(_)) => cx.length(signal, "after").map(Moment::After),
        (None, None) => Some(Moment::End),
        (Some(_), Some(after)) => {
            let message = "a signal has \"when\" or \"after\", not both";
            cx.report.add(Problem::BadValue, after.span(), message).refuse()
        }
    }
}
