//! Every way of casting every event, and the goals, as operators. They hold for any state in which
//! what is fixed is the same, so they are kept from one plan to the next.

use super::{DirectorView, Grounder, Sym, Variables, place_value};
use crate::{
    Goal,
    casting::{Pool, Shortlist},
    planner::{Cond, Effect, Operator, Term, Val, Var},
    spec::Objective,
};
use alloc::{collections::BinaryHeap, string::String, sync::Arc, vec, vec::Vec};
use core::cmp::Reverse;
use greenroom_world::{
    Act, Bindings, Fact, Fault, Fillings, Map, Phase, Thing, Value, limits, tie_break,
};

/// With more places than this, a walk costs its straight line.
const MOST_ROUTED: usize = 200;
/// And with more than this, nothing.
const MOST_PRICED: usize = 2_000;

pub(crate) struct Ground {
    pub(crate) stamp: u64,
    pub(super) objective: Objective,
    /// Its task has the operators, with no costs.
    pub(super) vars: Variables,
    /// By an operator's name. One with a higher name only notes that a goal is reached.
    pub(super) acts: Vec<Act>,
    pub(super) names: Map<Act, u32>,
    pub(super) nevers: Vec<Cond>,
    /// For each goal, why it can never be reached, if that was plain before any search.
    pub(super) hopeless: Vec<Option<String>>,
    /// Each number that an event could take past the values that are counted, and when it would.
    pub(super) overflows: Vec<(Fact, Cond)>,
}

impl Ground {
    /// What it took to make.
    pub(crate) fn work(&self) -> u64 {
        self.vars.work
    }

    pub(crate) fn size(&self) -> u64 {
        self.acts.len() as u64
    }
}

impl Grounder<'_> {
    /// Each way to cast each planned event that its conditions do not rule out for good, in an order that goes by the seed.
    fn cast_all(&mut self, shortlist: &Shortlist, most: usize) -> Result<Vec<Act>, Fault> {
        let (DirectorView { model, spec, world }, mut found) = (self.view, Vec::new());
        for (index, event) in spec.events.iter().enumerate().filter(|(_, it)| it.is_planned) {
            let action = model.action(event.action);
            // Each with how many roles must be filled before it can be judged.
            let conjuncts = self.view.conditions(event.action).flat_map(|expr| {
                expr.conjuncts().into_iter().map(|at| (expr.roles_in(at), &expr.ops[..], at))
            });
            let conjuncts = Vec::from_iter(conjuncts);
            let roles = action.roles[..action.required()].iter().enumerate().map(|(slot, role)| {
                (slot, shortlist.role(index, slot).unwrap_or(world.roster().members(role.kind)))
            });
            let mut casts = Fillings::new(Bindings::default(), roles);
            while let Some(cast) = casts.try_next(|it| {
                self.vars.work += u64::from(it.filled > 0);
                if it.repeats() {
                    return Ok(false);
                } else if found.len() >= most || self.vars.work > most as u64 * 3_000 {
                    return Err(Fault::TooManyEvents(event.action));
                }
                self.bind(it.cast);
                let mut due = conjuncts.iter().filter(|(needs, ..)| *needs == it.filled);
                Ok(due.all(|&(_, ops, at)| !self.cond(ops, at).is_false()))
            })? {
                found.push(Act { action: event.action, cast });
            }
        }
        found.sort_by_cached_key(|act| {
            tie_break(world, world.seed, model.action(act.action).salt(), &act.cast)
        });
        Ok(found)
    }

    /// What must hold before `act`, for it to reach a goal that is an event.
    fn meets(
        &mut self,
        (goal, cast): (&Goal, &Bindings),
        act: &Act,
        operator: &Operator,
    ) -> Option<Cond> {
        let cast = goal.bind(Phase::Done, act, cast)?;
        let Some(when) = &goal.when else { return Some(Cond::of(true)) };
        for Effect { when, var, to } in &operator.effects {
            let value = match *to {
                Term::Fixed(value) => Sym::Known(self.vars.meaning(*var, value).1),
                Term::Var(from) => Sym::Var(from),
            };
            self.change(when.clone(), self.vars.fact(*var), value);
        }
        let cond = self.condition(when, &cast);
        self.changed.clear();
        Some(cond)
    }

    /// The part of a goal's condition that is false and that no event could change.
    fn hopeless(&mut self, goal: &Goal, cast: &Bindings) -> Option<String> {
        let when = goal.state()?;
        self.bind(cast);
        let at = when.conjuncts().into_iter().find(|&at| self.cond(&when.ops, at).is_false())?;
        Some(when.text_of(at).into())
    }

    fn fares(&self) -> Vec<u32> {
        let (DirectorView { model, spec, world }, places) = (self.view, &*self.vars.places);
        let (count, fare) = (places.len(), |metres: f64| super::hundredths(metres * spec.fare));
        if spec.fare == 0.0 || count > MOST_PRICED {
            return Vec::new();
        }
        let (mut fares, layout) = (vec![0; count * count], world.layout(model));
        let centre = |place: &Value| layout.place(place.thing()).centre;
        for (row, from) in fares.chunks_mut(count).zip(places).skip(1) {
            for (cell, to) in row.iter_mut().zip(places).skip(1) {
                *cell = fare(centre(from).distance(centre(to)));
            }
            let mut queue = BinaryHeap::from([Reverse((0u32, from.thing()))]);
            let mut is_done = vec![count > MOST_ROUTED; count];
            while let Some(Reverse((cost, place))) = queue.pop() {
                if !core::mem::replace(&mut is_done[usize::from(place_value(place))], true) {
                    row[usize::from(place_value(place))] = cost;
                    for way in layout.place(place).ways.iter().map(|&it| world.way(model, it)) {
                        queue.push(Reverse((
                            cost.saturating_add(fare(way.length)),
                            way.beyond(place),
                        )));
                    }
                }
            }
        }
        fares
    }

    /// Adds a variable that counts the goals reached, and has each of them add to it.
    fn add_goals(&mut self, objective: Objective, acts: &[Act], operators: &mut Vec<Operator>) {
        let (goals, cast) = (objective.goals(self.view.spec), objective.cast());
        let stage = self.vars.task.add_var(goals.len() as Val + 1, 0, false);
        self.vars.meanings.push((Fact::place(Thing::NONE), [].into()));
        for ((name, act), operator) in (0..).zip(acts).zip(&mut *operators) {
            let met = Vec::from_iter((0..).zip(goals).filter_map(|(index, goal)| {
                let when = Cond::all([
                    Cond::Is(stage, index, true),
                    self.meets((goal, &cast), act, operator)?,
                ]);
                Some(Effect { when, var: stage, to: Term::Fixed(index + 1) })
            }));
            operator.effects.extend(met);
            operator.name = name;
        }
        for (index, when) in goals.iter().enumerate().filter_map(|(at, it)| Some((at, it.state()?)))
        {
            let (when, name) = (self.condition(when, &cast), acts.len() + index);
            operators.extend((!when.is_false()).then(|| passing(stage, index, when, name as u32)));
        }
        let task = &mut self.vars.task;
        (task.goal, task.progress) = (Cond::Is(stage, goals.len() as Val, true), Some(stage));
    }
}

