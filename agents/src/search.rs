//! AO* with rollback: the least-cost whole solution of a plan.
//!
//! A vertex is an agenda of tasks and the state projected so far. Where the first task cannot
//! affect the rest, the two are solved apart as an AND, each shared by everything that needs it,
//! as in the textbook algorithm. Where it can, the task is unfolded in front of the rest, so that
//! node and state are searched together.

mod agenda;
mod expand;
mod explain;
mod negative;
mod ranking;
mod recursion;

use crate::{
    NodeId,
    context::{DecisionContext, Obstacles, TIE},
    instances::{Id, Instances},
};
use agenda::{AgendaId, Agendas, StateId, States, Task};
use alloc::{
    collections::{BinaryHeap, VecDeque},
    vec::Vec,
};
use core::{cmp::Ordering, ops::Range};
use greenroom_world::{Bindings, Map, Supposition, Watch, Write, limits, limits::Limit};

/// How far a search has got. Running out of budget proves nothing about the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Found,
    Impossible,
    /// It has grown to its limit.
    TooBig,
    Unfinished,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Cost {
    total: f64,
    /// Of two equal solutions the less recursive wins, or a free loop could be taken for ever.
    recursions: u32,
}

impl Cost {
    const FUTILE: Self = Self { total: f64::INFINITY, recursions: 0 };

    fn of(total: f64) -> Self {
        Self { total, recursions: 0 }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            total: self.total + other.total,
            recursions: self.recursions.saturating_add(other.recursions),
        }
    }

    fn is_futile(self) -> bool {
        self.total == f64::INFINITY
    }

    fn order(self, other: Self) -> Ordering {
        if self.total < other.total - TIE {
            Ordering::Less
        } else if other.total < self.total - TIE {
            Ordering::Greater
        } else {
            self.recursions.cmp(&other.recursions)
        }
    }
}

type VertexId = u32;

/// The vertex with nothing left to do.
const GOAL: VertexId = 0;

#[derive(Clone, Debug)]
struct Vertex {
    agenda: AgendaId,
    state: StateId,
    /// A lower bound, until it is solved.
    cost: Cost,
    solved: bool,
    /// None until it is expanded.
    connectors: Option<Range<u32>>,
    /// The best of them.
    marked: u32,
    /// The head of its list in `Search::parents`.
    parent: Option<u32>,
    queued: bool,
}

/// One way to solve a vertex: pay `cost`, and solve both children.
#[derive(Clone, Debug)]
struct Connector {
    cost: Cost,
    children: [VertexId; 2],
    /// Whether it enters the node of the vertex's first task.
    enters: bool,
    tie_break: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Search {
    agendas: Agendas,
    states: States,
    vertices: Vec<Vertex>,
    index: Map<(AgendaId, StateId), VertexId>,
    connectors: Vec<Connector>,
    rankings: Map<VertexId, BinaryHeap<ranking::Ranked>>,
    /// Linked lists: a parent, and the next entry.
    parents: Vec<(VertexId, Option<u32>)>,
    root: VertexId,
    scope: Option<Id>,
    /// What the search has read and run into, over all the ticks that it has taken.
    watch: Watch,
    obstacles: Obstacles,
    /// The calls that it has not followed, for their depth.
    cuts: recursion::Cuts,
    /// Each obstacle with the state in which it was met, if anyone is asking why.
    met_in: Vec<(usize, StateId)>,
    unsettled: bool,
    expanded: usize,
    queue: VecDeque<VertexId>,
    writes: Vec<Write>,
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
        self.vertices.clear();
        self.index.clear();
        self.connectors.clear();
        self.rankings.clear();
        self.parents.clear();
        self.watch.clear();
        self.obstacles.clear();
        self.met_in.clear();
        self.cuts = Default::default();
        (self.scope, self.unsettled, self.expanded) = (Some(scope), false, 0);
        self.vertex(Agendas::EMPTY, &[]);
        self.vertices[GOAL as usize].solved = true;
        let task = Task::enter(instances[scope].node, instances[scope].cast, Some(scope), 0);
        let agenda = self.agendas.push(context.library, task, Agendas::EMPTY);
        self.root = self.vertex(agenda, &[]);
    }

    pub(crate) fn expanded(&self) -> usize {
        self.expanded
    }

    pub(crate) fn unsettle(&mut self) {
        self.unsettled = true;
    }

