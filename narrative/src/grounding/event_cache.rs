//! Events that are grounded one at a time, as the director's queue comes to hold them.

use super::{DirectorView, Grounder, Variables};
use crate::{
    Goal,
    casting::Pool,
    planner::{Cond, Operator},
    spec::Objective,
};
use alloc::{sync::Arc, vec::Vec};
use greenroom_world::{Act, Fact, HashSet, Map, Phase, Value};

/// A cache with more events than this is begun again.
const MOST_EVENTS: usize = 2_000;

pub(crate) struct Grounded {
    pub(crate) operator: Operator,
    /// The goals that it reaches by being done, each with what must then hold.
    pub(crate) meets: Vec<(usize, Cond)>,
}

impl Grounded {
    /// What must hold once it is done for it to reach a goal, if it can reach that.
    pub(crate) fn meeting(&self, goal: usize) -> Option<&Cond> {
        self.meets.iter().find(|(own, _)| *own == goal).map(|(_, when)| when)
    }
}

/// The order of its variables depends on what has been asked of it, so nothing else may.
#[derive(Clone, Default)]
pub(crate) struct GroundEventCache {
    pub(crate) objective: Objective,
    pub(crate) vars: Variables,
    pub(crate) events: Map<Act, Arc<Grounded>>,
    facts: HashSet<Fact>,
    /// For each goal, its condition unless it is an event.
    pub(crate) goals: Vec<Option<Cond>>,
    pub(crate) nevers: Vec<Cond>,
}

impl GroundEventCache {
    /// The facts that are `supposed` start with those values.
    pub(crate) fn new(
        view: DirectorView,
        objective: Objective,
        pool: Pool,
        supposed: &[(Fact, Value)],
    ) -> Self {
        let mut vars = Variables::supposing(view, pool, supposed);
        let mut grounder = Grounder::new(view, &mut vars);
        let ground = |goal: &Goal| Some(grounder.condition(goal.state()?, &objective.cast()));
        let (goals, nevers) =
            (objective.goals(view.spec).iter().map(ground).collect(), grounder.nevers());
        Self { objective, vars, goals, nevers, ..Self::default() }
    }

    pub(crate) fn is_for(&self, objective: Objective, pool: &Pool) -> bool {
        self.objective == objective && self.vars.pool == *pool
    }

    pub(crate) fn is_full(&self) -> bool {
        self.events.len() > MOST_EVENTS
    }

    /// Sees that it has an event. It is copied only if it lacks that, and is shared.
    pub(crate) fn enter(event_cache: &mut Arc<Self>, view: DirectorView, act: &Act) {
        if event_cache.events.contains_key(act) {
            return;
        }
        let event_cache = Arc::make_mut(event_cache);
        let mut grounder = Grounder::new(view, &mut event_cache.vars);
        let operator = grounder.operator(act, &mut Vec::new());
        let objective = event_cache.objective;
        let meets = objective.goals(view.spec).iter().enumerate().filter_map(|(index, goal)| {
            let cast = goal.bind(Phase::Done, act, &objective.cast())?;
            let when = goal.when.as_ref().map(|when| grounder.condition(when, &cast));
            Some((index, when.unwrap_or_default()))
        });
        event_cache.events.insert(*act, Arc::new(Grounded { operator, meets: meets.collect() }));
    }

    /// Gives a fact a variable, if it can have one.
    pub(crate) fn enter_fact(event_cache: &mut Arc<Self>, view: DirectorView, fact: Fact) {
        if !event_cache.vars.by_fact.contains_key(&fact) && !event_cache.facts.contains(&fact) {
            let event_cache = Arc::make_mut(event_cache);
            Grounder::new(view, &mut event_cache.vars).stored(fact);
            event_cache.facts.insert(fact);
        }
    }
}
