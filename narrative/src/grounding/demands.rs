//! Works back from the goals to the casts that could help, so that no others are grounded.
//!
//! A condition *demands* the values that it lacks. Each event that may write one is then listed, with the
//! roles filled that the fact and the value fix, and its own conditions make demands in turn.
//! So a search comes to things that are not on its shortlist: the doors that lie in the way, and what is tied to those.

use super::{DirectorView, Variables, listing::PartCast, ties::tied};
use crate::{
    Goal,
    casting::Shortlist,
    planner::{Cond, Operator, Reach, StateView, Val, Var},
    spec::{Filler, Writer},
};
use alloc::{collections::VecDeque, vec::Vec};
use greenroom_world::{Bindings, HashSet, Map, Pattern, Term, Thing, Value};

/// A variable, and the value that is wanted of it unless any other may do.
pub(super) type Demand = (Var, Option<Val>);

/// What an event is wanted for.
#[derive(Clone, Copy)]
pub(super) enum Outcome {
    Value(Var, Val),
    /// Any other value than the one that it has.
    Change(Var),
    Goal(Val),
}

#[derive(Clone, Default)]
pub(super) struct Demands {
    /// What holds at the start is demanded too, in case a step spoils it.
    is_thorough: bool,
    /// Each demand that has been made, with whether every cast that could meet it is listed, or is among the `unlisted`.
    pub(super) made: Map<Demand, bool>,
    /// The events that may meet a demand or a goal, and whose operators do not show all that they could do.
    pub(super) unlisted: Vec<(PartCast, Outcome)>,
    /// The rest of those that have been called for.
    trusted: Vec<(PartCast, Outcome)>,
    /// The casts that were judged or grounded as if some variable had no values but its own.
    leaning: Vec<PartCast>,
    /// What has been listed, or is waiting to be, each with the role that ties narrow down and who is left for that, if they do.
    known: Map<PartCast, Option<(usize, Vec<Thing>)>>,
    /// The things that it has come to, whether or not they are on the shortlist.
    met: HashSet<Thing>,
    /// The doors in the way between two places, for each pair that has been asked about.
    barriers: Map<[Val; 2], Vec<Var>>,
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

    /// Has an event listed for the sake of an outcome, if what is given fits its roles.
    fn call_for(&mut self, cx: &mut Context, part: PartCast, outcome: Outcome) {
        let (view, roles) = (cx.view, &cx.shortlist.roles[part.event]);
        let event = &view.spec.events[cx.shortlist.bearing.events[part.event]];
        let mut given = part.given.0.iter().zip(&view.model.action(event.action).roles).enumerate();
        if !given.all(|(slot, (&it, role))| {
            it.is_none() || (slot < roles.len() && view.is_member(it, role.kind))
        }) {
            return;
        }
        let mut open =
            (0..roles.len()).filter(|&slot| roles[slot].is_cut && part.given.0[slot].is_none());
        let narrowed = self.known.entry(part).or_insert_with(|| {
            let mut open = open.clone().filter(|_| part.given != Bindings::default());
            let narrowed = open.find_map(|slot| {
                Some((slot, tied(view, (event.action, &part.given), slot, &mut cx.work)?))
            });
            cx.waiting.extend(narrowed.is_none().then_some(part));
            narrowed
        });
        cx.work += self.leaning.len() as u64 / 4;
        if let Some((slot, things)) = narrowed.clone() {
            self.met.extend(&things);
            for thing in things {
                self.call_for(
                    cx,
                    PartCast { given: part.given.with(slot, thing), ..part },
                    outcome,
                );
            }
        } else if open.next().is_some() || self.leaning.iter().any(|it| part.takes_in(it)) {
            self.doubt(part, outcome);
        } else {
            self.trusted.push((part, outcome));
        }
    }

    /// Notes that an event may give an outcome in some way that no operator shows.
    fn doubt(&mut self, part: PartCast, outcome: Outcome) {
        match outcome {
            Outcome::Change(var) => _ = self.made.insert((var, None), false),
            Outcome::Value(..) | Outcome::Goal(_) => self.unlisted.push((part, outcome)),
        }
    }

