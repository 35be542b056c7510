//! The landmark-cut heuristic of Helmert and Domshlak. It finds a set of operators of which every
//! plan has one, pays for the cheapest, takes that off them all, and goes on until the goal is free.

use crate::{
    Effort, Task, Val,
    relaxed::{Graph, NEVER, Node},
};
use alloc::{collections::BinaryHeap, vec::Vec};
use core::cmp::Reverse;

#[derive(Clone, Copy)]
struct Mark {
    /// Its own cost, and that of its dearest child if it needs them all, or else of its cheapest.
    height: u32,
    cost: u32,
    missing: u32,
    /// That dearest child.
    dearest: Node,
    /// The last cut at which the goal could be reached from here for nothing.
    zone: u32,
    needs_all: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Landmarks {
    graph: Graph,
    fresh: Vec<Mark>,
    marks: Vec<Mark>,
    queue: BinaryHeap<Reverse<u64>>,
    stack: Vec<Node>,
    cut: Vec<Node>,
    work: u64,
}

impl Landmarks {
    pub(crate) fn new(task: &Task) -> Self {
        let graph = Graph::new(task);
        let mark = |node: usize| {
            // One that needs several of its children is taken to need one, which can only lower the estimate.
            let needs_all = graph.needs[node] as usize == graph.children.of(node as Node).len()
                && node as Node >= graph.facts.count();
            let missing = if needs_all { graph.needs[node] } else { 1 };
            Mark { height: NEVER, cost: graph.costs[node], missing, dearest: 0, zone: 0, needs_all }
        };
        Self { fresh: (0..graph.needs.len()).map(mark).collect(), graph, ..Self::default() }
    }

    pub(crate) fn estimate(&mut self, state: &[Val], effort: &mut Effort) -> Option<u32> {
        self.marks.clone_from(&self.fresh);
        self.work = self.marks.len() as u64 / 2;
        for node in self.graph.sources(state) {
            self.marks[node as usize].height = 0;
            self.queue.push(Reverse(node.into()));
        }
        self.spread(true);
        let (goal, mut total) = (self.graph.goal as usize, 0u32);
        for round in 1.. {
            if matches!(self.marks[goal].height, 0 | NEVER) {
                break;
            }
            self.find_cut(round);
            let least =
                self.cut.iter().map(|&node| self.marks[node as usize].cost).min().unwrap_or(0);
            total = total.saturating_add(least);
            while let Some(node) = self.cut.pop() {
                self.marks[node as usize].cost -= least;
                self.lower(node, self.marks[node as usize].height - least);
            }
            self.spread(false);
        }
        effort.work += self.work;
        (self.marks[goal].height == 0).then_some(total)
    }

    /// An operator, or any other node that needs all its children, passes a change straight on.
    #[inline]
    fn lower(&mut self, node: Node, height: u32) {
        let mark = &mut self.marks[node as usize];
        if height < mark.height {
            mark.height = height;
            if mark.needs_all {
                self.stack.push(node)
            } else {
                self.queue.push(Reverse(u64::from(height) << 32 | u64::from(node)))
            }
        }
    }

    fn next(&mut self) -> Option<Node> {
        self.stack.pop().or_else(|| {
            let mut keys = core::iter::from_fn(|| self.queue.pop()).map(|Reverse(key)| key);
            keys.find(|&key| self.marks[key as Node as usize].height == (key >> 32) as u32)
                .map(|key| key as Node)
        })
    }

    /// Passes on each change of height. The `first` time, each node is passed on once.
    fn spread(&mut self, first: bool) {
        while let Some(node) = self.next() {
            let (height, count) =
                (self.marks[node as usize].height, self.graph.parents.of(node).len());
            self.work += 2 + count as u64;
            for index in 0..count {
                let parent = self.graph.parents.of(node)[index];
                let mark = &mut self.marks[parent as usize];
                if !mark.needs_all {
                    self.lower(parent, height);
                    continue;
                }
                mark.missing -= u32::from(first);
                if mark.missing == 0 && (first || mark.dearest == node) {
                    let children = self.graph.children.of(parent);
                    let height = |child: &Node| self.marks[*child as usize].height;
                    let dearest = children.iter().copied().max_by_key(height).unwrap_or(node);
                    let height = height(&dearest).saturating_add(self.marks[parent as usize].cost);
                    self.work += children.len() as u64;
                    self.marks[parent as usize].dearest = dearest;
                    self.lower(parent, height.min(NEVER - 1));
                }
            }
        }
    }

    /// The operators that lead into the goal's zone from outside it.
    fn find_cut(&mut self, round: u32) {
        self.stack.push(self.graph.goal);
        while let Some(node) = self.stack.pop() {
            let mark = &mut self.marks[node as usize];
            self.work += 1;
            if mark.height == NEVER || core::mem::replace(&mut mark.zone, round) == round {
                continue;
            } else if mark.cost > 0 {
                self.cut.push(node);
            } else if mark.needs_all {
                self.stack.push(mark.dearest);
            } else {
                self.stack.extend(self.graph.children.of(node));
            }
        }
        self.cut
            .retain(|&node| self.marks[self.marks[node as usize].dearest as usize].zone != round);
    }
}
