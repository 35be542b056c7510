//! Tells the acts that the player could come to perform from those that nothing would ever allow.

use super::{DirectorView, Grounder, Variables};
use crate::{
    casting::Pool,
    planner::{Cond, Val, Var},
};
use alloc::vec::Vec;
use greenroom_world::{Act, Fact, HashSet, Value, Write};

pub(crate) struct Possibilities {
    vars: Variables,
    /// Each act, and what it needs.
    acts: Vec<(Act, Cond)>,
    /// What these acts or the plan could make so. No value is any value.
    made: HashSet<(Var, Option<Val>)>,
}

impl Possibilities {
    /// `planned` is what the plan makes so.
    pub(crate) fn new(
        view: DirectorView,
        acts: impl Iterator<Item = Act>,
        planned: impl Iterator<Item = (Fact, Value)>,
    ) -> Self {
        let mut vars = Variables::new(view, Pool::of(view, core::iter::empty()));
        let mut grounder = Grounder::new(view, &mut vars);
        let needs = |act: Act| {
            let when = view.model.action(act.action).when.as_ref();
            let when = when.map(|it| grounder.condition(it, &act.cast));
            Some((act, when.unwrap_or_default())).filter(|(_, when)| !when.is_false())
        };
        let acts: Vec<(Act, Cond)> = acts.filter_map(needs).collect();
        let writes = acts.iter().flat_map(|(act, _)| view.truth().written(act));
        let made = |write| match write {
            Write::Set(fact, value) => {
                vars.by_fact.get(&fact).map(|&var| (var, vars.value_of(var, value)))
            }
            Write::Add(fact, _) => vars.by_fact.get(&fact).map(|&var| (var, None)),
            Write::Believe(..) | Write::Tell(_) | Write::Length(..) => None,
        };
        let made =
            writes.chain(planned.map(|(fact, value)| Write::Set(fact, value))).filter_map(made);
        Self { made: made.collect(), vars, acts }
    }

    pub(crate) fn len(&self) -> usize {
        self.acts.len()
    }

    fn could_hold(&self, cond: &Cond, state: &[Val]) -> bool {
        match *cond {
            // Anyone may walk anywhere.
            Cond::Is(var, ..) if self.vars.holds_place(var) => true,
            Cond::Is(var, value, is) => {
                let is_made = |own: Option<Val>| self.made.contains(&(var, own));
                let mut fitting = (0..self.vars.size(var)).filter(|&own| (own == value) == is);
                is_made(None) || fitting.any(|own| own == state[var as usize] || is_made(Some(own)))
            }
            Cond::AtLeast(need, ref parts) => {
                parts.iter().filter(|it| self.could_hold(it, state)).count() >= need as usize
            }
            Cond::Same(..) | Cond::Reaches(..) | Cond::Open => true,
        }
    }

    /// Those whose conditions hold in this world, or could each be made to.
    pub(crate) fn acts(&self, view: DirectorView) -> impl Iterator<Item = &Act> + use<'_> {
        let state = self.vars.state(view);
        self.acts.iter().filter(move |(_, when)| self.could_hold(when, &state)).map(|(act, _)| act)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::{is, variables};

    /// Of three variables that are 0, something sets the first to 1, and something adds to the second.
    fn could_hold(cond: Cond) -> bool {
        let made = [(0, Some(1)), (1, None)].into_iter().collect();
        Possibilities { vars: variables(&[3; 3]), acts: Vec::new(), made }
            .could_hold(&cond, &[0; 3])
    }

    #[test]
    fn a_value_is_possible_if_it_is_so_or_something_makes_it_so() {
        assert_eq!([0, 1, 2].map(|it| could_hold(is(0, it))), [true, true, false]);
        assert_eq!([0, 1, 2].map(|it| could_hold(is(1, it))), [true; 3]);
        assert!(could_hold(!is(0, 0)) && !could_hold(!is(2, 0)));
    }

    #[test]
    fn each_part_of_a_condition_is_judged_by_itself() {
        assert!(could_hold(Cond::all([is(0, 0), is(0, 1), Cond::Open])));
        assert!(could_hold(Cond::any([is(2, 1), is(0, 1)])));
        assert!(!could_hold(Cond::all([is(2, 1), is(0, 1)])));
    }
}
