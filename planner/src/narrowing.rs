//! Cuts a large set down to the places that a task can come to mention, and prices the walks between those.
//!
//! A place that nobody starts in or is sent to only lies on the way. So it is left out, and the places
//! round it are joined directly. The variables keep their numbers.

use crate::{
    Cond, Effect, Effort, Exit, Operator, Reach, Roads, Task, Term, Val, Var, roads::Tolls,
};
use alloc::{boxed::Box, collections::BinaryHeap, sync::Arc, vec, vec::Vec};
use core::{cmp::Reverse, mem};

/// A set with no more places than this is left as it is, and so are no more doors than this.
const FEW: usize = 32;

#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    Begin,
    /// Each has the operator, or the place, that is next.
    Scan(usize),
    Route(usize),
    Rename(usize),
}

#[derive(Clone, Default)]
pub(crate) struct Narrowing {
    stage: Stage,
    /// By variable: some operator changes it, or takes it to be open or shut; and something goes to or from it.
    is_live: Vec<bool>,
    is_visited: Vec<bool>,
    /// By place: whether it is kept, and if so its new number.
    is_kept: Vec<bool>,
    numbers: Vec<Val>,
    /// The old number of each place that is kept.
    places: Vec<Val>,
    tolls: Tolls,
    roads: Roads,
}

fn is_wide(task: &Task) -> bool {
    task.roads.exits.len() > FEW + 1
}

impl Narrowing {
    /// Does a little more to `task`. False once that is ready.
    pub(crate) fn step(&mut self, task: &mut Task, effort: &mut Effort) -> bool {
        self.stage = match self.stage {
            Stage::Begin if task.roads.exits.is_empty() => return false,
            Stage::Begin => {
                self.is_live = vec![false; task.sizes.len()];
                self.is_visited = self.is_live.clone();
                self.is_kept = vec![!is_wide(task); task.roads.exits.len()];
                self.tolls = Tolls::of(&task.roads);
                effort.work += 20 + 2 * task.roads.tolls.len() as u64;
                Stage::Scan(if is_wide(task) { 0 } else { task.operators.len() })
            }
            Stage::Scan(at) if at < task.operators.len() => {
                effort.work += task.operators[at].size();
                self.scan(task, &task.operators[at]);
                Stage::Scan(at + 1)
            }
            Stage::Scan(_) => {
                effort.work += (task.sizes.len() + 2 * task.roads.exits.len()) as u64;
                self.choose_places(task);
                Stage::Route(0)
            }
            Stage::Route(at) if at < self.places.len() => {
                let fares = self.tolls.fares_from(self.places[at], &self.is_kept, effort);
                let kept = self.places.iter().filter_map(|&it| fares.get(usize::from(it)));
                self.roads.fares.extend(kept);
                let exits = self.exits(task, self.places[at], effort);
                self.roads.exits.push(exits);
                Stage::Route(at + 1)
            }
            Stage::Route(_) => Stage::Rename(if is_wide(task) { 0 } else { task.operators.len() }),
            Stage::Rename(at) if at < task.operators.len() => {
                effort.work += 20 + 6 * task.operators[at].size();
                task.operators[at] = self.operator(task, &task.operators[at]);
                Stage::Rename(at + 1)
            }
            Stage::Rename(_) => {
                effort.work += task.sizes.len() as u64 + 6 * task.goal.size();
                self.finish(task);
                return false;
            }
        };
        true
    }

    /// What a value of the narrowed task was at first.
    pub(crate) fn original(&self, task: &Task, (var, value): (Var, Val)) -> (Var, Val) {
        let place = self.places.get(usize::from(value)).filter(|_| task.holds_place[var as usize]);
        (var, place.copied().unwrap_or(value))
    }

    fn visit(&mut self, term: Term) {
        match term {
            Term::Fixed(place) => self.is_kept[usize::from(place)] = true,
            Term::Var(var) => self.is_visited[var as usize] = true,
        }
    }

    fn scan_cond(&mut self, cond: &Cond) {
        match cond {
            Cond::Reaches(reach, _) => {
                let before = reach.before.map(Term::Fixed);
                reach.ends.into_iter().chain(before).for_each(|it| self.visit(it));
                reach.forced.iter().for_each(|&(door, _)| self.is_live[door as usize] = true);
            }
            Cond::AtLeast(_, parts) => parts.iter().for_each(|part| self.scan_cond(part)),
            Cond::Is(..) | Cond::Same(..) | Cond::Open => {}
        }
    }

    fn scan(&mut self, task: &Task, operator: &Operator) {
        self.scan_cond(&operator.when);
        operator.walks.iter().flatten().for_each(|&end| self.visit(end));
        for Effect { when, var, to } in &operator.effects {
            self.scan_cond(when);
            self.is_live[*var as usize] = true;
            if task.holds_place[*var as usize] {
                self.visit(*to);
            }
        }
    }

