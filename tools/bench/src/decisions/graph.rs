//! The one description of each AND/OR graph, and what a planner should make of it.
//!
//! The state is a few flags, all false at first. Every act flips one, and the state is carried
//! from one pass through the graph to the next, so that the passes differ.

use fastrand::Rng;
use serde::Serialize;
use std::collections::BTreeMap;

/// One bit for each flag.
pub type Flags = u8;

/// The numbers of the flags that are set.
pub fn each_flag(flags: Flags) -> impl Iterator<Item = usize> {
    (0..Flags::BITS as usize).filter(move |flag| flags >> flag & 1 == 1)
}

pub struct Shape {
    name: &'static str,
    /// The children of a node at each level. The levels are `all`, `any`, `all` and so on.
    fans: &'static [usize],
    /// How many flags each condition reads.
    guarded_by: usize,
}

pub const SHAPES: [Shape; 3] = [
    Shape { name: "dinner-sized", fans: &[3, 2], guarded_by: 1 },
    Shape { name: "depth 6", fans: &[2, 3, 2, 3, 2, 3], guarded_by: 1 },
    Shape { name: "wide", fans: &[4, 32, 2], guarded_by: 3 },
];

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    All,
    Any,
    Do,
}

/// A condition: the flags in `mask` are as in `bits`.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Guard {
    pub mask: Flags,
    pub bits: Flags,
}

impl Guard {
    fn holds(self, flags: Flags) -> bool {
        flags & self.mask == self.bits
    }
}

#[derive(Serialize)]
pub struct Node {
    /// Its number in depth-first order.
    pub id: usize,
    pub kind: Kind,
    /// Only an alternative has a guard or a cost. The dearest has no guard, so no pass fails.
    pub guard: Guard,
    pub cost: usize,
    /// An act's effect.
    pub toggles: Flags,
    /// Alternatives are cheapest first, which is how a first-match planner needs them.
    pub children: Vec<Node>,
}

pub struct Graph {
    pub name: &'static str,
    pub nodes: usize,
    pub root: Node,
}

impl Graph {
    pub fn grow(shape: &Shape) -> Self {
        let mut nodes = 0;
        let root = Node::grow(shape, 0, &mut nodes, &mut Rng::with_seed(1));
        Self { name: shape.name, nodes, root }
    }

    /// The acts of one who always takes the cheapest alternative that can begin.
    pub fn cheapest_first(&self, passes: usize) -> Vec<usize> {
        let (mut flags, mut acts) = (0, Vec::new());
        (0..passes).for_each(|_| self.root.cheapest_first(&mut flags, &mut acts));
        acts
    }

    /// Asserts that `acts` begins with so many passes, each legal and as cheap as any could be.
    pub fn assert_least_cost(&self, mut acts: &[usize], passes: usize) {
        let mut flags = 0;
        for pass in 0..passes {
            let least = self.root.least_costs(&BTreeMap::from([(flags, 0)])).into_values().min();
            let cost = self.root.replay(&mut flags, &mut acts);
            assert_eq!(Some(cost), least, "the cost of pass {pass} through {}", self.name);
        }
    }
}

impl Node {
    fn grow(shape: &Shape, level: usize, nodes: &mut usize, dice: &mut Rng) -> Self {
        let id = *nodes;
        *nodes += 1;
        let fan = shape.fans.get(level).copied().unwrap_or(0);
        let kind = if fan == 0 { Kind::Do } else { [Kind::All, Kind::Any][level % 2] };
        let mut children: Vec<_> =
            (0..fan).map(|_| Self::grow(shape, level + 1, nodes, dice)).collect();
        if kind == Kind::Any {
            for (rank, child) in children.iter_mut().enumerate() {
                child.cost = rank + 1;
                let mut mask: Flags = 0;
                while child.cost < fan && each_flag(mask).count() < shape.guarded_by {
                    mask |= 1 << dice.u32(..Flags::BITS);
                }
                child.guard = Guard { mask, bits: dice.u8(..) & mask };
            }
        }
        let toggles = if kind == Kind::Do { 1 << dice.u32(..Flags::BITS) } else { 0 };
        Self { id, kind, guard: Guard::default(), cost: 0, toggles, children }
    }

    fn cheapest_first(&self, flags: &mut Flags, acts: &mut Vec<usize>) {
        *flags ^= self.toggles;
        match self.kind {
            Kind::Do => acts.push(self.id),
            Kind::All => self.children.iter().for_each(|child| child.cheapest_first(flags, acts)),
            Kind::Any => {
                let first = self.children.iter().find(|child| child.guard.holds(*flags));
                first.expect("the dearest has no guard").cheapest_first(flags, acts);
            }
        }
    }

    /// Takes this node's acts from the front of `acts`, and returns what they cost.
    fn replay(&self, flags: &mut Flags, acts: &mut &[usize]) -> usize {
        assert!(self.guard.holds(*flags), "node {} began against its condition", self.id);
        *flags ^= self.toggles;
        let below = match self.kind {
            Kind::Do => {
                assert_eq!(acts.split_off_first(), Some(&self.id));
                0
            }
            Kind::All => self.children.iter().map(|child| child.replay(flags, acts)).sum(),
            Kind::Any => {
                let taken = self.children.iter().rfind(|child| child.id <= acts[0]);
                taken.expect("an act came out of order").replay(flags, acts)
            }
        };
        self.cost + below
    }

    /// The least cost of each state after this node, given that of each state before it.
    fn least_costs(&self, before: &BTreeMap<Flags, usize>) -> BTreeMap<Flags, usize> {
        let begun = before
            .iter()
            .filter(|(flags, _)| self.guard.holds(**flags))
            .map(|(flags, cost)| (flags ^ self.toggles, cost + self.cost))
            .collect();
        if self.kind != Kind::Any {
            return self.children.iter().fold(begun, |costs, child| child.least_costs(&costs));
        }
        let mut after = BTreeMap::new();
        for (flags, cost) in self.children.iter().flat_map(|child| child.least_costs(&begun)) {
            let least = after.entry(flags).or_insert(cost);
            *least = cost.min(*least);
        }
        after
    }
}
