//! The task as it would be if nothing that came true ever stopped being so: a graph in which each
//! node is reached once enough of its children are.

use crate::{
    Cond, Effect, Effort, Exit, Operator, Reach, Task, Term, Val, Var, numbering::Numbering,
};
use alloc::{boxed::Box, collections::BinaryHeap, vec, vec::Vec};
use core::cmp::Reverse;
use core::mem;
use greenroom_world::Map;

pub(crate) type Node = u32;
pub(crate) const NEVER: u32 = u32::MAX;

/// A list of nodes for each node.
#[derive(Clone, Default)]
pub(crate) struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    pub(crate) fn new(count: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let mut lists = Self::empty(count);
        lists.count(pairs.clone());
        lists.make_room();
        lists.fill(pairs);
        lists
    }

    /// They are made by [counting](Self::count) all the pairs, [making room](Self::make_room), and [filling](Self::fill) that with them.
    fn empty(count: usize) -> Self {
        Self { starts: vec![0; count + 2], items: Vec::new() }
    }

    fn count(&mut self, pairs: impl Iterator<Item = (u32, u32)>) {
        pairs.for_each(|(owner, _)| self.starts[owner as usize + 2] += 1);
    }

    fn make_room(&mut self) {
        let starts = &mut self.starts;
        (2..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        self.items = vec![0; starts[starts.len() - 1] as usize];
    }

    fn fill(&mut self, pairs: impl Iterator<Item = (u32, u32)>) {
        for (owner, item) in pairs {
            let next = &mut self.starts[owner as usize + 1];
            self.items[*next as usize] = item;
            *next += 1;
        }
    }

    #[inline]
    pub(crate) fn of(&self, owner: u32) -> &[u32] {
        &self.items[self.starts[owner as usize] as usize..self.starts[owner as usize + 1] as usize]
    }
}

/// The first nodes are the values of the variables, and the next the operators.
#[derive(Clone, Default)]
pub(crate) struct Graph {
    pub(crate) facts: Numbering,
    pub(crate) needs: Vec<u32>,
    pub(crate) costs: Vec<u32>,
    pub(crate) children: Lists,
    pub(crate) parents: Lists,
    /// The node that is always reached.
    pub(crate) top: Node,
    pub(crate) goal: Node,
}

/// How many edges are counted or filed in one step.
const EDGES_IN_A_STEP: usize = 10_000;

/// A [`Graph`] in the making.
#[derive(Clone, Default)]
pub(crate) struct Builder {
    /// How many operators it has.
    added: usize,
    facts: Numbering,
    needs: Vec<u32>,
    /// From parent to child.
    edges: Vec<(Node, Node)>,
    top: Node,
    /// The nodes of simple conditions, and those of the others by how many they need of which children.
    simple: Map<Cond, Node>,
    compound: Map<(u32, Vec<Node>), Node>,
    /// Many operators send one character to where another is.
    copiers: Map<(Var, Var), Node>,
    /// For a place and some forced doors, the first of the nodes that say that it reaches each place.
    regions: Map<(Term, Vec<Var>), Node>,
    /// Once it has every node: the graph, and how many edges have been counted and then filed in that, added together.
    graph: Option<Box<Graph>>,
    filed: usize,
}

impl Builder {
    /// Adds a little more of `task`, and gives the graph once that is whole.
    pub(crate) fn step(&mut self, task: &Task, effort: &mut Effort) -> Option<Graph> {
        if self.needs.is_empty() {
            self.facts = Numbering::new(task);
            self.top = self.facts.count() + task.operators.len() as Node;
            self.needs = vec![1; self.top as usize + 1];
        }
        let Some(operator) = task.operators.get(self.added) else {
            return self.finish(task, effort);
        };
        let before = self.edges.len();
        self.operator(task, self.facts.count() + self.added as Node, operator);
        self.added += 1;
        effort.work += 5 + 3 * operator.size() + (self.edges.len() - before) as u64;
        None
    }

