//! Checks that need the whole scenario.

use super::{Compiler, name_of};
use crate::{diagnostics::Problem, names::Scope, xml::Element};
use greenroom_agents::{BeliefRelevance, NodeId, NodeOp};
use greenroom_world::{HasExpressions, KindId, Owner, Role};
use std::collections::BTreeSet;

impl Compiler<'_> {
    /// Works out what each character must keep track of, which also shows who performs each act.
    pub(super) fn survey(&mut self) {
        let out = &mut self.out;
        out.library.survey(&out.model);
        let me = [Role { name: "me".into(), kind: KindId::THING }];
        let line_scopes: Vec<_> = self.line_scopes.iter().map(Scope::roles).collect();
        let mut sites = out.expressions(&out.model);
        for site in &mut sites {
            if let Owner::Line(line) = site.owner {
                site.roles = &line_scopes[line.index()];
            } else if let Owner::Given | Owner::Test = site.owner {
                site.roles = &me;
            }
        }
        let (relevance, wrong) =
            BeliefRelevance::survey(&out.model, &out.library, &self.roster, &sites);
        out.library.relevance = relevance;
        for wrong in wrong {
            let (who, other) =
                (&self.roster.get(wrong.who).name, &self.roster.get(wrong.performer).name);
            let message = format!("this is in a plan of {who}'s, but {other} would perform it");
            self.report.add(
                Problem::Performer,
                self.node_spans[wrong.node as usize],
                message,
                "the first argument performs; to move someone else, give them a reaction",
            );
        }
    }

    pub(super) fn lint(&self, plans: &[&Element]) {
        let library = &self.out.library;
        self.find_negative_costs();
        let (mut pursued, mut called) = (vec![false; plans.len()], vec![false; plans.len()]);
        for pursuit in library.pursuits.iter().flatten() {
            pursued[pursuit.plan as usize] = true;
            if pursuit.when.is_none() {
                self.find_timeless_loops(library.plan(pursuit.plan).root);
            }
        }
        for node in &library.nodes {
            if let NodeOp::Call { plan, .. } = node.op {
                called[plan as usize] |= plan != node.plan;
            }
        }
        for (name, span) in plans
            .iter()
            .enumerate()
            .filter(|&(plan, _)| !pursued[plan] && !called[plan])
            .filter_map(|(_, plan)| name_of(plan))
        {
            self.report.add(
                Problem::Unused,
                span,
                format!("nobody follows the plan \"{name}\""),
                "give it to a character, or <call> it",
            );
        }
    }

    /// Reports the costs that are sure to go under 0, in all that a full search takes in.
    fn find_negative_costs(&self) {
        let library = &self.out.library;
        let full = library.plans.iter().filter(|plan| plan.full_search);
        for id in BTreeSet::from_iter(full.flat_map(|plan| library.below(plan.root))) {
            if let Some(cost) = &library.node(id).cost {
                self.cx().refuse_negative(self.node_spans[id as usize], cost, "a full search");
            }
        }
    }

    /// Reports the endless repeats that can be seen from here to take no time. Any others are
    /// caught as they run.
    fn find_timeless_loops(&self, id: NodeId) {
        let (library, mut leaves) = (&self.out.library, Vec::new());
        let node = library.node(id);
        match node.op {
            _ if node.done.is_some() => {}
            NodeOp::Repeat { child, times: None } if self.is_timeless(child, &mut leaves) => {
                let message = format!(
                    "this repeat goes round for ever and takes no story time: {}",
                    leaves.join(", ")
                );
                self.report.add(
                    Problem::TimelessLoop,
                    self.node_spans[id as usize],
                    message,
                    "give one of its actions a \"takes\", or add a <wait>",
                );
            }
            NodeOp::Call { .. } => {}
            _ => library.children(id).iter().for_each(|&child| self.find_timeless_loops(child)),
        }
    }

    /// Whether a node is sure to succeed at once. Its leaves are added to `leaves`.
    fn is_timeless<'a>(&'a self, id: NodeId, leaves: &mut Vec<&'a str>) -> bool {
        let node = self.out.library.node(id);
        let instant = match &node.op {
            NodeOp::Do(template) => {
                let action = self.out.model.action(template.action);
                let unconditional = action.when.is_none()
                    && action.succeeds.is_none()
                    && template.args.iter().all(|arg| arg.ops.len() == 1);
                unconditional
                    && action.partners.is_empty()
                    && action.takes.most == 0
                    && action.play.fills_only_its_act()
                    && self.out.model.words.lengths.is_empty()
            }
            NodeOp::Wait { length, until } => {
                until.is_none() && length.is_some_and(|length| length.most == 0)
            }
            NodeOp::Call { .. } => false,
            _ => {
                return node.when.is_none()
                    && self
                        .out
                        .library
                        .children(id)
                        .iter()
                        .all(|&child| self.is_timeless(child, leaves));
            }
        };
        leaves.push(&node.label);
        instant && node.when.is_none()
    }
}
