//! The nodes that only a conversation has: passages and the leaps between them, choices by saliency, joining, and talk by the rules.

use super::{Owner, TreeCompiler, choices::NEVER_MIND, yarn::values::Values};
use crate::compile::named;
use greenroom_syntax::{Element, Problem, Scope, Span, Text, fold};
use greenroom_world::{
    Answer, Candidate, CueSpec, Destination, Dialogue, Expr, Leap, Offer, Op, Operand, Passage,
    Saliency, Talk, TreeOp,
};

impl TreeCompiler<'_> {
    /// A `<dialogue>`, which names a node of Yarn's or has passages of its own.
    pub(super) fn dialogue(&mut self, element: &Element, within: &Owner) -> Option<()> {
        match (element.get("node"), element.children.is_empty()) {
            (Some(node), true) => return self.yarn(node, within),
            (None, false) => {}
            _ => {
                return self
                    .cx
                    .report
                    .add(
                        Problem::Missing,
                        element.span,
                        "<dialogue> needs either \"node\" or <passage>s",
                    )
                    .refuse();
            }
        }
        let names = Vec::from_iter(named(element, "passage").map(|(_, (name, _))| fold(name)));
        let (outer, start) = (std::mem::replace(&mut self.tree.passages, names), self.tree.size());
        self.tree.open(TreeOp::Dialogue(Box::<Dialogue>::default()));
        for (index, (passage, (name, span))) in named(element, "passage").enumerate() {
            if self.tree.passages[..index].contains(&fold(name)) {
                self.cx.report.taken("a passage", name, span);
            }
            if self.tree.read(passage, self.cx.report).is_some() {
                self.native_nodes(
                    passage,
                    TreeOp::Passage(Box::new(Passage { name: name.into(), leaving: None })),
                    within,
                );
            }
        }
        self.tree.passages = outer;
        self.tree.close_dialogue(start);
        Some(())
    }

    pub(super) fn leap(&mut self, element: &Element) -> Option<TreeOp> {
        let (report, passages) = (self.cx.report, &self.tree.passages);
        if passages.is_empty() {
            let message = format!("<{}> goes within a <passage> of a <dialogue>", element.tag);
            return report.add(Problem::Missing, element.span, message).refuse();
        }
        let to = || {
            let name = element.get("to")?;
            let index = passages.iter().position(|it| *it == fold(name.trimmed()));
            let index = index.or_else(|| {
                report
                    .no_such(
                        "passage",
                        name.trimmed(),
                        name.span(),
                        passages.iter().map(String::as_str),
                    )
                    .refuse()
            })?;
            Some(Destination::Fixed(index as u32))
        };
        Some(TreeOp::Leap(match &*element.tag {
            "jump" => Leap::Jump(to()?),
            "detour" => Leap::Detour(to()?),
            "return" => Leap::Return,
            _ => Leap::Stop,
        }))
    }

    /// A `<select>`. Its cases are counted for each cast of the behaviour's or the event's roles.
    pub(super) fn select(&mut self, element: &Element, within: &Owner) {
        let (cx, scope, mut keys) = (self.cx, &within.scope, within.scope.roles());
        keys.sort_by_cached_key(|it| fold(&it.name));
        let by = cx.one_of(element, "saliency", &Saliency::NAMED).unwrap_or_default();
        let values =
            Values::new(cx, self.behaviors.dialogues, scope, (within.name, self.tree.performer()));
        let (mut candidates, mut cases) = (Vec::new(), Vec::new());
        for (case, (name, span)) in named(element, "case") {
            let (id, is_once) =
                (fold(&format!("{}.{name}", within.name)), cx.flag(case, "once") == Some(true));
            let when = cx.condition_at(case, "when", scope);
            let complexity =
                u32::from(is_once) + when.as_ref().map_or(0, |it| it.conjuncts().len() as u32);
            let unspent = is_once.then(|| values.is_unspent(&id, &keys, span)).flatten();
            let when = when.map(|it| it.after(unspent.as_ref()).0).or(unspent);
            let showings = by.counts_showings().then(|| values.count(&id, &keys, span)).flatten();
            let count = (is_once || showings.is_some()).then(|| values.increase(&id, &keys, span));
            candidates.push(Candidate { when, complexity, showings });
            cases.push((case, count.flatten()));
        }
        self.tree.open(TreeOp::Select(by, candidates));
        for (case, count) in cases {
            self.tree.open(TreeOp::SEQUENCE);
            count.into_iter().for_each(|it| self.tree.add(TreeOp::Effect(it)));
            self.native_nodes(case, TreeOp::SEQUENCE, within);
            self.tree.close();
        }
        self.tree.close();
    }

    /// Takes someone into the company. Unless they are a player's character, they then walk up to `host`.
    pub(super) fn join(&mut self, who: Operand, host: Option<Operand>, span: Span) {
        let depth = self.tree.depth();
        self.tree.open(TreeOp::SEQUENCE);
        self.tree.add(TreeOp::Join(who));
        if let Some(to) = host {
            let mut ops = vec![who.op(), Op::Const(greenroom_world::Value::from_flag(true))];
            for player in &self.cx.model.players {
                let at = ops.len() as u32;
                ops.extend([
                    Operand::Named(player.thing).op(),
                    Op::Same(0, at),
                    Op::Not(at + 1),
                    Op::And(at - 1, at + 2),
                ]);
            }
            let when = Some(Expr::standing_for(ops, "is no player", self.cx.report.origin(span)));
            self.tree.open(TreeOp::Select(
                Saliency::First,
                vec![Candidate { when, ..Candidate::default() }],
            ));
            self.tree.open(TreeOp::SEQUENCE);
            [CueSpec::Walk { to }, CueSpec::Face { to }]
                .into_iter()
                .for_each(|it| self.tree.add(TreeOp::cue(who, it)));
        }
        self.tree.close_to(depth);
    }

    /// Offers what the `rules`, or any, allow to be said `to` someone. It is `who` that says it, unless a player is `among` these.
    pub(super) fn talk<'w>(
        &mut self,
        (who, among): (Operand, Vec<Operand>),
        to: Operand,
        rules: impl Iterator<Item = (&'w str, Span)>,
        (scope, span): (&Scope, Span),
    ) -> Option<()> {
        let cx = self.cx;
        if cx.model.topics.is_empty() {
            let hint =
                "add <include library=\"narrative\"/>, and a <fact> or a <goal> to talk about";
            return cx
                .report
                .add(Problem::Missing, span, "this story has no rules of talk")
                .hint(hint)
                .refuse();
        }
        let rule = |(name, span): (&str, Span)| {
            let action = cx.names.actions.require(name, span, cx.report)?;
            let is_a_rule =
                cx.model.action(action).roles.last().is_some_and(|it| cx.is_topic(it.kind));
            is_a_rule.then_some(action).or_else(|| {
                cx.report
                    .add(Problem::Type, span, format!("\"{name}\" is no rule of talk"))
                    .refuse()
            })
        };
        let talk = Some(Talk { to, rules: rules.filter_map(rule).collect() });
        // It is one line, wherever it is offered.
        let label = Element {
            text: Text::standing_for(Span::default(), "Never mind.".into()),
            ..Element::default()
        };
        let label =
            self.lines.add_between(cx, &label.with_implied("id", NEVER_MIND), "", scope, [None; 2]);
        let answer = Answer {
            action: cx.names.actions.get(NEVER_MIND)?,
            label,
            when: None,
            cost: None,
            pick: None,
        };
        self.tree.open(TreeOp::Choice(Box::new(Offer {
            among,
            talk,
            may_lapse: true,
            ..Offer::new(who, vec![answer])
        })));
        self.tree.add(TreeOp::SEQUENCE);
        self.tree.close();
        Some(())
    }
}
