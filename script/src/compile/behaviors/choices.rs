//! Choices, and the actions that their answers are.

use super::{Owner, TreeCompiler};
use crate::{
    compile::{Draft, dialogues::GENERATED, name_of},
    yarn::{Script, Statement, walk},
};
use greenroom_syntax::{Element, Problem, Scope, Span, Text, fold};
use greenroom_world::{Answer, HistoryQuery, KindId, Offer, Op, Operand, TreeOp};
use std::collections::{HashMap, HashSet};

/// The name of the answer by which a player says none of what the rules of talk offer.
pub(super) const NEVER_MIND: &str = "greenroom_never_mind";

/// An answer that some option gives.
struct Given {
    name: Text,
    /// The name and the kind of what it picks.
    pick: Option<Text>,
    /// No writer has named it.
    is_generated: bool,
}

fn has_talk(element: &Element) -> bool {
    element.tag == "talk" || element.children.iter().any(has_talk)
}

/// The answer of each option, in XML and in Yarn.
fn answers(root: &Element, script: &Script) -> Vec<Given> {
    let given = |it: &Element| {
        Some(Given {
            name: it.get("name")?.clone(),
            pick: it.get("pick").cloned(),
            is_generated: false,
        })
    };
    let (mut all, mut talks) =
        (Vec::from_iter(options(root).into_iter().filter_map(given)), has_talk(root));
    for node in &script.nodes {
        walk(&node.body, &mut |statement| match statement {
            Statement::Options(options) => all.extend(options.iter().map(|it| {
                Given {
                    name: it
                        .tag("name")
                        .unwrap_or_else(|| Text::standing_for(it.words.span, it.answer.clone())),
                    pick: it.tag("pick").filter(|_| !script.is_alone),
                    is_generated: it.tag("name").is_none(),
                }
            })),
            Statement::Command(words) => {
                talks |= words.text.starts_with("talk") && !script.is_alone
            }
            _ => {}
        });
    }
    let name = Text::standing_for(Span::default(), NEVER_MIND.into());
    all.extend(talks.then_some(Given { name, pick: None, is_generated: true }));
    all
}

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
pub(in crate::compile) fn spell_out(root: &mut Element, script: &Script) {
    let actions = root.all_of(&["action", "affordance", "event", "rule"]);
    let mut names: HashSet<String> = actions.filter_map(|it| Some(fold(name_of(it)?.0))).collect();
    let declare = |Given { name, pick, is_generated }| {
        names.insert(fold(name.trimmed())).then_some(())?;
        let (span, kind) =
            pick.as_ref().map_or((name.span(), None), |it| (it.span(), it.value.split_once(':')));
        let roles = kind.map_or("me:character".into(), |(_, kind)| {
            format!("me:character picked:{}", kind.trim())
        });
        let action = Element::new("action", name.span())
            .with("roles", Text::standing_for(span, roles))
            .with("name", name);
        Some(if is_generated { action.with_implied(GENERATED, "") } else { action })
    };
    let added: Vec<Element> = answers(root, script).into_iter().filter_map(declare).collect();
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
        let scopes = Vec::from_iter(element.children.iter().map(|it| self.picking(it, within)));
        let answers: Vec<_> = element
            .children
            .iter()
            .zip(&scopes)
            .map(|(it, (within, pick))| self.answer(it, (who, kind), *pick, within))
            .collect();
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
        if let Some(text) =
            element.get("default").filter(|_| default.is_some_and(|it| answers[it].pick.is_some()))
        {
            cx.bad_value::<()>(text, "an answer that picks nothing", "");
        }
        let timeout = cx.length(element, "timeout");
        self.tree.open(TreeOp::Choice(Box::new(Offer {
            timeout,
            default,
            ..Offer::new(who, answers)
        })));
        for (option, (within, _)) in element.children.iter().zip(&scopes) {
            self.tree.read(option, self.cx.report)?;
            if option.children.is_empty() {
                self.tree.add(TreeOp::SEQUENCE);
            } else {
                self.native_nodes(option, TreeOp::SEQUENCE, within);
            }
        }
        Some(())
    }

    /// What an option's own nodes can name, with the slot and the kind of anything that it picks.
    fn picking<'o>(
        &mut self,
        option: &Element,
        within: &Owner<'o>,
    ) -> (Owner<'o>, Option<(u8, KindId)>) {
        let (cx, mut scope, mut picked) = (self.cx, within.scope.clone(), Scope::default());
        let pick = option.get("pick").and_then(|text| {
            cx.roles(text, &mut picked);
            let [role] = &picked.roles()[..] else {
                return cx.bad_value(text, "one name and its kind", "write it as in clue:evidence");
            };
            Some((self.tree.pick(cx, role, text.span(), &mut scope)?, role.kind))
        });
        (Owner { name: within.name, scope }, pick)
    }

    fn answer(
        &mut self,
        option: &Element,
        (who, kind): (Operand, KindId),
        pick: Option<(u8, KindId)>,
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
        Some(Answer { action, label, when, cost, pick })
    }
}

/// Marks the actions that are answers. `actions` has the element of each action.
pub(in crate::compile) fn mark_answers(draft: &mut Draft, actions: &[&Element], script: &Script) {
    for Given { name, pick, .. } in answers(draft.root, script) {
        let (cx, name, span, mut picked) =
            (draft.cx(), name.trimmed(), name.span(), Scope::default());
        pick.iter().for_each(|text| _ = cx.roles(text, &mut picked));
        let fits = |roles: &[greenroom_world::Role]| {
            roles.len() == 1 + usize::from(pick.is_some())
                && picked
                    .roles()
                    .iter()
                    .zip(&roles[1..])
                    .all(|(own, role)| cx.fits(own.kind, role.kind))
        };
        let fits = cx.names.actions.get(name).is_some_and(|id| fits(&cx.model.action(id).roles));
        let Some(id) = draft.out.names.actions.get(name) else { continue };
        let (element, action) = (actions[id.index()], &mut draft.out.model.actions[id.index()]);
        let is_played = element
            .has_any(&["at", "when", "succeeds", "takes", "behavior", "dialogue"])
            || element.children.iter().any(|it| it.tag != "phrase");
        if element.tag != "action" || !fits || is_played {
            let message = format!("\"{name}\" cannot be an answer");
            let hint = "an answer's action has one role, and a second for what it picks. It is not performed, so it has no at, when or lines; rename one of the two";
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
    if uses.values().all(|&it| it == 1) {
        return;
    }
    let answers =
        cx.model.actions.iter().flat_map(|it| it.play.offers()).flat_map(|it| &it.answers);
    let conditions = answers.filter_map(|it| {
        Some((draft.out.origins.lines[it.label.index()].clone(), it.when.as_ref()?))
    });
    let conditions: HashMap<_, _> = conditions.collect();
    for (option, (name, _)) in options.iter().filter_map(|it| Some((it, name_of(it)?))) {
        let Some(when) = option.get("when").filter(|_| uses[&fold(name)] > 1) else { continue };
        let asks = |op: &Op| matches!(*op, Op::Recall { how: HistoryQuery::Times | HistoryQuery::Since, action, .. } if Some(action) == cx.names.actions.get(name));
        if conditions
            .get(&cx.report.origin(option.span))
            .is_some_and(|when| when.ops.iter().any(asks))
        {
            let message =
                format!("another choice has an answer \"{name}\" too, and this counts both");
            cx.report
                .add(Problem::Unused, when.span(), message)
                .hint("give each a name of its own");
        }
    }
}
