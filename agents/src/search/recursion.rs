//! The calls that a full search does not follow, for how deep they lie.
//!
//! A call that only comes round to where the search has already been can lead to nothing new. Any
//! other might have, so leaving it is a limit reached.

use super::{
    Search,
    agenda::{AgendaId, Job},
    graph::VertexId,
};
use crate::{NodeId, context::DecisionContext};
use greenroom_world::{Bindings, limits::Limit};

/// The first call of each sort that was left.
#[derive(Clone, Default)]
pub(super) struct Cuts {
    pub(super) promising: Option<(NodeId, Bindings)>,
    pub(super) circular: Option<(NodeId, Bindings)>,
}

impl Cuts {
    /// `is_unexplained` says that the search has failed, and that nothing else stood in its way.
    pub(super) fn report(&self, context: &mut DecisionContext, is_unexplained: bool) {
        if let Some((node, cast)) = self.promising.or(self.circular.filter(|_| is_unexplained)) {
            context.give_up(Limit::SearchRecursion, node, &cast);
        }
    }
}

impl Search {
    /// Notes that the call at the tip of the marked path is too deep to follow.
    #[cold]
    pub(super) fn cut(&mut self, tip: VertexId) {
        let situation = |at: VertexId| {
            let (problem, task) = (self.graph[at].problem, self.task_of(at));
            let rest = self.work_in(self.agendas[problem.agenda].rest);
            (task.node, task.cast, task.job, problem.state, rest)
        };
        let here @ (node, cast, ..) = situation(tip);
        if self.cuts.promising.is_some() {
            return;
        }
        let is_circular = self.graph.marked_path().any(|at| at != tip && situation(at) == here);
        let sort = if is_circular { &mut self.cuts.circular } else { &mut self.cuts.promising };
        sort.get_or_insert((node, cast));
    }

    /// An agenda without the nodes at its head that have only to be left.
    fn work_in(&self, mut agenda: AgendaId) -> AgendaId {
        while self.agendas[agenda].task.job == Job::Leave {
            agenda = self.agendas[agenda].rest;
        }
        agenda
    }
}
