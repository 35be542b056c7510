//! How a search that has left some of a crowd out looks at conditions on them.
//!
//! For a plan, the parts of a goal that are about them are put off, to be reached later in the same way.
//! For a proof, whatever they might bring about is taken to be so.

use super::{DirectorView, Ground, Variables};
use crate::{
    casting::Shortlist,
    planner::{Cond, Effect, Operator, Roads, StateView, Val, Var},
};
use alloc::vec::Vec;
use greenroom_world::Type;

impl Variables {
    /// Whether a variable's fact is about someone who is left off a shortlist.
    pub(super) fn is_omitted(&self, view: DirectorView, shortlist: &Shortlist, var: Var) -> bool {
        let fact = self.fact(var);
        fact.things().any(|it| it.is_some() && shortlist.omits(view, it))
    }

    /// Whether a variable's value is someone who is left off a shortlist.
    fn names_omitted(
        &self,
        view: DirectorView,
        shortlist: &Shortlist,
        var: Var,
        value: Val,
    ) -> bool {
        self.task.progress != Some(var) && {
            let (fact, value) = self.meaning(var, value);
            let is_thing = matches!(view.model.schema.field(fact.field).ty, Type::Thing(_));
            is_thing && value.flag() && shortlist.omits(view, value.thing())
        }
    }
}

/// Takes from goals the parts that are false and are about those who are left out.
pub(super) struct Easing<'a> {
    pub(super) view: DirectorView<'a>,
    pub(super) shortlist: &'a Shortlist,
    pub(super) vars: &'a Variables,
    pub(super) start: StateView<'a>,
    /// Some goal now asks for less than it did.
    pub(super) has_eased: bool,
}

impl Easing<'_> {
    /// None if nothing is left of it.
    pub(super) fn cond(&mut self, cond: &Cond) -> Option<Cond> {
        let (Self { view, shortlist, vars, .. }, holds) = (&*self, self.start.holds(cond));
        let is_omitted = |var: Var| vars.is_omitted(*view, shortlist, var);
        let is_put_off = match *cond {
            _ if holds => false,
            Cond::Is(var, value, is) => {
                is_omitted(var) || (is && vars.names_omitted(*view, shortlist, var, value))
            }
            Cond::Same(a, b, _) => is_omitted(a) || is_omitted(b),
            Cond::Reaches(ref reach, _) => {
                reach.ends.iter().filter_map(|end| end.var()).any(is_omitted)
            }
            Cond::AtLeast(need, ref parts) if !parts.is_empty() => {
                let kept = Vec::from_iter(parts.iter().filter_map(|part| self.cond(part)));
                self.has_eased |= kept.len() < need as usize;
                let need = i64::from(need).min(kept.len() as i64);
                return (need > 0).then(|| Cond::at_least(need, kept));
            }
            Cond::AtLeast(..) | Cond::Open => false,
        };
        (!is_put_off).then(|| cond.clone())
    }
}

/// The values that casts which were not grounded might bring about. If the goals are out of reach even with those, there is no plan.
#[derive(Clone)]
pub(super) struct Hopes {
    /// By variable: whether it might be given any value at all, and if not, which.
    is_loose: Vec<bool>,
    /// By variable, the values that are known to be no such hope though it is loose, or to be one though it is not.
    exceptions: Vec<Vec<Val>>,
    /// By variable, whether it has two values and could have no other.
    is_either_or: Vec<bool>,
}

impl Hopes {
    pub(super) fn of(
        view: DirectorView,
        ground: &Ground,
        shortlist: &Shortlist,
        work: &mut u64,
    ) -> Self {
        let (vars, mut is_loose, mut exceptions) = (&ground.vars, Vec::new(), Vec::new());
        for (var, &size) in (0..).zip(&vars.task.sizes) {
            let is_met = |value| {
                ground.demands.as_ref().is_some_and(|it| it.get(&(var, value)) == Some(&true))
            };
            let loose = match ground.demands {
                _ if vars.task.progress == Some(var) => false,
                Some(_) => !is_met(None),
                None => vars.is_omitted(view, shortlist, var),
            };
            let values = 0..if loose == ground.demands.is_some() { size } else { 0 };
            *work += 5 + 2 * values.len() as u64;
            is_loose.push(loose);
            let is_exception = |&value: &Val| {
                if loose {
                    is_met(Some(value))
                } else {
                    vars.names_omitted(view, shortlist, var, value)
                }
            };
            exceptions.push(values.filter(is_exception).collect::<Vec<_>>());
        }
        // Whoever can go to someone who might be anywhere might be anywhere.
        let effects = vars.task.operators.iter().flat_map(|operator| &operator.effects);
        let copies = Vec::from_iter(
            effects.filter_map(|it| Some([it.to.var()?, it.var].map(|it| it as usize))),
        );
        while let Some(&[_, to]) =
            copies.iter().find(|&&[from, to]| is_loose[from] && !is_loose[to])
        {
            (is_loose[to], exceptions[to]) = (true, Vec::new());
            *work += copies.len() as u64 / 4;
        }
        *work += 2 * vars.task.operators.len() as u64;
        let is_either_or = (0..).take(is_loose.len()).map(|var| vars.is_either_or(var)).collect();
        Self { is_loose, exceptions, is_either_or }
    }

    fn has(&self, var: Var, value: Val) -> bool {
        self.is_loose[var as usize] != self.exceptions[var as usize].binary_search(&value).is_ok()
    }

    fn cond(&self, cond: &Cond) -> Cond {
        let is_loose = |var: Var| self.is_loose[var as usize];
        let is_hoped = match *cond {
            Cond::Is(var, value, true) => self.has(var, value),
            Cond::Is(var, value, false) if self.is_either_or[var as usize] => {
                self.has(var, 1 - value)
            }
            Cond::Is(var, ..) => is_loose(var),
            Cond::Same(a, b, _) => is_loose(a) || is_loose(b),
            Cond::Reaches(ref reach, _) => {
                reach.ends.iter().filter_map(|end| end.var()).any(is_loose)
            }
            Cond::AtLeast(need, ref parts) => {
                return Cond::at_least(need.into(), parts.iter().map(|it| self.cond(it)).collect());
            }
            Cond::Open => true,
        };
        if is_hoped { Cond::of(true) } else { cond.clone() }
    }

    pub(super) fn operator(&self, operator: &Operator) -> Operator {
        let effect = |it: &Effect| Effect { when: self.cond(&it.when), ..*it };
        let (when, effects) = (self.cond(&operator.when), operator.effects.iter().map(effect));
        Operator { name: operator.name, when, effects: effects.collect(), ..Operator::default() }
    }

    /// With each door that might be opened taken away, and nothing to pay.
    pub(super) fn roads(&self, roads: &Roads) -> Roads {
        let stays = |door: &Var| !self.has(*door, 0);
        let mut exits = roads.exits.clone();
        exits.iter_mut().flatten().for_each(|exit| exit.door = exit.door.filter(stays));
        Roads {
            exits,
            doors: roads.doors.iter().copied().filter(stays).collect(),
            ..Roads::default()
        }
    }
}
