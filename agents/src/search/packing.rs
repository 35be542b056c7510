//! A paused search in a save: its tables as they stand, less the indices that can be made again from them.

use super::{
    Search, Situation,
    agenda::{AgendaId, Agendas, Job, States, Task},
    graph::{Connector, Cost, Graph, Vertex},
    recursion::Cuts,
};
use crate::packing::{Packer, Unpacker, pack_as, pack_fields};
use core::ops::Range;

pack_as! {
    Range<u32> as (u32, u32): |it| (it.start, it.end - it.start), |(start, length)| Some(start..start.checked_add(length)?);
    Job as u64: job_as_number, job_of_number;
}

pack_fields! {
    Task { job, node, cast, instance, recursions }
    Situation { agenda, state }
    Cost { total, recursions }
    Vertex<Situation> { problem, cost, solved, connectors, marked, parent, queued }
    Connector { cost, children, is_step, tie_break }
    Cuts { promising, circular }
}

pack_as! {
    [u32; 2] as (u32, u32): |&it| it.into(), |it| Some(it.into());
}

fn job_as_number(job: &Job) -> u64 {
    match *job {
        Job::Enter => 0,
        Job::Leave => 1,
        Job::Horizon => 2,
        Job::Passes(passes) => 3 + u64::from(passes),
    }
}

fn job_of_number(number: u64) -> Option<Job> {
    Some(match number {
        0 => Job::Enter,
        1 => Job::Leave,
        2 => Job::Horizon,
        _ => Job::Passes((number - 3).try_into().ok()?),
    })
}

impl Search {
    pub(crate) fn pack(&self, to: &mut Packer) {
        let Self {
            agendas,
            states,
            // The heaps are made when they are needed, and the queue is empty between expansions.
            graph: Graph { vertices, connectors, root, parents, rankings: _, queue: _ },
            scope,
            watch,
            obstacles,
            cuts,
            unsettled,
            sliced_at,
            index: _,
            // This is only for `why`, and the rest are working memory.
            met_in: _,
            unpacked: _,
            pending: _,
            open: _,
            scratch: _,
            supposed: _,
        } = self;
        to.put(&(agendas.list.len() as u64));
        agendas.list.iter().skip(1).for_each(|it| _ = to.put(&it.task).put(&it.rest));
        to.put(&states.list).put(vertices).put(connectors).put(root).put(parents);
        to.put(scope).put(watch).put(obstacles).put(cuts).put(unsettled).put(sliced_at);
    }

    pub(crate) fn unpack(from: &mut Unpacker) -> Option<Self> {
        let (mut agendas, mut states) = (Agendas::default(), States::default());
        agendas.clear();
        for _ in 1..from.get::<u64>()? {
            let (task, rest): (Task, AgendaId) = from.get()?;
            agendas.push(from.library, task, rest);
        }
        for _ in 0..from.get::<u64>()? {
            states.push(from.get()?, from.get()?);
        }
        let graph: Graph<Situation> = Graph {
            vertices: from.get()?,
            connectors: from.get()?,
            root: from.get()?,
            parents: from.get()?,
            ..Graph::default()
        };
        Some(Self {
            index: graph.vertices.iter().map(|it| it.problem).zip(0..).collect(),
            agendas,
            states,
            graph,
            scope: from.get()?,
            watch: from.get()?,
            obstacles: from.get()?,
            cuts: from.get()?,
            unsettled: from.get()?,
            sliced_at: from.get()?,
            ..Self::default()
        })
    }
}
