//! Works back from the goals to the casts that could help, so that no others are grounded.
//!
//! A condition *demands* the values that it lacks. Each event that may write one is then listed, with the
//! roles filled that the fact and the value fix, and its own conditions make demands in turn.

use super::{DirectorView, Variables, listing::PartCast};
use crate::{
    Goal,
    casting::Shortlist,
    planner::{Cond, Operator, StateView, Val, Var},
    spec::{Filler, Writer},
};
use alloc::{collections::VecDeque, vec::Vec};
use greenroom_world::{Bindings, Map, Pattern, Term, Thing, Value};

/// A variable, and the value that is wanted of it unless any other may do.
pub(super) type Demand = (Var, Option<Val>);

/// What an event is wanted for.
#[derive(Clone, Copy)]
pub(super) enum Outcome {
    Value(Var, Val),
    Goal(Val),
}

#[derive(Clone, Default)]
pub(super) struct Demands {
    /// What holds at the start is demanded too, in case a step spoils it.
    is_thorough: bool,
    /// Each demand that has been made, with whether every cast that could meet it is listed, or is among the `unlisted`.
    pub(super) made: Map<Demand, bool>,

    /// The events that may meet a demand or a goal and are not wholly listed, for want of all the candidates for a role.
    pub(super) unlisted: Vec<(PartCast, Outcome)>,
    /// What has been listed, or is waiting to be.
    known: greenroom_world::HashSet<PartCast>,
}

/// What a demand is made with.
pub(super) struct Context<'a> {
    pub(super) view: DirectorView<'a>,
    pub(super) shortlist: &'a Shortlist,
    pub(super) vars: &'a Variables,
    pub(super) waiting: &'a mut VecDeque<PartCast>,
    pub(super) work: u64,
}

/// Gives a role to a thing. False if it has another already.
fn fill(given: &mut Bindings, slot: usize, thing: Thing) -> bool {
    let was = core::mem::replace(&mut given.0[slot], thing);
    thing.is_some() && (was.is_none() || was == thing)
}

impl Demands {
    pub(super) fn new(is_thorough: bool) -> Self {
        Self { is_thorough, ..Self::default() }
    }

    /// Has an event listed, if what is given fits its roles. True unless one of the other roles is cut.
    fn call_for(&mut self, cx: &mut Context, part: PartCast) -> bool {
        let (view, roles) = (cx.view, &cx.shortlist.roles[part.event]);
        let event = &view.spec.events[cx.shortlist.bearing.events[part.event]];
        let mut given = part.given.0.iter().zip(&view.model.action(event.action).roles).enumerate();
        if !given.all(|(slot, (&it, role))| {
            it.is_none() || (slot < roles.len() && view.is_member(it, role.kind))
        }) {
            return true;
        }
        cx.waiting.extend(self.known.insert(part).then_some(part));
        roles.iter().zip(part.given.0).all(|(role, given)| given.is_some() || !role.is_cut)
    }

    /// Has the events listed that could match a goal's pattern. `cast` fills its roles.
    pub(super) fn event_of(
        &mut self,
        cx: &mut Context,
        (nth, goal): (Val, &Goal),
        cast: &Bindings,
    ) {
        let Some(pattern) = &goal.event else { return };
        let mut given = Bindings::default();
        for (slot, term) in given.0.iter_mut().zip(&pattern.terms) {
            *slot = match *term {
                Term::Any => Thing::NONE,
                Term::Named(thing) => thing,
                Term::Variable(role) => cast.0[usize::from(role)],
            };
        }
        for (event, &index) in cx.shortlist.bearing.events.iter().enumerate() {
            if [cx.view.spec.events[index].action, Pattern::ANY].contains(&pattern.action) {
                let part = PartCast { event, given };
                if !self.call_for(cx, part) {
                    self.unlisted.push((part, Outcome::Goal(nth)));
                }
            }
        }
    }

