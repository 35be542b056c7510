//! Checks that need the whole scenario.

use super::{Draft, name_of};
use greenroom_agents::{BeliefRelevance, NodeId, NodeOp, PlanLibrary};
use greenroom_syntax::{Context, Element, Problem, Scope, Span};
use greenroom_world::{HasExpressions, KindId, Owner, Role};
use std::collections::BTreeSet;

/// Works out what each character must keep track of, which also shows who performs each act.
pub(super) fn survey(draft: &mut Draft, spans: &[Span], line_scopes: &[Scope]) {
    let out = &mut draft.out;
    out.library.survey(&out.model);
    let me = [Role { name: "me".into(), kind: KindId::THING }];
    let line_scopes: Vec<_> = line_scopes.iter().map(Scope::roles_by_slot).collect();
    let mut sites = out.expressions(&out.model);
    for site in &mut sites {
        if let Owner::Line(line) = site.owner {
            site.roles = &line_scopes[line.index()];
        } else if let Owner::Given | Owner::Test = site.owner {
            site.roles = &me;
        }
    }
    let (relevance, memory, wrong) =
        BeliefRelevance::survey(&out.model, &out.library, &draft.roster, &sites);
    (out.library.relevance, out.model.memory) = (relevance, memory);
    for wrong in wrong {
        let (who, other) =
            (&draft.roster.get(wrong.who).name, &draft.roster.get(wrong.performer).name);
        let message = format!("this is in a plan of {who}'s, but {other} would perform it");
        let hint = "the first argument performs; to move someone else, give them a reaction";
        draft.report.add(Problem::Performer, spans[wrong.node as usize], message).hint(hint);
    }
}

pub(super) fn check_plans(cx: Context, library: &PlanLibrary, spans: &[Span], plans: &[&Element]) {
    find_negative_costs(cx, library, spans);
    let mut is_followed = vec![false; plans.len()];
    for pursuit in library.pursuits.iter().flatten() {
        is_followed[pursuit.plan as usize] = true;
        if pursuit.when.is_none() {
            find_timeless_loops(cx, library, spans, library.plan(pursuit.plan).root);
        }
    }
    for node in &library.nodes {
        if let NodeOp::Call { plan, .. } = node.op {
            is_followed[plan as usize] |= plan != node.plan;
        }
    }
    let unused = (0..plans.len()).filter(|&plan| !is_followed[plan]);
    for (name, span) in unused.filter_map(|plan| name_of(plans[plan])) {
        let message = format!("nobody follows the plan \"{name}\"");
        cx.report.add(Problem::Unused, span, message).hint("give it to a character, or <call> it");
    }
}

/// Reports the costs that are sure to go under 0, in all that a full search takes in.
fn find_negative_costs(cx: Context, library: &PlanLibrary, spans: &[Span]) {
    let full = library.plans.iter().filter(|plan| plan.full_search);
    for id in BTreeSet::from_iter(full.flat_map(|plan| library.below(plan.root))) {
        if let Some(cost) = &library.node(id).cost {
            cx.refuse_negative(spans[id as usize], cost, "a full search");
        }
    }
}

/// Reports the endless repeats that can be seen from here to take no time. Any others are
/// caught as they run.
fn find_timeless_loops(cx: Context, library: &PlanLibrary, spans: &[Span], id: NodeId) {
    let mut leaves = Vec::new();
    let node = library.node(id);
    match node.op {
        _ if node.done.is_some() => {}
        NodeOp::Repeat { child, times: None } if is_timeless(cx, library, child, &mut leaves) => {
            let message = format!(
                "this repeat goes round for ever and takes no story time: {}",
                leaves.join(", ")
            );
            let hint = "give one of its actions a \"takes\", or add a <wait>";
            cx.report.add(Problem::TimelessLoop, spans[id as usize], message).hint(hint);
        }
        NodeOp::Call { .. } => {}
        _ => library
            .children(id)
            .iter()
            .for_each(|&child| find_timeless_loops(cx, library, spans, child)),
    }
}

/// Whether a node is sure to succeed at once. Its leaves are added to `leaves`.
fn is_timeless<'a>(
    cx: Context,
    library: &'a PlanLibrary,
    id: NodeId,
    leaves: &mut Vec<&'a str>,
) -> bool {
    let node = library.node(id);
    let instant = match &node.op {
        NodeOp::Do(template) => {
            let action = cx.model.action(template.action);
            let unconditional = action.when.is_none()
                && action.succeeds.is_none()
                && template.args.iter().all(|arg| arg.ops.len() == 1);
            unconditional
                && action.partners.is_empty()
                && action.takes.most == 0
                && action.play.fills_only_its_act()
                && cx.model.words.lengths.is_empty()
        }
        NodeOp::Wait { length, until } => {
            until.is_none() && length.is_some_and(|length| length.most == 0)
        }
        NodeOp::Call { .. } => false,
        _ => {
            let mut children = library.children(id).iter();
            return node.when.is_none() && children.all(|&it| is_timeless(cx, library, it, leaves));
        }
    };
    leaves.push(&node.label);
    instant && node.when.is_none()
}
