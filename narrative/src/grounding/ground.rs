//! The ways of casting the events that bear on some goals, and the goals, as operators.
//!
//! Where every cast on the shortlist is grounded, they hold for any state in which what is fixed is the same, so they are
//! kept from one plan to the next. Where only those in demand are, they are for one start.

use super::{
    DirectorView, Grounder, Request, Sym, Variables,
    demands::{Context, Demand, Demands, Outcome},
    lens::Easing,
    listing::{Listing, PartCast},
    place_value,
};
use crate::{
    Goal,
    casting::Shortlist,
    planner::{Cond, Effect, Operator, Term, Toll, Val, Var},
    spec::Objective,
};
use alloc::{
    collections::{BinaryHeap, VecDeque},
    string::String,
    sync::Arc,
    vec,
    vec::Vec,
};
use core::mem;
use greenroom_world::{
    Act, ActionId, Bindings, Fact, Fault, HashSet, Map, Phase, Thing, WayId, mix, tie_break,
};

#[derive(Clone, Default)]
pub(crate) struct Ground {
    /// A hash of what it was asked for, and one that takes in all that it read.
    key: u64,
    pub(super) stamp: u64,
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
    /// If it has only the casts that were in demand: each demand, with whether it has all that could meet it.
    pub(super) demands: Option<Map<Demand, bool>>,
    /// For a proof, an operator in place of all the casts of an event that were not listed, or not grounded for every value that a fact could have. It needs only what the roles that they share need.
    pub(super) sketches: Vec<Operator>,
    /// It may lack casts that no demand accounts for.
    pub(super) is_partial: bool,
}

impl Ground {
    /// What it took to make.
    pub(crate) fn work(&self) -> u64 {
        self.vars.work
    }

    /// Whether it is what a draft with this key would come to in this world.
    pub(crate) fn is_for(&self, view: DirectorView, key: u64) -> bool {
        self.key == key && self.vars.hold_in(view)
    }
}

impl Grounder<'_> {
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
}

/// What it costs to walk along each way.
pub(super) fn tolls(view: DirectorView) -> Vec<Toll> {
    let ids = 0..if view.spec.fare == 0.0 { 0 } else { view.model.set.ways.len() };
    let ways = ids.map(|id| view.world.way(view.model, WayId::at(id)));
    let fare = |metres: f64| super::hundredths(metres * view.spec.fare);
    ways.map(|way| Toll { ends: way.places.map(place_value), fare: fare(way.length) }).collect()
}

/// The operator that only notes that a goal is reached, once it is the next and `when` holds.
pub(super) fn passing(stage: Var, goal: usize, when: Cond, name: u32) -> Operator {
    let when = Cond::all([Cond::Is(stage, goal as Val, true), when]);
    let effects = vec![Effect::always(stage, goal as Val + 1)];
    Operator { name, when, effects, ..Operator::default() }
}

/// What a [`Draft`] is to ground.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    /// The most casts, and the most work for each of those.
    pub(crate) most: usize,
    pub(crate) work_for_each: u64,
    /// A number that has more values than are counted is left open.
    pub(crate) ignores_numbers: bool,
    /// If only the casts that are in demand are grounded, whether what holds at the start is demanded too.
    pub(crate) on_demand: Option<bool>,
    /// At either of those limits it makes do with what it has, and does not give up.
    pub(crate) makes_do: bool,
}

impl Terms {
    /// What the ground is kept under. None if it is for one start only.
    pub(crate) fn key(self, shortlist: &Shortlist, request: &Request) -> Option<u64> {
        let sort = self.most as u64 * 2 + u64::from(self.ignores_numbers);
        let is_general = self.on_demand.is_none() && request.focus.is_empty();
        is_general.then(|| request.objective.stamp(mix(shortlist.stamp, sort)))
    }
}

#[derive(Clone, Copy)]
enum Stage {
    /// Each has the index of the goal, or of the operator, that is next.
    Demanding(usize),
    Listing,
    Grounding,
    Meeting(usize),
    Passing(usize),
    Sketching,
}

