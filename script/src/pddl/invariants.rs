//! Finds sets of atoms of which at most one is ever true, such as all the places of one parcel.
//! After Helmert, "Concise finite-domain representations for PDDL planning tasks", but each
//! candidate is checked on the ground actions.

use super::{
    AtomId, Object, Predicate,
    grounding::{Ground, Step},
};
use greenroom_planner::Cond;
use greenroom_world::{HashSet, Map};
use std::collections::{BTreeMap, VecDeque};

const MOST_CANDIDATES: usize = 2_000;

/// Predicates, each with the positions of the arguments that say which set an atom is in.
type Candidate = BTreeMap<Predicate, Vec<usize>>;

pub(super) fn needs(step: &Step) -> impl Iterator<Item = AtomId> {
    step.when
        .conjuncts()
        .iter()
        .filter_map(|part| if let Cond::Is(atom, _, true) = *part { Some(atom) } else { None })
}

struct Check<'a> {
    ground: &'a Ground,
    /// By predicate: its atoms, and the steps that add one.
    atoms: Vec<Vec<AtomId>>,
    adders: Vec<Vec<&'a Step>>,
}

impl Check<'_> {
    /// The candidate's sets if it holds, and otherwise the larger ones that might.
    fn check(&self, candidate: &Candidate) -> Result<Vec<Vec<AtomId>>, Vec<Candidate>> {
        let mut sets: BTreeMap<Vec<Object>, Vec<AtomId>> = BTreeMap::new();
        for (&predicate, positions) in candidate {
            for &atom in &self.atoms[predicate as usize] {
                sets.entry(
                    positions.iter().map(|&at| self.ground.atoms[atom as usize].1[at]).collect(),
                )
                .or_default()
                .push(atom);
            }
        }
        let keys: Vec<&Vec<Object>> = sets.keys().collect();
        let set_of: Map<AtomId, usize> = sets
            .values()
            .enumerate()
            .flat_map(|(set, atoms)| atoms.iter().map(move |&atom| (atom, set)))
            .collect();
        // A set that starts with two true is no use, but says nothing of the others.
        let is_sound = |atoms: &Vec<AtomId>| {
            atoms.iter().filter(|&&atom| (atom as usize) < self.ground.at_start).count() <= 1
        };
        if !sets.values().any(is_sound) {
            return Err(Vec::new());
        }
        for step in candidate.keys().flat_map(|&predicate| &self.adders[predicate as usize]) {
            let added = || {
                step.changes
                    .iter()
                    .filter(|(.., is)| *is)
                    .filter_map(|(_, atom, _)| Some((*atom, *set_of.get(atom)?)))
            };
            let is_spent = |need: AtomId| {
                step.changes
                    .iter()
                    .any(|(when, atom, is)| *atom == need && !is && when.fixed() == Some(true))
            };
            for (atom, set) in added() {
                let mut needed = needs(step).filter(|need| set_of.get(need) == Some(&set));
                match (needed.next(), needed.next()) {
                    // It could never be taken.
                    (Some(_), Some(_)) => {}
                    _ if added().any(|(other, own)| own == set && other != atom) => {
                        return Err(Vec::new());
                    }
                    (Some(need), None) if need == atom || is_spent(need) => {}
                    _ => {
                        return Err(needs(step)
                            .filter(|&need| is_spent(need))
                            .filter_map(|need| self.widen(candidate, need, keys[set]))
                            .collect());
                    }
                }
            }
        }
        Ok(sets.into_values().filter(is_sound).collect())
    }

    /// The candidate with this atom's predicate too, such that the atom is in the set for `key`.
    fn widen(&self, candidate: &Candidate, atom: AtomId, key: &[Object]) -> Option<Candidate> {
        let (predicate, objects) = &self.ground.atoms[atom as usize];
        let positions = key
            .iter()
            .map(|object| objects.iter().position(|own| own == object))
            .collect::<Option<_>>()?;
        let mut wider = candidate.clone();
        wider.insert(*predicate, positions).is_none().then_some(wider)
    }
}

pub(super) fn exclusive_sets(ground: &Ground) -> Vec<Vec<AtomId>> {
    let count = ground.is_fluent.len();
    let mut check =
        Check { ground, atoms: vec![Vec::new(); count], adders: vec![Vec::new(); count] };
    (0..)
        .zip(&ground.atoms)
        .for_each(|(atom, (predicate, _))| check.atoms[*predicate as usize].push(atom));
    for step in &ground.steps {
        for (_, atom, _) in step.changes.iter().filter(|(.., is)| *is) {
            let adders = &mut check.adders[ground.atoms[*atom as usize].0 as usize];
            adders.extend(
                adders.last().is_none_or(|last| !std::ptr::eq(*last, step)).then_some(step),
            );
        }
    }
    let mut pending = VecDeque::new();
    for predicate in (0..count).filter(|&predicate| ground.is_fluent[predicate]) {
        let Some(arity) =
            check.atoms[predicate].first().map(|&atom| ground.atoms[atom as usize].1.len())
        else {
            continue;
        };
        let all_but = |left_out: usize| (0..arity).filter(|&at| at != left_out).collect();
        pending.extend(
            (0..=arity)
                .map(|left_out| Candidate::from([(predicate as Predicate, all_but(left_out))])),
        );
    }
    let (mut seen, mut sets) = (HashSet::default(), Vec::new());
    while let Some(candidate) = pending.pop_front().filter(|_| seen.len() < MOST_CANDIDATES) {
        if seen.insert(candidate.clone()) {
            match check.check(&candidate) {
                Ok(found) => sets.extend(found),
                Err(wider) => pending.extend(wider),
            }
        }
    }
    sets
}
