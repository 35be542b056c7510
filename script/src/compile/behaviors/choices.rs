//! Choices, and the actions that their answers are.

use super::{Owner, TreeCompiler};
use crate::compile::{Draft, name_of};
use greenroom_syntax::{Element, Problem, Text, continues_name, fold};
use greenroom_world::{Answer, KindId, Offer, Operand, TreeOp};
use std::collections::{HashMap, HashSet};

fn find_options<'e>(element: &'e Element, found: &mut Vec<&'e Element>) {
    found.extend(element.all("option").filter(|_| element.tag == "choice"));
    element.children.iter().for_each(|child| find_options(child, found));
}

fn options(root: &Element) -> Vec<&Element> {
    let mut found = Vec::new();
    find_options(root, &mut found);
    found
}

/// Declares an action for each answer that has none of its name.
pub(in crate::compile) fn spell_out(root: &mut Element) {
    let actions = root.all_of(&["action", "affordance", "event", "rule"]);
    let mut names: HashSet<String> = actions.filter_map(|it| Some(fold(name_of(it)?.0))).collect();
    let declare = |option: &Element| {
        let name = option.get("name").filter(|name| names.insert(fold(name.trimmed())))?;
        let action = Element::new("action", name.span()).with_implied("roles", "me:character");
        Some(action.with("name", name.clone()))
    };
    let added: Vec<Element> = options(root).into_iter().filter_map(declare).collect();
    root.children.extend(added);
}

impl TreeCompiler<'_> {
    pub(super) fn choice(&mut self, element: &Element, within: &Owner) -> Option<()> {
        let cx = self.cx;
        let asked = cx.operand_at(element, "who", &within.scope, KindId::CHARACTER);
        let who = asked.map_or(self.tree.performer(), |(who, _)| who);
        let kind = match (asked, who) {
            (Some((_, kind)), _) => kind,
            (_, Operand::Role(slot)) => {
                within.scope.variables.iter().find(|it| it.slot == slot)?.role.kind
            }
            (_, Operand::Named(_)) => {
                let (message, hint) = ("this choice has nobody to ask", "add who=\"…\"");
                return cx.report.add(Problem::Missing, element.span, message).hint(hint).refuse();
            }
        };
        let answers: Vec<_> =
            element.children.iter().map(|it| self.answer(it, (who, kind), within)).collect();
        let answers: Vec<Answer> = answers.into_iter().collect::<Option<_>>()?;
        let names = Vec::from_iter(element.children.iter().filter_map(name_of));
        for (index, (name, span)) in names.iter().enumerate() {
            if answers[..index].iter().any(|it| it.action == answers[index].action) {
                let message = format!("this choice already has an answer \"{name}\"");
                cx.report.add(Problem::Duplicate, *span, message);
            }
        }
        let default = element.get("default").and_then(|text| {
            let found = names.iter().position(|(name, _)| fold(name) == fold(text.trimmed()));
            if found.is_none() {
                let message = format!("this choice has no answer \"{}\"", text.trimmed());
                cx.report
                    .add(Problem::UnknownName, text.span(), message)
                    .suggest(text.trimmed(), names.iter().map(|it| it.0));
            }
            found
        });
        if answers.is_empty() {
            let hint = "give it an <option>";
            cx.report.add(Problem::Missing, element.span, "this <choice> is empty").hint(hint);
        }
        let timeout = cx.length(element, "timeout");
        self.tree.open(TreeOp::Choice(Box::new(Offer { who, answers, timeout, default })));
        for option in &element.children {
            self.tree.read(option, self.cx.report)?;
            if option.children.is_empty() {
                self.tree.add(TreeOp::SEQUENCE);
            } else {
                self.native_nodes(option, TreeOp::SEQUENCE, within);
            }
        }
        Some(())
    }

    fn answer(
        &mut self,
        option: &Element,
        (who, kind): (Operand, KindId),
        within: &Owner,
    ) -> Option<Answer> {
        let (cx, (name, span)) = (self.cx, name_of(option)?);
        let action = cx.names.actions.get(name)?;
        let role = cx.model.action(action).roles.first()?.kind;
        if !cx.fits(kind, role) {
            let message =
                format!("\"{name}\" needs {}, and {} is asked", cx.a_kind(role), cx.a_kind(kind));
            cx.report.add(Problem::Type, span, message);
        }
        let when = cx.condition_at(option, "when", &within.scope);
        let cost = cx.cost_at(option, "cost", &within.scope).map(|it| it.to_the_mind_of(who));
        let by_name = || Text::standing_for(span, name[..].replace('_', " "));
        let text = option.get("label").cloned().unwrap_or_else(by_name);
        let label = Element { span: option.span, text, ..Element::default() };
        let label = self.lines.add_between(cx, &label, name, &within.scope, [Some(who), None]);
        Some(Answer { action, label, when, cost })
    }
}

/// Marks the actions that are answers. `actions` has the element of each action.
pub(in crate::compile) fn mark_answers(draft: &mut Draft, actions: &[&Element]) {
    for (name, span) in options(draft.root).into_iter().filter_map(name_of) {
        let Some(id) = draft.out.names.actions.get(name) else { continue };
        let (element, action) = (actions[id.index()], &mut draft.out.model.actions[id.index()]);
        let is_played = element.has_any(&["at", "when", "succeeds", "takes", "behavior"])
            || element.children.iter().any(|it| it.tag != "phrase");
        if element.tag != "action" || action.roles.len() != 1 || is_played {
            let message = format!("\"{name}\" cannot be an answer");
            let hint =
                "an answer's action has one role, and is not performed; rename one of the two";
            draft.report.add(Problem::Type, span, message).hint(hint);
        }
        action.is_answer = true;
    }
}

/// Warns of an option that closes once it has been taken, if another choice has one of its name, which closes it too.
pub(in crate::compile) fn lint_shared_answers(draft: &Draft) {
    let (cx, mut uses) = (draft.cx(), HashMap::<String, usize>::new());
    let options = options(draft.root);
    options
        .iter()
        .filter_map(|it| name_of(it))
        .for_each(|(name, _)| *uses.entry(fold(name)).or_default() += 1);
    for (option, (name, _)) in options.iter().filter_map(|it| Some((it, name_of(it)?))) {
        let Some(when) = option.get("when").filter(|_| uses[&fold(name)] > 1) else { continue };
        let words = Vec::from_iter(
            when.value.split(|it| !continues_name(it)).filter(|it| !it.is_empty()).map(fold),
        );
        if words.windows(2).any(|it| ["times", "since"].contains(&&*it[0]) && it[1] == fold(name)) {
            let message =
                format!("another choice has an answer \"{name}\" too, and this counts both");
            cx.report
                .add(Problem::Unused, when.span(), message)
                .hint("give each a name of its own");
        }
    }
}