/// A [`Ground`] in the making, which may take many ticks.
#[derive(Clone)]
pub(crate) struct Draft {
    ground: Ground,
    shortlist: Arc<Shortlist>,
    terms: Terms,
    is_for_an_instalment: bool,
    stage: Stage,
    demands: Option<Demands>,
    /// The events that are still to be listed, and the one that is being.
    waiting: VecDeque<PartCast>,
    listing: Option<Listing>,
    /// Every cast that has been listed, and those that are still to be grounded, in an order that goes by the seed.
    listed: HashSet<Act>,
    casts: BinaryHeap<(u64, Act)>,
    operators: Vec<Operator>,
}

impl Draft {
    pub(crate) fn new(
        view: DirectorView,
        request: &Request,
        shortlist: Arc<Shortlist>,
        terms: Terms,
    ) -> Self {
        let key = terms.key(&shortlist, request);
        let supposed = if key.is_some() { &[] } else { &request.settled[..] };
        let mut vars = Variables::supposing(view, shortlist.pool.clone(), supposed);
        vars.ignores_numbers = terms.ignores_numbers;
        let ground = Ground {
            key: key.unwrap_or(0),
            objective: request.objective,
            vars,
            ..Ground::default()
        };
        let demands = terms.on_demand.map(Demands::new);
        let all = 0..if demands.is_some() { 0 } else { shortlist.roles.len() };
        let waiting = all.map(|event| PartCast { event, given: Bindings::default() }).collect();
        let stage =
            if demands.is_some() { Stage::Demanding(request.first_goal) } else { Stage::Listing };
        let (listing, listed, casts, operators) = Default::default();
        Self {
            ground,
            shortlist,
            terms,
            is_for_an_instalment: !request.focus.is_empty(),
            stage,
            demands,
            waiting,
            listing,
            listed,
            casts,
            operators,
        }
    }

    /// All that it has done so far.
    pub(crate) fn work(&self) -> u64 {
        self.ground.work()
    }

    /// Does a little more, and gives the ground once that is whole. `view` must be of the world that it began with.
    /// The error is that there are too many casts.
    pub(crate) fn step(&mut self, view: DirectorView) -> Result<Option<Ground>, Fault> {
        let goals = self.ground.objective.goals(view.spec);
        self.stage = match self.stage {
            Stage::Demanding(at) if at < goals.len() => {
                self.demand_goal(view, at as Val, &goals[at]);
                Stage::Demanding(at + 1)
            }
            Stage::Listing if self.listing.is_some() || !self.waiting.is_empty() => {
                self.list(view)?;
                Stage::Listing
            }
            Stage::Demanding(_) => Stage::Listing,
            Stage::Listing => Stage::Grounding,
            Stage::Grounding if !self.casts.is_empty() => {
                self.ground_one(view)?;
                Stage::Grounding
            }
            Stage::Grounding if !self.waiting.is_empty() => Stage::Listing,
            Stage::Grounding => {
                // A variable counts the goals reached, and each of them adds to it.
                let vars = &mut self.ground.vars;
                let stage = vars.task.add_var(goals.len() as Val + 1, 0, false);
                vars.meanings.push((Fact::place(Thing::NONE), [].into()));
                (vars.task.goal, vars.task.progress) =
                    (Cond::Is(stage, goals.len() as Val, true), Some(stage));
                Stage::Meeting(0)
            }
            Stage::Meeting(at) if at < self.operators.len() => {
                self.meet_goals(view, at);
                Stage::Meeting(at + 1)
            }
            Stage::Meeting(_) => Stage::Passing(0),
            Stage::Passing(at) if at < goals.len() => {
                self.pass_goal(view, at);
                Stage::Passing(at + 1)
            }
            Stage::Passing(_) => Stage::Sketching,
            Stage::Sketching => {
                let Some((part, outcome)) = self.demands.as_mut().and_then(|it| it.unlisted.pop())
                else {
                    return Ok(Some(self.finish(view)));
                };
                self.sketch(view, part, outcome);
                Stage::Sketching
            }
        };
        Ok(None)
    }

