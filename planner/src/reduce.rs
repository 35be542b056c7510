//! Cuts a task down to what can happen, and of that to what matters.

use crate::{
    Cond, Effect, Effort, Exit, Operator, Reach, Roads, Task, Term, Val, Var,
    relaxed::{Builder, Exploration, Graph, Node},
};
use alloc::{boxed::Box, vec, vec::Vec};
use core::{hash::BuildHasher, mem};
use greenroom_world::HashSet;
use hashbrown::HashTable;

/// What each variable has become.
struct Renaming<'a> {
    /// Its new self, or the value that it always has.
    terms: &'a [Term],
    sizes: &'a [Val],
    graph: &'a Graph,
    explored: &'a Exploration,
}

impl Renaming<'_> {
    fn of(&self, var: Var) -> Term {
        self.terms[var as usize]
    }

    fn term(&self, term: Term) -> Term {
        term.var().map_or(term, |var| self.of(var))
    }

    fn cond(&self, cond: &Cond) -> Cond {
        match *cond {
            Cond::Is(var, value, is)
                if !self.explored.has_reached(self.graph.facts.fact(var, value)) =>
            {
                Cond::of(!is)
            }
            Cond::Is(var, value, false) if self.sizes[var as usize] == 2 => {
                Cond::same(self.of(var), Term::Fixed(1 - value))
            }
            Cond::Is(var, value, is) => Cond::same(self.of(var), Term::Fixed(value)).as_it(is),
            Cond::Same(a, b, is) => Cond::same(self.of(a), self.of(b)).as_it(is),
            Cond::Reaches(ref reach, is) => {
                let door = |&(door, shut): &(Var, bool)| Some((self.of(door).var()?, shut));
                let forced = reach.forced.iter().filter_map(door).collect();
                let ends = reach.ends.map(|end| self.term(end));
                Cond::Reaches(Box::new(Reach { ends, forced, before: reach.before }), is)
            }
            Cond::AtLeast(need, ref parts) => {
                Cond::at_least(need.into(), parts.iter().map(|part| self.cond(part)).collect())
            }
            Cond::Open => Cond::of(true),
        }
    }

    fn operator(&self, operator: &Operator) -> Operator {
        let effect = |effect: &Effect| {
            let (var, when) = (self.of(effect.var).var()?, self.cond(&effect.when));
            (!when.is_false()).then(|| Effect { when, var, to: self.term(effect.to) })
        };
        Operator {
            when: self.cond(&operator.when),
            effects: operator.effects.iter().filter_map(effect).collect(),
            walks: operator.walks.iter().map(|walk| walk.map(|end| self.term(end))).collect(),
            ..*operator
        }
    }

    fn roads(&self, roads: &Roads) -> Roads {
        let exit = |exit: &Exit| match exit.door.map(|door| self.of(door)) {
            Some(Term::Fixed(1)) => None,
            door => Some(Exit { door: door.and_then(Term::var), ..*exit }),
        };
        let exits = roads.exits.iter().map(|exits| exits.iter().filter_map(exit).collect());
        Roads {
            exits: exits.collect(),
            doors: roads.doors.iter().filter_map(|&door| self.of(door).var()).collect(),
            tolls: Vec::new(),
            fares: roads.fares.clone(),
        }
    }
}

/// What a [`Reduction`] has come to.
pub(crate) enum Reduced {
    /// There could be a plan, if nothing that came true ever stopped being so. It goes on from here.
    Possible,
    /// There can be no plan, for want of this value if of any one.
    Impossible(Option<(Var, Val)>),
    Task(Box<Task>),
}

#[derive(Clone)]
enum Stage {
    Mapping(Builder),
    Exploring,
    /// Each suspect, with whether it is worth trying, and how many have been.
    Blaming(Vec<(Node, bool)>, usize),
    /// The next operator to be looked at, and whether anything has come to matter in this pass over them.
    Tracing(usize, bool),
    Renaming(usize),
}

/// A task that is being cut down.
#[derive(Clone)]
pub(crate) struct Reduction {
    stage: Stage,
    graph: Graph,
    explored: Exploration,
    /// By variable, whether the goal depends on it. By operator, whether it changes one that does.
    matters: Vec<bool>,
    helps: Vec<bool>,
    /// The effects that have been traced back, each as an operator and its place in that.
    traced: HashSet<(u32, u32)>,
    terms: Vec<Term>,
    reduced: Task,
    /// The operators of `reduced`, each with its hash.
    seen: HashTable<(u64, usize)>,
}

impl Reduction {
    pub(crate) fn new() -> Self {
        let (graph, explored, matters, helps, traced, terms, reduced, seen) = Default::default();
        let stage = Stage::Mapping(Builder::default());
        Self { stage, graph, explored, matters, helps, traced, terms, reduced, seen }
    }

