//! Trees in the scenario's own elements.

use super::{TreeBuilder, Use};
use crate::{
    compile::{Compiler, name_of},
    diagnostics::Problem,
    expr::Luck,
    names::fold,
    xml::{Element, Text},
};
use greenroom_world::{
    CueSpec, Datum, Expr, KindId, Lasting, Length, Manner, Moment, Operand, Period, Port,
    SECONDS_A_LINE, Test, TreeOp, Verdict,
};

impl Compiler<'_> {
    /// Adds `op`, with the element's children as its own.
    pub(super) fn native_nodes(
        &mut self,
        element: &Element,
        op: TreeOp,
        within: &Use,
        tree: &mut TreeBuilder,
    ) {
        if element.children.is_empty() {
            self.report.add(
                Problem::Missing,
                element.span,
                format!("this <{}> is empty", element.tag),
                "",
            );
        }
        tree.open(op);
        for child in &element.children {
            if tree.read(child, self.report) {
                let depth = tree.depth();
                self.native_node(child, within, tree);
                tree.close_to(depth);
            }
        }
        tree.close();
    }

    fn native_node(
        &mut self,
        element: &Element,
        within: &Use,
        tree: &mut TreeBuilder,
    ) -> Option<()> {
        if let Some(op) = self.control(element, within) {
            self.native_nodes(element, op, within, tree);
            return Some(());
        }
        match element.tag.as_str() {
            "succeed" if element.children.is_empty() => tree.add(TreeOp::Always(Verdict::Success)),
            "fail" if element.children.is_empty() => tree.add(TreeOp::Always(Verdict::Failure)),
            "invert" | "succeed" | "fail" | "repeat" | "retry" | "timeout" | "once" | "while" => {
                // Its children are checked even if it is wrong itself.
                tree.open(self.decorator(element, within).unwrap_or(TreeOp::SEQUENCE));
                self.native_nodes(element, TreeOp::SEQUENCE, within, tree);
            }
            "call" => {
                let call = element.get("behavior")?;
                let callee = self.bind_behavior(call, within.behaviors, &within.scope)?;
                self.put_in_place(callee, call.span(), within, tree);
            }
            "choice" => self.choice(element, within, tree)?,
            "do" => tree.add(self.errand(element, within)?),
            "lines" => tree.say(&self.out.model, within.lines),
            "line" => {
                let lasting = self
                    .cx()
                    .length(element, "for")
                    .map_or(self.seconds(SECONDS_A_LINE), Lasting::For);
                let line = self.line(element, within.name, &within.scope);
                tree.add(tree.saying(&self.out.model, line, lasting));
            }
            "check" => {
                tree.add(TreeOp::Check(Test::World(self.test_at(element.get("when")?, within)?)))
            }
            "wait" => {
                let op = self.wait_node(element, within, tree)?;
                tree.add(op);
            }
            "signal" => {
                let slot = tree.signal(name_of(element)?.0);
                tree.add(TreeOp::Signal(slot));
            }
            "meet" => tree.add(self.meeting(element, within, tree.performer())?),
            _ => self.cue_node(element, within, tree)?,
        }
        Some(())
    }

    /// An argument may be a group, and then the act is performed for each member.
    fn errand(&self, element: &Element, within: &Use) -> Option<TreeOp> {
        let Some(text) = element.get("action").xor(element.get("event")) else {
            self.report.add(
                Problem::Missing,
                element.span,
                "<do> needs one of \"action\" and \"event\"",
                "",
            );
            return None;
        };
        let words: Vec<String> =
            text.value.split(|c| !crate::names::continues_name(c)).map(fold).collect();
        let mut named = within
            .scope
            .groups
            .iter()
            .enumerate()
            .filter(|(_, group)| words[1..].contains(&fold(&group.name)));
        let (group, mut scope) = (named.next(), within.scope.clone());
        if named.next().is_some() {
            return self.cx().bad_value(
                text,
                "an act for one group",
                "make the act for the second group an event of its own",
            );
        }
        group.into_iter().for_each(|(_, group)| scope.add_at(&group.name, group.kind, group.slot));
        let act = self.cx().act_or_event(text, &scope)?;
        let is_used = |slot: u8| {
            act.args.iter().any(|arg| arg.ops.contains(&greenroom_world::Op::Local(slot)))
        };
        let group = group.filter(|(_, group)| is_used(group.slot)).map(|(index, _)| index);
        Some(TreeOp::Do(act, group))
    }

    fn test_at(&self, text: &Text, within: &Use) -> Option<Expr> {
        self.cx().condition(text, &within.scope, Luck::Allowed)
    }

    fn control(&self, element: &Element, within: &Use) -> Option<TreeOp> {
        let cx = self.cx();
        let manner = || {
            if cx.flag(element, "reactive") == Some(true) {
                Manner::Watchful
            } else {
                Manner::Plain
            }
        };
        let count =
            |name| cx.count(element, name, element.children.len()).map(|count| count as i32);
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
                    cx.cost(text, &within.scope)
                        .inspect(|it| cx.refuse_negative(text.span(), it, "a weight"))
                };
                TreeOp::Random(element.children.iter().map(weight).collect())
            }
            _ => return None,
        })
    }

    fn decorator(&self, element: &Element, within: &Use) -> Option<TreeOp> {
        use Verdict::{Failure, Success};
        let times = || {
            self.cx()
                .count(element, "times", i32::MAX as usize)
                .map_or(-1, |times| times as i32)
                .into()
        };
        Some(match element.tag.as_str() {
            "invert" => TreeOp::Recast([Failure, Success]),
            "succeed" => TreeOp::Recast([Success; 2]),
            "fail" => TreeOp::Recast([Failure; 2]),
            "repeat" => TreeOp::Loop { on: Success, times: times() },
            "retry" => TreeOp::Loop { on: Failure, times: times() },
            "timeout" => {
                let length = self.cx().length(element, "after")?;
                if length.least == 0 {
                    return self.cx().bad_value(
                        element.get("after")?,
                        "long enough for anything to happen",
                        "",
                    );
                }
                TreeOp::Timeout(Period::Of(Lasting::For(length)))
            }
            "once" => TreeOp::Once { skips: 1.into() },
            _ => {
                let test = Test::World(self.test_at(element.get("when")?, within)?);
                TreeOp::Gate { test, wants: true, watched: true, otherwise: Failure.into() }
            }
        })
    }

    fn wait_node(&self, element: &Element, within: &Use, tree: &mut TreeBuilder) -> Option<TreeOp> {
        match ["for", "until", "signal"].map(|name| element.get(name)) {
            [Some(_), None, None] => {
                Some(TreeOp::Wait(Period::Of(Lasting::For(self.cx().length(element, "for")?))))
            }
            [None, Some(until), None] => self.test_at(until, within).map(TreeOp::Until),
            [None, None, Some(signal)] => Some(TreeOp::Await(tree.signal(signal.trimmed()))),
            _ => {
                let hint = "to give up after a time, put it in a <timeout>";
                self.report.add(
                    Problem::Missing,
                    element.span,
                    "<wait> needs one of \"for\", \"until\" and \"signal\"",
                    hint,
                );
                None
            }
        }
    }

    fn who(&self, element: &Element, within: &Use, usual: Operand) -> Operand {
        self.cx()
            .operand_at(element, "who", &within.scope, KindId::CHARACTER)
            .map_or(usual, |(who, _)| who)
    }

    fn meeting(&mut self, element: &Element, within: &Use, usual: Operand) -> Option<TreeOp> {
        let (cx, others) = (self.cx(), element.get("with")?);
        let other =
            |(name, span)| Some(cx.operand(name, span, &within.scope, KindId::CHARACTER)?.0);
        let with: Vec<Operand> = others.words().map(other).collect::<Option<_>>()?;
        if with.is_empty() {
            return cx.bad_value(others, "a list of characters", "");
        }
        Some(TreeOp::Meet {
            name: self.cue_name(&fold(name_of(element)?.0)),
            who: self.who(element, within, usual),
            with,
        })
    }

    fn cue_node(&mut self, element: &Element, within: &Use, tree: &mut TreeBuilder) -> Option<()> {
        let (who, lasting) = (
            self.who(element, within, tree.performer()),
            self.cx().length(element, "for").map(Lasting::For),
        );
        let to =
            self.cx().operand_at(element, "to", &within.scope, KindId::THING).map(|(to, _)| to);
        let mut signals = Vec::new();
        for signal in element.all("signal") {
            let (name, moment) = (name_of(signal)?.0, self.moment(signal, within)?);
            let (slot, name) = (tree.signal(name), self.cue_name(name));
            signals.push(name);
            tree.read(signal, self.report)
                .then(|| tree.open(TreeOp::Raise { slot, name, moment }))?;
        }
        let spec = match element.tag.as_str() {
            "walk" => CueSpec::Walk { to: to? },
            "face" => CueSpec::Face { to: to? },
            "animate" => CueSpec::Animate {
                name: self.cue_name(name_of(element)?.0),
                lasting: lasting.unwrap_or(Lasting::WHOLE_ACT),
            },
            _ => {
                let mut arg = |arg: &Element| {
                    Some((
                        self.cue_name(name_of(arg)?.0),
                        Port::Fixed(Datum::Text(arg.get("value")?.value.as_str().into())),
                    ))
                };
                let args = element.all("arg").filter_map(&mut arg).collect();
                let ((name, span), lasting) =
                    (name_of(element)?, lasting.unwrap_or(Lasting::For(Length::default())));
                CueSpec::Custom {
                    name: self.own_cue_name(name, span),
                    to,
                    lasting,
                    args,
                    question: false,
                }
            }
        };
        tree.add(TreeOp::Cue { who, spec, signals: self.signal_list(signals) });
        Some(())
    }

    fn moment(&self, signal: &Element, within: &Use) -> Option<Moment> {
        match (signal.get("when"), signal.get("after")) {
            (Some(when), None) => self.test_at(when, within).map(Moment::When),
            (None, Some(_)) => self.cx().length(signal, "after").map(Moment::After),
            (None, None) => Some(Moment::End),
            (Some(_), Some(after)) => {
                self.report.add(
                    Problem::BadValue,
                    after.span(),
                    "a signal has \"when\" or \"after\", not both",
                    "",
                );
                None
            }
        }
    }
}