    fn demand(&mut self, view: DirectorView, how: impl FnOnce(&mut Demands, &mut Context)) {
        let Self { demands: Some(demands), shortlist, waiting, ground, .. } = self else { return };
        let mut cx = Context { view, shortlist, vars: &ground.vars, waiting, work: 0 };
        how(demands, &mut cx);
        let work = cx.work;
        ground.vars.work += work;
    }

    fn demand_goal(&mut self, view: DirectorView, nth: Val, goal: &Goal) {
        let cast = self.ground.objective.cast();
        let when =
            goal.state().map(|it| Grounder::new(view, &mut self.ground.vars).condition(it, &cast));
        self.demand(view, |demands, cx| {
            let (shortlist, vars, start) =
                (cx.shortlist, cx.vars, cx.vars.task.view(&cx.vars.task.start));
            let eased = when
                .and_then(|it| Easing { view, shortlist, vars, start, has_eased: false }.cond(&it));
            demands.event_of(cx, (nth, goal), &cast);
            demands.conditions(cx, &eased);
        });
    }

    fn list(&mut self, view: DirectorView) -> Result<(), Fault> {
        let mut grounder = Grounder::new(view, &mut self.ground.vars);
        let (listing, found) = match &mut self.listing {
            Some(listing) => {
                let found = listing.step(&mut grounder, &self.shortlist);
                (listing, found)
            }
            None => {
                let Some(part) = self.waiting.pop_front() else { return Ok(()) };
                let (listing, found) = Listing::new(&mut grounder, &self.shortlist, part);
                (self.listing.insert(listing), found)
            }
        };
        let (action, part, has_leant) =
            (listing.act.action, listing.part, grounder.has_leant.get());
        self.listing.take_if(|it| it.is_over);
        if has_leant {
            self.demand(view, |demands, cx| demands.lean(cx, part));
        }
        if let Some(act) = found.filter(|act| self.listed.insert(*act)) {
            let salt = view.model.action(action).salt();
            self.casts.push((tie_break(view.world, view.world.seed, salt, &act.cast), act));
            self.ground.vars.work += 15;
        }
        self.keep_within_bounds(action)
    }

    /// Lists no more, if it has come to either limit. The error is that it may not make do.
    fn keep_within_bounds(&mut self, action: ActionId) -> Result<(), Fault> {
        let Terms { most, work_for_each, makes_do, .. } = self.terms;
        if self.listed.len() > most || self.ground.vars.work > most as u64 * work_for_each {
            makes_do.then_some(()).ok_or(Fault::TooManyEvents(action))?;
            (self.listing, self.waiting, self.ground.is_partial) = (None, VecDeque::new(), true);
        }
        Ok(())
    }

    fn ground_one(&mut self, view: DirectorView) -> Result<(), Fault> {
        let Some((_, act)) = self.casts.pop() else { return Ok(()) };
        let Ground { vars, overflows, acts, names, objective, is_partial, .. } = &mut self.ground;
        let mut grounder = Grounder::new(view, vars);
        let operator = Operator { name: acts.len() as u32, ..grounder.operator(&act, overflows) };
        let is_possible = !operator.when.is_false();
        if is_possible {
            names.insert(act, operator.name);
            acts.push(act);
        }
        if self.demands.is_some() && !*is_partial {
            let (goals, cast) =
                (objective.goals(view.spec).iter().filter(|_| is_possible), objective.cast());
            let meets =
                Vec::from_iter(goals.filter_map(|it| grounder.meets((it, &cast), &act, &operator)));
            let mut events =
                self.shortlist.bearing.events.iter().filter(|_| grounder.has_leant.get());
            let leaning = events.position(|&index| view.spec.events[index].action == act.action);
            self.demand(view, |demands, cx| {
                leaning
                    .into_iter()
                    .for_each(|event| demands.lean(cx, PartCast { event, given: act.cast }));
                if is_possible {
                    demands.operator(cx, &operator);
                    demands.conditions(cx, &meets);
                }
            });
        }
        self.operators.extend(is_possible.then_some(operator));
        self.keep_within_bounds(act.action)
    }

