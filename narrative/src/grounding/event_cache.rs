//! Events that are grounded one at a time, as the director's queue comes to hold them.

use super::{DirectorView, Grounder, Notes};
use crate::{
    casting::Pool,
    planner::{Cond, Operator},
};
use alloc::{sync::Arc, vec::Vec};
use greenroom_world::{Act, Bindings, Fact, HashSet, Map, Phase};

/// A book with more events than this is begun again.
const MOST_EVENTS: usize = 2_000;

pub(crate) struct Grounded {
    pub(crate) operator: Operator,
    /// The goals that it reaches by being done, each with what must then hold.
    pub(crate) meets: Vec<(usize, Cond)>,
}

/// The order of its variables depends on what has been asked of it, so nothing else may.
#[derive(Clone)]
pub(crate) struct GroundEventCache {
    pub(crate) stamp: u64,
    pub(crate) notes: Notes,
    pub(crate) events: Map<Act, Arc<Grounded>>,
    facts: HashSet<Fact>,
    /// For each goal, its condition unless it is an event.
    pub(crate) goals: Vec<Option<Cond>>,
    pub(crate) nevers: Vec<Cond>,
}

impl GroundEventCache {
    pub(crate) fn new(view: DirectorView, pool: Pool, stamp: u64) -> Self {
        let mut notes = Notes::new(view, pool);
        let mut grounder = Grounder::new(view, &mut notes);
        let goals = view.spec.goals.iter().map(|goal| {
            let when = goal.when.as_ref().filter(|_| goal.event.is_none())?;
            Some(grounder.condition(when, &Bindings::default()))
        });
        let (goals, nevers) = (goals.collect(), grounder.nevers());
        Self { stamp, notes, events: Map::default(), facts: HashSet::default(), goals, nevers }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.events.len() > MOST_EVENTS
    }

    /// Sees that it has an event. It is copied only if it lacks that, and is shared.
    pub(crate) fn enter(book: &mut Arc<Self>, view: DirectorView, act: &Act) {
        if book.events.contains_key(act) {
            return;
        }
        let book = Arc::make_mut(book);
        let mut grounder = Grounder::new(view, &mut book.notes);
        let operator = grounder.operator(act);
        let meets = view.spec.goals.iter().enumerate().filter_map(|(index, goal)| {
            let cast = goal.event.as_ref()?.bind(Phase::Done, act, &Bindings::default())?;
            let when = goal.when.as_ref().map(|when| grounder.condition(when, &cast));
            Some((index, when.unwrap_or_default()))
        });
        book.events.insert(*act, Arc::new(Grounded { operator, meets: meets.collect() }));
    }

    /// Gives a fact a variable, if it can have one.
    pub(crate) fn enter_fact(book: &mut Arc<Self>, view: DirectorView, fact: Fact) {
        if !book.notes.vars.contains_key(&fact) && !book.facts.contains(&fact) {
            let book = Arc::make_mut(book);
            Grounder::new(view, &mut book.notes).stored(fact);
            book.facts.insert(fact);
        }
    }
}
