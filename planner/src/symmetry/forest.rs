//! The task as a graph, coloured to show which of its parts are alike.
//!
//! Values are coloured by their part in the operators, again and again until that tells no more
//! apart. Two variables of one colour are then marked, first one way round and then the other, and
//! the two colourings that follow say what else must change places with them.

use super::Swap;
use crate::{Cond, Effect, Effort, Task, Term, Val, Var, numbering::Numbering};
use alloc::{vec, vec::Vec};
use greenroom_world::Map;

fn blend(a: u64, b: u64) -> u64 {
    let mixed = (a.rotate_left(23) ^ b)
        .wrapping_add(0x632B_E59B_D9B4_E019)
        .wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9)
}

#[derive(Clone, Copy)]
struct Node {
    sort: u64,
    /// The value or the variable that it stands for, if any.
    element: Option<u32>,
    parent: Option<u32>,
}

/// The task as a forest whose leaves are values and variables. Children come before their parents.
#[derive(Default)]
pub(super) struct Forest {
    pub(super) facts: Numbering,
    nodes: Vec<Node>,
    /// The values, and then the variables.
    pub(super) elements: usize,
    /// The node of each operator.
    operators: Vec<u32>,
}

impl Forest {
    pub(super) fn var(&self, var: Var) -> u32 {
        self.facts.count() + var
    }

    fn add(&mut self, sort: u64, element: Option<u32>, children: &[u32]) -> u32 {
        let node = self.nodes.len() as u32;
        children.iter().for_each(|&child| self.nodes[child as usize].parent = Some(node));
        self.nodes.push(Node { sort, element, parent: None });
        node
    }

    fn term(&mut self, sort: u64, term: Term) -> u32 {
        match term {
            Term::Fixed(place) => self.add(blend(sort, place.into()), None, &[]),
            Term::Var(var) => self.add(sort, Some(self.var(var)), &[]),
        }
    }

    fn cond(&mut self, cond: &Cond) -> u32 {
        let (sort, children): (u64, Vec<u32>) = match *cond {
            Cond::Is(var, value, is) => {
                return self.add(is.into(), Some(self.facts.fact(var, value)), &[]);
            }
            Cond::Same(a, b, is) => {
                (2 + u64::from(is), [a, b].map(|var| self.term(4, Term::Var(var))).into())
            }
            Cond::Reaches(ref reach, is) => {
                let mut children = Vec::from(reach.ends.map(|end| self.term(4, end)));
                for &(door, shut) in &reach.forced {
                    children.push(self.term(5 + u64::from(shut), Term::Var(door)));
                }
                // The ends are told apart only where it matters which is which.
                children.extend(
                    reach
                        .before
                        .iter()
                        .flat_map(|&it| [Term::Fixed(it), reach.ends[0]])
                        .map(|it| self.term(12, it)),
                );
                (7 + u64::from(is), children)
            }
            Cond::AtLeast(need, ref parts) => {
                (100 + u64::from(need), parts.iter().map(|part| self.cond(part)).collect())
            }
            Cond::Open => (9, Vec::new()),
        };
        self.add(sort, None, &children)
    }

    pub(super) fn of(task: &Task) -> Self {
        let facts = Numbering::new(task);
        let elements = facts.count() as usize + task.sizes.len();
        let mut forest = Self { facts, elements, ..Self::default() };
        for (var, &size) in (0..).zip(&task.sizes) {
            // Places mean something to the roads, and so does a door's being shut.
            let is_door = task.roads.doors.contains(&var);
            let is_rigid = is_door || task.holds_place[var as usize];
            let value = |value: Val| {
                let sort = if is_rigid { blend(10, value.into()) } else { 10 };
                forest.add(sort, Some(forest.facts.fact(var, value)), &[])
            };
            let values: Vec<u32> = (0..size).map(value).collect();
            let sort = if is_door { blend(11, var.into()) } else { 11 };
            forest.add(sort, Some(forest.var(var)), &values);
        }
        for operator in &task.operators {
            let mut parts = vec![forest.cond(&operator.when)];
            for (index, effect) in operator.effects.iter().enumerate() {
                // What matters of the order is which of two for one variable is the later.
                let is_rival = |other: &&Effect| other.var == effect.var && other.to != effect.to;
                let sort =
                    blend(12, operator.effects[..index].iter().filter(is_rival).count() as u64);
                let when = effect.when.fixed().is_none().then(|| forest.cond(&effect.when));
                let mut children = Vec::from_iter(when);
                let element = match effect.to {
                    Term::Fixed(value) => forest.facts.fact(effect.var, value),
                    from => {
                        children.push(forest.term(13, from));
                        forest.var(effect.var)
                    }
                };
                parts.push(forest.add(sort, Some(element), &children));
            }
            for walk in &operator.walks {
                let ends = walk.map(|end| forest.term(4, end));
                parts.push(forest.add(14, None, &ends));
            }
            let node = forest.add(blend(15, operator.cost.into()), None, &parts);
            forest.operators.push(node);
        }
        for (sort, cond) in [(16, &task.goal), (17, &task.always)] {
            let cond = forest.cond(cond);
            forest.add(sort, None, &[cond]);
        }
        forest
    }

