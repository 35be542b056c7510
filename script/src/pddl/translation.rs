//! From ground atoms to the planner's variables: each is a set of atoms that exclude each other.

use super::{
    AtomId, Lifted, Pddl,
    grounding::{AtomChange, Ground, Step},
    invariants::{exclusive_sets, needs},
};
use greenroom_planner::{Cond, Effect, Operator, Task, Term, Val, Var};
use std::{cmp::Reverse, collections::BinaryHeap};

/// Shares the fluent atoms out, the largest set first.
fn cover(ground: &Ground) -> Vec<Vec<AtomId>> {
    let mut sets = exclusive_sets(ground);
    sets.retain(|set| set.len() < usize::from(Val::MAX) - 1);
    let mut is_taken: Vec<bool> =
        ground.atoms.iter().map(|it| !ground.is_fluent[it.predicate as usize]).collect();
    // Of two as large, one about a single goal makes the better pattern.
    let goals: Vec<AtomId> = ground
        .goal
        .conjuncts()
        .iter()
        .filter_map(|part| if let Cond::Is(atom, ..) = *part { Some(atom) } else { None })
        .collect();
    let rank = |set: &[AtomId], index: usize| {
        (
            set.len(),
            Reverse(set.iter().filter(|atom| goals.contains(atom)).count().abs_diff(1)),
            Reverse(index),
        )
    };
    let (mut queue, mut chosen): (BinaryHeap<_>, _) =
        (sets.iter().enumerate().map(|(index, set)| rank(set, index)).collect(), Vec::new());
    while let Some((size @ 2.., _, Reverse(index))) = queue.pop() {
        sets[index].retain(|&atom| !is_taken[atom as usize]);
        if sets[index].len() < size {
            queue.push(rank(&sets[index], index));
        } else {
            sets[index].iter().for_each(|&atom| is_taken[atom as usize] = true);
            chosen.push(std::mem::take(&mut sets[index]));
        }
    }
    chosen
        .extend((0..).zip(is_taken).filter(|(_, is_taken)| !is_taken).map(|(atom, _)| vec![atom]));
    // Like variables then number their values alike, which settling symmetric states relies on.
    chosen.iter_mut().for_each(|set| set.sort_by_key(|&atom| &ground.atoms[atom as usize]));
    chosen
}

struct Translator {
    sets: Vec<Vec<AtomId>>,
    /// By atom.
    values: Vec<(Var, Val)>,
}

impl Translator {
    fn cond(&self, cond: &Cond) -> Cond {
        match cond {
            &Cond::Is(atom, _, is) => {
                Cond::Is(self.values[atom as usize].0, self.values[atom as usize].1, is)
            }
            Cond::AtLeast(need, parts) => {
                Cond::at_least((*need).into(), parts.iter().map(|part| self.cond(part)).collect())
            }
            other => other.clone(),
        }
    }

    fn operator(&self, name: u32, step: &Step) -> Option<Operator> {
        let needed: Vec<(Var, Val)> = needs(step).map(|atom| self.values[atom as usize]).collect();
        if needed
            .iter()
            .any(|(var, value)| needed.iter().any(|(other, own)| other == var && own != value))
        {
            return None;
        }
        let is_set = |var: Var| {
            step.changes
                .iter()
                .any(|it| it.adds && self.values[it.atom as usize].0 == var && it.is_certain())
        };
        let mut effects = Vec::new();
        // What is both deleted and added ends up true.
        let (adds, deletes): (Vec<_>, Vec<_>) = step.changes.iter().partition(|it| it.adds);
        for AtomChange { when, atom, adds } in deletes.into_iter().chain(adds) {
            let (var, value) = self.values[*atom as usize];
            let (need, none) = (
                needed.iter().find(|(own, _)| *own == var).map(|(_, value)| *value),
                self.sets[var as usize].len() as Val,
            );
            let (when, to) = match need {
                _ if *adds => (self.cond(when), value),
                _ if is_set(var) || need.is_some_and(|need| need != value) => continue,
                None if none > 1 => {
                    (Cond::all([self.cond(when), Cond::Is(var, value, true)]), none)
                }
                _ => (self.cond(when), none),
            };
            let changes_nothing =
                need == Some(to) && effects.iter().all(|effect: &Effect| effect.var != var);
            effects.extend((!changes_nothing).then_some(Effect { when, var, to: Term::Fixed(to) }));
        }
        let (when, cost) = (self.cond(&step.when), step.cost);
        Some(Operator { name, when, effects, cost, walks: Vec::new() })
    }
}

pub(super) fn translate(lifted: Lifted, ground: Ground) -> Pddl {
    let mut translator =
        Translator { sets: cover(&ground), values: vec![(0, 0); ground.atoms.len()] };
    let mut task = Task::default();
    for set in &translator.sets {
        let start =
            set.iter().position(|&atom| (atom as usize) < ground.at_start).unwrap_or(set.len())
                as Val;
        let var = task.add_var((set.len() as Val).max(start + 1).max(2), start, false);
        (0..).zip(set).for_each(|(value, &atom)| translator.values[atom as usize] = (var, value));
    }
    task.operators = (0..)
        .zip(&ground.steps)
        .filter_map(|(name, step)| translator.operator(name, step))
        .collect();
    task.goal = translator.cond(&ground.goal);
    for effect in task.operators.iter().flat_map(|operator| &operator.effects) {
        let size = &mut task.sizes[effect.var as usize];
        *size = (*size).max(effect.to.of(&[]) + 1);
    }
    let values = translator
        .sets
        .iter()
        .map(|set| set.iter().map(|&atom| ground.atoms[atom as usize].clone()).collect())
        .collect();
    Pddl {
        task,
        lifted,
        steps: ground.steps.into_iter().map(|step| step.of).collect(),
        values,
        lacking: ground.lacking,
        missing_cost: ground.missing_cost,
        warnings: Default::default(),
    }
}
