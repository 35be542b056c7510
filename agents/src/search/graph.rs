//! The AND/OR graph that AO* grows, and the algorithm's two steps: down the marks to a tip, and
//! back up with revised costs. It knows nothing of plans.

use crate::context::TIE;
use alloc::{
    collections::{BinaryHeap, VecDeque},
    vec::Vec,
};
use core::{cmp::Ordering, ops::Range};
use greenroom_world::Map;

/// A vertex with more connectors than this keeps them in a heap.
const WIDE: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Cost {
    pub(super) total: f64,
    /// Of two equal solutions the less recursive wins, or a free loop could be taken for ever.
    pub(super) recursions: u32,
}

impl Cost {
    const FUTILE: Self = Self { total: f64::INFINITY, recursions: 0 };

    pub(super) fn of(total: f64) -> Self {
        Self { total, recursions: 0 }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            total: self.total + other.total,
            recursions: self.recursions.saturating_add(other.recursions),
        }
    }

    pub(super) fn is_futile(self) -> bool {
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

pub(super) type VertexId = u32;

/// The vertex with nothing left to do, which is the first to be added.
pub(super) const GOAL: VertexId = 0;

#[derive(Clone, Debug)]
pub(super) struct Vertex<P> {
    /// What is to be solved.
    pub(super) problem: P,
    /// A lower bound, until it is solved.
    pub(super) cost: Cost,
    pub(super) solved: bool,
    /// None until it is expanded.
    pub(super) connectors: Option<Range<u32>>,
    /// The best of them.
    pub(super) marked: u32,
    /// The head of its list in `Graph::parents`.
    pub(super) parent: Option<u32>,
    pub(super) queued: bool,
}

/// One way to solve a vertex: pay `cost`, and solve both children.
#[derive(Clone, Debug, Default)]
pub(super) struct Connector {
    pub(super) cost: Cost,
    pub(super) children: [VertexId; 2],
    /// Whether taking it is a step of the solution.
    pub(super) is_step: bool,
    /// Of two that cost the same, the one with the lower is taken.
    pub(super) tie_break: u64,
}

/// A connector as it was when it was last valued. The best is the greatest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ranked {
    cost: Cost,
    tie_break: u64,
    index: u32,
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

/// An acyclic AND/OR graph, as far as it has been expanded.
#[derive(Clone, Default)]
pub(super) struct Graph<P> {
    pub(super) vertices: Vec<Vertex<P>>,
    pub(super) connectors: Vec<Connector>,
    pub(super) root: VertexId,
    pub(super) rankings: Map<VertexId, BinaryHeap<Ranked>>,
    /// Linked lists: a parent, and the next entry.
    pub(super) parents: Vec<(VertexId, Option<u32>)>,
    pub(super) queue: VecDeque<VertexId>,
}

impl<P> core::ops::Index<VertexId> for Graph<P> {
    type Output = Vertex<P>;

    fn index(&self, at: VertexId) -> &Vertex<P> {
        &self.vertices[at as usize]
    }
}

impl<P> Graph<P> {
    pub(super) fn clear(&mut self) {
        self.vertices.clear();
        self.connectors.clear();
        self.rankings.clear();
        self.parents.clear();
    }

    pub(super) fn len(&self) -> usize {
        self.vertices.len()
    }

    /// Adds a vertex, no solution of which costs less than `floor`.
    pub(super) fn add(&mut self, problem: P, floor: f64) -> VertexId {
        let at = self.vertices.len() as VertexId;
        self.vertices.push(Vertex {
            problem,
            cost: Cost::of(floor),
            solved: at == GOAL,
            connectors: None,
            marked: 0,
            parent: None,
            queued: false,
        });
        at
    }

    /// Adds a way to solve the vertex that is being expanded.
    pub(super) fn connect(&mut self, from: VertexId, connector: Connector) {
        for child in connector.children.into_iter().filter(|&child| child != GOAL) {
            let next = self.vertices[child as usize].parent.replace(self.parents.len() as u32);
            self.parents.push((from, next));
        }
        self.connectors.push(connector);
    }

    /// Ends the expansion of a vertex, whose connectors are those from `first` on.
    pub(super) fn close(&mut self, at: VertexId, first: usize) {
        self.vertices[at as usize].connectors = Some(first as u32..self.connectors.len() as u32);
    }

    /// The best connector of a vertex that has any.
    pub(super) fn marked(&self, at: VertexId) -> &Connector {
        &self.connectors[self[at].marked as usize]
    }

    /// The top-down step: the marks from the root to the leftmost vertex that is not yet expanded, which comes last.
    /// It is empty once the root is settled.
    pub(super) fn marked_path(&self) -> impl Iterator<Item = VertexId> {
        let root = &self[self.root];
        let first = (!root.solved && !root.cost.is_futile()).then_some(self.root);
        core::iter::successors(first, |&at| {
            self[at].connectors.as_ref()?;
            self.marked(at).children.into_iter().find(|&child| !self[child].solved)
        })
    }

    /// The bottom-up step: revises costs and marks from a vertex just expanded toward the root. Gives how many it revised.
    pub(super) fn roll_back(&mut self, from: VertexId) -> u64 {
        let mut revised = 0;
        self.queue.push_back(from);
        while let Some(at) = self.queue.pop_front() {
            revised += 1;
            if !self.revise(at) {
                continue;
            }
            let mut entry = self[at].parent;
            while let Some((parent, next)) = entry.map(|entry| self.parents[entry as usize]) {
                // Costs only rise, so a parent that prefers another connector still does.
                if !self[parent].queued && self.marked(parent).children.contains(&at) {
                    self.vertices[parent as usize].queued = true;
                    self.queue.push_back(parent);
                }
                entry = next;
            }
        }
        revised
    }

    /// Marks a vertex's best connector, and says whether its parents need to know.
    fn revise(&mut self, at: VertexId) -> bool {
        let (cost, marked) =
            self.best_connector(at).map_or((Cost::FUTILE, 0), |it| (it.cost, it.index));
        let solved = !cost.is_futile()
            && self.connectors[marked as usize].children.iter().all(|&child| self[child].solved);
        let vertex = &mut self.vertices[at as usize];
        let cost = if cost.order(vertex.cost).is_lt() { vertex.cost } else { cost };
        let changed = (cost, solved) != (vertex.cost, vertex.solved);
        (vertex.cost, vertex.solved, vertex.marked, vertex.queued) = (cost, solved, marked, false);
        changed
    }

    fn best_connector(&mut self, at: VertexId) -> Option<Ranked> {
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

    /// The vertices at which a solved graph takes a step, in order. `pending` is working memory.
    pub(super) fn steps(&self, pending: &mut Vec<VertexId>) -> impl Iterator<Item = VertexId> {
        pending.clear();
        pending.push(self.root);
        core::iter::from_fn(move || {
            while let Some(at) = pending.pop() {
                if at != GOAL {
                    pending.extend(self.marked(at).children.into_iter().rev());
                    if self.marked(at).is_step {
                        return Some(at);
                    }
                }
            }
            None
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use alloc::vec;
    use greenroom_world::mix;

    /// For each vertex, its connectors: a cost, and two vertices that come before it.
    type Ways = Vec<Vec<(f64, [VertexId; 2])>>;

    /// Searches from the last vertex. Gives the graph, and how many vertices were expanded.
    fn search(ways: &Ways, floors: &[f64]) -> (Graph<()>, usize) {
        let (mut graph, mut expanded) = (Graph::default(), 0);
        floors.iter().for_each(|&floor| graph.root = graph.add((), floor));
        while let Some(tip) = graph.marked_path().last() {
            let first = graph.connectors.len();
            for &(cost, children) in &ways[tip as usize] {
                let cost = Cost::of(cost);
                graph.connect(tip, Connector { cost, children, is_step: true, tie_break: 0 });
            }
            graph.close(tip, first);
            graph.roll_back(tip);
            expanded += 1;
        }
        (graph, expanded)
    }

    fn least_costs(ways: &Ways) -> Vec<f64> {
        ways[1..].iter().fold(vec![0.0], |mut least, own| {
            let total = |&(cost, [a, b]): &(f64, [VertexId; 2])| {
                cost + least[a as usize] + least[b as usize]
            };
            least.push(own.iter().map(total).fold(f64::INFINITY, f64::min));
            least
        })
    }

    #[test]
    fn it_finds_the_least_cost_of_random_graphs_or_that_they_have_no_solution() {
        let mut outcomes = [0; 2];
        for mut roll in 0..300 {
            let widest = if roll % 10 == 0 { 2 * WIDE as u32 } else { 3 };
            let mut below = |bound: u32| {
                roll = mix(roll, 1);
                (roll % u64::from(bound)) as u32
            };
            let mut ways: Ways = vec![vec![]];
            for at in 1..16 {
                let count = below(widest + 1);
                let way = |_| (f64::from(below(9)), [below(at), below(at) * below(2)]);
                ways.push((0..count).map(way).collect());
            }
            let least = least_costs(&ways);
            let floors = least.iter().map(|it| it.min(50.0) * f64::from(below(3)) / 2.0);
            let (graph, _) = search(&ways, &Vec::from_iter(floors));
            let root = &graph[graph.root];
            assert_eq!((root.cost.total, root.solved), (least[15], least[15].is_finite()));
            if root.solved {
                let paid: f64 =
                    graph.steps(&mut vec![]).map(|at| graph.marked(at).cost.total).sum();
                assert_eq!(least[15], paid);
            }
            outcomes[usize::from(root.solved)] += 1;
        }
        assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
    }

    #[test]
    fn it_leaves_alone_a_branch_whose_floor_is_too_dear() {
        let leaf = |cost| vec![(cost, [GOAL; 2])];
        let ways = vec![vec![], leaf(5.0), leaf(3.0), vec![(0.0, [1, GOAL]), (0.0, [2, GOAL])]];
        assert_eq!(search(&ways, &[0.0; 4]).1, 3);
        assert_eq!(search(&ways, &[0.0, 4.0, 0.0, 0.0]).1, 2);
    }

    #[test]
    fn a_shared_vertex_is_expanded_once_and_its_step_is_taken_each_time() {
        let ways = vec![vec![], vec![(1.0, [GOAL; 2])], vec![(1.0, [1, 1])], vec![(1.0, [2, 1])]];
        let (graph, expanded) = search(&ways, &[0.0; 4]);
        assert_eq!((Vec::from_iter(graph.steps(&mut vec![])), expanded), (vec![3, 2, 1, 1, 1], 3));
    }
}
