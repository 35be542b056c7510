//! Agendas and projected states, each interned as a linked list so that equal ones share an id.

use crate::{NodeId, PlanLibrary, instances::Id};
use alloc::vec::Vec;
use greenroom_world::{Bindings, Expr, Map, Supposition};

pub(super) type AgendaId = u32;
pub(super) type StateId = u32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Job {
    Enter,
    /// So many more passes of a repeat.
    Passes(u32),
    /// The end of a node that may finish early: if its `done` comes true, all before this is dropped.
    Leave,
    /// Nothing beyond this can be foreseen.
    #[default]
    Horizon,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Task {
    pub(super) job: Job,
    pub(super) node: NodeId,
    pub(super) cast: Bindings,
    /// What the character has already made of this node.
    pub(super) instance: Option<Id>,
    /// How many recursive calls it lies under. Counting them keeps the graph free of cycles.
    pub(super) recursions: u32,
}

impl Task {
    /// The task of entering a node that lies under this one's.
    pub(super) fn child(&self, node: NodeId, cast: Bindings, instance: Option<Id>) -> Self {
        Self { job: Job::Enter, node, cast, instance, recursions: self.recursions }
    }

    pub(super) fn then(&self, job: Job) -> Self {
        Self { job, instance: None, ..*self }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Agenda {
    pub(super) task: Task,
    pub(super) rest: AgendaId,
    /// The fields that anything on it reads.
    pub(super) reads: u64,
    pub(super) floor: f64,
    pub(super) may_end_early: bool,
    /// A cost on it could come to less than 0.
    pub(super) may_be_negative: bool,
}

#[derive(Clone, Default)]
pub(super) struct Agendas {
    pub(super) list: Vec<Agenda>,
    index: Map<(Task, AgendaId), AgendaId>,
}

impl Agendas {
    pub(super) const EMPTY: AgendaId = 0;

    pub(super) fn clear(&mut self) {
        self.list.clear();
        self.list.push(Agenda::default());
        self.index.clear();
    }

    pub(super) fn push(&mut self, library: &PlanLibrary, task: Task, rest: AgendaId) -> AgendaId {
        *self.index.entry((task, rest)).or_insert_with(|| {
            let (after, summary) =
                (&self.list[rest as usize], &library.summaries[task.node as usize]);
            let (reads, floor) = match task.job {
                Job::Enter if task.instance.is_none() => (summary.reads, summary.floor),
                Job::Enter | Job::Passes(_) => (summary.reads, 0.0),
                Job::Leave => (library.node(task.node).done.as_ref().map_or(0, Expr::reads), 0.0),
                Job::Horizon => (0, 0.0),
            };
            self.list.push(Agenda {
                task,
                rest,
                reads: reads | after.reads,
                // What may be dropped may cost nothing.
                floor: after.floor + if after.may_end_early { 0.0 } else { floor },
                may_end_early: after.may_end_early || task.job == Job::Leave,
                may_be_negative: after.may_be_negative
                    || summary.may_be_negative && matches!(task.job, Job::Enter | Job::Passes(_)),
            });
            (self.list.len() - 1) as AgendaId
        })
    }
}

impl core::ops::Index<AgendaId> for Agendas {
    type Output = Agenda;
    fn index(&self, id: AgendaId) -> &Agenda {
        &self.list[id as usize]
    }
}

/// A state is its differences from the character's beliefs, sorted. The state 0 has none.
#[derive(Clone, Default)]
pub(super) struct States {
    pub(super) list: Vec<(StateId, Supposition)>,
    index: Map<(StateId, Supposition), StateId>,
}

impl States {
    pub(super) fn clear(&mut self) {
        self.list.clear();
        self.index.clear();
    }

    pub(super) fn intern(&mut self, facts: impl Iterator<Item = Supposition>) -> StateId {
        facts.fold(0, |before, fact| self.push(before, fact))
    }

    /// The state that has one more fact than another.
    #[inline]
    pub(super) fn push(&mut self, before: StateId, fact: Supposition) -> StateId {
        *self.index.entry((before, fact)).or_insert_with(|| {
            self.list.push((before, fact));
            self.list.len() as StateId
        })
    }

    pub(super) fn unpack(&self, mut state: StateId, facts: &mut Vec<Supposition>) {
        facts.clear();
        while state != 0 {
            let (before, fact) = self.list[state as usize - 1];
            facts.push(fact);
            state = before;
        }
        facts.reverse();
    }
}