/// The operator that only notes that a goal is reached, once it is the next and `when` holds.
pub(super) fn passing(stage: Var, goal: usize, when: Cond, name: u32) -> Operator {
    let when = Cond::all([Cond::Is(stage, goal as Val, true), when]);
    let effects = vec![Effect::always(stage, goal as Val + 1)];
    Operator { name, when, effects, ..Operator::default() }
}

/// A [`Ground`] in the making, which may take many ticks.
#[derive(Clone, Default)]
pub(crate) struct Draft {
    stamp: u64,
    objective: Objective,
    vars: Variables,
    /// The casts that are still to be grounded, and those that have been and could be played.
    casts: Vec<Act>,
    found: Vec<(Act, Operator)>,
    overflows: Vec<(Fact, Cond)>,
}

impl Draft {
    /// The error is that there are more than `most` casts.
    pub(crate) fn new(
        view: DirectorView,
        objective: Objective,
        (shortlist, pool, stamp): (&Shortlist, Pool, u64),
        most: usize,
        ignores_numbers: bool,
    ) -> Result<Self, Fault> {
        let mut vars = Variables { ignores_numbers, ..Variables::new(view, pool) };
        let casts =
            Grounder::new(view, &mut vars).cast_all(shortlist, most.min(limits::GROUND_EVENTS))?;
        Ok(Self { stamp, objective, vars, casts, ..Self::default() })
    }

    /// Goes on until the work done in all comes to `limit`. `view` must be of the world that it began with.
    pub(crate) fn advance_to(&mut self, view: DirectorView, limit: u64) -> Option<Ground> {
        let mut grounder = Grounder::new(view, &mut self.vars);
        while let Some(act) = self.casts.pop_if(|_| grounder.vars.work < limit) {
            let operator = grounder.operator(&act, &mut self.overflows);
            self.found.extend((!operator.when.is_false()).then_some((act, operator)));
        }
        if !self.casts.is_empty() {
            return None;
        }
        let (acts, mut operators): (Vec<Act>, _) = self.found.drain(..).unzip();
        let objective = self.objective;
        grounder.add_goals(objective, &acts, &mut operators);
        let hopeless = objective
            .goals(view.spec)
            .iter()
            .map(|goal| grounder.hopeless(goal, &objective.cast()))
            .collect();
        let (nevers, fares) = (grounder.nevers(), grounder.fares());
        let mut vars = core::mem::take(&mut self.vars);
        vars.work += fares.len() as u64 + 1;
        (vars.task.operators, Arc::make_mut(&mut vars.task.roads).fares) = (operators, fares);
        let names = acts.iter().copied().zip(0..).collect();
        let overflows = core::mem::take(&mut self.overflows);
        Some(Ground {
            stamp: self.stamp,
            objective,
            vars,
            acts,
            names,
            nevers,
            hopeless,
            overflows,
        })
    }
}