    fn meet_goals(&mut self, view: DirectorView, at: usize) {
        let (Ground { vars, acts, objective, .. }, operator) =
            (&mut self.ground, &mut self.operators[at]);
        let Some(stage) = vars.task.progress else { return };
        let (mut grounder, cast) = (Grounder::new(view, vars), objective.cast());
        grounder.vars.work += 5;
        let met =
            Vec::from_iter((0..).zip(objective.goals(view.spec)).filter_map(|(index, goal)| {
                let when = grounder.meets((goal, &cast), &acts[at], operator)?;
                let when = Cond::all([Cond::Is(stage, index, true), when]);
                Some(Effect { when, var: stage, to: Term::Fixed(index + 1) })
            }));
        operator.effects.extend(met);
    }

    fn pass_goal(&mut self, view: DirectorView, index: usize) {
        let Ground { vars, acts, objective, hopeless, sketches, .. } = &mut self.ground;
        let (goal, cast, stage) =
            (&objective.goals(view.spec)[index], objective.cast(), vars.task.progress);
        let mut grounder = Grounder::new(view, vars);
        let when = goal.state().map(|when| grounder.condition(when, &cast));
        let leaning = goal.state().filter(|_| grounder.has_leant.get() && self.demands.is_some());
        if let Some((stage, state)) = stage.zip(leaning) {
            let when = Cond::all(grounder.shared_conjuncts(state, &cast));
            sketches.push(passing(stage, index, when, acts.len() as u32));
        }
        hopeless.push(
            when.as_ref().filter(|it| it.is_false()).and_then(|_| grounder.hopeless(goal, &cast)),
        );
        if let Some((stage, when)) = stage.zip(when).filter(|it| !it.1.is_false()) {
            self.operators.push(passing(stage, index, when, (acts.len() + index) as u32));
        }
    }

    fn sketch(
        &mut self,
        view: DirectorView,
        PartCast { event, given }: PartCast,
        outcome: Outcome,
    ) {
        let Some(stage) = self.ground.vars.task.progress else { return };
        let (mut needs, effect) = match outcome {
            Outcome::Value(var, value) => (Vec::new(), Effect::always(var, value)),
            Outcome::Change(_) => return,
            Outcome::Goal(goal) => {
                (vec![Cond::Is(stage, goal, true)], Effect::always(stage, goal + 1))
            }
        };
        let index = self.shortlist.bearing.events[event];
        let action = view.spec.events[index].action;
        let mut grounder = Grounder::new(view, &mut self.ground.vars);
        grounder.vars.work += 30;
        for expr in view.conditions(action) {
            needs.extend(grounder.shared_conjuncts(expr, &given));
        }
        // No proof is asked of an instalment.
        if !self.is_for_an_instalment {
            let writers = &view.spec.survey.outlines[index].writers;
            needs.extend(grounder.shared_needs(view.model.action(action), &given, writers));
        }
        let (name, when) = (self.ground.acts.len() as u32, Cond::all(needs));
        self.ground.sketches.push(Operator {
            name,
            when,
            effects: vec![effect],
            ..Operator::default()
        });
    }

    fn finish(&mut self, view: DirectorView) -> Ground {
        let mut ground = mem::take(&mut self.ground);
        ground.nevers = Grounder::new(view, &mut ground.vars).nevers();
        let Variables { task, work, assumed, .. } = &mut ground.vars;
        (task.operators, Arc::make_mut(&mut task.roads).tolls) =
            (mem::take(&mut self.operators), tolls(view));
        *work += 50 + task.roads.tolls.len() as u64 + task.sizes.len() as u64;

        ground.stamp = mix(ground.key, assumed.stamp());

        ground.demands = self.demands.take().map(|it| it.made);
        ground
    }
}
