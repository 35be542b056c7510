//! Finds a vertex's best connector, without going through them all again where they are many.

use super::{Cost, Search, VertexId};
use alloc::collections::BinaryHeap;
use core::cmp::Ordering;

/// A vertex with more connectors than this keeps them in a heap.
const WIDE: usize = 64;

/// A connector as it was when it was last valued. The best is the greatest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ranked {
    pub(super) cost: Cost,
    tie_break: u64,
    pub(super) index: u32,
}

impl Ord for Ranked {
    fn cmp(&self, other: &Self) -> Ordering {
        let ties = (other.tie_break, other.index).cmp(&(self.tie_break, self.index));
        other.cost.order(self.cost).then(ties)
    }
}

impl PartialOrd for Ranked {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ranked {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Ranked {}

impl Search {
    pub(super) fn best_connector(&mut self, at: VertexId) -> Option<Ranked> {
        let value = |index: u32| {
            let connector = &self.connectors[index as usize];
            let costs = connector.children.iter().map(|&it| self.vertices[it as usize].cost);
            let cost = costs.fold(connector.cost, Cost::plus);
            Ranked { cost, tie_break: connector.tie_break, index }
        };
        let all = self.vertices[at as usize].connectors.clone()?;
        if all.len() <= WIDE {
            return all.map(value).max();
        }
        let heap = self.rankings.entry(at).or_insert_with(|| BinaryHeap::from_iter(all.map(value)));
        // Costs only rise, so one that is on top at its present cost is the best.
        loop {
            let mut top = heap.peek_mut()?;
            let now = value(top.index);
            if now >= *top {
                return Some(now);
            }
            *top = now;
        }
    }
}