    /// Each node's hash, given the elements' colours.
    fn hashes(&self, colours: &[u64], effort: &mut Effort) -> Vec<u64> {
        effort.work += self.nodes.len() as u64;
        let mut hashes = vec![0u64; self.nodes.len()];
        for (node, &Node { sort, element, parent }) in self.nodes.iter().enumerate() {
            let colour = element.map_or(0, |element| colours[element as usize]);
            hashes[node] = blend(blend(sort, colour), hashes[node]);
            if let Some(parent) = parent {
                hashes[parent as usize] = hashes[parent as usize].wrapping_add(hashes[node]);
            }
        }
        hashes
    }

    fn fingerprint(&self, hashes: &[u64]) -> u64 {
        let roots = hashes.iter().zip(&self.nodes).filter(|(_, node)| node.parent.is_none());
        roots.fold(0, |sum, (hash, _)| sum.wrapping_add(*hash))
    }

    pub(super) fn refine(&self, colours: &mut [u64], effort: &mut Effort) {
        let mut count = 0;
        loop {
            let mut hashes = self.hashes(colours, effort);
            for (node, &Node { element, parent, .. }) in self.nodes.iter().enumerate().rev() {
                hashes[node] =
                    blend(hashes[node], parent.map_or(0, |parent| hashes[parent as usize]));
                element.into_iter().for_each(|it| {
                    colours[it as usize] = colours[it as usize].wrapping_add(hashes[node])
                });
            }
            let distinct = colours.iter().collect::<greenroom_world::HashSet<_>>().len();
            if core::mem::replace(&mut count, distinct) >= distinct {
                return;
            }
        }
    }

    /// For each element, the one that it changes places with if these two do. Also, for each, whether
    /// it had to move, and did not only follow from a guess.
    pub(super) fn swap(
        &self,
        colours: &[u64],
        mut pair: [usize; 2],
        effort: &mut Effort,
    ) -> Option<(Vec<u32>, Vec<bool>)> {
        const MOST_GUESSES: u64 = 12;
        let (mut sides, mut is_forced) = ([colours.to_vec(), colours.to_vec()], None);
        for guess in 0..MOST_GUESSES {
            for (side, [a, b]) in sides.iter_mut().zip([pair, [pair[1], pair[0]]]) {
                (side[a], side[b]) = (blend(guess, 1), blend(guess, 2));
                self.refine(side, effort);
            }
            let differs = |element: &usize| sides[0][*element] != sides[1][*element];
            is_forced.get_or_insert_with(|| (0..self.elements).map(|it| differs(&it)).collect());
            let mut moved: Map<u64, Vec<usize>> = Map::default();
            for element in (0..self.elements).rev().filter(differs) {
                moved.entry(sides[1][element]).or_default().push(element);
            }
            // Those that look alike are matched in order, which is mostly right.
            let (mut images, mut ambiguous): (Vec<u32>, _) =
                ((0..self.elements as u32).collect(), None);
            for element in (0..self.elements).filter(differs) {
                let matches = moved.get_mut(&sides[0][element])?;
                let image = matches.pop()?;
                images[element] = image as u32;
                ambiguous = ambiguous.or((!matches.is_empty()).then_some([element, image]));
            }
            if self.check(&images, effort).is_some() {
                return Some((images, is_forced?));
            }
            pair = ambiguous?;
        }
        None
    }

    /// The swap that takes each element to its image, if that leaves the task as it was.
    pub(super) fn check(&self, images: &[u32], effort: &mut Effort) -> Option<Swap> {
        (0..).zip(images).all(|(it, &image)| images[image as usize] == it).then_some(())?;
        let own = self.hashes(&Vec::from_iter(0..self.elements as u64), effort);
        let swapped = self.hashes(&Vec::from_iter(images.iter().map(|&it| it.into())), effort);
        (self.fingerprint(&own) == self.fingerprint(&swapped)).then_some(())?;
        let operators = || self.operators.iter().map(|&node| node as usize).zip(0u32..);
        let indices: Map<u64, u32> = operators().map(|(node, index)| (own[node], index)).collect();
        let is_second = |(node, index): (usize, u32)| {
            indices.get(&swapped[node]).is_some_and(|&twin| twin < index)
        };
        Some(Swap::new(self, images, operators().map(is_second).collect()))
    }
}
