//! The planner knows a number only value by value. This says it again in ranges and steps, for a reader.

use super::{Grounder, Sym};
use crate::planner::{Cond, Val, Var};
use alloc::{format, string::String, vec, vec::Vec};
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

/// Each key, with the values that have it.
fn gather<K: PartialEq>(pairs: impl Iterator<Item = (K, Val)>) -> Vec<(K, Vec<Val>)> {
    let mut groups: Vec<(K, Vec<Val>)> = Vec::new();
    for (key, value) in pairs {
        match groups.iter_mut().find(|(own, _)| *own == key) {
            Some((_, values)) => values.push(value),
            None => groups.push((key, vec![value])),
        }
    }
    groups
}

fn joined(parts: Vec<String>, by: &str, none: &str) -> String {
    match parts.len() {
        0 => none.into(),
        1 => parts.concat(),
        _ => format!("({})", parts.join(by)),
    }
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

    /// That a number has one of these values, and that `rest` holds. A run that goes to the end of those that are counted is taken to go on.
    fn range(&self, var: Var, values: &[Val], rest: &Cond) -> String {
        let mut all: Vec<(f64, bool)> = (0..self.vars.task.sizes[var as usize])
            .map(|it| (self.number(var, it), values.contains(&it)))
            .collect();
        all.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (name, runs) = (self.var(var), all.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1));
        let run = |run: &[(f64, bool)]| match (run[0].0, run[run.len() - 1].0) {
            (least, most) if least == most => format!("{name} == {least}"),
            (least, most) if most == all[all.len() - 1].0 => format!("{name} at least {least}"),
            (least, most) if least == all[0].0 => format!("{name} at most {most}"),
            (least, most) => format!("{name} at least {least} and {name} at most {most}"),
        };
        let own =
            (values.len() < all.len()).then(|| joined(runs.map(run).collect(), " or ", "false"));
        joined(
            own.into_iter().chain(rest.fixed().is_none().then(|| self.words(rest))).collect(),
            " and ",
            "true",
        )
    }

    pub(super) fn by_ranges(&self, var: Var, cond: &Cond) -> String {
        let each = (0..self.vars.task.sizes[var as usize])
            .map(|value| (self.given(at(cond, var, value), &[]), value));
        let groups = gather(each.filter(|(rest, _)| rest.fixed() != Some(false)));
        joined(
            groups.iter().map(|(rest, values)| self.range(var, values, rest)).collect(),
            " or ",
            "false",
        )
    }

    /// What becomes of a number, as steps or as values, whichever is shorter. None if that cannot be told.
    pub(super) fn arithmetic(
        &self,
        var: Var,
        cases: &[(Cond, Sym)],
        known: &[Cond],
    ) -> Option<Vec<String>> {
        let (mut outcomes, mut impossible) = (Vec::new(), Vec::new());
        for value in 0..self.vars.task.sizes[var as usize] {
            let (known, from): (Vec<Cond>, _) =
                (known.iter().map(|it| at(it, var, value)).collect(), self.number(var, value));
            if known.iter().any(|it| it.fixed() == Some(false)) {
                impossible.push(value);
                continue;
            }
            for (when, sym) in cases.iter().filter(|(_, sym)| *sym != Sym::Var(var)) {
                let Sym::Known(to) = sym else { return None };
                let when = self.given(at(when, var, value), &known);
                outcomes.extend((when.fixed() != Some(false)).then_some((
                    value,
                    when,
                    from,
                    to.number(),
                )));
            }
        }
        let say = |key: &dyn Fn(f64, f64) -> Option<String>| {
            let each = outcomes
                .iter()
                .filter_map(|(value, when, from, to)| Some(((key(*from, *to)?, when), *value)));
            let effect = |((change, when), values): ((String, &Cond), Vec<Val>)| {
                let is_always = values.len() + impossible.len()
                    == usize::from(self.vars.task.sizes[var as usize]);
                let test = self.range(
                    var,
                    &if is_always { [values, impossible.clone()].concat() } else { values },
                    when,
                );
                if test == "true" {
                    format!("{} {change}", self.var(var))
                } else {
                    format!("if {test} then {} {change}", self.var(var))
                }
            };
            gather(each).into_iter().map(effect).collect::<Vec<String>>()
        };
        // Rounded, so that the same step looks the same from every value.
        let step = |from: f64, to: f64| {
            let size = ((to - from).abs() * 1e6 + 0.5) as u64 as f64 / 1e6;
            (size != 0.0).then(|| format!("{}= {size}", if to < from { '-' } else { '+' }))
        };
        [say(&step), say(&|_, to| Some(format!("= {to}")))].into_iter().min_by_key(Vec::len)
    }
}