    /// Does a little more.
    pub(crate) fn step(&mut self, task: &Task, effort: &mut Effort) -> Option<Reduced> {
        let (graph, count) = (&self.graph, task.operators.len());
        match self.stage {
            Stage::Mapping(ref mut builder) => {
                (self.graph, self.stage) = (builder.step(task, effort)?, Stage::Exploring);
            }
            Stage::Exploring
                if self.explored.explore(graph, graph.sources(&task.start), true, effort) =>
            {
                (self.matters, self.helps) = (vec![false; task.sizes.len()], vec![false; count]);
                for cond in [&task.goal, &task.always] {
                    cond.vars(&task.roads, &mut |var| self.matters[var as usize] = true);
                }
                self.stage = Stage::Tracing(0, false);
                return Some(Reduced::Possible);
            }
            Stage::Exploring => self.stage = Stage::Blaming(self.explored.suspects(task, graph), 0),
            Stage::Blaming(ref suspects, ref mut tried) => {
                let blame = |it: Option<&(Node, bool)>| {
                    Reduced::Impossible(it.map(|it| graph.facts.meaning(it.0)))
                };
                let Some(suspect @ &(node, true)) = suspects.get(*tried) else {
                    return Some(blame(suspects.first()));
                };
                *tried += 1;
                let sources = graph.sources(&task.start).chain([node]);
                let is_enough = self.explored.explore(graph, sources, false, effort);
                return is_enough.then(|| blame(Some(suspect)));
            }
            Stage::Tracing(at, has_grown) if at < count => {
                self.stage = Stage::Tracing(at + 1, self.trace(task, at, effort) || has_grown);
            }
            Stage::Tracing(_, true) => self.stage = Stage::Tracing(0, false),
            Stage::Tracing(_, false) => {
                effort.work += u64::from(graph.facts.count()) / 4;
                self.choose_variables(task);
                self.stage = Stage::Renaming(0);
            }
            Stage::Renaming(at) if at < count => {
                if self.helps[at] {
                    effort.work += 20 + 7 * task.operators[at].size();
                    self.keep(self.renaming(task).operator(&task.operators[at]));
                }
                self.stage = Stage::Renaming(at + 1);
            }
            Stage::Renaming(_) => {
                effort.work += 5 * (task.goal.size() + task.roads.exits.len() as u64);
                let renaming = self.renaming(task);
                let [goal, always] = [&task.goal, &task.always].map(|it| renaming.cond(it));
                let roads = renaming.roads(&task.roads).into();
                let task = Task { goal, always, roads, ..mem::take(&mut self.reduced) };
                return Some(Reduced::Task(Box::new(task)));
            }
        }
        None
    }

    fn renaming<'a>(&'a self, task: &'a Task) -> Renaming<'a> {
        let Self { terms, graph, explored, .. } = self;
        Renaming { terms, sizes: &task.sizes, graph, explored }
    }

    /// Notes what an operator needs, if it can happen and changes something that matters. True if that is news.
    fn trace(&mut self, task: &Task, index: usize, effort: &mut Effort) -> bool {
        let (operator, mut has_grown) = (&task.operators[index], false);
        effort.work += 1;
        if !self.explored.has_reached(self.graph.node_of(index as u32) as Node) {
            return false;
        }
        for (nth, effect) in (0..).zip(&operator.effects) {
            effort.work += 1;
            if !self.matters[effect.var as usize] || !self.traced.insert((index as u32, nth)) {
                continue;
            }
            let mut read = 0;
            let mut mark = |var: Var| {
                read += 1;
                has_grown |= !mem::replace(&mut self.matters[var as usize], true);
            };
            effect.when.vars(&task.roads, &mut mark);
            effect.to.var().into_iter().for_each(&mut mark);
            if !mem::replace(&mut self.helps[index], true) {
                operator.when.vars(&task.roads, &mut mark);
                operator.walks.iter().flatten().filter_map(|end| end.var()).for_each(mark);
            }
            effort.work += 3 + read / 4;
        }
        has_grown
    }

    fn choose_variables(&mut self, task: &Task) {
        for (var, (&size, &start)) in (0..).zip(task.sizes.iter().zip(&task.start)) {
            let is_possible = |value| self.explored.has_reached(self.graph.facts.fact(var, value));
            // A door that never ends up otherwise may yet be taken to, part way through an event.
            let varies = (0..size).any(|value| value != start && is_possible(value))
                || task.roads.doors.contains(&var);
            self.terms.push(if varies && self.matters[var as usize] {
                Term::Var(self.reduced.add_var(size, start, task.holds_place[var as usize]))
            } else {
                Term::Fixed(start)
            });
        }
    }

    /// The same few in another order, as when any four guards will do, are the same operator.
    fn keep(&mut self, mut operator: Operator) {
        fn gist(it: &Operator) -> (&Cond, &[Effect], u32, &[[Term; 2]]) {
            (&it.when, &it.effects, it.cost, &it.walks)
        }
        if operator.when.is_false() || operator.effects.is_empty() {
            return;
        } else if operator.effects.iter().all(Effect::is_plain) {
            operator.effects.sort_by_key(|effect| effect.var);
        }
        let (hash, kept) =
            (self.traced.hasher().hash_one(gist(&operator)), &mut self.reduced.operators);
        if self.seen.find(hash, |&(_, index)| gist(&kept[index]) == gist(&operator)).is_none() {
            self.seen.insert_unique(hash, (hash, kept.len()), |&(hash, _)| hash);
            kept.push(operator);
        }
    }
}
