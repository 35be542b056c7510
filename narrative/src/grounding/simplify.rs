//! Says a condition or a value more shortly, given what is known.
//!
//! Each branch of a tree repeats the conditions of those before it, so without this they grow exponentially.
//! A small condition is written out as a truth table, and read back by Minato and Morreale's method.

use super::{Sym, Variables, group};
use crate::planner::Cond;
use alloc::{vec, vec::Vec};

/// A truth table has a column for no more simple conditions than this.
const MOST_ATOMS: usize = 12;
/// A condition with more parts than this, even at its shortest, is left open.
const MOST_PARTS: usize = 2_000;

/// Columns, each with the value that it must have.
type Cube = Vec<(usize, bool)>;

/// Cubes that take in every row of `least` and none outside `most`, with none to spare, and the rows that they take in.
fn cover(least: &[bool], most: &[bool]) -> (Vec<Cube>, Vec<bool>) {
    if !least.contains(&true) {
        return (Vec::new(), least.to_vec());
    } else if !most.contains(&false) {
        return (vec![Cube::new()], most.to_vec());
    }
    let half = least.len() / 2;
    let rows = |row: &dyn Fn(usize) -> bool| (0..half).map(row).collect::<Vec<bool>>();
    let (off, off_rows) = cover(&rows(&|at| least[at] && !most[half + at]), &most[..half]);
    let (on, on_rows) = cover(&rows(&|at| least[half + at] && !most[at]), &most[half..]);
    let rest = rows(&|at| (least[at] && !off_rows[at]) || (least[half + at] && !on_rows[at]));
    let (mut cubes, either_rows) = cover(&rest, &rows(&|at| most[at] && most[half + at]));
    for (own, is) in [(off, false), (on, true)] {
        let literal = (half.ilog2() as usize, is);
        cubes.extend(own.into_iter().map(|cube| [cube, vec![literal]].concat()));
    }
    let taken = [off_rows, on_rows].map(|own| rows(&|at| own[at] || either_rows[at]));
    (cubes, taken.concat())
}

/// Any of these cubes, with what most of them have in common said once.
fn factor(mut cubes: Vec<Cube>, atoms: &[Cond]) -> Cond {
    let count = |it: &&(usize, bool)| cubes.iter().filter(|cube| cube.contains(it)).count();
    let common = cubes.iter().flatten().max_by_key(count).filter(|_| !cubes.contains(&Cube::new()));
    let Some(&common) = common else { return Cond::of(!cubes.is_empty()) };
    let mut with: Vec<Cube> = cubes.extract_if(.., |cube| cube.contains(&common)).collect();
    with.iter_mut().for_each(|cube| cube.retain(|&own| own != common));
    let literal = atoms[common.0].clone().as_it(common.1);
    Cond::any([Cond::all([literal, factor(with, atoms)]), factor(cubes, atoms)])
}

/// Whether two simple conditions are the same, or are on the same variable.
fn is_akin(a: &Cond, b: &Cond) -> bool {
    a == b || matches!((a, b), (Cond::Is(a, ..), Cond::Is(b, ..)) if a == b)
}

fn size(cond: &Cond) -> usize {
    if let Cond::AtLeast(_, parts) = cond { parts.iter().map(size).sum() } else { 1 }
}

impl Variables {
    /// A simple condition as one that is not negated, and whether it is that or its opposite.
    fn atom(&self, cond: &Cond) -> (Cond, bool) {
        match *cond {
            Cond::Is(var, value, is) if self.size(var) == 2 => {
                (Cond::Is(var, 1, true), (value == 1) == is)
            }
            Cond::Is(.., is) | Cond::Same(.., is) | Cond::Reaches(_, is) => {
                (cond.clone().as_it(is), is)
            }
            Cond::AtLeast(..) | Cond::Open => (cond.clone(), true),
        }
    }

    /// Adds its simple conditions. None if that makes too many, or if one cannot be judged.
    fn gather(&self, cond: &Cond, atoms: &mut Vec<Cond>) -> Option<()> {
        match cond {
            Cond::AtLeast(_, parts) => parts.iter().try_for_each(|part| self.gather(part, atoms)),
            Cond::Open => None,
            _ => {
                let (atom, _) = self.atom(cond);
                atoms.extend((!atoms.contains(&atom)).then_some(atom));
                (atoms.len() <= MOST_ATOMS).then_some(())
            }
        }
    }

    fn table(&self, cond: &Cond, atoms: &[Cond]) -> Vec<bool> {
        let rows = 0..1usize << atoms.len();
        let Cond::AtLeast(need, parts) = cond else {
            let (atom, is) = self.atom(cond);
            let column = atoms.iter().position(|own| *own == atom).unwrap_or(0);
            return rows.map(|row| (row >> column & 1 == 1) == is).collect();
        };
        let mut counts = vec![0; rows.len()];
        for table in parts.iter().map(|part| self.table(part, atoms)) {
            counts.iter_mut().zip(table).for_each(|(count, holds)| *count += u32::from(holds));
        }
        counts.into_iter().map(|count| count >= *need).collect()
    }