    /// Counts or files some more of the edges.
    fn finish(&mut self, task: &Task, effort: &mut Effort) -> Option<Graph> {
        let Some(Graph { children, parents, .. }) = self.graph.as_deref_mut() else {
            self.graph = Some(Box::new(self.nodes(task)));
            effort.work += self.needs.len() as u64;
            return None;
        };
        let (is_counting, first) =
            (self.filed < self.edges.len(), self.filed % self.edges.len().max(1));
        if self.filed == self.edges.len() {
            children.make_room();
            parents.make_room();
        }
        let edges = &self.edges[first..self.edges.len().min(first + EDGES_IN_A_STEP)];
        let (down, up) =
            (edges.iter().copied(), edges.iter().map(|&(parent, child)| (child, parent)));
        if is_counting {
            children.count(down);
            parents.count(up);
        } else {
            children.fill(down);
            parents.fill(up);
        }
        self.filed += edges.len();
        effort.work += edges.len() as u64;
        self.graph
            .take_if(|_| !is_counting && self.filed == 2 * self.edges.len())
            .map(|graph| *graph)
    }

    /// The graph, with no edges yet.
    fn nodes(&mut self, task: &Task) -> Graph {
        let (goal, top) = (self.cond(task, &task.goal), self.top);
        let (facts, needs) = (mem::take(&mut self.facts), self.needs.clone());
        let mut costs = vec![0; facts.count() as usize];
        costs.extend(task.operators.iter().map(|operator| operator.cost));
        costs.resize(needs.len(), 0);
        let (children, parents) = (Lists::empty(needs.len()), Lists::empty(needs.len()));
        Graph { facts, needs, costs, children, parents, top, goal }
    }

    fn fact(&self, var: Var, value: Val) -> Node {
        self.facts.fact(var, value)
    }

    /// The node that is reached once another is, and a variable has a value.
    fn with(&mut self, node: Node, var: Var, value: Val) -> Node {
        self.node(2, &[node, self.fact(var, value)])
    }

    fn node(&mut self, need: u32, children: &[Node]) -> Node {
        match children {
            _ if need == 0 => self.top,
            &[only] => only,
            _ => {
                let node = self.needs.len() as Node;
                self.needs.push(need);
                self.edges.extend(children.iter().map(|&child| (node, child)));
                node
            }
        }
    }

    fn cond(&mut self, task: &Task, cond: &Cond) -> Node {
        match *cond {
            Cond::Is(var, value, true) => self.fact(var, value),
            Cond::AtLeast(0, _) => self.top,
            Cond::AtLeast(need, ref parts) => {
                let key = (need, Vec::from_iter(parts.iter().map(|part| self.cond(task, part))));
                self.compound.get(&key).copied().unwrap_or_else(|| {
                    let node = self.node(need, &key.1);
                    *self.compound.entry(key).or_insert(node)
                })
            }
            _ => self.simple.get(cond).copied().unwrap_or_else(|| self.add_simple(task, cond)),
        }
    }

    fn add_simple(&mut self, task: &Task, cond: &Cond) -> Node {
        let values = |var: Var| 0..task.sizes[var as usize];
        let (need, children): (u32, Vec<Node>) = match *cond {
            Cond::Is(var, value, _) => {
                (1, values(var).filter(|&it| it != value).map(|it| self.fact(var, it)).collect())
            }
            Cond::Same(a, b, true) => {
                (1, values(a).map(|place| self.with(self.fact(a, place), b, place)).collect())
            }
            Cond::Reaches(ref reach, true) => (1, self.reach(task, reach)),
            Cond::Same(..) | Cond::Reaches(..) | Cond::AtLeast(..) | Cond::Open => (0, Vec::new()),
        };
        let node = self.node(need, &children);
        self.simple.insert(cond.clone(), node);
        node
    }

    /// The ways in which it can hold.
    fn reach(&mut self, task: &Task, reach: &Reach) -> Vec<Node> {
        let [from, to] =
            if reach.ends[0].var().is_some() { reach.ends } else { [reach.ends[1], reach.ends[0]] };
        let open = reach.forced.iter().filter(|(_, shut)| !shut).map(|(door, _)| *door).collect();
        let region = self.region(task, from, open);
        match to {
            Term::Fixed(place) => vec![region + u32::from(place)],
            Term::Var(var) => (1..task.sizes[var as usize])
                .map(|place| self.with(region + u32::from(place), var, place))
                .collect(),
        }
    }