    fn choose_places(&mut self, task: &Task) {
        [&task.goal, &task.always].into_iter().for_each(|cond| self.scan_cond(cond));
        self.is_kept[0] = true;
        for (var, &start) in task.start.iter().enumerate().filter(|it| task.holds_place[it.0]) {
            self.is_kept[usize::from(start)] |= self.is_live[var] || self.is_visited[var];
        }
        // A few doors are kept even if nothing opens them, so that one can be blamed.
        if !is_wide(task) || task.roads.doors.len() <= FEW {
            task.roads.doors.iter().for_each(|&door| self.is_live[door as usize] = true);
        }
        for (is_kept, exits) in self.is_kept.iter_mut().zip(&task.roads.exits) {
            *is_kept |= exits.iter().filter_map(|it| it.door).any(|it| self.is_live[it as usize]);
        }
        self.numbers = vec![0; self.is_kept.len()];
        for place in (0..self.is_kept.len()).filter(|&place| self.is_kept[place]) {
            self.numbers[place] = self.places.len() as Val;
            self.places.push(place as Val);
        }
    }

    /// The ways from a place to those that are kept, through none that is.
    fn exits(&self, task: &Task, from: Val, effort: &mut Effort) -> Vec<Exit> {
        let (all, mut exits) = (&task.roads.exits, Vec::new());
        if !is_wide(task) {
            return all[usize::from(from)].clone();
        }
        // Numbers that are not negative have the order of their bits.
        let mut open = BinaryHeap::from([Reverse((0.0_f64.to_bits(), from))]);
        let mut is_done = vec![false; all.len()];
        while let Some(Reverse((bits, place))) = open.pop() {
            let (metres, at) = (f64::from_bits(bits), usize::from(place));
            effort.work += 4;
            if mem::replace(&mut is_done[at], true) {
                continue;
            } else if place != from && self.is_kept[at] {
                exits.push(Exit { to: self.numbers[at], door: None, metres });
                continue;
            }
            effort.work += all[at].len() as u64 / 2;
            for exit in &all[at] {
                let to = usize::from(exit.to);
                match exit.door {
                    Some(door) if self.is_live[door as usize] => {
                        exits.push(Exit { to: self.numbers[to], ..*exit })
                    }
                    Some(door) if task.start[door as usize] == 1 => {}
                    _ if is_done[to] || (!self.is_kept[to] && all[to].len() == 1) => {}
                    _ => open.push(Reverse(((metres + exit.metres).to_bits(), exit.to))),
                }
            }
        }
        exits
    }

    /// A place that nothing changes as the one that it is, by its old number.
    fn settled(&self, task: &Task, term: Term) -> Term {
        match term {
            Term::Var(var) if !self.is_live[var as usize] => Term::Fixed(task.start[var as usize]),
            term => term,
        }
    }

    fn term(&self, task: &Task, term: Term) -> Term {
        match self.settled(task, term) {
            Term::Fixed(place) => Term::Fixed(self.numbers[usize::from(place)]),
            term => term,
        }
    }

    fn same(&self, task: &Task, terms: [Term; 2]) -> Cond {
        let [a, b] = terms.map(|it| self.settled(task, it));
        match Cond::same(a, b) {
            Cond::Is(_, place, _) if !self.is_kept[usize::from(place)] => Cond::of(false),
            Cond::Is(var, place, is) => Cond::Is(var, self.numbers[usize::from(place)], is),
            cond => cond,
        }
    }

    fn cond(&self, task: &Task, cond: &Cond) -> Cond {
        match *cond {
            Cond::Is(var, place, is) if task.holds_place[var as usize] => {
                self.same(task, [Term::Var(var), Term::Fixed(place)]).as_it(is)
            }
            Cond::Same(a, b, is) => self.same(task, [a, b].map(Term::Var)).as_it(is),
            Cond::Reaches(ref reach, is) => {
                let ends = reach.ends.map(|end| self.term(task, end));
                let before = reach.before.map(|place| self.numbers[usize::from(place)]);
                Cond::Reaches(Box::new(Reach { ends, forced: reach.forced.clone(), before }), is)
            }
            Cond::AtLeast(need, ref parts) => {
                Cond::at_least(need.into(), parts.iter().map(|it| self.cond(task, it)).collect())
            }
            Cond::Is(..) | Cond::Open => cond.clone(),
        }
    }

    fn operator(&self, task: &Task, operator: &Operator) -> Operator {
        let effect = |&Effect { ref when, var, to }: &Effect| {
            let to = if task.holds_place[var as usize] { self.term(task, to) } else { to };
            Effect { when: self.cond(task, when), var, to }
        };
        let walk = |walk: &[Term; 2]| walk.map(|end| self.term(task, end));
        Operator {
            when: self.cond(task, &operator.when),
            effects: operator.effects.iter().map(effect).collect(),
            walks: operator.walks.iter().map(walk).collect(),
            ..*operator
        }
    }

    fn finish(&mut self, task: &mut Task) {
        if is_wide(task) {
            (task.goal, task.always) = (self.cond(task, &task.goal), self.cond(task, &task.always));
            for var in (0..task.sizes.len()).filter(|&var| task.holds_place[var]) {
                let live = (self.places.len() as Val, self.numbers[usize::from(task.start[var])]);
                (task.sizes[var], task.start[var]) = if self.is_live[var] { live } else { (1, 0) };
            }
        }
        let doors = task.roads.doors.iter().copied().filter(|&it| self.is_live[it as usize]);
        task.roads = Arc::new(Roads { doors: doors.collect(), ..mem::take(&mut self.roads) });
    }
}
