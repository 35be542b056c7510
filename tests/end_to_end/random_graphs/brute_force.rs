//! Lists every solution of a graph, straight from the manual's rules and sharing nothing with the engine.

use super::graph::{Graph, Literal, Node, Shape};

/// The child taken at each node on the way down from the root.
pub type Path = Vec<usize>;

/// What has been played so far.
#[derive(Clone, Default)]
pub struct Progress {
    flags: u32,
    succeeded: Vec<Path>,
    pub futile: Vec<Path>,
}

#[derive(Clone, Default)]
pub struct Solution {
    pub cost: i32,
    pub leaves: Vec<(usize, Path)>,
    flags: u32,
    /// The depth of a node whose `done` came true, up to which everything is being dropped.
    leaving: Option<usize>,
}

fn holds(flags: u32, (flag, value): Literal) -> bool {
    (flags >> flag & 1 == 1) == value
}

fn after(graph: &Graph, leaf: usize, flags: u32) -> u32 {
    graph.leaves[leaf]
        .effects
        .iter()
        .fold(flags, |flags, &(flag, value)| flags & !(1 << flag) | u32::from(value) << flag)
}

impl Progress {
    pub fn succeed(&mut self, graph: &Graph, leaf: usize, path: &Path) {
        self.flags = after(graph, leaf, self.flags);
        self.succeeded.push(path.clone());
    }
}

pub fn solutions(graph: &Graph, progress: &Progress) -> Vec<Solution> {
    Lister { graph, progress }.extend(
        &graph.plans[0],
        &[],
        &[],
        Solution { flags: progress.flags, ..Solution::default() },
    )
}

struct Lister<'a> {
    graph: &'a Graph,
    progress: &'a Progress,
}

impl Lister<'_> {
    fn children<'a>(&'a self, node: &'a Node, path: &[usize]) -> Vec<(&'a Node, Path)> {
        let children = match &node.shape {
            Shape::All(children) | Shape::Any(children) => children.iter().collect(),
            Shape::Call(plan) => vec![&self.graph.plans[*plan]],
            Shape::Do(_) => vec![],
        };
        children
            .into_iter()
            .enumerate()
            .map(|(index, child)| (child, [path, &[index]].concat()))
            .collect()
    }

    fn is_finished(&self, node: &Node, path: &[usize]) -> bool {
        let mut children = self
            .children(node, path)
            .into_iter()
            .map(|(child, path)| self.is_finished(child, &path));
        match node.shape {
            Shape::Do(_) => self.progress.succeeded.iter().any(|played| played == path),
            Shape::All(_) => children.all(|finished| finished),
            Shape::Any(_) | Shape::Call(_) => children.any(|finished| finished),
        }
    }

    /// Every way to go on from `so_far` through `node`, under ancestors with these `dones`.
    fn extend(
        &self,
        node: &Node,
        path: &[usize],
        dones: &[Option<Literal>],
        mut so_far: Solution,
    ) -> Vec<Solution> {
        let flags = so_far.flags;
        if so_far.leaving.is_some()
            || node.done.is_some_and(|done| holds(flags, done))
            || self.is_finished(node, path)
        {
            return vec![so_far];
        }
        if !self.progress.succeeded.iter().any(|played| played.starts_with(path)) {
            if node.when.is_some_and(|when| !holds(flags, when)) {
                return vec![];
            }
            so_far.cost += node.cost.unwrap_or(0)
                + 3 * i32::from(node.dearer.is_some_and(|dearer| holds(flags, dearer)));
        }
        let (children, dones) = (self.children(node, path), [dones, &[node.done]].concat());
        let through = |(child, path): &(&Node, Path), so_far: &Solution| {
            self.extend(child, path, &dones, so_far.clone())
        };
        let mut ways = match node.shape {
            Shape::Do(leaf) => self.play(leaf, path, &dones, so_far),
            Shape::All(_) => children.iter().fold(vec![so_far], |ways, child| {
                ways.iter().flat_map(|way| through(child, way)).collect()
            }),
            Shape::Any(_) | Shape::Call(_) => {
                children.iter().flat_map(|child| through(child, &so_far)).collect()
            }
        };
        ways.iter_mut()
            .for_each(|way| way.leaving = way.leaving.filter(|&depth| depth < path.len()));
        ways
    }

    fn play(
        &self,
        leaf: usize,
        path: &[usize],
        dones: &[Option<Literal>],
        mut way: Solution,
    ) -> Vec<Solution> {
        if self.graph.leaves[leaf].when.is_some_and(|when| !holds(way.flags, when))
            || self.progress.futile.iter().any(|futile| futile == path)
        {
            return vec![];
        }
        way.flags = after(self.graph, leaf, way.flags);
        way.leaves.push((leaf, path.into()));
        way.leaving = dones.iter().position(|done| done.is_some_and(|done| holds(way.flags, done)));
        vec![way]
    }
}