    fn region(&mut self, task: &Task, from: Term, open: Vec<Var>) -> Node {
        let (key, exits) = ((from, open), &task.roads.exits);
        if let Some(&first) = self.regions.get(&key) {
            return first;
        }
        let first = self.needs.len() as Node;
        self.needs.resize(self.needs.len() + exits.len(), 1);
        for (place, exits) in (0..).zip(exits).skip(1) {
            let here = first + u32::from(place);
            match from {
                Term::Var(var) => self.edges.push((here, self.fact(var, place))),
                Term::Fixed(own) => self.edges.extend((own == place).then_some((here, self.top))),
            }
            for &Exit { to: beyond, door, .. } in exits {
                let beyond = first + u32::from(beyond);
                let door = door.filter(|door| !key.1.contains(door));
                let through = door.map_or(beyond, |door| self.with(beyond, door, 0));
                self.edges.push((here, through));
            }
        }
        self.regions.insert(key, first);
        first
    }

    fn operator(&mut self, task: &Task, node: Node, operator: &Operator) {
        let mut children: Vec<Node> =
            operator.when.conjuncts().iter().map(|part| self.cond(task, part)).collect();
        children.extend(children.is_empty().then_some(self.top));
        self.needs[node as usize] = children.len() as u32;
        self.edges.extend(children.into_iter().map(|child| (node, child)));
        for &Effect { ref when, var, to } in &operator.effects {
            let when = self.cond(task, when);
            let cause = if when == self.top { node } else { self.node(2, &[node, when]) };
            let caused = match to {
                Term::Fixed(value) => self.fact(var, value),
                Term::Var(from) => {
                    let known = self.copiers.get(&(var, from)).copied();
                    known.unwrap_or_else(|| self.copier(task, var, from))
                }
            };
            self.edges.push((caused, cause));
        }
    }

    fn copier(&mut self, task: &Task, to: Var, from: Var) -> Node {
        let any = self.node(1, &[]);
        self.copiers.insert((to, from), any);
        for place in 0..task.sizes[to as usize] {
            let copied = self.with(any, from, place);
            self.edges.push((self.fact(to, place), copied));
        }
        any
    }
}

impl Graph {
    pub(crate) fn new(task: &Task) -> Self {
        let mut builder = Builder::default();
        loop {
            if let Some(graph) = builder.step(task, &mut Effort::default()) {
                return graph;
            }
        }
    }

    /// The node of the operator with this index.
    pub(crate) fn node_of(&self, operator: u32) -> usize {
        (self.facts.count() + operator) as usize
    }

    pub(crate) fn operator(&self, node: Node) -> Option<u32> {
        node.checked_sub(self.facts.count()).filter(|_| node < self.top)
    }

    /// The nodes that are reached from the start.
    pub(crate) fn sources(&self, state: &[Val]) -> impl Iterator<Item = Node> {
        self.facts.of(state).chain([self.top])
    }
}

/// What it takes to reach each node, if the costs of a node's children add up.
#[derive(Clone, Default)]
pub(crate) struct Exploration {
    /// For each node, how many more children it needs, and its cost so far.
    tallies: Vec<(u32, u32)>,
    /// When each was reached, and when the last child that it needed was.
    order: Vec<(u32, u32)>,
    queue: BinaryHeap<Reverse<u64>>,
    stack: Vec<Node>,
    /// A plan for the relaxed task, in an order in which it could be carried out.
    pub(crate) plan: Vec<u32>,
}

