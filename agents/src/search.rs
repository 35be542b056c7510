//! AO* with rollback: the least-cost whole solution of a plan.
//!
//! A vertex is an agenda of tasks and the state projected so far. Where the first task cannot
//! affect the rest, the two are solved apart as an AND, each shared by everything that needs it,
//! as in the textbook algorithm. Where it can, the task is unfolded in front of the rest, so that
//! node and state are searched together.

mod agenda;
mod expand;
mod explain;
mod graph;
mod negative;
mod packing;
mod projection;
mod recheck;
mod recursion;

use crate::{
    NodeId,
    context::{DecisionContext, Obstacles},
    instances::{Id, Instances},
};
use agenda::{AgendaId, Agendas, StateId, States, Task};
use alloc::vec::Vec;
use graph::{Graph, VertexId};
use greenroom_world::{ActScratch, Bindings, Map, Supposition, Tick, Watch, limits, limits::Limit};

/// The most vertices that a full search expands in one tick.
const SLICE: u64 = 2_000;

/// How far a search has got. Running out of budget proves nothing about the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Found,
    Impossible,
    /// It has grown to its limit.
    TooBig,
    Unfinished,
}

/// What a vertex stands for: the tasks that are left, and the state projected so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Situation {
    agenda: AgendaId,
    state: StateId,
}

#[derive(Clone, Default)]
pub(crate) struct Search {
    agendas: Agendas,
    states: States,
    graph: Graph<Situation>,
    index: Map<Situation, VertexId>,
    scope: Option<Id>,
    /// What the search has read and run into, over all the ticks that it has taken.
    pub(crate) watch: Watch,
    obstacles: Obstacles,
    /// The calls that it has not followed, for their depth.
    cuts: recursion::Cuts,
    /// Each obstacle with the state in which it was met, if anyone is asking why.
    met_in: Vec<(usize, StateId)>,
    /// A belief has changed since it began.
    pub(crate) unsettled: bool,
    /// The tick in which it last went on.
    pub(crate) sliced_at: Tick,
    /// The state that is supposed and a summary of its fields, unless an act has changed it.
    unpacked: Option<(StateId, u64)>,
    pending: Vec<VertexId>,
    /// In a recheck, the node that is being looked at and those above it, outermost first.
    open: Vec<(NodeId, Bindings)>,
    scratch: ActScratch,
    supposed: Vec<Supposition>,
}

impl Search {
    /// Begins a search for what remains of the instance `scope`.
    pub(crate) fn start(
        &mut self,
        context: &mut DecisionContext,
        instances: &Instances,
        scope: Id,
    ) {
        self.agendas.clear();
        self.states.clear();
        self.graph.clear();
        self.index.clear();
        self.watch.clear();
        self.obstacles.clear();
        self.met_in.clear();
        self.cuts = Default::default();
        (self.scope, self.unsettled) = (Some(scope), false);
        self.unpacked = None;
        self.vertex(Agendas::EMPTY, &[]);
        let task = Task::default().child(instances[scope].node, instances[scope].cast, Some(scope));
        let agenda = self.agendas.push(context.library, task, Agendas::EMPTY);
        self.graph.root = self.vertex(agenda, &[]);
    }

    /// Does so many ticks' worth of searching. A solution is left in `guide`: each node to enter, the first last.
    pub(crate) fn advance(
        &mut self,
        context: &mut DecisionContext,
        instances: &Instances,
        slices: u64,
        guide: &mut Vec<(NodeId, Bindings)>,
    ) -> Progress {
        self.trade_memory(context);
        let enough = context.work.saturating_add(context.slice.saturating_mul(slices));
        for _ in 0..slices * SLICE {
            let has_room = self.graph.len() <= limits::SEARCH_SIZE && context.fault.is_none();
            let Some((tip, depth)) = self.graph.marked_path().zip(0..).last().filter(|_| has_room)
            else {
                break;
            };
            let known = context.scratch.obstacles.met.len();
            self.expand(context, instances, tip);
            if context.is_subject() {
                let (met, state) =
                    (context.scratch.obstacles.met.len(), self.graph[tip].problem.state);
                self.met_in.extend((known..met).map(|at| (at, state)));
            }
            context.work += depth / 2 + self.graph.roll_back(tip);
            if context.work >= enough {
                break;
            }
        }
        context.supposed.clear();
        self.trade_memory(context);
        let Some(scope) = self.scope else { return Progress::Impossible };
        let root = &self.graph[self.graph.root];
        let (is_solved, is_futile) = (root.solved, root.cost.is_futile());
        if is_solved && self.read_solution(guide) {
            self.cuts.report(context, false);
            self.audit(context, instances, limits::SEARCH_AUDIT);
            return Progress::Found;
        }
        self.watch.seal();
        context.scratch.watch.merge(&self.watch);
        if is_futile && self.unsettled {
            // That was shown of a world that has since changed.
            self.start(context, instances, scope);
        } else if is_futile {
            for crate::Barrier { node, cast, cause } in &self.obstacles.met {
                context.object(*node, cast, *cause);
            }
            context.scratch.obstacles.may_pass |= self.obstacles.may_pass;
            self.cuts.report(context, self.obstacles.met.is_empty());
            return Progress::Impossible;
        } else if is_solved || self.graph.len() > limits::SEARCH_SIZE {
            *guide = Vec::new();
            context.give_up(Limit::SearchNodes, instances[scope].node, &instances[scope].cast);
            if self.unsettled {
                context.scratch.watch.wake_by(context.world.now + 1);
            }
            return Progress::TooBig;
        }
        Progress::Unfinished
    }

    /// Swaps in the search's own watch and obstacles, or back out.
    fn trade_memory(&mut self, context: &mut DecisionContext) {
        core::mem::swap(&mut self.watch, &mut context.scratch.watch);
        core::mem::swap(&mut self.obstacles, &mut context.scratch.obstacles);
        core::mem::swap(&mut self.supposed, &mut context.supposed);
    }

    /// The vertex for an agenda in a state. Facts that nothing on the agenda reads are left out,
    /// so that paths which differ only in those meet again.
    fn vertex(&mut self, agenda: AgendaId, state: &[Supposition]) -> VertexId {
        let (reads, floor) = (self.agendas[agenda].reads, self.agendas[agenda].floor);
        let state = match self.unpacked {
            Some((whole, fields)) if fields & !reads == 0 => whole,
            _ => {
                let is_read = |((_, fact), _): &Supposition| fact.field.bit() & reads != 0;
                self.states.intern(state.iter().copied().filter(is_read))
            }
        };
        let situation = Situation { agenda, state };
        *self.index.entry(situation).or_insert_with(|| self.graph.add(situation, floor))
    }

    /// The first task of a vertex's agenda.
    fn task_of(&self, at: VertexId) -> &Task {
        &self.agendas[self.graph[at].problem.agenda].task
    }

    /// False if the solution is too long to hold.
    fn read_solution(&mut self, guide: &mut Vec<(NodeId, Bindings)>) -> bool {
        let steps = self.graph.steps(&mut self.pending).take(limits::SEARCH_SIZE + 1);
        let tasks = steps.map(|at| &self.agendas[self.graph[at].problem.agenda].task);
        guide.clear();
        guide.extend(tasks.map(|task| (task.node, task.cast)));
        guide.reverse();
        guide.len() <= limits::SEARCH_SIZE
    }
}
