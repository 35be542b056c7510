//! Finds sets of atoms of which at most one is ever true, such as all the places of one parcel.
//! After Helmert, "Concise finite-domain representations for PDDL planning tasks", but each
//! candidate is checked on the ground actions.

use super::{
    Atom, AtomId, Object, Predicate,
    grounding::{Ground, Step},
};
use greenroom_planner::Cond;
use greenroom_world::{HashSet, Map};
use std::collections::{BTreeMap, VecDeque};

const MOST_CANDIDATES: usize = 2_000;

/// Predicates, each with the positions of the arguments that say which set an atom is in.
type Candidate = BTreeMap<Predicate, Vec<usize>>;

/// The atoms that must be true for a step to be taken.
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
                    positions
                        .iter()
                        .map(|&at| self.ground.atoms[atom as usize].objects[at])
                        .collect(),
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
                    .filter(|it| it.adds)
                    .filter_map(|it| Some((it.atom, *set_of.get(&it.atom)?)))
            };
            let is_spent = |need: AtomId| {
                step.changes.iter().any(|it| it.atom == need && !it.adds && it.is_certain())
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
        let Atom { predicate, objects } = &self.ground.atoms[atom as usize];
        let positions = key
            .iter()
            .map(|object| objects.iter().position(|own| own == object))
            .collect::<Option<_>>()?;
        let mut wider = candidate.clone();
        wider.insert(*predicate, positions).is_none().then_some(wider)
    }
}

/// Each set that is proved to have at most one true atom in every reachable state. Sets may overlap.
pub(super) fn exclusive_sets(ground: &Ground) -> Vec<Vec<AtomId>> {
    let count = ground.is_fluent.len();
    let mut check =
        Check { ground, atoms: vec![Vec::new(); count], adders: vec![Vec::new(); count] };
    (0..).zip(&ground.atoms).for_each(|(id, atom)| check.atoms[atom.predicate as usize].push(id));
    for step in &ground.steps {
        for change in step.changes.iter().filter(|it| it.adds) {
            let adders = &mut check.adders[ground.atoms[change.atom as usize].predicate as usize];
            adders.extend(
                adders.last().is_none_or(|last| !std::ptr::eq(*last, step)).then_some(step),
            );
        }
    }
    let mut pending = VecDeque::new();
    for predicate in (0..count).filter(|&predicate| ground.is_fluent[predicate]) {
        let Some(arity) =
            check.atoms[predicate].first().map(|&atom| ground.atoms[atom as usize].objects.len())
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

#[cfg(test)]
mod tests {
    use super::exclusive_sets;
    use crate::pddl::{grounding, lists, reading};
    use greenroom_syntax::Report;

    const MOVE: &str = "(:action move :parameters (?p - parcel ?a ?b - room)
        :precondition (at ?p ?a) :effect (and (not (at ?p ?a)) (at ?p ?b)))";
    const CARRY: &str = "(:action take :parameters (?p - parcel ?r - room)
        :precondition (and (at ?p ?r) (free)) :effect (and (not (at ?p ?r)) (not (free)) (held ?p)))
        (:action drop :parameters (?p - parcel ?r - room)
        :precondition (held ?p) :effect (and (not (held ?p)) (free) (at ?p ?r)))";

    /// The sets of more than one atom, for the parcels p and q and the rooms a and b.
    fn sets(actions: &str, start: &str) -> Vec<String> {
        let domain = format!(
            "(define (domain d) (:types parcel room)
            (:predicates (at ?p - parcel ?r - room) (held ?p - parcel) (free)) {actions})"
        );
        let problem = format!(
            "(define (problem x) (:domain d) (:objects p q - parcel a b - room)
            (:init {start}) (:goal (at p b)))"
        );
        let report = Report::default();
        let [domain, problem] =
            [domain, problem].map(|text| lists::parse(&text, 0, &report).unwrap());
        let lifted = reading::read(&domain, &problem, &report).unwrap();
        let ground = grounding::ground(&lifted, &report).unwrap();
        assert_eq!(report.errors(), 0);
        let show = |set: Vec<u32>| {
            let mut atoms =
                Vec::from_iter(set.iter().map(|&it| lifted.show_atom(&ground.atoms[it as usize])));
            atoms.sort();
            atoms.concat()
        };
        let mut sets =
            Vec::from_iter(exclusive_sets(&ground).into_iter().filter(|it| it.len() > 1).map(show));
        sets.sort();
        sets.dedup();
        sets
    }

    #[test]
    fn a_parcel_that_moves_is_in_one_room() {
        assert_eq!(sets(MOVE, "(at p a) (at q a)"), ["(at p a)(at p b)", "(at q a)(at q b)"]);
    }

    #[test]
    fn a_candidate_is_widened_by_what_an_action_spends() {
        assert_eq!(
            sets(CARRY, "(at p a) (at q a) (free)"),
            ["(at p a)(at p b)(held p)", "(at q a)(at q b)(held q)", "(free)(held p)(held q)"]
        );
    }

    #[test]
    fn a_set_that_starts_with_two_true_is_dropped_and_its_fellows_kept() {
        assert_eq!(sets(MOVE, "(at p a) (at p b) (at q a)"), ["(at q a)(at q b)"]);
    }

    #[test]
    fn an_action_that_may_leave_two_true_refutes_the_set() {
        let never_deletes = MOVE.replace("(not (at ?p ?a))", "");
        let may_not_delete = MOVE.replace("(not (at ?p ?a))", "(when (free) (not (at ?p ?a)))")
            + "(:action rest :effect (free))";
        let need_not_be_there = MOVE.replace(":precondition (at ?p ?a)", "");
        let adds_two = MOVE.replace("(at ?p ?b)", "(forall (?r - room) (at ?p ?r))");
        for actions in [never_deletes, may_not_delete, need_not_be_there, adds_two] {
            assert_eq!(sets(&actions, "(at p a) (at q a)"), [""; 0], "{actions}");
        }
    }

    #[test]
    fn an_action_that_needs_two_of_a_set_does_not_refute_it() {
        let never_taken = "(:action split :parameters (?p - parcel ?a ?b - room)
            :precondition (and (at ?p ?a) (at ?p ?b) (not (= ?a ?b))) :effect (and (at ?p ?a) (at ?p ?b)))";
        assert_eq!(sets(&format!("{MOVE} {never_taken}"), "(at p a)"), ["(at p a)(at p b)"]);
    }
}