    fn make(&mut self, cx: &mut Context, demand @ (var, value): Demand) {
        if self.made.contains_key(&demand) {
            return;
        }
        let (view, shortlist, fact) = (cx.view, cx.shortlist, cx.vars.fact(var));
        let wanted = value.map(|value| cx.vars.meaning(var, value).1);
        let mut is_whole = true;
        for (event, &index) in shortlist.bearing.events.iter().enumerate() {
            let writers = &view.spec.survey.outlines[index].writers;
            cx.work += 1 + writers.len() as u64 / 4;
            for &Writer { of, to, value, .. } in writers.iter().filter(|it| it.field == fact.field)
            {
                let mut given = Bindings::default();
                let things =
                    [fact.of, fact.to].map(|it| it.is_some().then(|| Value::from_thing(it)));
                let fits =
                    [(of, things[0]), (to, things[1]), (value, wanted)].into_iter().all(|pair| {
                        match pair {
                            (Filler::Role(slot), Some(it)) => {
                                fill(&mut given, slot.into(), it.thing())
                            }
                            (Filler::Is(own), Some(it)) => own == it,
                            _ => true,
                        }
                    });
                cx.work += 5;
                let part = PartCast { event, given };
                if fits && !self.call_for(cx, part) {
                    is_whole &= demand.1.is_some();
                    self.unlisted.extend(demand.1.map(|value| (part, Outcome::Value(var, value))));
                }
            }
        }
        self.made.insert(demand, is_whole);
    }

    fn needs(&self, cx: &Context, start: &StateView, cond: &Cond, found: &mut Vec<Demand>) {
        if !self.is_thorough && start.holds(cond) {
            return;
        }
        let vars = cx.vars;
        match *cond {
            Cond::Is(var, _, _) if vars.holds_place(var) => found.push((var, None)),
            Cond::Is(var, value, true) => found.push((var, Some(value))),
            Cond::Is(var, value, false) => {
                found.push((var, (vars.size(var) == 2).then(|| 1 - value)))
            }
            Cond::Same(a, b, _) => found.extend([(a, None), (b, None)]),
            // Where every way is open, a walk changes nobody's reach.
            Cond::Reaches(..) if vars.task.roads.doors.is_empty() && start.holds(cond) => {}
            Cond::Reaches(ref reach, is) => {
                found.extend(reach.ends.iter().filter_map(|end| Some((end.var()?, None))));
                found
                    .extend(vars.task.roads.doors.iter().map(|&door| (door, Some(Val::from(!is)))));
            }
            Cond::AtLeast(_, ref parts) => {
                parts.iter().for_each(|it| self.needs(cx, start, it, found))
            }
            Cond::Open => {}
        }
    }

    /// Demands what these conditions lack, but for the facts of those who are not on the shortlist.
    pub(super) fn conditions<'c>(
        &mut self,
        cx: &mut Context,
        conds: impl IntoIterator<Item = &'c Cond>,
    ) {
        let (vars, mut found, mut effort) = (cx.vars, Vec::new(), Default::default());
        let start = vars.task.view(&vars.task.start);
        for cond in conds {
            cx.work += cond.size();
            self.needs(cx, &start, cond, &mut found);
        }
        start.charge(&mut effort);
        cx.work += effort.work + 3 * found.len() as u64;
        for demand in found {
            if !vars.is_omitted(cx.view, cx.shortlist, demand.0) {
                self.make(cx, demand);
            }
        }
    }

    /// Demands what an operator needs, in order to be taken and to make the changes that are wanted of it.
    pub(super) fn operator(&mut self, cx: &mut Context, operator: &Operator) {
        let is_wanted = |effect: &&crate::planner::Effect| {
            let value =
                if let crate::planner::Term::Fixed(value) = effect.to { Some(value) } else { None };
            [None, value].iter().any(|&value| self.made.contains_key(&(effect.var, value)))
        };
        let guards = Vec::from_iter(operator.effects.iter().filter(is_wanted).map(|it| &it.when));
        self.conditions(cx, guards.into_iter().chain([&operator.when]));
    }
}