    /// The rows in which all that is `known` holds, and each variable has one value.
    fn possible(&self, known: Vec<Cond>, atoms: &[Cond]) -> Vec<bool> {
        let mut possible = self.table(&Cond::AtLeast(known.len() as u32, known), atoms);
        for atom in atoms {
            let &Cond::Is(var, ..) = atom else { continue };
            let own = (0..atoms.len()).filter(|&column| is_akin(atom, &atoms[column]));
            let columns = own.fold(0usize, |columns, column| columns | 1 << column);
            let least = u32::from(columns.count_ones() == u32::from(self.size(var)));
            for (row, is) in possible.iter_mut().enumerate() {
                *is &= (least..=1).contains(&(row & columns).count_ones());
            }
        }
        possible
    }

    /// A shorter condition that is equal to `cond` wherever all that is `known` holds.
    pub(super) fn given(&self, cond: Cond, known: &[Cond]) -> Cond {
        let mut atoms = Vec::new();
        if size(&cond) <= usize::from(known.is_empty()) {
            return cond;
        } else if self.gather(&cond, &mut atoms).is_none() {
            let Cond::AtLeast(need, parts) = cond else { return cond };
            let parts = parts.into_iter().map(|it| self.given(it, known));
            let cond = Cond::at_least(need.into(), parts.collect());
            return if size(&cond) > MOST_PARTS { Cond::Open } else { cond };
        }

        let bears = |part: &&Cond| {
            let (mut own, mut all) = (Vec::new(), atoms.clone());
            let fits = self.gather(part, &mut own).and(self.gather(part, &mut all)).is_some();
            let is_related = own.iter().any(|own| atoms.iter().any(|it| is_akin(own, it)));
            (fits && is_related).then(|| atoms = all).is_some()
        };
        let known = known.iter().flat_map(Cond::conjuncts).filter(bears).cloned().collect();
        let (table, possible) = (self.table(&cond, &atoms), self.possible(known, &atoms));
        let say = |is: bool| {
            let bounds = |(&holds, &can): (&bool, &bool)| (can && holds == is, !can || holds == is);
            let (least, most): (Vec<_>, Vec<_>) = table.iter().zip(&possible).map(bounds).unzip();
            factor(cover(&least, &most).0, &atoms).as_it(is)
        };
        [say(true), say(false), cond].into_iter().min_by_key(size).unwrap_or_default()
    }

    /// With one case for each value.
    pub(super) fn value_given(&self, sym: Sym, known: &[Cond]) -> Sym {
        let Sym::Cases(cases) = sym else { return sym };
        let merged = group(cases.into_iter().map(|(when, sym)| (sym, when))).into_iter();
        Sym::of(merged.map(|(sym, whens)| (self.given(Cond::any(whens), known), sym)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::{is, variables};
    use greenroom_world::{Value, mix};

    const SIZES: [u16; 4] = [2, 2, 3, 3];

    fn random(roll: u64, depth: u32) -> Cond {
        if depth == 0 {
            let var = mix(roll, 1) % 4;
            let value = mix(roll, 2) % u64::from(SIZES[var as usize]);
            return Cond::Is(var as u32, value as u16, mix(roll, 3).is_multiple_of(2));
        }
        let parts = (0..3).map(|nth| random(mix(roll, nth), depth - 1)).collect();
        Cond::at_least(1 + (mix(roll, 4) % 3) as i64, parts)
    }

    #[test]
    fn what_is_simplified_is_no_longer_and_agrees_wherever_what_is_known_holds() {
        let (vars, mut shortened) = (variables(&SIZES), 0);
        for seed in 0..300 {
            let (cond, known) = (random(seed, 2), [random(!seed, 1)]);
            let short = vars.given(cond.clone(), &known);
            assert!(size(&short) <= size(&cond), "seed {seed}");
            shortened += u32::from(size(&short) < size(&cond));
            for state in (0..36).map(|it| [it % 2, it / 2 % 2, it / 4 % 3, it / 12]) {
                let view = vars.task.view(&state);
                let agrees = view.holds(&short) == view.holds(&cond);
                assert!(agrees || !view.holds(&known[0]), "seed {seed}, in {state:?}");
            }
        }
        assert!(shortened > 200, "only {shortened} were shortened");
    }

    #[test]
    fn a_variable_has_one_of_its_values_and_no_more() {
        let vars = variables(&[3]);
        assert!(vars.given(Cond::any([is(0, 0), is(0, 1), is(0, 2)]), &[]).is_true());
        assert!(vars.given(Cond::all([is(0, 0), is(0, 1)]), &[]).is_false());
        assert!(vars.given(is(0, 1), &[is(0, 2)]).is_false());
    }

    #[test]
    fn what_cannot_be_judged_is_kept_and_the_rest_is_still_simplified() {
        let cond = Cond::all([Cond::Open, is(0, 1)]);
        assert_eq!(variables(&[2]).given(cond, &[is(0, 1)]), Cond::Open);
    }

    #[test]
    fn cases_with_one_value_are_made_one() {
        let number = |it| Sym::Known(Value::from_number(it));
        let both = |a, b| Cond::all([is(0, a), is(1, b)]);
        let cases =
            vec![(both(1, 0), number(5.0)), (is(0, 0), number(7.0)), (both(1, 1), number(5.0))];
        let merged = Sym::Cases(vec![(is(0, 1), number(5.0)), (is(0, 0), number(7.0))]);
        assert_eq!(variables(&[2, 2]).value_given(Sym::Cases(cases), &[]), merged);
    }
}
