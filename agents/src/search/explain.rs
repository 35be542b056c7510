//! What a full search made of its options, for a caller who asks, with the values that it went by.

use super::{Progress, Search, agenda::StateId, graph::GOAL, graph::VertexId};
use crate::{NodeOp, Projection, Verdict, context::DecisionContext, instances::Instance};
use alloc::vec::Vec;
use greenroom_world::Cause;

impl Search {
    /// Tells what it ran into, each choice in its solution, and what that costs.
    #[cold]
    pub(crate) fn trace(
        &self,
        context: &mut DecisionContext,
        scope: &Instance,
        progress: Progress,
    ) {
        for (at, &barrier) in self.obstacles.met.iter().enumerate() {
            let state = self.met_in.iter().find(|(own, _)| *own == at).map(|(_, state)| *state);
            let projection = Some(self.projection(state.unwrap_or(0)));
            context.trace_within(barrier.node, &barrier.cast, Verdict::Barred(barrier), projection);
        }
        if let Some((limit, node)) = context.limit {
            let verdict = Verdict::barred(node, scope.cast, Cause::GaveUp(limit));
            context.trace_within(node, &scope.cast, verdict, Some(self.projection(0)));
        }
        if progress == Progress::Found {
            if context.is_subject() {
                let entered = Vec::from_iter(self.graph.steps(&mut Vec::new()));
                for (&at, left) in entered.iter().zip((0..entered.len()).rev()) {
                    self.trace_on_choice(context, at, left);
                }
            }
            let cost = self.graph[self.graph.root].cost.total;
            context.trace(scope.node, &scope.cast, Verdict::Solved(cost));
        }
    }

    fn projection(&self, state: StateId) -> Projection {
        let mut projection = Projection::default();
        self.states.unpack(state, &mut projection.supposed);
        projection
    }

    /// If a vertex enters an OR node, tells of each alternative. `left` is how many nodes the solution enters after it.
    fn trace_on_choice(&self, context: &mut DecisionContext, at: VertexId, left: usize) {
        let vertex = &self.graph[at];
        let NodeOp::Any(children) = &context.library.node(self.task_of(at).node).op else { return };
        let first_of = |connector: u32| self.graph.connectors[connector as usize].children[0];
        let rival = self.task_of(first_of(vertex.marked)).node;
        // One whose `done` holds leads past them all.
        if first_of(vertex.marked) == GOAL || !children.contains(&rival) {
            return;
        }
        for connector in vertex.connectors.clone().unwrap_or_default() {
            let (option, task) =
                (&self.graph[first_of(connector)], self.task_of(first_of(connector)));
            let verdict = match option.cost.total {
                cost if connector == vertex.marked => Verdict::Chosen(cost),
                _ if option.cost.is_futile() => Verdict::LeadsNowhere,
                cost => Verdict::Outbid { cost, rival },
            };
            let projection = Projection {
                step: Some(left),
                own_cost: self.own_cost(first_of(connector)),
                is_whole: option.solved,
                ..self.projection(option.problem.state)
            };
            context.trace_within(task.node, &task.cast, verdict, Some(projection));
        }
    }

    /// What was paid to enter the node that a vertex begins with, if the search got that far.
    fn own_cost(&self, at: VertexId) -> Option<f64> {
        let first = self.graph[at].connectors.clone()?.next()?;
        let connector = &self.graph.connectors[first as usize];
        // Otherwise it is solved apart from what follows it.
        if connector.is_step {
            Some(connector.cost.total)
        } else {
            self.own_cost(connector.children[0])
        }
    }
}
