//! The task as a graph, coloured to show which of its parts are alike.
//!
//! Values are coloured by their part in the operators, again and again until that tells no more
//! apart. Two variables of one colour are then marked, first one way round and then the other, and
//! the two colourings that follow say what else must change places with them.

use super::Swap;
use crate::{Cond, Effect, Effort, Operator, Task, Term, Val, Var, numbering::Numbering};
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
#[derive(Clone, Default)]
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

    /// Adds a little more of `task`. False once it has all.
    pub(super) fn grow(&mut self, task: &Task, effort: &mut Effort) -> bool {
        let (before, next) = (self.nodes.len(), task.operators.get(self.operators.len()));
        if before == 0 {
            self.facts = Numbering::new(task);
            self.elements = self.facts.count() as usize + task.sizes.len();
            self.add_variables(task);
        }
        if let Some(operator) = next {
            self.add_operator(operator);
        } else {
            for (sort, cond) in [(16, &task.goal), (17, &task.always)] {
                let cond = self.cond(cond);
                self.add(sort, None, &[cond]);
            }
        }
        effort.work += 2 * (self.nodes.len() - before) as u64;
        next.is_some()
    }

    fn add_variables(&mut self, task: &Task) {
        for (var, &size) in (0..).zip(&task.sizes) {
            // Places mean something to the roads, and so does a door's being shut.
            let is_door = task.roads.doors.contains(&var);
            let is_rigid = is_door || task.holds_place[var as usize];
            let value = |value: Val| {
                let sort = if is_rigid { blend(10, value.into()) } else { 10 };
                self.add(sort, Some(self.facts.fact(var, value)), &[])
            };
            let values: Vec<u32> = (0..size).map(value).collect();
            let sort = if is_door { blend(11, var.into()) } else { 11 };
            self.add(sort, Some(self.var(var)), &values);
        }
    }

    fn add_operator(&mut self, operator: &Operator) {
        let mut parts = vec![self.cond(&operator.when)];
        for (index, effect) in operator.effects.iter().enumerate() {
            // What matters of the order is which of two for one variable is the later.
            let is_rival = |other: &&Effect| other.var == effect.var && other.to != effect.to;
            let sort = blend(12, operator.effects[..index].iter().filter(is_rival).count() as u64);
            let when = effect.when.fixed().is_none().then(|| self.cond(&effect.when));
            let mut children = Vec::from_iter(when);
            let element = match effect.to {
                Term::Fixed(value) => self.facts.fact(effect.var, value),
                from => {
                    children.push(self.term(13, from));
                    self.var(effect.var)
                }
            };
            parts.push(self.add(sort, Some(element), &children));
        }
        for walk in &operator.walks {
            let ends = walk.map(|end| self.term(4, end));
            parts.push(self.add(14, None, &ends));
        }
        let node = self.add(blend(15, operator.cost.into()), None, &parts);
        self.operators.push(node);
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

/// A colouring that is being made to tell more elements apart.
#[derive(Clone)]
pub(super) struct Refining {
    pub(super) colours: Vec<u64>,
    /// How many colours the last round left.
    count: usize,
}

impl Refining {
    pub(super) fn new(colours: Vec<u64>) -> Self {
        Self { colours, count: 0 }
    }

    /// Does one round. False if that told no more apart.
    pub(super) fn step(&mut self, forest: &Forest, effort: &mut Effort) -> bool {
        let mut hashes = forest.hashes(&self.colours, effort);
        for (node, &Node { element, parent, .. }) in forest.nodes.iter().enumerate().rev() {
            hashes[node] = blend(hashes[node], parent.map_or(0, |parent| hashes[parent as usize]));
            if let Some(colour) = element.map(|it| &mut self.colours[it as usize]) {
                *colour = colour.wrapping_add(hashes[node]);
            }
        }
        let distinct = self.colours.iter().collect::<greenroom_world::HashSet<_>>().len();
        core::mem::replace(&mut self.count, distinct) < distinct
    }
}

/// The search for all that must change places if two elements do.
#[derive(Clone)]
pub(super) struct Swapping {
    /// The colouring with the pair marked one way round, and the other. So many of them are finished.
    sides: [Refining; 2],
    refined: usize,
    guesses: u64,
    is_forced: Option<Vec<bool>>,
    images: Option<Vec<u32>>,
}

impl Swapping {
    pub(super) fn new(colours: &[u64], pair: [usize; 2]) -> Self {
        let sides = [(); 2].map(|()| Refining::new(colours.to_vec()));
        let mut swapping = Self { sides, refined: 0, guesses: 0, is_forced: None, images: None };
        swapping.guess(pair);
        swapping
    }

    fn guess(&mut self, pair: [usize; 2]) {
        for (side, [a, b]) in self.sides.iter_mut().zip([pair, [pair[1], pair[0]]]) {
            (side.colours[a], side.colours[b]) = (blend(self.guesses, 1), blend(self.guesses, 2));
            side.count = 0;
        }
        (self.refined, self.guesses) = (0, self.guesses + 1);
    }

    /// False once it has [found](Self::found) them, or has given up.
    pub(super) fn step(&mut self, forest: &Forest, effort: &mut Effort) -> bool {
        const MOST_GUESSES: u64 = 12;
        if let Some(side) = self.sides.get_mut(self.refined) {
            self.refined += usize::from(!side.step(forest, effort));
            return true;
        }
        let Some((images, ambiguous)) = self.match_up() else { return false };
        if forest.check(&images, effort).is_some() {
            self.images = Some(images);
            return false;
        }
        ambiguous.filter(|_| self.guesses < MOST_GUESSES).map(|pair| self.guess(pair)).is_some()
    }

    /// Each element's image, and the first pair that was only a guess. Those that look alike are matched in order, which is mostly right.
    fn match_up(&mut self) -> Option<(Vec<u32>, Option<[usize; 2]>)> {
        let [one, other] = self.sides.each_ref().map(|side| &side.colours);
        let (elements, differs) =
            (0..one.len(), |element: &usize| one[*element] != other[*element]);
        self.is_forced.get_or_insert_with(|| elements.clone().map(|it| differs(&it)).collect());
        let mut moved: Map<u64, Vec<usize>> = Map::default();
        for element in elements.clone().rev().filter(differs) {
            moved.entry(other[element]).or_default().push(element);
        }
        let (mut images, mut ambiguous) = (Vec::from_iter(0..one.len() as u32), None);
        for element in elements.filter(differs) {
            let matches = moved.get_mut(&one[element])?;
            let image = matches.pop()?;
            images[element] = image as u32;
            ambiguous = ambiguous.or((!matches.is_empty()).then_some([element, image]));
        }
        Some((images, ambiguous))
    }

    /// For each element, the one that it changes places with. Also, for each, whether it had to move, and did not only follow from a guess.
    pub(super) fn found(&mut self) -> Option<(Vec<u32>, Vec<bool>)> {
        self.images.take().zip(self.is_forced.take())
    }
}