    /// Notes that some casts were judged or grounded as if some variable had no values but its own.
    pub(super) fn lean(&mut self, cx: &mut Context, casts: PartCast) {
        cx.work += 1 + self.trusted.len() as u64 / 4;
        let doubted =
            Vec::from_iter(self.trusted.extract_if(.., |(part, _)| part.takes_in(&casts)));
        doubted.into_iter().for_each(|(part, outcome)| self.doubt(part, outcome));
        self.leaning.extend((self.leaning.last() != Some(&casts)).then_some(casts));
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
                self.call_for(cx, PartCast { event, given }, Outcome::Goal(nth));
            }
        }
    }

    fn make(&mut self, cx: &mut Context, demand @ (var, value): Demand) {
        if self.made.contains_key(&demand) {
            return;
        }
        let (view, shortlist, fact) = (cx.view, cx.shortlist, cx.vars.fact(var));
        let wanted = value.map(|value| cx.vars.meaning(var, value).1);
        let outcome = value.map_or(Outcome::Change(var), |value| Outcome::Value(var, value));
        self.made.insert(demand, true);
        for (event, &index) in shortlist.bearing.events.iter().enumerate() {
            let writers = &view.spec.survey.outlines[index].writers;
            cx.work += 1 + writers.len() as u64 / 4;
            for &Writer { of, to, value, .. } in writers.iter().filter(|it| it.field == fact.field)
            {
                let mut given = Bindings::default();
                let things = [fact.of, fact.to.first()]
                    .map(|it| it.is_some().then(|| Value::from_thing(it)));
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
                if fits {
                    self.call_for(cx, PartCast { event, given }, outcome);
                }
            }
        }
    }

    /// The shut doors that could part the two ends of a walk, as they stand at the start.
    fn barriers(&mut self, cx: &mut Context, reach: &Reach) -> &[Var] {
        let task = &cx.vars.task;
        let ends = reach.ends.map(|end| end.of(&task.start));
        self.barriers.entry(ends).or_insert_with(|| {
            cx.work += 4 * task.roads.exits.len() as u64;
            let doors = task.roads.doors_in_the_way(ends, |door| task.start[door as usize] == 1);
            self.met.extend(doors.iter().map(|&door| cx.vars.fact(door).of));
            doors
        })
    }

    fn needs(&mut self, cx: &mut Context, start: &StateView, cond: &Cond, found: &mut Vec<Demand>) {
        if !self.is_thorough && start.holds(cond) {
            return;
        }
        let vars = cx.vars;
        match *cond {
            Cond::Is(var, _, _) if vars.holds_place(var) => found.push((var, None)),
            Cond::Is(var, value, true) => found.push((var, Some(value))),
            Cond::Is(var, value, false) => {
                found.push((var, vars.is_either_or(var).then(|| 1 - value)))
            }
            Cond::Same(a, b, _) => found.extend([(a, None), (b, None)]),
            // Where every way is open, a walk changes nobody's reach.
            Cond::Reaches(..) if vars.task.roads.doors.is_empty() && start.holds(cond) => {}
            Cond::Reaches(ref reach, is) => {
                let is_parted = is && !start.holds(cond);
                let barriers = if is_parted { self.barriers(cx, reach) } else { &[] };
                found.extend(barriers.iter().map(|&door| (door, Some(0))));
                // It is seldom any help to move the walker, or what they are making for.
                if !is || (is_parted && (barriers.is_empty() || self.is_thorough)) {
                    found.extend(reach.ends.iter().filter_map(|end| Some((end.var()?, None))));
                }
                let doors = vars.task.roads.doors.iter();
                let doors = doors
                    .filter(|&&it| !is || (self.is_thorough && vars.task.start[it as usize] == 0));
                found.extend(doors.map(|&door| (door, Some(Val::from(!is)))));
            }
            Cond::AtLeast(need, ref parts) => {
                // A walk to a prop has a case for each who might be holding it. The one that is so comes first.
                let is_so = |case: &&Cond| {
                    let (tests, rest) = case
                        .conjuncts()
                        .iter()
                        .partition::<Vec<_>, _>(|it| matches!(it, Cond::Is(..)));
                    !tests.is_empty()
                        && !rest.is_empty()
                        && tests.into_iter().all(|it| start.holds(it))
                };
                match parts.iter().find(is_so).filter(|_| need == 1 && !self.is_thorough) {
                    Some(case) => self.needs(cx, start, case, found),
                    None => parts.iter().for_each(|it| self.needs(cx, start, it, found)),
                }
            }
            Cond::Open => {}
        }
    }

    /// Demands what these conditions lack, but for the facts of those who are not on the shortlist and have not been come to.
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
            let is_known = |it: Thing| {
                it.is_none() || self.met.contains(&it) || !cx.shortlist.omits(cx.view, it)
            };
            if vars.fact(demand.0).things().all(is_known) {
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
