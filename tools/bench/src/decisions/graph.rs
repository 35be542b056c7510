//! The one description of each AND/OR graph, and what a planner should make of it.
//!
//! The state is a few flags, all false at first. Every act flips one, and the state is carried
//! from one pass through the graph to the next, so that the passes differ. Each graph is grown twice:
//! with costs that are constants, and with costs that read the flags.

use fastrand::Rng;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// One bit for each flag.
pub type Flags = u8;

/// The numbers of the flags that are set.
pub fn each_flag(flags: Flags) -> impl Iterator<Item = usize> {
    (0..Flags::BITS as usize).filter(move |flag| flags >> flag & 1 == 1)
}

/// What a set flag adds to a cost. It is odd and the rest are even, so no two alternatives tie.
pub const SURCHARGE: usize = 3;

/// How alternatives are priced.
#[derive(Clone, Copy, PartialEq)]
pub enum Costs {
    /// Each has a number.
    Constants,
    /// Each costs more while a flag is set, by enough to put it behind the next.
    Expressions,
}

pub struct Shape {
    name: &'static str,
    /// The children of a node at each level. The levels are `all`, `any`, `all` and so on.
    fans: &'static [usize],
    /// How many flags each condition reads.
    guarded_by: usize,
    /// One whose passes differ.
    seed: u64,
}

pub const SHAPES: [Shape; 3] = [
    Shape { name: "dinner-sized", fans: &[3, 2], guarded_by: 1, seed: 37 },
    Shape { name: "depth 6", fans: &[2, 3, 2, 3, 2, 3], guarded_by: 1, seed: 28 },
    Shape { name: "wide", fans: &[4, 32, 2], guarded_by: 3, seed: 16 },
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
    /// Only an alternative has a guard or a cost. The last has no guard, so no pass fails.
    pub guard: Guard,
    /// The least that it costs.
    pub cost: usize,
    /// The flag, if any, that adds [`SURCHARGE`] to that.
    pub dearer_if: Flags,
    /// An act's effect.
    pub toggles: Flags,
    /// Alternatives are in the order of their least costs, which is how a first-match planner needs them.
    pub children: Vec<Node>,
    /// How a planner that has no costs, and takes the first match, is to tell that this one is not the cheapest.
    pub undercut: Option<Undercut>,
}

/// The state in which the next alternative can begin and is the cheaper. It is the only one that can be.
#[derive(Clone, Copy, Serialize)]
pub struct Undercut {
    /// The flag that makes this one dearer, which must be set.
    pub set: Flags,
    /// The flag that makes the next one dearer, which must not be.
    pub unset: Flags,
    /// The next one's guard.
    pub guard: Guard,
}

pub struct Graph {
    pub name: String,
    pub costs: Costs,
    pub nodes: usize,
    pub root: Node,
}

impl Graph {
    pub fn grow(shape: &Shape, costs: Costs) -> Self {
        let (mut nodes, mut dice) = (0, Rng::with_seed(shape.seed));
        let mut root = Node::grow(shape, 0, &mut nodes, &mut dice);
        let name = match costs {
            Costs::Constants => format!("{}, constant costs", shape.name),
            Costs::Expressions => {
                root.tie_costs_to_flags(&mut dice);
                format!("{}, costs as expressions", shape.name)
            }
        };
        Self { name, costs, nodes, root }
    }

    /// The acts of each of so many passes.
    pub fn passes(&self, count: usize) -> Vec<Vec<usize>> {
        let mut flags = 0;
        let pass = |_| {
            let mut acts = Vec::new();
            self.root.cheapest_first(&mut flags, &mut acts);
            acts
        };
        (0..count).map(pass).collect()
    }

    /// Asserts that a planner could not get by with its last plan, or with one of a few, however long it ran.
    pub fn assert_passes_differ(&self, count: usize) {
        // The flags come round within so many passes, and those after are the ones that are timed.
        let settled = usize::from(Flags::MAX) + 1;
        let passes = &self.passes(settled + count)[settled..];
        let changes = passes.windows(2).filter(|pair| pair[0] != pair[1]).count();
        let kinds = BTreeSet::from_iter(passes).len();
        assert!(
            kinds >= 4 && changes * 4 >= count * 3,
            "{} has {kinds} different passes, and {changes} of {count} differ from the last",
            self.name
        );
    }

    /// The acts of one who always takes the cheapest alternative that can begin.
    pub fn cheapest_first(&self, passes: usize) -> Vec<usize> {
        self.passes(passes).concat()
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
                child.cost = 2 * (rank + 1);
                let mut mask: Flags = 0;
                while rank + 1 < fan && each_flag(mask).count() < shape.guarded_by {
                    mask |= 1 << dice.u32(..Flags::BITS);
                }
                child.guard = Guard { mask, bits: dice.u8(..) & mask };
            }
        }
        let toggles = if kind == Kind::Do { 1 << dice.u32(..Flags::BITS) } else { 0 };
        Self {
            id,
            kind,
            guard: Guard::default(),
            cost: 0,
            dearer_if: 0,
            toggles,
            children,
            undercut: None,
        }
    }

    fn tie_costs_to_flags(&mut self, dice: &mut Rng) {
        if self.cost > 0 {
            self.dearer_if = 1 << dice.u32(..Flags::BITS);
        }
        self.children.iter_mut().for_each(|child| child.tie_costs_to_flags(dice));
        for at in (1..self.children.len()).filter(|_| self.kind == Kind::Any) {
            let (set, next) = (self.children[at - 1].dearer_if, &self.children[at]);
            self.children[at - 1].undercut =
                Some(Undercut { set, unset: next.dearer_if, guard: next.guard });
        }
    }

    fn cost_at(&self, flags: Flags) -> usize {
        self.cost + if flags & self.dearer_if == 0 { 0 } else { SURCHARGE }
    }

    fn cheapest_first(&self, flags: &mut Flags, acts: &mut Vec<usize>) {
        *flags ^= self.toggles;
        match self.kind {
            Kind::Do => acts.push(self.id),
            Kind::All => self.children.iter().for_each(|child| child.cheapest_first(flags, acts)),
            Kind::Any => {
                let open = self.children.iter().filter(|child| child.guard.holds(*flags));
                let cheapest = open.min_by_key(|child| child.cost_at(*flags));
                cheapest.expect("the last has no guard").cheapest_first(flags, acts);
            }
        }
    }

    /// Takes this node's acts from the front of `acts`, and returns what they cost.
    fn replay(&self, flags: &mut Flags, acts: &mut &[usize]) -> usize {
        assert!(self.guard.holds(*flags), "node {} began against its condition", self.id);
        let own = self.cost_at(*flags);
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
        own + below
    }

    /// The least cost of each state after this node, given that of each state before it.
    fn least_costs(&self, before: &BTreeMap<Flags, usize>) -> BTreeMap<Flags, usize> {
        let begun = before
            .iter()
            .filter(|(flags, _)| self.guard.holds(**flags))
            .map(|(flags, cost)| (flags ^ self.toggles, cost + self.cost_at(*flags)))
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