    /// Expands up to `budget` vertices. A solution is left in `guide`: each node to enter, the first last.
    pub(crate) fn advance(
        &mut self,
        context: &mut DecisionContext,
        instances: &Instances,
        budget: usize,
        guide: &mut Vec<(NodeId, Bindings)>,
    ) -> Progress {
        self.trade_memory(context);
        for _ in 0..budget {
            let has_room = self.vertices.len() <= limits::SEARCH_SIZE && context.fault.is_none();
            let Some(tip) = self.marked_path().last().filter(|_| has_room) else { break };
            let known = context.scratch.obstacles.met.len();
            self.expand(context, instances, tip);
            if context.is_subject() {
                let (met, state) =
                    (context.scratch.obstacles.met.len(), self.vertices[tip as usize].state);
                self.met_in.extend((known..met).map(|at| (at, state)));
            }
            self.roll_back(tip);
            self.expanded += 1;
        }
        context.supposed.clear();
        self.trade_memory(context);
        let Some(scope) = self.scope else { return Progress::Impossible };
        let root = &self.vertices[self.root as usize];
        let (is_solved, is_futile) = (root.solved, root.cost.is_futile());
        if is_solved && self.read_solution(guide) {
            self.cuts.report(context, false);
            self.audit(context, instances, limits::SEARCH_AUDIT);
            return Progress::Found;
        }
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
        } else if is_solved || self.vertices.len() > limits::SEARCH_SIZE {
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
        let state = self
            .states
            .intern(state.iter().copied().filter(|((_, fact), _)| fact.field.bit() & reads != 0));
        *self.index.entry((agenda, state)).or_insert_with(|| {
            let cost = Cost::of(floor);
            self.vertices.push(Vertex {
                agenda,
                state,
                cost,
                solved: false,
                connectors: None,
                marked: 0,
                parent: None,
                queued: false,
            });
            (self.vertices.len() - 1) as VertexId
        })
    }

    fn connect(&mut self, from: VertexId, connector: Connector) {
        for child in connector.children.into_iter().filter(|&child| child != GOAL) {
            let next = self.vertices[child as usize].parent.replace(self.parents.len() as u32);
            self.parents.push((from, next));
        }
        self.connectors.push(connector);
    }

    /// The top-down step: the marks from the root to the leftmost vertex that is not yet expanded, which comes last.
    /// It is empty once the root is settled.
    fn marked_path(&self) -> impl Iterator<Item = VertexId> {
        let root = &self.vertices[self.root as usize];
        let first = (!root.solved && !root.cost.is_futile()).then_some(self.root);
        core::iter::successors(first, |&at| {
            let vertex = &self.vertices[at as usize];
            vertex.connectors.as_ref()?;
            let children = self.connectors[vertex.marked as usize].children;
            children.into_iter().find(|&child| !self.vertices[child as usize].solved)
        })
    }

    /// The bottom-up step: revises costs and marks from a vertex just expanded toward the root.
    fn roll_back(&mut self, from: VertexId) {
        self.queue.push_back(from);
        while let Some(at) = self.queue.pop_front() {
            if !self.revise(at) {
                continue;
            }
            let mut entry = self.vertices[at as usize].parent;
            while let Some((parent, next)) = entry.map(|entry| self.parents[entry as usize]) {
                let vertex = &mut self.vertices[parent as usize];
                // Costs only rise, so a parent that prefers another connector still does.
                if !vertex.queued && self.connectors[vertex.marked as usize].children.contains(&at)
                {
                    vertex.queued = true;
                    self.queue.push_back(parent);
                }
                entry = next;
            }
        }
    }

    /// Marks a vertex's best connector, and says whether its parents need to know.
    fn revise(&mut self, at: VertexId) -> bool {
        let (cost, marked) =
            self.best_connector(at).map_or((Cost::FUTILE, 0), |it| (it.cost, it.index));
        let solved = !cost.is_futile()
            && self.connectors[marked as usize]
                .children
                .iter()
                .all(|&child| self.vertices[child as usize].solved);
        let vertex = &mut self.vertices[at as usize];
        let cost = if cost.order(vertex.cost).is_lt() { vertex.cost } else { cost };
        let changed = (cost, solved) != (vertex.cost, vertex.solved);
        (vertex.cost, vertex.solved, vertex.marked, vertex.queued) = (cost, solved, marked, false);
        changed
    }

    /// False if the solution is too long to hold.
    fn read_solution(&mut self, guide: &mut Vec<(NodeId, Bindings)>) -> bool {
        guide.clear();
        self.queue.push_back(self.root);
        while let Some(at) = self.queue.pop_back().filter(|_| guide.len() <= limits::SEARCH_SIZE) {
            if at != GOAL {
                let vertex = &self.vertices[at as usize];
                let (connector, task) =
                    (&self.connectors[vertex.marked as usize], &self.agendas[vertex.agenda].task);
                guide.extend(connector.enters.then_some((task.node, task.cast)));
                self.queue.extend(connector.children.into_iter().rev());
            }
        }
        self.queue.clear();
        guide.reverse();
        guide.len() <= limits::SEARCH_SIZE
    }
}
