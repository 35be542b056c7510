//! The alternatives of an OR node in the order of the least that each could cost, so that a choice can stop early.

use crate::{Node, NodeId, NodeOp, PlanLibrary};
use alloc::{boxed::Box, vec::Vec};
use greenroom_world::{Expr, Model, Op};
use serde::{Deserialize, Serialize};

/// One alternative in such an order.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Ranked {
    pub(crate) node: NodeId,
    /// The least that it could cost.
    pub(crate) least: f64,
    /// It costs just that.
    pub(crate) is_fixed: bool,
    pub(crate) look: Look,
}

/// When to make sure that an alternative can begin before entering it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Look {
    /// It is cheaper to enter and, at worst, come back.
    Never,
    /// Nothing can stand in its way but an earlier failure, or a plan whose first role is someone else.
    IfTried,
    Always,
}

/// What can be said of a node and all under it, whatever is believed.
#[derive(Clone, Copy)]
struct Nature {
    /// It has a call or a pick.
    fans_out: bool,
    /// If it can begin at all, it ends the decision with an act or a wait.
    is_decisive: bool,
    /// If its own `when` holds, it can begin.
    is_clear: bool,
}

impl PlanLibrary {
    pub(super) fn rank_alternatives(&mut self, model: &Model) {
        let mut natures = Vec::with_capacity(self.nodes.len());
        for id in 0..self.nodes.len() as NodeId {
            natures.push(self.nature_of(id, model, &natures));
            let ranking = self.ranking_of(id, model, &natures);
            self.rankings.push(ranking.unwrap_or_default());
        }
    }

    /// `natures` has those of the nodes before it, which its children are.
    fn nature_of(&self, id: NodeId, model: &Model, natures: &[Nature]) -> Nature {
        let (node, children) = (self.node(id), self.children(id));
        if let NodeOp::Call { .. } = node.op {
            return Nature { fans_out: true, is_decisive: false, is_clear: false };
        }
        let below = || children.iter().map(|&child| natures[child as usize]);
        let is_open = |&child: &NodeId| {
            let Node { when, picks, .. } = self.node(child);
            when.is_none() && picks.is_empty() && natures[child as usize].is_clear
        };
        let (is_decisive, is_clear) = match &node.op {
            NodeOp::Do(act) => {
                let is_a_role = |arg: &Expr| matches!(*arg.ops, [Op::Local(_)]);
                let is_mine = act.args.first().is_some_and(|it| matches!(*it.ops, [Op::Local(0)]));
                let is_free = model.action(act.action).when.is_none();
                (true, is_mine && is_free && act.args.iter().all(is_a_role))
            }
            NodeOp::Wait { length, until } => {
                (until.is_none() && length.is_some_and(|it| it.least > 0), true)
            }
            NodeOp::Any(_) => (true, children.iter().any(is_open)),
            _ => (!children.is_empty(), children.first().is_some_and(is_open)),
        };
        Nature {
            fans_out: !node.picks.is_empty() || below().any(|it| it.fans_out),
            is_decisive: is_decisive && node.done.is_none() && below().all(|it| it.is_decisive),
            is_clear,
        }
    }

    fn ranking_of(&self, id: NodeId, model: &Model, natures: &[Nature]) -> Option<Box<[Ranked]>> {
        let NodeOp::Any(children) = &self.node(id).op else { return None };
        let are_fixed = children.iter().all(|&child| self.node(child).fixed_cost().is_some());
        // What a choice passes over is not among the reasons for being stuck, so there must be no getting stuck after it.
        if !are_fixed && !natures[id as usize].is_decisive {
            return None;
        }
        let ranked = |&node: &NodeId| {
            let (written, nature) = (self.node(node), natures[node as usize]);
            let is_plain = written.picks.is_empty() && written.done.is_none();
            let (cost, fixed) = (written.cost.as_ref().filter(|_| is_plain)?, written.fixed_cost());
            let least = fixed.unwrap_or_else(|| cost.bounds(&model.schema).least);
            let is_guarded =
                matches!(&written.op, NodeOp::Do(act) if model.action(act.action).when.is_some());
            let look = match () {
                () if are_fixed && !nature.fans_out && !is_guarded => Look::Never,
                () if !are_fixed && nature.is_clear => Look::IfTried,
                () => Look::Always,
            };
            Some(Ranked { node, least, is_fixed: fixed.is_some(), look })
        };
        let mut ranking = children.iter().map(ranked).collect::<Option<Box<[Ranked]>>>()?;
        ranking.sort_by(|a, b| a.least.total_cmp(&b.least));
        Some(ranking)
    }
}
