//! The planner knows a number only value by value. This says it again in ranges and steps, for a reader.

use super::{Grounder, Sym, group};
use crate::planner::{Cond, Val, Var};
use alloc::{format, string::String, vec::Vec};
use greenroom_world::Type;

/// The condition, where a variable has this value.
fn at(cond: &Cond, var: Var, value: Val) -> Cond {
    match *cond {
        Cond::Is(own, wanted, is) if own == var => Cond::of((wanted == value) == is),
        Cond::AtLeast(need, ref parts) => {
            Cond::at_least(need.into(), parts.iter().map(|it| at(it, var, value)).collect())
        }
        _ => cond.clone(),
    }
}

fn joined(parts: impl IntoIterator<Item = String>, by: &str, none: &str) -> String {
    let parts = Vec::from_iter(parts);
    match parts.len() {
        0 => none.into(),
        1 => parts.concat(),
        _ => format!("({})", parts.join(by)),
    }
}

/// That the number called `name` has one of the values that are marked, of all that are counted.
/// A run that goes to the end of those is taken to go on.
fn runs(name: &str, mut all: Vec<(f64, bool)>) -> String {
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    let run = |run: &[(f64, bool)]| match (run[0].0, run[run.len() - 1].0) {
        (least, most) if least == most => format!("{name} == {least}"),
        (least, most) if most == all[all.len() - 1].0 => format!("{name} at least {least}"),
        (least, most) if least == all[0].0 => format!("{name} at most {most}"),
        (least, most) => format!("{name} at least {least} and {name} at most {most}"),
    };
    joined(all.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1).map(run), " or ", "false")
}

/// The step from one value to another, if they differ. It is rounded, so that the same step looks the same from every value.
fn step(from: f64, to: f64) -> Option<String> {
    let size = ((to - from).abs() * 1e6 + 0.5) as u64 as f64 / 1e6;
    (size != 0.0).then(|| format!("{}= {size}", if to < from { '-' } else { '+' }))
}

impl Grounder<'_> {
    pub(super) fn number_in(&self, cond: &Cond) -> Option<Var> {
        match cond {
            Cond::Is(var, ..) => Some(*var).filter(|&var| self.type_of(var) == Type::Number),
            Cond::AtLeast(_, parts) => parts.iter().find_map(|it| self.number_in(it)),
            _ => None,
        }
    }

    fn number(&self, var: Var, value: Val) -> f64 {
        self.vars.meaning(var, value).1.number()
    }

    /// That a number has one of these values, and that `rest` holds.
    fn range(&self, var: Var, values: &[Val], rest: &Cond) -> String {
        let all = (0..self.vars.size(var)).map(|it| (self.number(var, it), values.contains(&it)));
        let own = (values.len() < all.len()).then(|| runs(&self.var(var), all.collect()));
        let rest = rest.fixed().is_none().then(|| self.words(rest));
        joined(own.into_iter().chain(rest), " and ", "true")
    }

    pub(super) fn by_ranges(&self, var: Var, cond: &Cond) -> String {
        let each = (0..self.vars.size(var)).map(|it| (self.vars.given(at(cond, var, it), &[]), it));
        let groups = group(each.filter(|(rest, _)| !rest.is_false()));
        joined(groups.iter().map(|(rest, values)| self.range(var, values, rest)), " or ", "false")
    }

    /// What becomes of a number, as steps or as values, whichever is shorter. None if that cannot be told.
    pub(super) fn arithmetic(
        &self,
        var: Var,
        cases: &[(Cond, Sym)],
        known: &[Cond],
    ) -> Option<Vec<String>> {
        let (mut outcomes, mut impossible) = (Vec::new(), Vec::new());
        for value in 0..self.vars.size(var) {
            let known = Vec::from_iter(known.iter().map(|it| at(it, var, value)));
            if known.iter().any(|it| it.is_false()) {
                impossible.push(value);
                continue;
            }
            for (when, sym) in cases.iter().filter(|(_, sym)| *sym != Sym::Var(var)) {
                let (when, to) = (self.vars.given(at(when, var, value), &known), sym.known()?);
                outcomes.extend((!when.is_false()).then_some((value, when, to.number())));
            }
        }
        let say = |change: &dyn Fn(f64, f64) -> Option<String>| {
            let each = outcomes.iter().filter_map(|(value, when, to)| {
                Some(((change(self.number(var, *value), *to)?, when), *value))
            });
            let effect = |((change, when), mut values): ((String, &Cond), Vec<Val>)| {
                if values.len() + impossible.len() == usize::from(self.vars.size(var)) {
                    values.extend(&impossible);
                }
                match self.range(var, &values, when).as_str() {
                    "true" => format!("{} {change}", self.var(var)),
                    test => format!("if {test} then {} {change}", self.var(var)),
                }
            };
            Vec::from_iter(group(each).into_iter().map(effect))
        };
        [say(&step), say(&|_, to| Some(format!("= {to}")))].into_iter().min_by_key(Vec::len)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::is;

    #[test]
    fn values_are_said_in_runs_and_one_that_reaches_an_end_is_taken_to_go_on() {
        // The values are counted in the order that they are come to.
        let say = |marked: &[f64]| {
            runs("x", [2.0, 3.0, 1.0, 4.0, 0.0].map(|it| (it, marked.contains(&it))).into())
        };
        assert_eq!(say(&[]), "false");
        assert_eq!(say(&[4.0]), "x == 4");
        assert_eq!(say(&[1.0, 2.0]), "x at least 1 and x at most 2");
        assert_eq!(say(&[0.0, 1.0, 3.0, 4.0]), "(x at most 1 or x at least 3)");
    }

    #[test]
    fn a_step_looks_the_same_from_every_value() {
        assert_eq!(step(0.2, 0.2 + 0.1).as_deref(), Some("+= 0.1"));
        assert_eq!(step(0.7, 0.7 + 0.1).as_deref(), Some("+= 0.1"));
        assert_eq!(step(5.0, 3.0).as_deref(), Some("-= 2"));
        assert_eq!(step(5.0, 5.0), None);
    }

    #[test]
    fn fixing_a_number_leaves_only_the_rest_of_a_condition() {
        let cond = Cond::any([Cond::all([is(0, 2), is(1, 1)]), is(0, 3)]);
        assert_eq!(
            [1, 2, 3].map(|it| at(&cond, 0, it)),
            [Cond::of(false), is(1, 1), Cond::of(true)]
        );
    }
}
