//! How much a decision in each plan may have to look at.

use crate::{NodeOp, PlanLibrary};
use alloc::{vec, vec::Vec};
use greenroom_world::{KindId, Model, Op, World};
use serde::{Deserialize, Serialize};

/// How much one decision in a plan may have to look at, with all that it calls.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Reach {
    nodes: usize,
    /// The kinds that its picks and quantifiers range over.
    kinds: Vec<KindId>,
    searches: bool,
}

/// A plan that may look at more nodes and things than this is dear to decide in.
const DEAR: usize = 200;

impl PlanLibrary {
    /// Whether a decision in a plan can take so long that it should not be made again for no reason.
    pub(crate) fn is_dear(&self, world: &World, plan: u32) -> bool {
        let Reach { nodes, kinds, searches } = &self.reaches[plan as usize];
        let things: usize = kinds.iter().map(|&kind| world.roster().members(kind).len()).sum();
        *searches || nodes + things > DEAR
    }

    pub(super) fn measure_reaches(&mut self, model: &Model) {
        let mut own = vec![Reach::default(); self.plans.len()];
        let mut callers = vec![Vec::new(); self.plans.len()];
        for node in &self.nodes {
            let last = match &node.op {
                NodeOp::Do(template) => &model.action(template.action).when,
                NodeOp::Wait { until, .. } => until,
                _ => &None,
            };
            let ops = [&node.when, &node.done, &node.cost, last].into_iter().flatten();
            let kind_of = |op: &Op| if let Op::Over { kind, .. } = *op { Some(kind) } else { None };
            let quantified = ops.flat_map(|it| &it.ops).filter_map(kind_of);
            let reach = &mut own[node.plan as usize];
            reach.nodes += 1;
            reach.searches = self.plan(node.plan).full_search;
            reach.kinds.extend(node.picks.iter().map(|&(_, kind)| kind).chain(quantified));
            if let NodeOp::Call { plan, .. } = node.op {
                callers[plan as usize].push(node.plan as usize);
            }
        }
        // Each plan takes on the largest of those that it calls, which is enough to tell the dear from the cheap.
        let mut grown = Vec::from_iter(0..own.len());
        while let Some(plan) = grown.pop() {
            let callee = own[plan].clone();
            for &caller in &callers[plan] {
                let reach = &mut own[caller];
                let before = (reach.nodes, reach.kinds.len(), reach.searches);
                reach.nodes = reach.nodes.max(callee.nodes);
                reach.searches |= callee.searches;
                for kind in &callee.kinds {
                    if !reach.kinds.contains(kind) {
                        reach.kinds.push(*kind);
                    }
                }
                let has_grown = before != (reach.nodes, reach.kinds.len(), reach.searches);
                grown.extend(has_grown.then_some(caller));
            }
        }
        self.reaches = own;
    }
}