impl Exploration {
    /// Explores until the goal is reached, or if `wholly` as far as it can. True if it was.
    pub(crate) fn explore(
        &mut self,
        graph: &Graph,
        sources: impl Iterator<Item = Node>,
        wholly: bool,
        effort: &mut Effort,
    ) -> bool {
        self.tallies.clear();
        // A step that is free is still a step, or there would be nothing to tell the search that it is getting on.
        self.tallies.extend(graph.needs.iter().copied().zip(graph.costs.iter().copied()));
        self.tallies[graph.node_of(0)..graph.top as usize]
            .iter_mut()
            .for_each(|(_, cost)| *cost += 1);
        self.order.clear();
        self.order.resize(graph.needs.len(), (NEVER, 0));
        self.queue.clear();
        self.stack.clear();
        self.stack.extend(sources);
        self.stack.iter().for_each(|&node| self.tallies[node as usize] = (0, 0));
        let (mut count, mut work) = (0, graph.needs.len() / 8);
        while let Some(node) =
            self.stack.pop().or_else(|| self.queue.pop().map(|Reverse(key)| key as Node))
        {
            count += 1;
            self.order[node as usize].0 = count;
            if node == graph.goal && !wholly {
                break;
            }
            let (cost, parents) = (self.tallies[node as usize].1, graph.parents.of(node));
            work += 1 + parents.len();
            for &parent in parents {
                let (need, sum) = &mut self.tallies[parent as usize];
                if *need == 0 {
                    continue;
                }
                (*need, *sum) = (*need - 1, sum.saturating_add(cost));
                if *need == 0 {
                    self.order[parent as usize].1 = count;
                    if *sum == cost {
                        self.stack.push(parent)
                    } else {
                        self.queue.push(Reverse(u64::from(*sum) << 32 | u64::from(parent)))
                    }
                }
            }
        }
        effort.work += work as u64;
        self.has_reached(graph.goal)
    }

    pub(crate) fn has_reached(&self, node: Node) -> bool {
        self.order[node as usize].0 != NEVER
    }

    /// The cost of a relaxed plan, as in the planner FF. None if even that has none.
    pub(crate) fn estimate(
        &mut self,
        graph: &Graph,
        state: &[Val],
        effort: &mut Effort,
    ) -> Option<u64> {
        self.explore(graph, graph.sources(state), false, effort).then_some(())?;
        self.plan.clear();
        self.stack.clear();
        self.stack.push(graph.goal);
        while let Some(node) = self.stack.pop() {
            // Taking it marks the node as done.
            let last = mem::take(&mut self.order[node as usize].1);
            if last != 0 {
                self.plan.extend(graph.operator(node));
                let children = graph.children.of(node).iter();
                self.stack.extend(children.filter(|&&child| self.order[child as usize].0 <= last));
            }
        }
        self.plan.sort_unstable_by_key(|&operator| self.order[graph.node_of(operator)].0);
        Some(self.plan.iter().map(|&it| u64::from(graph.costs[graph.node_of(it)]) + 1).sum())
    }

    /// After a whole exploration that missed the goal: the values that it needs and that nothing gives, the likeliest cause first.
    /// With each is whether it is worth asking if it would be enough. Being somewhere is seldom the cause, so it comes last.
    pub(crate) fn suspects(&self, task: &Task, graph: &Graph) -> Vec<(Node, bool)> {
        const MOST_TRIED: usize = 12;
        let (mut wanted, mut is_wanted, mut next) =
            (vec![graph.goal], vec![false; graph.needs.len()], 0);
        while let Some(&node) = wanted.get(next) {
            next += 1;
            let missed = graph.children.of(node).iter().filter(|&&child| !self.has_reached(child));
            wanted.extend(
                missed.filter(|&&child| !mem::replace(&mut is_wanted[child as usize], true)),
            );
        }
        let var = |node: Node| graph.facts.meaning(node).0 as usize;
        let is_remote =
            |node| (task.progress == Some(var(node) as Var), task.holds_place[var(node)]);
        let has_causes = |node: Node| !graph.children.of(node).is_empty();
        wanted.retain(|&node| node < graph.facts.count());
        wanted.sort_by_key(|&node| (is_remote(node), has_causes(node), task.sizes[var(node)] > 2));
        let first = wanted.into_iter().take(MOST_TRIED);
        first.map(|it| (it, is_remote(it) == (false, false))).collect()
    }
}
