//! Negative costs, which a full search cannot take.
//!
//! It leaves a branch as soon as that has cost more than another, so it might never come to the
//! negative cost that would have made the branch the best. Once it has a solution, it therefore
//! goes on into the branches that it left, if a cost in them could be negative.

use super::{Search, graph::VertexId};
use crate::{NodeId, context::DecisionContext, instances::Instances};
use alloc::collections::VecDeque;
use greenroom_world::{Fault, HashSet, Value};

/// Raises the fault, if this cost of a node is negative.
#[inline]
pub(super) fn refuse(context: &mut DecisionContext, node: NodeId, cost: f64) {
    let cost = Value::from_number(cost);
    if cost.is_negative() {
        context.fault.get_or_insert(Fault::NegativeNodeCost { who: context.who, node, cost });
    }
}

impl Search {
    /// Looks for a negative cost in up to `budget` more vertices, the shallowest first. All that it can leave behind is the fault.
    pub(super) fn audit(
        &self,
        context: &mut DecisionContext,
        instances: &Instances,
        budget: usize,
    ) {
        if !self.may_be_negative(self.graph.root) {
            return;
        }
        let mut copy = self.clone();
        let (mut open, mut seen) = (VecDeque::from([self.graph.root]), HashSet::default());
        copy.trade_memory(context);
        let mut expanded = 0;
        while let Some(at) = open.pop_front().filter(|_| expanded < budget) {
            for connector in copy.ways_on(context, instances, at, &mut expanded) {
                let children @ [first, second] = copy.graph.connectors[connector as usize].children;
                // What comes after a step that cannot be taken is never paid for.
                if copy.may_be_negative(second)
                    && copy.ways_on(context, instances, first, &mut expanded).is_empty()
                {
                    continue;
                }
                let suspects = children.into_iter().filter(|&it| copy.may_be_negative(it));
                open.extend(suspects.filter(|&it| seen.insert(it)));
            }
        }
        copy.trade_memory(context);
    }

    fn may_be_negative(&self, at: VertexId) -> bool {
        self.agendas[self.graph[at].problem.agenda].may_be_negative
    }

    /// A vertex's connectors. It is expanded, and counted, if it has not been.
    fn ways_on(
        &mut self,
        context: &mut DecisionContext,
        instances: &Instances,
        at: VertexId,
        expanded: &mut usize,
    ) -> core::ops::Range<u32> {
        if self.graph[at].connectors.is_none() && context.fault.is_none() {
            self.expand(context, instances, at);
            *expanded += 1;
        }
        let vertex = &self.graph[at];
        vertex.connectors.clone().filter(|_| !vertex.cost.is_futile()).unwrap_or_default()
    }
}
